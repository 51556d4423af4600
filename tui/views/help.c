/* The Help view: every key, and what the marks on the screen mean. */
#include <bsd/string.h>
#include <stdio.h>

#include "tui/browser/panes.h"
#include "tui/browser/text_view.h"
#include "tui/terminal/glyph.h"
#include "tui/text/number.h"
#include "tui/views/views.h"

static void add_binding(struct text_box *box, const struct binding *binding)
{
	char keys[64] = "";

	if (binding->section != NULL)
		text_box_add_heading(box, binding->section);
	for (size_t i = 0; i < BINDING_MAX_KEYS && binding->keys[i] != 0; i++) {
		strlcat(keys, i > 0 ? " " : "", sizeof(keys));
		strlcat(keys, keys_name(binding->keys[i]).text, sizeof(keys));
	}
	text_box_add(box, STYLE_PLAIN, keys, "%s", binding->help);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const char *const marks[][2] = {
		{ NUMBER_UNKNOWN, "not measured, which is not the same as 0" },
		{ NUMBER_PARTIAL "1.2 s", "partial: some of what it covers was not measured" },
		{ "aside", "overlaps other rows, and is in no total" },
		{ "[brackets]", "time outside every timer, function, header or template" },
		{ "new gone", "only side B has the row, or only side A" },
		{ "below", "one side lacks the row, and may have dropped it as too short" },
		{ glyph(GLYPH_CANCELS), "gains and losses inside the row cancel" },
		{ glyph(GLYPH_CRITICAL), "in Build: on the critical path, which is inferred" },
		{ "Exp", "time grows as function size to this power; 2 is quadratic" },
	};
	struct text_box box = { 0 };

	(void)browser;
	for (size_t i = 0; i < keys_binding_count; i++)
		add_binding(&box, &keys_bindings[i]);
	text_box_add_heading(&box, "Mouse");
	text_box_add(&box, STYLE_PLAIN, "wheel", "scroll");
	text_box_add(&box, STYLE_PLAIN, "click", "select, fold, sort by a heading, open a view");
	text_box_add_heading(&box, "Marks");
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		text_box_add(&box, STYLE_PLAIN, marks[i][0], "%s", marks[i][1]);
	text_view_set(pane, &box);
	return true;
}

static const struct view_ops ops = TEXT_VIEW_OPS(prepare);

static const struct view help_view = {
	.title = "Help",
	.ops = &ops,
	.hints = TEXT_VIEW_HINTS,
	.is_overlay = true,
};

void help_open(struct browser *browser)
{
	panes_toggle_overlay(browser, &help_view);
}
