#include <inttypes.h>
#include <stdlib.h>

#include "common/base/string_table.h"
#include "common/trace/builds.h"
#include "common/trace/datafile_private.h"

static void gather_units(struct trace *trace)
{
	size_t unit_capacity = 0, open_capacity = 0;

	for (size_t i = 0; i < trace->datafile_count; i++) {
		const struct datafile *datafile = trace->datafiles[i];

		trace->kinds |= datafile->kinds;
		RESERVE(trace->units, unit_capacity, trace->unit_count + datafile->unit_count);
		for (size_t at = 0; at < datafile->unit_count; at++)
			trace->units[trace->unit_count++] = datafile->units[at];
	}
	copies_drop_units(trace);
	for (size_t i = 0; i < trace->unit_count; i++) {
		const struct stored_unit *stored = trace->units[i];

		RESERVE(trace->open, open_capacity, trace->open_count + stored->open_count);
		for (size_t open = 0; open < stored->open_count; open++)
			trace->open[trace->open_count++] = &stored->open[open];
	}
	if (trace->unit_count > 0)
		trace->kinds |= 1u << LABEL_UNIT;
}

/* What went wrong is saved with the build, so these lines are remarks. Runs often repeat them. */
static void remark_on_build(struct trace *trace, const struct held_build *held,
			    struct string_table *said)
{
	struct strings lines = { 0 };

	builds_describe_trouble(held->build, &lines);
	for (size_t i = 0; i < lines.count; i++) {
		const size_t known = said->count;

		if (string_table_add(said, slice_of(lines.items[i])) == known)
			trace_remark(trace, held->datafile->path, "%s", lines.items[i]);
	}
	strings_free(&lines);
}

static void gather_builds(struct trace *trace)
{
	struct string_table said = { 0 };
	size_t capacity = 0;

	for (size_t i = 0; i < trace->datafile_count; i++) {
		const struct datafile *datafile = trace->datafiles[i];

		RESERVE(trace->builds, capacity, trace->build_count + datafile->build_count);
		for (size_t at = 0; at < datafile->build_count; at++)
			trace->builds[trace->build_count++] =
				(struct held_build){ datafile->builds[at], datafile };
	}
	builds_drop_copies(trace);
	for (size_t i = 0; i < trace->build_count; i++) {
		if (i > 0 && trace->builds[i].datafile != trace->builds[i - 1].datafile) {
			string_table_free(&said);
			said = (struct string_table){ 0 };
		}
		remark_on_build(trace, &trace->builds[i], &said);
	}
	string_table_free(&said);
}

static void gather_runs(struct trace *trace)
{
	uint32_t last = 0;

	for (size_t i = 0; i < trace->unit_count; i++)
		if (trace->units[i]->unit.run > last)
			last = trace->units[i]->unit.run;
	for (size_t i = 0; i < trace->build_count; i++)
		if (trace->builds[i].build->run > last)
			last = trace->builds[i].build->run;

	bool *built = xcalloc((size_t)last + 1, sizeof(*built));
	size_t *sizes = xcalloc((size_t)last + 1, sizeof(*sizes));
	size_t fewest = SIZE_MAX, most = 0;

	for (size_t i = 0; i < trace->unit_count; i++)
		sizes[trace->units[i]->unit.run]++;
	for (size_t i = 0; i < trace->build_count; i++)
		built[trace->builds[i].build->run] = true;
	trace->runs = xcalloc((size_t)last + 1, sizeof(*trace->runs));
	for (uint32_t run = 0; run <= last; run++) {
		if (sizes[run] == 0 && !built[run] && trace->unit_count + trace->build_count > 0)
			continue;
		trace->runs[trace->run_count++] = run;
		fewest = sizes[run] < fewest ? sizes[run] : fewest;
		most = sizes[run] > most ? sizes[run] : most;
	}
	if (fewest != most)
		trace_remark(trace, trace->name,
			     "its %" PRIu32 " runs hold from %zu to %zu units; a unit adds "
			     "nothing to the mean for a run that lacks it",
			     trace->run_count, fewest, most);
	free(sizes);
	free(built);
}

struct trace *trace_from_datafiles(const char *name, struct datafile *const *datafiles,
				   size_t count)
{
	struct trace *trace = xcalloc(1, sizeof(*trace));

	trace->name = xstrdup(name);
	trace->warning_lines = xcalloc(1, sizeof(*trace->warning_lines));
	trace->datafiles = xcalloc(count, sizeof(*trace->datafiles));
	for (size_t i = 0; i < count; i++)
		trace->datafiles[trace->datafile_count++] = datafiles[i];
	gather_units(trace);
	gather_builds(trace);
	gather_runs(trace);
	return trace;
}

