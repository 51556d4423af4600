/* The Advice view: changes ranked by their saving, and the evidence for each. */
#include <errno.h>
#include <stdlib.h>

#include "tui/advice/advice_page.h"
#include "tui/advice/advice_phrases.h"
#include "tui/advice/advice_printout.h"
#include "tui/browser/list_search.h"
#include "tui/browser/panes.h"
#include "tui/browser/save_view.h"
#include "tui/browser/text_view.h"
#include "tui/views/source_lines.h"
#include "tui/views/views.h"

#define SAVING_WIDTH 11
#define UNITS_WIDTH 7
#define WIDTH_FOR_UNITS 60
#define LEAST_ROWS 4 /* that the notes leave to the list */

struct advice_list {
	struct dataset dataset;
	struct advice *advice;
	struct strings notes;
	bool shows_repeats;
	size_t *rows; /* indexes of items */
	struct scroll scroll;
};

/* In a comparison, advice is for the newer side. */
static struct trace *trace_of(const struct advice_list *list)
{
	return list->dataset.traces[list->dataset.side_count - 1];
}

static const struct advice_item *selection(const struct advice_list *list)
{
	return list->scroll.cursor < list->scroll.count
		       ? &list->advice->items[list->rows[list->scroll.cursor]]
		       : NULL;
}

static label_id first_part(const struct advice_item *item)
{
	return item->part_count > 0 ? item->parts[0].label : LABEL_NONE;
}

/* The cursor goes to the same change as `kept`, which may be NULL, or else stays where it is. */
static void list_rows(struct advice_list *list, const struct advice_item *kept)
{
	const struct advice *advice = list->advice;
	struct scroll *scroll = &list->scroll;
	bool found = kept == NULL;

	list->rows = xreallocarray(list->rows, advice->count + 1, sizeof(*list->rows));
	scroll->count = 0;
	for (size_t i = 0; i < advice->count; i++) {
		const struct advice_item *item = &advice->items[i];

		if (item->is_repeat && !list->shows_repeats)
			continue;
		if (!found && item->kind == kept->kind && item->file == kept->file &&
		    first_part(item) == first_part(kept)) {
			scroll->cursor = scroll->count;
			found = true;
		}
		list->rows[scroll->count++] = i;
	}
	scroll_fit(scroll, scroll->height);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	struct trace *trace = dataset.traces[dataset.side_count - 1];

	if (pane->state == NULL)
		pane->state = xcalloc(1, sizeof(struct advice_list));

	struct advice_list *list = pane->state;

	if (list->advice != NULL && dataset_equal(&dataset, &list->dataset))
		return true;

	struct advice *before = list->advice;
	struct advice *advice = advice_find(trace, browser_progress(browser, "Weighing"));
	const struct advice_item *kept =
		before != NULL && list->scroll.cursor > 0 ? selection(list) : NULL;

	if (advice == NULL)
		return false;
	list->dataset = dataset;
	list->advice = advice;
	list_rows(list, kept);
	advice_free(before);
	strings_free(&list->notes);
	if (dataset.side_count > 1)
		strings_add(&list->notes, "This is for all of side B, %s.", trace_name(trace));
	else if (pane->drill != browser->root)
		strings_add(&list->notes, "This is for the whole trace, whatever the scope.");
	strings_take(&list->notes, advice_phrases_opening(advice));
	advice_phrases_add_gaps(&list->notes, advice, trace);
	return true;
}

static void write_figures(struct pen *pen, enum style style, const char *saving, const char *units)
{
	pen_write_right(pen, style, saving, SAVING_WIDTH);
	if (pen->limit >= WIDTH_FOR_UNITS)
		pen_write_right(pen, style, units, UNITS_WIDTH);
	pen_space(pen, style, 2);
}

