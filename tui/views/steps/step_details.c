#include "tui/views/steps/step_details.h"

#include "tui/text/number.h"

#define MOST_FILES 200

static void add_text(struct text_box *box, const char *label, const char *text)
{
	if (*text != '\0')
		text_box_add(box, STYLE_PLAIN, label, "%s", text);
}

void step_details_add_figures(struct text_box *box, const struct build *build,
			      const struct step *step)
{
	const struct value peak = { .amount = step->peak, .known = step->peak >= 0 };

	text_box_add(box, STYLE_STRONG, "step", "%s", label_name(step->name));
	text_box_add(box, STYLE_PLAIN, "ran", "for %s, from %s %s %s",
		     number_duration(step->end - step->start).text,
		     number_duration(step->start).text, step->unfinished ? "and still at" : "to",
		     number_duration(step->end).text);
	add_text(box, "wall share", number_duration(step->wall_share).text);
	for (enum metric metric = METRIC_ELAPSED; metric <= METRIC_CPU; metric++)
		add_text(box, metric_table[metric].name,
			 number_value(figures_value(&step->own, metric), metric).text);
	add_text(box, "peak", number_value(peak, METRIC_PEAK).text);
	for (uint32_t at = step->parent; at != STEP_NONE; at = build->steps[at].parent)
		add_text(box, at == step->parent ? "started by" : "",
			 label_name(build->steps[at].name));
}

static void add_files(struct text_box *box, const char *label, struct step_files files)
{
	for (uint32_t i = 0; i < files.count && i < MOST_FILES; i++)
		add_text(box, i == 0 ? label : "", files.paths[i]);
	if (files.count > MOST_FILES)
		text_box_add(box, STYLE_FAINT, "", "and %s more",
			     number_count(files.count - MOST_FILES).text);
}

void step_details_add_command(struct text_box *box, const struct step *step)
{
	text_box_add(box, STYLE_PLAIN, "kind", "%s%s", step_kind_name(step->kind),
		     step->trial ? ", as a trial of the compiler" : "");
	add_text(box, "unit", step->unit != LABEL_NONE ? label_name(step->unit) : "");
	if (step->status >= 0)
		text_box_add(box, step->status > 0 ? STYLE_WARNING : STYLE_PLAIN, "exit status",
			     "%d", (int)step->status);
	add_text(box, "critical",
		 step->critical ? "yes, as inferred from the steps' times and files" : "no");
	add_text(box, "directory", step->directory);
	add_text(box, "command", step->command);
	add_files(box, "outputs", step->outputs);
	add_files(box, "inputs", step->inputs);
}
