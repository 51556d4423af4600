/* The JSON of ptview-history(1). Fields may be added, and never changed. */
#include <math.h>
#include <stdlib.h>

#include "common/query/measure.h"
#include "tui/history/history_phrases.h"
#include "tui/history/history_printout.h"
#include "tui/output/field.h"
#include "tui/output/json_writer.h"
#include "tui/output/notes.h"
#include "tui/output/printer.h"
#include "tui/text/describe.h"

#define SCHEMA 1

static void put_total(struct json_writer *out, const struct figures *total)
{
	json_writer_open(out, "total", '{');
	for (const struct measure *field = field_order; field < field_order + FIELD_COUNT; field++)
		if (!field->self && field->metric != METRIC_CALLS)
			json_writer_value(out, field_name(*field),
					  figures_value(total, field->metric));
	json_writer_close(out, '}');
}

static void put_point(struct json_writer *out, const struct series *series, size_t index)
{
	const struct point *point = &series->history->points[index];
	const bool read = point->timers != NULL;

	json_writer_line(out);
	json_writer_open(out, NULL, '{');
	json_writer_string(out, "name", point->name);
	json_writer_string(out, "path", point->path);
	json_writer_string(out, "commit", point->commit);
	json_writer_string(out, "recorded", point->recorded);
	json_writer_value(out, "units", (struct value){ (int64_t)point->units, .known = read });
	json_writer_value(out, "runs", (struct value){ point->runs, .known = read });
	json_writer_string(out, "skipped", series_why_skipped(series, index));
	if (point->skipped == NULL)
		put_total(out, &series->totals[index]);
	else
		json_writer_null(out, "total");
	json_writer_value(out, "value", history_value(series->total.amounts[index]));
	json_writer_value(out, "level", history_value(series->total.levels.fitted[index]));
	json_writer_close(out, '}');
}

static void put_label(struct json_writer *out, const char *key, label_id label)
{
	json_writer_string(out, key, label != LABEL_NONE ? label_display(label) : NULL);
}

static void put_cause(struct json_writer *out, struct cause cause, const struct origin *origin)
{
	json_writer_open(out, NULL, '{');
	json_writer_string(out, "kind", describe_kind(label_kind(cause.label)));
	put_label(out, "name", cause.label);
	json_writer_percent(out, "percent", true,
			    100 * (double)cause.change / (double)origin->change);
	put_label(out, "through", origin->through);
	json_writer_close(out, '}');
}

static void put_origin(struct json_writer *out, const struct origin *origin)
{
	json_writer_open(out, "causes", '[');
	if (origin->source.label != LABEL_NONE)
		put_cause(out, origin->source, origin);
	else if (origin->explanation != NULL)
		for (size_t i = 0; i < origin->explanation->cause_count; i++)
			put_cause(out, origin->explanation->causes[i], origin);
	json_writer_close(out, ']');
}

static void put_change(struct json_writer *out, const struct series *series,
		       const struct level_change *change, const struct origin *origin)
{
	const struct point *points = series->history->points;
	const double size = change->after - change->before;
	const bool is_time = metric_table[series->measure.metric].unit == METRIC_IN_NANOSECONDS;
	char *headline = history_headline(series, change, origin, 0);

	json_writer_open(out, NULL, '{');
	json_writer_string(out, "at", points[change->at].name);
	json_writer_string(out, "commit", points[change->at].commit);
	json_writer_string(out, "from", points[change->from].name);
	if (!change->creep) {
		json_writer_string(out, "earliest", points[change->earliest].name);
		json_writer_string(out, "latest", points[change->latest].name);
	}
	json_writer_value(out, "change_ns", history_value(is_time ? size : NAN));
	json_writer_value(out, "before", history_value(change->before));
	json_writer_value(out, "after", history_value(change->after));
	json_writer_percent(out, "percent", change->before > 0, 100 * size / change->before);
	json_writer_string(out, "headline", headline);
	json_writer_open(out, "compare", '[');
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		json_writer_string(out, NULL, points[change->typical[side]].path);
	json_writer_close(out, ']');
	if (origin != NULL) {
		json_writer_flag(out, "all_parts_alike", change->alike);
		put_origin(out, origin);
	}
	json_writer_close(out, '}');
	free(headline);
}

