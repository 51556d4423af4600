/* The JSON format of ptview(1), one row a line. Fields may be added, and never changed. */
#include <math.h>
#include <stdlib.h>

#include "tui/output/field.h"
#include "tui/output/json_writer.h"
#include "tui/output/notes.h"
#include "tui/text/build_phrases.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"

#define SCHEMA 1

static void put_counters(struct json_writer *out, const struct table *table, uint32_t row,
			 enum part part, bool self)
{
	json_writer_open(out, self ? "self_counters" : "counters", '{');
	for (size_t i = 0; i < table_counter_count(table); i++) {
		const struct measure measure = { METRIC_COUNTER, table_counter(table, i), self };
		const struct value value = field_value(table, row, part, measure);

		if (value.known)
			json_writer_integer(out, label_name(measure.counter), value.amount);
	}
	json_writer_close(out, '}');
}

/* The total has no calls and no self. */
static void put_figures(struct json_writer *out, const struct printer *printer, uint32_t row,
			enum part part)
{
	const struct table *table = printer->table;

	for (const struct measure *field = field_order; field < field_order + FIELD_COUNT; field++)
		if (row != TABLE_TOTAL || !(field->self || field->metric == METRIC_CALLS))
			json_writer_value(out, field_name(*field),
					  field_value(table, row, part, *field));
	for (enum metric metric = METRIC_FIRST_RESERVED; metric < METRIC_COUNTER; metric++) {
		const struct measure field = { .metric = metric };
		const struct value value = field_value(table, row, part, field);

		if (value.known || field_applies(table, printer->printout->query->by, metric))
			json_writer_value(out, field_name(field), value);
	}
	put_counters(out, table, row, part, false);
	if (row != TABLE_TOTAL)
		put_counters(out, table, row, part, true);
	json_writer_flag(out, "partial", field_partial(table, row, part));
}

static void put_part(struct json_writer *out, const struct printer *printer, uint32_t row,
		     enum part part)
{
	const struct table *table = printer->table;

	if (part != PART_DELTA && table_figures(table, row, (enum side)part, false) == NULL) {
		json_writer_null(out, field_part_names[part]);
		return;
	}
	json_writer_open(out, field_part_names[part], '{');
	put_figures(out, printer, row, part);
	if (part != PART_DELTA)
		json_writer_value(out, "spread_ns", table_spread(table, row, (enum side)part));
	json_writer_close(out, '}');
}

static void put_results(struct json_writer *out, const struct printer *printer, uint32_t row)
{
	const struct table *table = printer->table;
	double percent = 0;

	if (!table_compares(table)) {
		put_figures(out, printer, row, PART_A);
		return;
	}
	for (enum part part = PART_A; part < PART_COUNT; part++)
		put_part(out, printer, row, part);

	const bool known =
		table_change_percent(table, row, printer->printout->sort.measure, &percent);

	json_writer_percent(out, "percent", known, percent);
	json_writer_string(out, "verdict", verdict_name(table_judgement(table, row)->verdict));
	json_writer_flag(out, "unsure", table_judgement(table, row)->unsure);
	json_writer_value(out, "change_low_ns", table_bound(table, row, false));
	json_writer_value(out, "change_high_ns", table_bound(table, row, true));
	if (row != TABLE_TOTAL)
		json_writer_flag(out, "below_threshold",
				 table_judgement(table, row)->below_threshold);
	json_writer_flag(out, "partial", field_partial(table, row, PART_DELTA));
}

static void put_label(struct json_writer *out, const char *key, label_id label)
{
	json_writer_string(out, key, label != LABEL_NONE ? label_display(label) : NULL);
	if (label != LABEL_NONE && printer_symbol(label) != NULL)
		json_writer_string(out, "symbol", printer_symbol(label));
}

static void put_step(struct json_writer *out, const struct step *step)
{
	json_writer_string(out, "program",
			   step != NULL && *step->program != '\0' ? step->program : NULL);
	json_writer_string(out, "kind", step_kind_name(step != NULL ? step->kind : STEP_OTHER));
	json_writer_flag(out, "on_critical_path", step != NULL && step->critical);
}

