#include "tui/text/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/llvm/llvm_pass.h"
#include "tui/text/number.h"

const char *describe_kind(enum label_kind kind)
{
	if (grouping_of(kind) != NULL)
		return grouping_of(kind)->name;
	return kind == LABEL_COUNTER ? "counter" : "remainder";
}

const char *describe_measure(struct measure measure)
{
	return measure.metric == METRIC_CPU ? "CPU" : measure_name(measure);
}

/* A header's name says where it is. */
static label_id file_to_add(label_id label)
{
	return label_kind(label) != LABEL_HEADER ? label_local_file(label) : LABEL_NONE;
}

char *describe_label(label_id label)
{
	if (file_to_add(label) == LABEL_NONE)
		return xstrdup(label_shown(label));
	return xasprintf("%s (%s)", label_shown(label), label_shown(file_to_add(label)));
}

char *describe_location(struct location location)
{
	if (location.line == 0)
		return xstrdup(label_shown(location.file));
	return xasprintf("%s:%" PRIu32, label_shown(location.file), location.line);
}

bool describe_name_holds(label_id label, struct location location)
{
	char *place = xasprintf("%s:%" PRIu32, basename(label_name(location.file)), location.line);
	const char *name = label_name(label), *found = strstr(name, place);
	const bool holds = found != NULL && (strcmp(found + strlen(place), "") == 0 ||
					     strcmp(found + strlen(place), ")") == 0);

	free(place);
	return holds;
}

char *describe_place(const struct locations *locations, const struct table *table, uint32_t row)
{
	const label_id label = table_key(table, row).label;
	struct string_builder text = { 0 };
	size_t count;
	const struct location *all = locations_of(locations, row, &count);

	if (count == 0 || label_kind(label) == LABEL_HEADER)
		return file_to_add(label) != LABEL_NONE ? xstrdup(label_shown(file_to_add(label)))
							: NULL;

	if (count == 1 && describe_name_holds(label, all[0]))
		return NULL;

	char *first = describe_location(all[0]);

	string_builder_add(&text, "%s", first);
	if (count > 1)
		string_builder_add(&text, " +%zu", count - 1);
	free(first);
	return string_builder_finish(&text);
}

char *describe_scope(const struct scope *scope)
{
	struct string_builder text = { 0 };

	for (size_t i = 0; i < scope->term_count; i++) {
		const struct scope_term *term = &scope->terms[i];
		char *name = term->label == LABEL_NONE ? xstrdup(term->text)
						       : describe_label(term->label);

		string_builder_separate(&text, ", ");
		string_builder_add(&text, "%s %s%s", describe_kind(scope_term_kind(term)), name,
				   term->innermost ? " itself" : "");
		free(name);
	}
	if (scope->path_length > 0)
		string_builder_separate(&text, ", ");
	for (size_t i = 0; i < scope->path_length; i++)
		string_builder_add(&text, "%s%s", i == 0 ? "path " : " > ",
				   label_display(scope->path[i]));
	return string_builder_finish(&text);
}

char *describe_open_timers(const struct strings *timers)
{
	struct string_builder path = { 0 };

	for (size_t i = 0; i < timers->count; i++) {
		if (i + 1 < timers->count && llvm_pass_is_scaffolding(timers->items[i]))
			continue;
		string_builder_separate(&path, " > ");
		string_builder_add(&path, "%s", timers->items[i]);
	}
	return string_builder_finish(&path);
}

char *describe_open_work(const struct open_work *work)
{
	struct string_builder line = { 0 };
	char *timers = describe_open_timers(&work->timers);

	string_builder_add(&line, "still open in %s", label_display(work->unit));
	if (work->function != LABEL_NONE)
		string_builder_add(&line, ", function %s", label_display(work->function));
	if (work->timers.count > 0)
		string_builder_add(&line, ": %s", timers);
	free(timers);
	if (work->for_ns >= 0)
		string_builder_add(&line, ", for %s", number_duration(work->for_ns).text);
	else if (work->pid == 0)
		string_builder_add(&line, ", for an unknown time that the totals lack");
	if (work->pid != 0)
		string_builder_add(&line, " (process %ld is running)", (long)work->pid);
	return string_builder_finish(&line);
}

char *describe_build(const struct builds_summary *summary)
{
	const struct figures *whole = &summary->whole;
	const struct value cpu = figures_value(whole, METRIC_CPU);
	struct string_builder line = { 0 };

	if (summary->run_count == 0)
		return NULL;
	string_builder_add(&line, "%s wall", number_duration(whole->elapsed).text);
	if (cpu.known)
		string_builder_add(&line, ", %s CPU", number_value(cpu, METRIC_CPU).text);
	if (!cpu.known || cpu.partial || whole->elapsed == 0)
		return string_builder_finish(&line);
	string_builder_add(&line, ", %.1f", (double)cpu.amount / (double)whole->elapsed);
	if (summary->cores > 0)
		string_builder_add(&line, " of %" PRIu32, summary->cores);
	string_builder_add(&line, " core%s busy", describe_plural(summary->cores));
	if (cpu.amount > 0)
		string_builder_add(
			&line, ", compilers %s",
			number_percent(100.0 * (double)summary->compile_cpu / (double)cpu.amount)
				.text);
	return string_builder_finish(&line);
}

const char *describe_plural(size_t count)
{
	return count == 1 ? "" : "s";
}