static void draw_row(const struct advice_list *list, size_t row, struct pen pen)
{
	const struct advice_item *item = &list->advice->items[list->rows[row]];
	const enum style style = row == list->scroll.cursor ? STYLE_SELECTED : STYLE_PLAIN;

	pen_fill(pen, style, " ");
	canvas_add_zone(pen.canvas, (struct area){ pen.x, pen.y, pen_room(&pen), 1 },
			(struct action_request){ ACTION_SELECT, (uint32_t)row });
	write_figures(&pen, style, advice_phrases_amount(item).text,
		      number_count(item->unit_count).text);
	pen_take(&pen, style, advice_phrases_fit(item, (size_t)pen_room(&pen)));
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	struct advice_list *list = pane->state;
	struct canvas *canvas = browser->host->canvas;
	const int kept_for_rows = list->scroll.count > 0 ? LEAST_ROWS : 0;
	int line = 0;

	for (; (size_t)line < list->notes.count && area.height - line > kept_for_rows; line++) {
		struct pen pen = pen_at(canvas, area, line);

		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write_raw(&pen, STYLE_FAINT, list->notes.items[line], pen_room(&pen), CUT_END);
	}
	if (list->scroll.count > 0 && area.height - line > 1) {
		struct pen pen = pen_at(canvas, area, line++);

		write_figures(&pen, STYLE_STRONG, "Saves", "Units");
		pen_write(&pen, STYLE_STRONG, "Advice");
	}
	scroll_fit(&list->scroll, (size_t)(area.height - line));
	for (size_t row = list->scroll.top; row < list->scroll.count && line < area.height; row++)
		draw_row(list, row, pen_at(canvas, area, line++));
}

/* Where the change is made, or else where its function or template is defined. */
static struct location location_of(const struct advice_list *list)
{
	const struct advice_item *item = selection(list);
	size_t count = 0;
	const struct attribute *all =
		item->line == 0 && item->kind != ADVICE_PRECOMPILE && item->part_count > 0
			? attributes_of(trace_attributes(trace_of(list), NULL), first_part(item),
					&count)
			: NULL;

	for (size_t i = 0; i < count; i++)
		if (attribute_is_location(&all[i]))
			return (struct location){ .file = all[i].other, .line = all[i].number };
	return (struct location){ .file = item->file != LABEL_NONE ? advice_source_file(item->file)
								   : LABEL_NONE,
				  .line = item->line };
}

static void add_page(struct text_box *box, struct advice_page *page)
{
	for (const struct page_line *line = page->lines; line < page->lines + page->count; line++) {
		if (line->role == PAGE_HEADING)
			text_box_add_heading(box, line->text);
		else if (line->role == PAGE_PROSE)
			text_box_add(box, STYLE_PLAIN, NULL, "%s", line->text);
		else
			text_box_add(box,
				     line->role == PAGE_CODE	 ? STYLE_STRONG
				     : line->role == PAGE_DETAIL ? STYLE_FAINT
								 : STYLE_PLAIN,
				     line->label, "%s", line->text);
	}
	advice_page_free(page);
}

static bool describe(struct text_box *box, struct browser *browser, const struct advice_list *list)
{
	const struct advice_item *item = selection(list);
	struct evidence *evidence =
		advice_explain(trace_of(list), list->advice, list->rows[list->scroll.cursor], 1,
			       browser_progress(browser, "Explaining"));
	struct advice_page page = { 0 };

	if (evidence == NULL)
		return false;

	char *sentence = advice_phrases_sentence(item);

	text_box_add_heading(box, sentence);
	advice_page_add_figures(&page, list->advice, item);
	add_page(box, &page);
	text_box_add(box, STYLE_PLAIN, NULL, "%s", "");
	advice_page_add_steps(&page, item);
	add_page(box, &page);
	advice_page_add_evidence(&page, item, evidence, SIZE_MAX);
	if (location_of(list).line > 0) {
		text_box_add(box, STYLE_PLAIN, NULL, "%s", "");
		source_lines_add_at(box, trace_of(list), location_of(list));
	}
	add_page(box, &page);
	evidence_free(evidence, 1);
	free(sentence);
	return true;
}

static bool prepare_evidence(struct browser *browser, struct pane *pane)
{
	const struct advice_list *list = pane->below->state;
	struct text_box box = { 0 };

	if (selection(list) == NULL)
		text_box_add(&box, STYLE_FAINT, NULL, "The item is no longer there");
	else if (!describe(&box, browser, list))
		return false;
	text_view_set(pane, &box);
	return true;
}

/* After a reload that was cancelled, the list is of a trace that is gone. */
static void edit(struct browser *browser, struct pane *pane)
{
	const struct advice_list *list = pane->state;

	if (panes_prepare(browser, pane) && selection(list) != NULL)
		source_lines_edit_at(browser, trace_of(list), location_of(list));
}