static void put_locations(struct json_writer *out, const struct printer *printer, uint32_t row)
{
	size_t count;
	const struct location *all = locations_of(printer->printout->locations, row, &count);

	if (count == 0) {
		json_writer_null(out, "locations");
		return;
	}
	json_writer_open(out, "locations", '[');
	for (size_t i = 0; i < count; i++) {
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "file", label_name(all[i].file));
		json_writer_value(
			out, "line",
			(struct value){ .amount = all[i].line, .known = all[i].line > 0 });
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_exponent(struct json_writer *out, const double *exponents, uint32_t row)
{
	if (exponents != NULL && !isnan(exponents[row]))
		json_writer_thousandths(out, "exponent", llround(exponents[row] * 1000));
	else
		json_writer_null(out, "exponent");
}

static void put_row(struct json_writer *out, const struct printer *printer, uint32_t row)
{
	const struct row_key key = table_key(printer->table, row);

	json_writer_line(out);
	json_writer_open(out, NULL, '{');
	put_label(out, "name", key.label);
	if (printer->printout->query->by == LABEL_SUBJECT)
		json_writer_string(out, "kind", printer_kind(key.label));
	if (locations_apply(printer->printout->query->by))
		put_locations(out, printer, row);
	if (printer->printout->query->by == LABEL_TIMER)
		json_writer_string(out, "group", printer_group(key.label));
	if (printer->printout->query->by == LABEL_STEP)
		put_step(out, field_step(printer->printout, row));
	if (printer->printout->query->nested) {
		label_id *path = printer_path(printer, row);

		json_writer_open(out, "path", '[');
		for (uint32_t i = 0, depth = table_depth(printer->table, row); i <= depth; i++)
			json_writer_string(out, NULL, label_display(path[i]));
		json_writer_close(out, ']');
		free(path);
	}
	put_results(out, printer, row);
	if (printer->printout->query->by == LABEL_TIMER && !printer->printout->query->nested &&
	    !table_compares(printer->table))
		put_exponent(out, printer->printout->exponents, row);
	json_writer_flag(out, "aside", key.aside);
	json_writer_close(out, '}');
}

static void put_losses(struct json_writer *out, const char *key, const struct trace *trace,
		       enum loss_kind kind)
{
	json_writer_open(out, key, '[');
	for (size_t i = 0; i < builds_count(trace); i++) {
		const struct build *build = builds_at(trace, i);

		for (uint32_t at = 0; at < build->loss_count; at++) {
			if (build->losses[at].kind != kind)
				continue;
			json_writer_open(out, NULL, '{');
			json_writer_string(out, "unit", build->losses[at].unit);
			json_writer_string(out, "reason", build->losses[at].reason);
			json_writer_close(out, '}');
		}
	}
	json_writer_close(out, ']');
}

static struct value unless_negative(int64_t amount)
{
	return (struct value){ .amount = amount, .known = amount >= 0 };
}

static void put_build(struct json_writer *out, const struct trace *trace)
{
	const struct builds_summary summary = builds_summary(trace);

	if (summary.run_count == 0) {
		json_writer_null(out, "build");
		return;
	}
	json_writer_open(out, "build", '{');
	json_writer_integer(out, "wall_ns", summary.whole.elapsed);
	json_writer_value(out, "cpu_ns", figures_value(&summary.whole, METRIC_CPU));
	json_writer_value(out, "peak_bytes", unless_negative(summary.peak));
	json_writer_value(out, "status", unless_negative(summary.status));
	json_writer_value(out, "cores",
			  (struct value){ .amount = summary.cores, .known = summary.cores > 0 });
	json_writer_string(out, "commit", summary.commit);
	put_losses(out, "failed", trace, LOSS_FAILED);
	put_losses(out, "not_recorded", trace, LOSS_NOT_RECORDED);
	json_writer_close(out, '}');
}

static void put_traces(struct json_writer *out, const struct printer *printer)
{
	json_writer_line(out);
	json_writer_open(out, "traces", '[');
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++) {
		const struct trace *trace = printer->printout->traces[side];

		json_writer_open(out, NULL, '{');
		json_writer_string(out, "name", printer_side_name(printer, side));
		json_writer_integer(out, "units", (int64_t)trace_unit_count(trace));
		json_writer_integer(out, "runs", trace_run_count(trace));
		json_writer_value(out, "overhead_ns", notes_overhead(trace));
		json_writer_value(out, "wall_ns", notes_wall(trace));
		put_build(out, trace);
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_causes(struct json_writer *out, const struct explanation *explanation)
{
	json_writer_open(out, "causes", '[');
	for (size_t i = 0; i < explanation->cause_count; i++) {
		const struct cause *cause = &explanation->causes[i];

		if (cause->label == LABEL_NONE)
			continue;
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "kind", describe_kind(label_kind(cause->label)));
		put_label(out, "name", cause->label);
		if (label_local_file(cause->label) != LABEL_NONE)
			json_writer_string(out, "file", label_name(label_local_file(cause->label)));
		json_writer_integer(out, "change", cause->change);
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_build_change(struct json_writer *out, const struct explanation *explanation)
{
	const struct build_change *change = &explanation->build;
	char *sentence = build_phrases_change(explanation);
	double wall = 0, cpu = 0;
	const bool has_wall = build_change_percent(change->wall, &wall);
	const bool has_cpu = build_change_percent(change->cpu, &cpu);

	if (sentence == NULL) {
		json_writer_null(out, "build_change");
		return;
	}
	json_writer_open(out, "build_change", '{');
	json_writer_string(out, "headline", sentence);
	json_writer_percent(out, "wall_percent", has_wall, wall);
	json_writer_percent(out, "cpu_percent", has_cpu, cpu);
	json_writer_flag(out, "diverges", change->diverges);
	put_label(out, "step", change->step);
	json_writer_close(out, '}');
	free(sentence);
}

static void put_headline(struct json_writer *out, const struct printout *printout)
{
	char *headline = notes_headline(printout, 0);

	json_writer_line(out);
	json_writer_string(out, "headline", headline);
	free(headline);
}

static void put_explanation(struct json_writer *out, const struct explanation *explanation)
{
	json_writer_line(out);
	put_causes(out, explanation);
	json_writer_line(out);
	put_build_change(out, explanation);
	json_writer_line(out);
	json_writer_percent(out, "matched_percent", explanation->has_matched, explanation->matched);
	json_writer_integer(out, "runs_needed", COMPARISON_RUNS_NEEDED);
	json_writer_string(out, "compilers", explanation->compilers);
	json_writer_flag(out, "different_work", explanation->different_work);
	json_writer_strings(out, "notes", &explanation->notes);
	json_writer_line(out);
	json_writer_open(out, "differences", '[');
	for (size_t i = 0; i < explanation->difference_count; i++) {
		json_writer_open(out, NULL, '{');
		json_writer_string(out, "key", explanation->differences[i].key);
		json_writer_string(out, "a", explanation->differences[i].value[SIDE_A]);
		json_writer_string(out, "b", explanation->differences[i].value[SIDE_B]);
		json_writer_close(out, '}');
	}
	json_writer_close(out, ']');
}

static void put_open_work(struct json_writer *out, const struct printer *printer, enum side side)
{
	const struct trace *trace = printer->printout->traces[side];

	for (size_t i = 0; i < trace_open_count(trace); i++) {
		const struct open_work *work = trace_open(trace, i);

		json_writer_open(out, NULL, '{');
		put_label(out, "unit", work->unit);
		put_label(out, "function", work->function);
		json_writer_strings(out, "timers", &work->timers);
		json_writer_value(
			out, "for_ns",
			(struct value){ .amount = work->for_ns, .known = work->for_ns >= 0 });
		json_writer_value(out, "pid",
				  (struct value){ .amount = work->pid, .known = work->pid != 0 });
		if (table_compares(printer->table))
			json_writer_string(out, "side", field_part_names[side]);
		json_writer_close(out, '}');
	}
}

static void put_rows(struct json_writer *out, const struct printer *printer)
{
	json_writer_line(out);
	json_writer_open(out, "total", '{');
	put_results(out, printer, TABLE_TOTAL);
	json_writer_close(out, '}');
	json_writer_line(out);
	json_writer_open(out, "rows", '[');
	for (size_t i = 0; printer_has_row(printer, i); i++)
		put_row(out, printer, printer->rows[i]);
	json_writer_close(out, ']');
	json_writer_line(out);
	json_writer_integer(out, "rows_left_out", (int64_t)printer_left_out(printer));
}

void printout_json(const struct printer *printer)
{
	struct json_writer out = { .file = printer->file };
	struct strings warnings = printout_warnings(printer->printout);

	json_writer_open(&out, NULL, '{');
	json_writer_integer(&out, "schema", SCHEMA);
	json_writer_string(&out, "by", notes_grouping(printer->printout->query));
	put_traces(&out, printer);
	if (printer->printout->explanation != NULL) {
		put_headline(&out, printer->printout);
		put_explanation(&out, printer->printout->explanation);
	}
	put_rows(&out, printer);
	json_writer_line(&out);
	json_writer_open(&out, "open", '[');
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++)
		put_open_work(&out, printer, side);
	json_writer_close(&out, ']');
	json_writer_line(&out);
	json_writer_strings(&out, "warnings", &warnings);
	json_writer_close(&out, '}');
	fputc('\n', printer->file);
	strings_free(&warnings);
}