/* Only the total has `origins`, and its changes stand on lines of their own. */
static void put_changes(struct json_writer *out, const struct series *series,
			const struct levels *levels, const struct origin *origins)
{
	for (int creep = 0; creep <= 1; creep++) {
		json_writer_open(out, creep ? "creep" : "changes", '[');
		for (size_t i = 0; i < levels->count; i++) {
			if (levels->changes[i].creep != creep)
				continue;
			if (origins != NULL)
				json_writer_line(out);
			put_change(out, series, &levels->changes[i],
				   origins != NULL ? &origins[i] : NULL);
		}
		json_writer_close(out, ']');
	}
}

static void put_path(struct json_writer *out, const struct series *series,
		     const struct series_row *row)
{
	label_id *path = series_path(series, row);

	json_writer_open(out, "path", '[');
	for (uint32_t i = 0; i <= row->depth; i++)
		put_label(out, NULL, path[i]);
	json_writer_close(out, ']');
	free(path);
}

static void put_row(struct json_writer *out, const struct series *series,
		    const struct series_row *row)
{
	json_writer_line(out);
	json_writer_open(out, NULL, '{');
	put_label(out, "name", row->key.label);
	if (printer_symbol(row->key.label) != NULL)
		json_writer_string(out, "symbol", printer_symbol(row->key.label));
	if (series->query.by == LABEL_SUBJECT)
		json_writer_string(out, "kind", printer_kind(row->key.label));
	if (series->query.by == LABEL_TIMER)
		json_writer_string(out, "group", printer_group(row->key.label));
	if (series->query.nested)
		put_path(out, series, row);
	json_writer_flag(out, "aside", row->key.aside);
	json_writer_open(out, "values", '[');
	for (size_t i = 0; i < series->history->count; i++)
		json_writer_value(out, NULL, history_value(row->amounts[i]));
	json_writer_close(out, ']');
	put_changes(out, series, &row->levels, NULL);
	json_writer_close(out, '}');
}

void history_json(const struct history_printout *printout, FILE *file)
{
	const struct series *series = printout->series;
	struct json_writer out = { .file = file };
	struct strings warnings = history_warnings(series);

	json_writer_open(&out, NULL, '{');
	json_writer_integer(&out, "schema", SCHEMA);
	json_writer_string(&out, "by", notes_grouping(&series->query));
	json_writer_string(&out, "figure", measure_name(series->measure));
	json_writer_flag(&out, "self", series->measure.self);
	json_writer_percent(&out, "noise_percent", series->history->usable >= SHIFTS_POINTS_NEEDED,
			    100 * series->total.levels.noise);
	json_writer_flag(&out, "last_is_odd", series->total.levels.last_is_odd);
	json_writer_open(&out, "points", '[');
	for (size_t i = 0; i < series->history->count; i++)
		put_point(&out, series, i);
	json_writer_close(&out, ']');
	json_writer_line(&out);
	put_changes(&out, series, &series->total.levels, printout->origins);
	json_writer_line(&out);
	json_writer_open(&out, "rows", '[');
	for (size_t i = 0; i < printout->row_count; i++)
		put_row(&out, series, &series->rows[printout->rows[i]]);
	json_writer_close(&out, ']');
	json_writer_line(&out);
	json_writer_integer(&out, "rows_left_out", (int64_t)(series->count - printout->row_count));
	json_writer_strings(&out, "warnings", &warnings);
	json_writer_close(&out, '}');
	fputc('\n', file);
	strings_free(&warnings);
}