static bool act_in_evidence(struct browser *browser, struct pane *pane,
			    struct action_request request)
{
	if (request.action == ACTION_EDIT)
		edit(browser, pane->below);
	else if (request.action == ACTION_DETAILS)
		panes_pop(browser);
	else
		return text_view_act(browser, pane, request);
	return true;
}

static const struct view_ops evidence_ops = { prepare_evidence, text_view_draw, act_in_evidence,
					      text_view_status, text_view_save, text_view_release };

static const struct view evidence_view = {
	.title = "Evidence",
	.ops = &evidence_ops,
	.hints = TEXT_VIEW_HINTS "  V edit  o save",
	.is_overlay = true,
};

static bool select_match(struct pane *pane, size_t row, struct pattern *pattern)
{
	struct advice_list *list = pane->state;
	const struct advice_item *item = &list->advice->items[list->rows[row]];
	bool matches = item->file != LABEL_NONE && pattern_matches(pattern, item->file);

	for (size_t i = 0; i < item->part_count && !matches; i++)
		matches = pattern_matches(pattern, item->parts[i].label);
	if (matches)
		list->scroll.cursor = row;
	return matches;
}

static void show_repeats(struct advice_list *list, bool shown)
{
	list->shows_repeats = shown;
	list_rows(list, selection(list));
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct advice_list *list = pane->state;
	const enum action action = request.action;

	if (selection(list) == NULL)
		return false;
	if (action == ACTION_SELECT && request.argument < list->scroll.count)
		list->scroll.cursor = request.argument;
	else if (action == ACTION_ENTER || action == ACTION_DETAILS)
		panes_push(browser, &evidence_view, pane->drill);
	else if (action == ACTION_EDIT)
		edit(browser, pane);
	else if (action == ACTION_EXPAND_ALL || action == ACTION_COLLAPSE_ALL)
		show_repeats(list, action == ACTION_EXPAND_ALL);
	else if (!list_search_act(browser, request,
				  (struct searched_list){ list->scroll.count, list->scroll.cursor,
							  select_match }))
		return scroll_act(&list->scroll, action);
	return true;
}

static char *status(const struct pane *pane)
{
	const struct advice_list *list = pane->state;
	const size_t repeats = list->advice->count - list->scroll.count;

	if (list->scroll.count == 0)
		return xstrdup("");
	if (repeats == 0)
		return xasprintf("%zu of %zu", list->scroll.cursor + 1, list->scroll.count);
	return xasprintf("%zu of %zu; E shows %zu alike", list->scroll.cursor + 1,
			 list->scroll.count, repeats);
}

static int save(struct browser *browser, struct pane *pane, const char *path)
{
	const struct advice_list *list = pane->state;
	const enum printout_format format = printout_format_of_path(path);
	char *text = NULL;
	size_t length = 0;

	if (!advice_printout_has_format(format) || !panes_prepare(browser, pane)) {
		errno = advice_printout_has_format(format) ? ECANCELED : ENOTSUP;
		return -1;
	}

	FILE *file = open_memstream(&text, &length);

	if (file == NULL)
		return -1;
	advice_printout_write(&(struct advice_printout){ trace_of(list), list->advice,
							 .count = SIZE_MAX,
							 .skips_repeats = !list->shows_repeats },
			      format, file);
	if (fclose(file) != 0)
		alloc_fail();
	return save_view_text(text, path);
}

static void release(struct pane *pane)
{
	struct advice_list *list = pane->state;

	if (list == NULL)
		return;
	advice_free(list->advice);
	strings_free(&list->notes);
	free(list->rows);
	free(list);
}

static bool applies(const struct view *view, const struct dataset *dataset)
{
	(void)view;
	return dataset_has(dataset, LABEL_HEADER) || dataset_has(dataset, LABEL_TEMPLATE) ||
	       dataset_has(dataset, LABEL_STEP);
}

static const struct view_ops ops = { prepare, draw, act, status, save, release };

const struct view advice_view = {
	.title = "Advice",
	.ops = &ops,
	.hints = "Enter evidence  V edit  / find  o save",
	.applies = applies,
};
