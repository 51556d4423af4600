#include "tui/viewer/header.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "tui/browser/headline_state.h"
#include "tui/table/table_widget.h"
#include "tui/text/build_phrases.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/text/hotspot_sentence.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"
#include "tui/viewer/tabs.h"
#include "tui/viewer/title.h"

/* The least height of the screen at which each line is shown. */
#define HEIGHT_FOR_TABS 8
#define HEIGHT_FOR_HEADLINE 10
#define HEIGHT_FOR_TRUST 16
/* The list of unfinished work takes at most this fraction of the height. */
#define OPEN_WORK_DIVISOR 4

#define CRUMB_SEPARATOR " > "
#define LEAST_CRUMB_WIDTH 12

struct header_lines {
	const struct browser *browser;
	const struct pane *pane;
	struct dataset dataset;
	const struct explanation *explanation; /* or NULL */
	struct canvas *canvas;
	int used;
};

static struct pen next_line(struct header_lines *header)
{
	const struct area whole = { 0, 0, header->canvas->width, header->canvas->height };

	return pen_at(header->canvas, whole, header->used++);
}

static void write_hint(struct pen *pen, const char *hint)
{
	if (pen_room(pen) > 4 * pen_text_width(hint))
		pen_write_last(pen, STYLE_FAINT, hint);
}

static void draw_headline(struct header_lines *header)
{
	const struct explanation *explanation = header->explanation;
	struct pen pen = next_line(header);

	pen_space(&pen, STYLE_PLAIN, 1);

	char *sentence = explanation->cause_count > 0
				 ? headline_causes(explanation, (size_t)pen_room(&pen))
				 : headline_sentence(explanation, (size_t)pen_room(&pen));

	pen_write_fitted(&pen, STYLE_STRONG, sentence);
	if (explanation->cause_count > 0)
		pen_write_last(&pen, STYLE_FAINT, "  w follows it ");
	free(sentence);
}

static void draw_hotspot(struct header_lines *header, const struct known_hotspot *known)
{
	const struct hotspot *hotspot = &known->hotspot;
	const char *hint = header->pane->table_widget == NULL ? ""
			   : hotspot->source_unread	      ? "  w finds the source "
							      : "  w follows it ";
	const int width = header->canvas->width - 1;
	const int room = width - (width > 4 * pen_text_width(hint) ? pen_text_width(hint) : 0);
	char *sentence = hotspot_sentence(hotspot, room > 0 ? (size_t)room : 1);

	if (sentence == NULL) {
		header->used += known->pending; /* so that the rows do not jump when it comes */
		return;
	}

	struct pen pen = next_line(header);

	pen_space(&pen, STYLE_PLAIN, 1);
	pen_take(&pen, STYLE_STRONG, sentence);
	pen_write_last(&pen, STYLE_FAINT, hint);
}

static void draw_waiting(struct header_lines *header, const struct table_data *data)
{
	const struct table *table = data->result->table;
	char *text = hotspot_sentence_of_waiting(table);

	if (text == NULL)
		return;

	struct pen pen = next_line(header);

	text[0] = (char)toupper((unsigned char)text[0]);
	pen_take(&pen, STYLE_WARNING, xasprintf(" %s", text));
	if (data->sort.measure.metric == METRIC_CPU)
		pen_write(&pen, STYLE_WARNING, "; sorted by CPU time");
	else if (measure_of_work(table, (struct measure){ 0 }).metric == METRIC_CPU)
		pen_write_last(&pen, STYLE_FAINT, "  U sorts by CPU time ");
	free(text);
}

static void draw_build_change(struct header_lines *header)
{
	const bool diverges = header->explanation->build.diverges;
	char *text = build_phrases_change(header->explanation);

	if (text != NULL && (diverges || header->canvas->height >= HEIGHT_FOR_TRUST)) {
		struct pen pen = next_line(header);

		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write_raw(&pen, diverges ? STYLE_WARNING : STYLE_PLAIN, text, pen_room(&pen),
			      CUT_END);
	}
	free(text);
}

/* Only the first warning is shown, and it must not hide that a build failed or lost units. */
static void draw_trouble(struct header_lines *header, enum side side)
{
	const struct dataset *dataset = &header->dataset;
	const bool two =
		dataset->side_count > 1 && dataset->traces[SIDE_A] != dataset->traces[SIDE_B];
	char *text = build_phrases_trouble(&dataset->counts[side].builds);

	if (text != NULL && (two || side == SIDE_A)) {
		struct pen pen = next_line(header);

		pen_write(&pen, STYLE_WARNING, !two ? " ! " : side == SIDE_A ? " ! A: " : " ! B: ");
		pen_write_fitted(&pen, STYLE_WARNING, text);
	}
	free(text);
}

