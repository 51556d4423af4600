#include "tui/viewer/search.h"

#define NO_MATCH "no match "

/* From the selection, or so many entries past it. False if cancelled. */
static bool seek(struct browser *browser, struct listing *listing, int step, size_t *found)
{
	const struct outline *outline = &listing->list.outline;
	const size_t start =
		(size_t)((int64_t)list_position(&listing->list) + outline->count + step);
	const struct search search = { .table = listing_table(listing),
				       .rows = outline->rows,
				       .count = outline->count,
				       .start = outline->count > 0 ? start % outline->count : 0,
				       .backward = step < 0 };

	return pattern_find(browser->sought, &search, browser_progress(browser, "Searching"),
			    found);
}

static bool find_as_typed(struct browser *browser, const char *text)
{
	struct listing *listing = browser_pane(browser)->listing;
	size_t found = PATTERN_NO_MATCH;

	list_unpeek(&listing->list);
	pattern_free(browser->sought);
	browser->sought = pattern_new(text);
	if (browser->sought != NULL && !seek(browser, listing, 0, &found))
		return false;
	if (found != PATTERN_NO_MATCH)
		list_peek(&listing->list, (uint32_t)found);
	browser->prompt.echo = found == PATTERN_NO_MATCH && *text != '\0' ? NO_MATCH : NULL;
	return true;
}

static void accept_find(struct browser *browser, const char *text)
{
	if ((!browser->prompt.changed || find_as_typed(browser, text)) &&
	    browser->prompt.echo != NULL)
		browser_say(browser, "Nothing matches %s", text);
}

static void abandon_find(struct browser *browser)
{
	list_unpeek(&browser_pane(browser)->listing->list);
}

static const struct prompt_ops find_prompt = {
	.label = " find: ", .change = find_as_typed, .accept = accept_find, .abandon = abandon_find
};

static void find_again(struct browser *browser, struct listing *listing, int step)
{
	const uint32_t from = list_position(&listing->list);
	size_t found = PATTERN_NO_MATCH;

	if (browser->sought == NULL) {
		browser_say(browser, "Nothing to find again; / starts a search");
		return;
	}
	if (!seek(browser, listing, step, &found))
		return;
	if (found == PATTERN_NO_MATCH) {
		browser_say(browser, "Nothing matches %s", pattern_text(browser->sought));
		return;
	}
	list_select(&listing->list, (uint32_t)found);
	if (found == from)
		browser_say(browser, "This is the only match");
	else if ((found < from) == (step > 0))
		browser_say(browser, "Continued from the %s", step > 0 ? "top" : "bottom");
}

static bool filter_as_typed(struct browser *browser, const char *text)
{
	struct pane *pane = browser_pane(browser);

	if (!listing_filter(browser, pane, text))
		return false;
	browser->prompt.echo = *text != '\0' && pane->listing->match_count == 0 ? NO_MATCH : NULL;
	return true;
}

static void accept_filter(struct browser *browser, const char *text)
{
	filter_as_typed(browser, text);
}

static void abandon_filter(struct browser *browser)
{
	filter_as_typed(browser, "");
}

const struct prompt_ops finding_filter_prompt = { .label = " filter: ",
						  .change = filter_as_typed,
						  .accept = accept_filter,
						  .abandon = abandon_filter };

bool finding_act(struct browser *browser, struct listing *listing, struct request request)
{
	if (request.action == ACTION_FIND) {
		list_begin_peek(&listing->list);
		prompt_open(&browser->prompt, &find_prompt, "");
	} else if (request.action == ACTION_FILTER) {
		prompt_open(&browser->prompt, &finding_filter_prompt,
			    listing->filter != NULL ? pattern_text(listing->filter) : "");
	} else if (request.action == ACTION_FIND_NEXT || request.action == ACTION_FIND_PREVIOUS) {
		find_again(browser, listing, request.action == ACTION_FIND_NEXT ? 1 : -1);
	} else {
		return false;
	}
	return true;
}
