#include "tui/viewer/table_view.h"

#include <stdlib.h>
#include <string.h>

#include "tui/output/printout.h"
#include "tui/viewer/panes.h"
#include "tui/viewer/search.h"
#include "tui/viewer/sort_keys.h"

const struct view_ops listing_ops = { .prepare = listing_prepare,
				      .draw = grid_draw,
				      .act = listing_act,
				      .status = listing_status,
				      .save = listing_save };

void listing_shed(struct listing *listing)
{
	digest_free(&listing->digest, &(struct digest){ 0 });
	list_shed(&listing->list);
}

void listing_free(struct listing *listing)
{
	if (listing == NULL)
		return;
	listing_shed(listing);
	list_free(&listing->list);
	pattern_free(listing->filter);
	free(listing);
}

const struct table *listing_table(const struct listing *listing)
{
	return listing->digest.answer->table;
}

const struct explanation *listing_explanation(const struct listing *listing)
{
	return listing->digest.explained != NULL ? listing->digest.explained->explanation : NULL;
}

struct listing *listing_under(const struct pane *pane)
{
	while (pane->listing == NULL)
		pane = pane->below;
	return pane->listing;
}

bool listing_is_family(const struct listing *listing, label_id label)
{
	return listing->digest.answer->question.families && label_is_subject(label);
}

static label_id target_of(const struct pane *pane)
{
	const struct scope *scope = &pane->place->scope;

	for (size_t i = scope->term_count; pane->view->shows_callers && i-- > 0;)
		if (scope->terms[i].label != LABEL_NONE &&
		    label_kind(scope->terms[i].label) == pane->view->by)
			return scope->terms[i].label;
	return LABEL_NONE;
}

static bool *match_filter(struct browser *browser, struct listing *listing,
			  const struct digest *digest)
{
	const struct table *table = digest->answer->table;
	bool *matches =
		pattern_match_all(listing->filter, table, browser_progress(browser, "Filtering"));

	if (matches == NULL)
		return NULL;
	listing->match_count = 0;
	for (uint32_t row = 0; row < table_count(table); row++) {
		matches[row] &= digest->members == NULL || digest->members[row];
		listing->match_count += matches[row];
	}
	return matches;
}

static void select_first_hit(struct list *list)
{
	for (uint32_t position = 0; position < list->outline.count; position++) {
		if (list->outline.flags[position] & SIEVE_HIT) {
			list_select(list, position);
			return;
		}
	}
}

static bool make_list(struct browser *browser, struct pane *pane, const struct digest *digest)
{
	struct listing *listing = pane->listing;
	bool *matches = listing->filter != NULL ? match_filter(browser, listing, digest) : NULL;
	const struct sieve sieve = { .table = digest->answer->table,
				     .order = digest->order,
				     .sort = digest->sort,
				     .nested = pane->view->nested,
				     .spare_tiny = pane->view->spares_tiny || digest->by_exponent,
				     .hide_small = browser->settings.hide_small &&
						   !pane->view->spares_tiny,
				     .matches = matches != NULL ? matches : digest->members,
				     .target = target_of(pane) };

	if (listing->filter != NULL && matches == NULL)
		return false;
	list_show(&listing->list, outline_build(&sieve), listing->filter != NULL);
	if (listing->outdated ? listing->filter != NULL
			      : sieve.target != LABEL_NONE && !listing->list.moved)
		select_first_hit(&listing->list);
	listing->hide_small = browser->settings.hide_small;
	listing->outdated = false;
	free(matches);
	return true;
}

/* The title gives the count once some pane has asked; of a small trace, it is asked for here. */
static void count_functions(struct browser *browser)
{
	const struct question question = { .origin = browser_origin(browser, browser->root),
					   .place = browser->root,
					   .by = LABEL_FUNCTION };

	if (question.origin.comparison == NULL && origin_has(&question.origin, LABEL_FUNCTION) &&
	    origin_is_small(&question.origin))
		answer_release(cache_ask(&browser->cache, &question, NULL));
}

static bool may_need_much_memory(const struct browser *browser, const struct pane *pane)
{
	const struct question question = digest_question(browser, pane->view, pane->place);

	return label_kind_is_subject(question.by) && !origin_is_small(&question.origin) &&
	       !place_holds(pane->place, LABEL_FUNCTION) && !place_holds(pane->place, LABEL_UNIT) &&
	       cache_peek(&browser->cache, &question) == NULL;
}