void trace_free(struct trace *trace)
{
	if (trace == NULL)
		return;
	for (size_t i = 0; i < trace->datafile_count; i++)
		datafile_release(trace->datafiles[i]);
	if (trace->attributes != NULL)
		attributes_free(trace->attributes);
	free(trace->attributes);
	warnings_free(&trace->losses);
	warnings_free(&trace->remarks);
	strings_free(trace->warning_lines);
	free(trace->warning_lines);
	free(trace->datafiles);
	free(trace->units);
	free(trace->open);
	free(trace->builds);
	free(trace->runs);
	free(trace->name);
	free(trace);
}

const char *trace_name(const struct trace *trace)
{
	return trace->name;
}

size_t trace_datafile_count(const struct trace *trace)
{
	return trace->datafile_count;
}

struct datafile *trace_datafile(const struct trace *trace, size_t index)
{
	return trace->datafiles[index];
}

size_t trace_unit_count(const struct trace *trace)
{
	return trace->unit_count;
}

const struct unit *trace_unit(const struct trace *trace, size_t index)
{
	return &trace->units[index]->unit;
}

uint64_t trace_byte_count(const struct trace *trace)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < trace->unit_count; i++) {
		const struct chunk_list *list = &trace->units[i]->trees[PT_FULL_TREE];

		for (size_t at = 0; at < list->count; at++)
			bytes += list->chunks[at].header.length;
	}
	return bytes;
}

uint32_t trace_run_count(const struct trace *trace)
{
	return trace->run_count;
}

uint32_t trace_run(const struct trace *trace, uint32_t index)
{
	return trace->runs[index];
}

bool trace_has(const struct trace *trace, enum label_kind kind)
{
	return trace->kinds & 1u << kind;
}

size_t trace_open_count(const struct trace *trace)
{
	return trace->open_count;
}

const struct open_work *trace_open(const struct trace *trace, size_t index)
{
	return trace->open[index];
}

struct attribute_loading {
	const struct trace *trace;
	pthread_mutex_t lock;
	struct attributes set;
};

static void add_attribute(void *context, const struct attribute *attribute)
{
	struct attribute_loading *loading = context;

	pthread_mutex_lock(&loading->lock);
	attributes_add(&loading->set, attribute);
	pthread_mutex_unlock(&loading->lock);
}

static void load_attributes(void *context, unsigned worker, size_t index)
{
	struct attribute_loading *loading = context;
	struct datafile *datafile = loading->trace->datafiles[index];

	(void)worker;
	datafile_visit_attributes(datafile, NULL, add_attribute, loading);
	for (size_t i = 0; i < datafile->stream_count; i++)
		datafile_visit_attributes(datafile, datafile->streams[i], add_attribute, loading);
}

const struct attributes *trace_attributes(struct trace *trace, const struct progress *progress)
{
	struct attribute_loading loading = { .trace = trace, .lock = PTHREAD_MUTEX_INITIALIZER };

	if (trace->attributes != NULL)
		return trace->attributes;
	if (!parallel_for(trace->datafile_count, load_attributes, &loading, progress)) {
		attributes_free(&loading.set);
		return NULL;
	}
	attributes_sort(&loading.set);
	trace->attributes = xmalloc(sizeof(*trace->attributes));
	*trace->attributes = loading.set;
	return trace->attributes;
}

void trace_warn(struct trace *trace, const char *about, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	warnings_take(&trace->losses, about, xvasprintf(format, arguments));
	va_end(arguments);
}

void trace_remark(struct trace *trace, const char *about, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	warnings_take(&trace->remarks, about, xvasprintf(format, arguments));
	va_end(arguments);
}

struct warnings trace_list_losses(const struct trace *trace)
{
	struct warnings all = { 0 };

	for (size_t i = 0; i < trace->datafile_count; i++)
		warnings_add_all(&all, &trace->datafiles[i]->warnings);
	warnings_add_all(&all, &trace->losses);
	return all;
}

struct warnings trace_list_warnings(const struct trace *trace)
{
	struct warnings all = trace_list_losses(trace);

	warnings_add_all(&all, &trace->remarks);
	return all;
}

const struct strings *trace_warnings(const struct trace *trace)
{
	struct strings *lines = trace->warning_lines;
	size_t count = trace->losses.count + trace->remarks.count;

	for (size_t i = 0; i < trace->datafile_count; i++)
		count += trace->datafiles[i]->warnings.count;
	if (count == lines->count)
		return lines;

	struct warnings all = trace_list_warnings(trace);

	strings_free(lines);
	for (size_t i = 0; i < all.count; i++)
		strings_take(lines, warning_line(&all.items[i]));
	warnings_free(&all);
	return lines;
}
