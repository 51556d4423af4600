#include "tui/text/build_phrases.h"

#include <inttypes.h>

#include "common/base/string_builder.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"

char *build_phrases_brief(const struct builds_summary *summary)
{
	const struct value cpu = figures_value(&summary->whole, METRIC_CPU);
	const int64_t wall = summary->whole.elapsed;
	struct string_builder line = { 0 };

	if (!cpu.known || cpu.partial || cpu.amount <= 0 || wall == 0)
		return describe_build(summary);
	string_builder_add(&line, "%s wall, %s CPU, %.1f", number_duration(wall).text,
			   number_duration(cpu.amount).text, (double)cpu.amount / (double)wall);
	if (summary->cores > 0)
		string_builder_add(&line, "/%" PRIu32, summary->cores);
	string_builder_add(
		&line, " cores, %s compilers",
		number_percent(100.0 * (double)summary->compile_cpu / (double)cpu.amount).text);
	return string_builder_finish(&line);
}

char *build_phrases_trouble(const struct builds_summary *summary)
{
	const size_t failed = summary->losses[LOSS_FAILED],
		     lost = summary->losses[LOSS_NOT_RECORDED];
	struct string_builder line = { 0 };

	if (summary->status > 0)
		string_builder_add(&line, "build failed with status %d", (int)summary->status);
	if (failed > 0) {
		string_builder_separate(&line, "; ");
		string_builder_add(&line, "%s unit%s failed", number_count((int64_t)failed).text,
				   describe_plural(failed));
	}
	if (lost > 0) {
		string_builder_separate(&line, "; ");
		string_builder_add(&line, "%s compile%s not recorded",
				   number_count((int64_t)lost).text, describe_plural(lost));
	}
	return line.text;
}

static void add_figure(struct string_builder *line, const char *before, const struct value sides[2])
{
	double percent;

	if (build_change_percent(sides, &percent))
		string_builder_add(line, "%s%s", before, number_percent_change(percent).text);
}

char *build_phrases_change(const struct explanation *explanation)
{
	const struct build_change *change = &explanation->build;
	const bool by_cpu = change->metric == METRIC_CPU;
	const struct value step = { .amount = change->step_change, .known = true };
	struct string_builder line = { 0 };

	if (!change->wall[SIDE_A].known)
		return NULL;
	if (change->diverges) {
		string_builder_add(&line, "The build got %s",
				   explanation->percent < 0 ? "slower" : "faster");
		add_figure(&line, by_cpu ? " (CPU " : " (wall ",
			   by_cpu ? change->cpu : change->wall);
		string_builder_add(&line, "), but its compilers %s (%s)",
				   explanation->percent < 0 ? "faster" : "slower",
				   number_percent_change(explanation->percent).text);
	} else {
		string_builder_add(&line, "Whole build: %s to %s wall",
				   number_duration(change->wall[SIDE_A].amount).text,
				   number_duration(change->wall[SIDE_B].amount).text);
		add_figure(&line, ", ", change->wall);
		add_figure(&line, "; CPU ", change->cpu);
	}
	if (change->step != LABEL_NONE)
		string_builder_add(&line, "; %s in %s", number_change(step, change->metric).text,
				   label_name(change->step));
	return string_builder_finish(&line);
}
