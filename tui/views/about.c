/* The details of the traces: how they were made, what was lost, and how far they compare. */
#include "tui/views/about.h"

#include <stdlib.h>
#include <string.h>

#include "common/trace/meta.h"
#include "tui/browser/panes.h"
#include "tui/browser/text_view.h"
#include "tui/table/table_widget.h"
#include "tui/text/build_phrases.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/views/views.h"

#define MOST_VALUES 3

static void add_values(struct text_box *box, const char *key, const struct string_table *values)
{
	const size_t shown = values->count > MOST_VALUES ? 1 : values->count;

	for (uint32_t i = 0; i < shown; i++)
		text_box_add(box, STYLE_PLAIN, i == 0 ? key : "", "%s",
			     string_table_text(values, i).text);
	if (values->count > shown)
		text_box_add(box, STYLE_FAINT, "", "and %s others",
			     number_count((int64_t)(values->count - shown)).text);
}

void about_add_metadata(struct text_box *box, const struct trace *trace, label_id only)
{
	struct meta_summary summary = { 0 };

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		if (only == LABEL_NONE || unit->name == only)
			meta_summary_add(&summary, &unit->meta);
	}
	for (uint32_t i = 0; i < summary.keys.count; i++) {
		const char *key = string_table_text(&summary.keys, i).text;

		if (strcmp(key, PT_META_OVERHEAD) != 0)
			add_values(box, key, &summary.values[i]);
	}
	meta_summary_free(&summary);
}

static void add_warnings(struct text_box *box, const struct strings *warnings)
{
	for (size_t i = 0; i < warnings->count; i++)
		text_box_add(box, STYLE_WARNING, "warning", "%s", warnings->items[i]);
}

static void add_taken(struct text_box *box, const char *label, char *text)
{
	text_box_add(box, STYLE_PLAIN, label, "%s", text);
	free(text);
}

static void add_comparison(struct text_box *box, const struct explanation *explanation)
{
	text_box_add_heading(box, "Comparison");
	add_taken(box, "change", headline_sentence(explanation, 0));
	if (explanation->build.wall[SIDE_A].known)
		add_taken(box, "build", build_phrases_change(explanation));
	add_taken(box, "noise", headline_trust(explanation));
	for (size_t i = 0; i < explanation->notes.count; i++)
		text_box_add(box, STYLE_PLAIN, "note", "%s", explanation->notes.items[i]);
	add_warnings(box, &explanation->warnings);
	for (size_t i = 0; i < explanation->difference_count; i++) {
		const struct difference *difference = &explanation->differences[i];

		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			text_box_add(box, STYLE_PLAIN, side == SIDE_A ? difference->key : "",
				     "%c: %s", 'A' + side,
				     difference->value[side] ? difference->value[side] : "none");
	}
}

static void add_build(struct text_box *box, const struct trace *trace,
		      const struct builds_summary *summary)
{
	add_taken(box, "build", describe_build(summary));
	if (summary->peak >= 0)
		text_box_add(box, STYLE_PLAIN, "peak", "%s in all processes at one time",
			     number_bytes(summary->peak).text);
	if (*builds_at(trace, 0)->command != '\0')
		text_box_add(box, STYLE_PLAIN, "built by", "%s", builds_at(trace, 0)->command);
	if (summary->commit != NULL)
		text_box_add(box, STYLE_PLAIN, "commit", "%s", summary->commit);
}

static void add_trace(struct text_box *box, const struct dataset *dataset, enum side side,
		      const char *heading)
{
	const struct trace *trace = dataset->traces[side];
	const struct trace_counts *counts = &dataset->counts[side];

	text_box_add_heading(box, heading);
	text_box_add(box, STYLE_PLAIN, "path", "%s", trace_name(trace));
	text_box_add(box, STYLE_PLAIN, "units", "%s", number_count((int64_t)counts->units).text);
	if (trace_run_count(trace) > 1)
		text_box_add(box, STYLE_PLAIN, "runs", "%u; figures are their mean",
			     (unsigned)trace_run_count(trace));
	if (counts->builds.run_count > 0)
		add_build(box, trace, &counts->builds);
	if (counts->overhead.known)
		text_box_add(box, STYLE_PLAIN, "overhead", "%s, by the recorder's estimate",
			     number_value(counts->overhead, METRIC_ELAPSED).text);
	add_warnings(box, trace_warnings(trace));
	for (size_t i = 0; i < trace_open_count(trace); i++)
		add_taken(box, "unfinished", describe_open_work(trace_open(trace, i)));
	about_add_metadata(box, trace, LABEL_NONE);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct explanation *explanation =
		table_widget_explanation(browser_base_pane(pane)->table_widget);
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const bool two = dataset.side_count > 1 && dataset.traces[SIDE_A] != dataset.traces[SIDE_B];
	struct text_box box = { 0 };

	if (explanation != NULL)
		add_comparison(&box, explanation);
	add_trace(&box, &dataset, SIDE_A, two ? "Side A" : "Trace");
	if (two)
		add_trace(&box, &dataset, SIDE_B, "Side B");
	text_view_set(pane, &box);
	return true;
}

static const struct view_ops ops = TEXT_VIEW_OPS(prepare);

static const struct view about_view = {
	.title = "Trace details",
	.ops = &ops,
	.hints = TEXT_VIEW_HINTS,
	.is_overlay = true,
};

void about_open(struct browser *browser)
{
	panes_toggle_overlay(browser, &about_view);
}
