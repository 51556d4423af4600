#include "common/history/point.h"

#include <stdlib.h>
#include <string.h>

#include "common/load/load.h"
#include "common/query/query.h"
#include "common/trace/builds.h"
#include "common/trace/datafile.h"

#define FEW_UNITS 16

struct trace *point_trace(const struct point *point, const struct progress *progress, char **error)
{
	const size_t length = strlen(point->path);
	struct trace *trace = load_trace((const char *const *)&point->path, 1,
					 &(struct load_options){ .progress = progress }, error);

	if (*error != NULL && starts_with(*error, point->path) &&
	    starts_with(*error + length, ": "))
		memmove(*error, *error + length + 2, strlen(*error + length + 2) + 1);
	return trace;
}

static struct point_parts parts_of(const struct rows *rows)
{
	const struct figures *total = rows_total(rows);
	struct point_parts parts = { xcalloc(rows_count(rows) + 1, sizeof(*parts.items)), 0 };

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);

		if (!row->key.aside &&
		    ((double)row->self.elapsed > PART_LEAST_SHARE * (double)total->elapsed ||
		     (double)row->self.cpu > PART_LEAST_SHARE * (double)total->cpu))
			parts.items[parts.count++] =
				(struct point_part){ row->key.label, row->self.elapsed,
						     row->self.cpu };
	}
	parts.items = xreallocarray(parts.items, parts.count + 1, sizeof(*parts.items));
	return parts;
}

static void divide(struct point *point, struct trace *trace, enum division division,
		   enum label_kind by)
{
	struct rows *rows = query_run(trace, &(struct query){ .by = by }, NULL);

	if (rows == NULL)
		return;
	point->parts[division] = parts_of(rows);
	if (division == DIVISION_TIMERS)
		point->timers = table_of(rows);
	else
		rows_free(rows);
}

static void take_earliest(struct point *point, const char *time)
{
	if (time == NULL || *time == '\0' ||
	    (point->recorded != NULL && strcmp(point->recorded, time) <= 0))
		return;
	free(point->recorded);
	point->recorded = xstrdup(time);
}

static void take_facts(struct point *point, const struct trace *trace,
		       const struct builds_summary *builds)
{
	point->runs = trace_run_count(trace);
	point->units = trace_unit_count(trace) / point->runs;
	point->commit = builds->commit != NULL ? xstrdup(builds->commit) : NULL;
	for (size_t i = 0; i < builds_count(trace); i++)
		take_earliest(point, builds_at(trace, i)->started);
	for (size_t i = 0; builds_count(trace) == 0 && i < trace_unit_count(trace); i++)
		take_earliest(point, unit_meta(trace_unit(trace, i), PT_META_START));
}

/* Why its figures are not those of a whole build of one commit, or NULL. */
static char *find_failure(const struct trace *trace, const struct builds_summary *builds)
{
	const size_t failed = builds->losses[LOSS_FAILED];

	if (builds->status > 0)
		return xasprintf("the build failed with status %d", (int)builds->status);
	if (failed > 0)
		return xasprintf("%zu compile%s failed", failed, failed == 1 ? "" : "s");
	if (builds->unfinished)
		return xstrdup("the build did not finish");
	for (size_t i = 0; i < trace_datafile_count(trace); i++)
		if (datafile_facts(trace_datafile(trace, i))->unfinished)
			return xstrdup("the trace was cut short");
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		if (!unit->finished || unit_meta(unit, PT_META_FAILED) != NULL)
			return xasprintf("%s %s", label_name(unit->name),
					 unit->finished ? "failed" : "did not finish");
	}
	for (size_t i = 1; i < builds_count(trace); i++)
		if (builds_at(trace, i)->run != builds_at(trace, 0)->run &&
		    strcmp(builds_at(trace, i)->commit, builds_at(trace, 0)->commit) != 0)
			return xstrdup("its runs are of several commits");
	return NULL;
}

static char *find_loss(const struct trace *trace, const struct builds_summary *builds)
{
	const size_t lost = builds->losses[LOSS_NOT_RECORDED];
	struct warnings losses = trace_list_losses(trace);
	char *loss = NULL;

	if (lost > 0)
		loss = xasprintf("%zu compile%s not recorded", lost, lost == 1 ? " was" : "s were");
	else if (losses.count > 0 && strcmp(losses.items[0].about, trace_name(trace)) == 0)
		loss = xstrdup(losses.items[0].text);
	else if (losses.count > 0)
		loss = warning_line(&losses.items[0]);
	warnings_free(&losses);
	return loss;
}

void point_read(struct point *point)
{
	struct stat status = { 0 };

	if (strcmp(point->path, "-") == 0 ||
	    (stat(point->path, &status) == 0 && S_ISFIFO(status.st_mode))) {
		point->skipped = xstrdup("a pipe, which cannot be read twice");
		return;
	}
	point->modified = status.st_mtim;

	struct trace *trace = point_trace(point, NULL, &point->skipped);

	if (trace == NULL)
		return;

	const struct builds_summary builds = builds_summary(trace);

	take_facts(point, trace, &builds);
	divide(point, trace, DIVISION_TIMERS, LABEL_TIMER);
	if (point->units > 1)
		divide(point, trace, DIVISION_UNITS, LABEL_UNIT);
	if (point->units <= FEW_UNITS)
		divide(point, trace, DIVISION_SOURCE, LABEL_SUBJECT);
	point->skipped = find_failure(trace, &builds);
	point->loss = find_loss(trace, &builds);
	trace_free(trace);
}

void point_free(struct point *point)
{
	free(point->path);
	free(point->label);
	free(point->commit);
	free(point->recorded);
	free(point->skipped);
	free(point->loss);
	table_free(point->timers);
	for (size_t i = 0; i < DIVISION_COUNT; i++)
		free(point->parts[i].items);
}