bool listing_prepare(struct browser *browser, struct pane *pane)
{
	if (pane->listing == NULL) {
		pane->listing = xcalloc(1, sizeof(*pane->listing));
		/* A guess that serves until it is first drawn. */
		pane->listing->list.scroll.height = (size_t)browser->host->canvas->height * 3 / 4;
	}

	struct listing *listing = pane->listing;
	struct digest next;

	if (may_need_much_memory(browser, pane))
		stack_make_room(browser);
	if (!digest_make(browser, pane, &listing->digest, &next))
		return false;
	if ((next.order != listing->digest.order || listing->outdated ||
	     listing->hide_small != browser->settings.hide_small) &&
	    !make_list(browser, pane, &next)) {
		digest_free(&next, &listing->digest);
		return false;
	}
	digest_free(&listing->digest, &next);
	listing->digest = next;
	listing->grid.width = 0;
	count_functions(browser);
	return true;
}

bool listing_filter(struct browser *browser, struct pane *pane, const char *text)
{
	struct listing *listing = pane->listing;
	struct pattern *before = listing->filter;

	if (strcmp(text, before != NULL ? pattern_text(before) : "") == 0)
		return true;
	listing->filter = pattern_new(text);
	listing->outdated = true;
	list_forget_filtered_folds(&listing->list);
	pane->stamp = 0;

	const bool done = stack_prepare(browser, pane);

	pattern_free(done ? before : listing->filter);
	if (!done)
		listing->filter = before;
	listing->outdated = false;
	return done;
}

static struct place *place_of_path(struct place *place, const struct table *table, uint32_t row)
{
	const size_t length = (size_t)table_depth(table, row) + 1;
	label_id *path = xcalloc(length, sizeof(*path));

	for (size_t i = length; i-- > 0; row = table_key(table, row).parent)
		path[i] = table_key(table, row).label;
	return place_with_path(place, path, length);
}

struct place *listing_place_of_row(struct browser *browser, const struct pane *pane, uint32_t row)
{
	const struct table *table = listing_table(pane->listing);
	const label_id label = table_key(table, row).label;

	if (pane->view->nested && pane->view->by == LABEL_TIMER)
		return place_of_path(pane->place, table, row);

	struct place *place = listing_is_family(pane->listing, label)
				      ? place_with_family(pane->place, label)
				      : place_with_label(pane->place, label);

	if (place == NULL)
		browser_say(browser, "The scope cannot be narrowed further");
	return place;
}

static void enter(struct browser *browser, struct pane *pane)
{
	struct list *list = &pane->listing->list;

	if (list_row(list) == ROW_NONE) {
		list_act(list, (struct request){ ACTION_TOGGLE, (uint32_t)list->scroll.cursor });
		return;
	}
	list_select(list, list_position(list));
	pane->view->enter(browser, pane, list_row(list));
}

bool listing_act(struct browser *browser, struct pane *pane, struct request request)
{
	struct listing *listing = pane->listing;

	if (request.action == ACTION_ENTER)
		enter(browser, pane);
	else if (request.action == ACTION_ESCAPE && listing->filter != NULL)
		listing_filter(browser, pane, "");
	else
		return list_act(&listing->list, request) ||
		       sorting_act(browser, listing, request) ||
		       finding_act(browser, listing, request);
	return true;
}

char *listing_status(const struct pane *pane)
{
	const struct scroll *scroll = &pane->listing->list.scroll;

	return xasprintf("%s of %s",
			 number_count((int64_t)scroll->cursor + (scroll->count > 0)).text,
			 number_count((int64_t)scroll->count).text);
}

/* Folds are a way to look, so a file has every row that the filter keeps. */
int listing_save(struct browser *browser, struct pane *pane, const char *path)
{
	const struct listing *listing = pane->listing;
	const struct outline *outline = &listing->list.outline;
	const struct origin origin = browser_origin(browser, pane->place);
	const struct query query = question_query(&listing->digest.answer->question);
	bool *kept = xcalloc(outline->row_count, sizeof(*kept));
	uint32_t *rows = xcalloc(outline->row_count, sizeof(*rows));
	struct printout printout = { .table = listing_table(listing),
				     .query = &query,
				     .traces = { origin.traces[SIDE_A], origin.traces[SIDE_B] },
				     .comparison = origin.comparison,
				     .explanation = listing_explanation(listing),
				     .sort = listing->digest.sort,
				     .order = rows,
				     .filter = listing->filter ? pattern_text(listing->filter)
							       : NULL };

	for (uint32_t position = 0; position < outline->count; position++)
		if (outline_gathered(outline, position) == NULL)
			kept[outline->rows[position]] = true;
	for (uint32_t i = 0; i < outline->row_count; i++)
		if (kept[listing->digest.order[i]])
			rows[printout.order_count++] = listing->digest.order[i];

	const int result = printout_save(&printout, printout_format_of_path(path), path);

	free(rows);
	free(kept);
	return result;
}