static void draw_trust(struct header_lines *header)
{
	const struct explanation *explanation = header->explanation;
	struct strings facts = { 0 };
	struct pen pen = next_line(header);

	if (explanation->common)
		strings_add(&facts, "%zu unit%s in common", explanation->shared_units,
			    describe_plural(explanation->shared_units));
	if (explanation->compilers != NULL)
		strings_add(&facts, "%s", explanation->compilers);
	strings_take(&facts, headline_trust(explanation));
	if (explanation->by_phase)
		strings_add(&facts, "few timers in common");
	else if (explanation->has_matched && !explanation->different_work)
		strings_add(&facts, "%s matched", number_percent(explanation->matched).text);
	for (size_t i = 0; i < explanation->difference_count; i++)
		if (explanation->compilers == NULL ||
		    strcmp(explanation->differences[i].key, PT_META_COMPILER) != 0)
			strings_add(&facts, "%s changed", explanation->differences[i].key);
	write_hint(&pen, " I more ");
	for (size_t i = 0; i < facts.count; i++) {
		pen_write(&pen, STYLE_PLAIN, i == 0 ? " " : "; ");
		pen_write_raw(&pen, STYLE_PLAIN, facts.items[i], pen_room(&pen), CUT_END);
	}
	strings_free(&facts);
}

/* "all > ira > main", without the first steps if they do not fit. The caller frees it. */
static char *breadcrumbs(const struct drill_path *drill, int width)
{
	char *trail = xstrdup("");

	for (; drill != NULL; drill = drill->pair == drill ? NULL : drill->parent) {
		const bool last = *trail == '\0',
			   first = drill->parent == NULL || drill->pair == drill;
		const int more =
			pen_text_width(printable_ellipsis()) + pen_text_width(CRUMB_SEPARATOR);
		const int room = width - pen_text_width(trail) -
				 (last ? 0 : pen_text_width(CRUMB_SEPARATOR)) -
				 (first || width < 2 * LEAST_CRUMB_WIDTH ? 0 : more);
		const int share = last && room > 3 * LEAST_CRUMB_WIDTH ? room * 2 / 3 : room;
		const bool fits =
			last || room >= (first ? pen_text_width("marked") : LEAST_CRUMB_WIDTH);
		char *crumb = fits ? drill_path_breadcrumb(drill, share > 0 ? (size_t)share : 0)
				   : xstrdup(printable_ellipsis());
		char *longer = xasprintf("%s%s%s", crumb, last ? "" : CRUMB_SEPARATOR, trail);

		free(crumb);
		free(trail);
		trail = longer;
		if (!fits || width < 2 * LEAST_CRUMB_WIDTH)
			break;
	}
	return trail;
}

static void draw_tabs(struct header_lines *header)
{
	const struct pane *pane = header->pane;
	struct pen pen = next_line(header);
	char *trail = breadcrumbs(pane->drill, pen_room(&pen) - 2);

	if (tabs_include(header->browser, pane->view)) {
		tabs_draw(header->browser, &pen);
		header->used = pen.y + 1;
	} else {
		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write(&pen, STYLE_CURRENT, pane->view->title);
	}
	pen.limit--;
	pen.x += 2;
	if (pane->drill->parent != NULL && !pen_write_last(&pen, STYLE_STRONG, trail)) {
		pen = next_line(header);
		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write(&pen, STYLE_STRONG, trail);
	}
	free(trail);
}

/* Also sets `*first` to the first warning, or to NULL. */
static size_t count_warnings(const struct header_lines *header, const char **first)
{
	const struct dataset *dataset = &header->dataset;
	const struct strings *lists[] = {
		header->explanation != NULL ? &header->explanation->warnings : NULL,
		trace_warnings(dataset->traces[SIDE_A]),
		dataset->side_count > 1 && dataset->traces[SIDE_B] != dataset->traces[SIDE_A]
			? trace_warnings(dataset->traces[SIDE_B])
			: NULL,
	};
	size_t count = 0;

	*first = NULL;
	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		if (lists[i] != NULL && lists[i]->count > 0 && count == 0)
			*first = lists[i]->items[0];
		count += lists[i] != NULL ? lists[i]->count : 0;
	}
	return count;
}

static void draw_warning(struct header_lines *header, const char *first, size_t count)
{
	struct pen pen = next_line(header);
	char *hint = count > 1 ? xasprintf(" I all %zu ", count) : xstrdup(" I more ");

	if (header->explanation != NULL && header->explanation->different_work &&
	    header->explanation->shared_units > 0)
		pen_write_last(&pen, STYLE_STRONG, " & compares the common units ");
	else
		write_hint(&pen, hint);
	pen_write(&pen, STYLE_WARNING, " ! ");
	pen_write_raw(&pen, STYLE_WARNING, first, pen_room(&pen), CUT_END);
	free(hint);
}

/* The innermost timers matter most, so the outer ones are cut. */
static void write_open_timers(struct pen *pen, const struct strings *timers)
{
	char *path = describe_open_timers(timers);

	pen_write_raw(pen, STYLE_PLAIN, path, pen_room(pen), CUT_START);
	free(path);
}

static void draw_open_work(struct header_lines *header, const struct open_work *work,
			   const char *side)
{
	struct pen pen = next_line(header);

	pen_take(&pen, work->pid != 0 ? STYLE_BETTER : STYLE_WARNING,
		 xasprintf(" %s%s ", side, work->pid != 0 ? "running" : "stopped"));
	if (work->for_ns >= 0) {
		char *wait = xasprintf(" for %s ", number_duration(work->for_ns).text);

		pen_write_last(&pen, STYLE_PLAIN, wait);
		free(wait);
	} else if (work->pid == 0) {
		pen_write_last(&pen, STYLE_WARNING, " time unknown ");
	}
	pen_take(&pen, STYLE_PLAIN, shorten_label(work->unit, (size_t)pen_room(&pen) / 3));
	pen_space(&pen, STYLE_PLAIN, 2);
	if (work->function != LABEL_NONE) {
		pen_take(&pen, STYLE_STRONG,
			 shorten_label(work->function, (size_t)pen_room(&pen) / 2));
		pen_space(&pen, STYLE_PLAIN, 2);
	}
	write_open_timers(&pen, &work->timers);
}

static void draw_all_open_work(struct header_lines *header)
{
	const struct dataset *dataset = &header->dataset;
	const size_t sides =
		dataset->traces[SIDE_B] == dataset->traces[SIDE_A] ? 1 : dataset->side_count;
	size_t room = (size_t)header->canvas->height / OPEN_WORK_DIVISOR, left = 0;

	for (size_t side = 0; side < sides; side++)
		left += trace_open_count(dataset->traces[side]);
	for (size_t side = 0; side < sides; side++) {
		const struct trace *trace = dataset->traces[side];

		for (size_t i = 0; i < trace_open_count(trace) && (room > 1 || left == 1); i++) {
			draw_open_work(header, trace_open(trace, i),
				       sides == 1	? ""
				       : side == SIDE_A ? "A "
							: "B ");
			room--;
			left--;
		}
	}
	if (left > 0) {
		struct pen pen = next_line(header);

		pen_take(&pen, STYLE_FAINT, xasprintf(" and %zu more; I lists them", left));
	}
}

int header_draw(const struct browser *browser)
{
	const struct pane *pane = browser_pane(browser);
	struct header_lines header = { .browser = browser,
				       .pane = pane,
				       .dataset = browser_dataset(browser, pane->drill),
				       .explanation = table_widget_explanation(
					       browser_base_pane(pane)->table_widget),
				       .canvas = browser->host->canvas };
	const int height = header.canvas->height;
	const bool alone = height < HEIGHT_FOR_TABS;
	const bool explains = header.explanation != NULL && !pane->view->is_overlay;
	const char *warning;
	const size_t warning_count = count_warnings(&header, &warning);

	if (browser->views->draw_title != NULL) {
		if (height > 2)
			browser->views->draw_title(browser, next_line(&header));
		if (!alone)
			draw_tabs(&header);
		return header.used;
	}
	if (height > 2)
		title_draw(browser, next_line(&header), alone, warning_count > 0);
	if (alone)
		return header.used;
	if (explains && height >= HEIGHT_FOR_HEADLINE)
		draw_headline(&header);
	if (explains && height >= HEIGHT_FOR_HEADLINE)
		draw_build_change(&header);
	if (explains && height >= HEIGHT_FOR_TRUST)
		draw_trust(&header);
	if (headline_state(browser) != NULL && !pane->view->is_overlay &&
	    height >= HEIGHT_FOR_HEADLINE)
		draw_hotspot(&header, headline_state(browser));
	if (pane->table_widget != NULL && pane->view->by != LABEL_STEP &&
	    pane->drill->step == LABEL_NONE && height >= HEIGHT_FOR_TRUST)
		draw_waiting(&header, &pane->table_widget->data);
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		if (!pane->view->is_overlay && warning_count > 1)
			draw_trouble(&header, side);
	if (!pane->view->is_overlay && warning_count > 0)
		draw_warning(&header, warning, warning_count);
	if (!pane->view->is_overlay && height >= HEIGHT_FOR_HEADLINE)
		draw_all_open_work(&header);
	draw_tabs(&header);
	return header.used;
}
