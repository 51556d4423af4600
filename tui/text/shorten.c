#include "tui/text/shorten.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/names/cxx_token.h"
#include "tui/text/printable.h"

#define LEAST_FILE_WIDTH 6
#define OPENERS "<([{"

/* A name with its brackets paired. */
struct brackets {
	const char *text;
	size_t length;
	size_t *closers; /* for each opening bracket where it closes; else 0 */
	size_t deepest;	 /* no nesting of brackets is deeper */
};

/* "operator<" and "->" are one token each, so their brackets are not paired. */
static struct cxx_token token_at(const char *text)
{
	if (strchr(OPENERS, *text) != NULL)
		return (struct cxx_token){ CXX_SIGN, text, 1 };
	return cxx_token_next(&text);
}

static bool pairs_with(char opener, char closer)
{
	return closer == (opener == '(' ? ')' : opener == '<' ? '>' : opener == '[' ? ']' : '}');
}

static struct brackets brackets_of(const char *text)
{
	struct brackets brackets = { .text = text, .length = strlen(text) };
	size_t *open = xcalloc(brackets.length, sizeof(*open)), depth = 0;

	brackets.closers = xcalloc(brackets.length, sizeof(*brackets.closers));
	for (size_t at = 0; at < brackets.length; at += token_at(text + at).length) {
		if (strchr(OPENERS, text[at]) != NULL) {
			open[depth++] = at;
			brackets.deepest = depth > brackets.deepest ? depth : brackets.deepest;
		} else if (strchr(">)]}", text[at]) != NULL) {
			/* A '<' still open at another kind of bracket was a comparison. */
			while (text[at] != '>' && depth > 0 && text[open[depth - 1]] == '<')
				depth--;
			if (depth > 0 && pairs_with(text[open[depth - 1]], text[at]))
				brackets.closers[open[--depth]] = at;
		}
	}
	free(open);
	return brackets;
}

/* Unlike the brackets of "(anonymous namespace)", parameters follow a name directly. */
static bool parameters_at(const struct brackets *brackets, size_t at)
{
	return brackets->text[at] == '(' && brackets->closers[at] != 0 && at > 0 &&
	       strchr(" :<", brackets->text[at - 1]) == NULL;
}

/* Keeps `levels` of template arguments, and any that are no longer than an ellipsis. */
static char *collapsed(const struct brackets *brackets, size_t levels, bool keep_parameters)
{
	const char *text = brackets->text, *ellipsis = printable_ellipsis();
	const size_t ellipsis_width = printable_width(ellipsis);
	char *result = xmalloc(2 * brackets->length + 1), *end = result;
	size_t *closes_at = xcalloc(brackets->deepest, sizeof(*closes_at)), depth = 0;

	for (size_t at = 0; at < brackets->length; at++) {
		const size_t closer = brackets->closers[at];
		const bool arguments = text[at] == '<' && closer != 0;
		const bool goes = arguments ? depth >= levels
					    : !keep_parameters && parameters_at(brackets, at);

		*end++ = text[at];
		if (goes && closer - at - 1 > ellipsis_width) {
			end = stpcpy(end, ellipsis);
			at = closer - 1;
		} else if (arguments) {
			closes_at[depth++] = closer;
		} else if (depth > 0 && closes_at[depth - 1] == at) {
			depth--;
		}
	}
	*end = '\0';
	free(closes_at);
	return result;
}

/* With as many levels of template arguments as fit; NULL if the name is too long with none. */
static char *without_inner_arguments(const struct brackets *brackets, size_t width)
{
	char *best = NULL;

	for (size_t low = 0, high = brackets->deepest; low < high;) {
		const size_t levels = low + (high - low) / 2;
		char *candidate = collapsed(brackets, levels, true);

		if (printable_width(candidate) <= width) {
			free(best);
			best = candidate;
			low = levels + 1;
		} else {
			free(candidate);
			high = levels;
		}
	}
	return best;
}

/* Drops the return type and scopes from the left, up to the function's own name. */
static char *without_scopes(const char *text, size_t width)
{
	const struct brackets brackets = brackets_of(text);
	const char *ellipsis = printable_ellipsis(), *own_name = text;
	const size_t ellipsis_width = printable_width(ellipsis);
	const char *fits_from =
		printable_suffix(text, width > ellipsis_width ? width - ellipsis_width : 0);
	char *result = NULL;

	for (size_t at = 0; at < brackets.length && result == NULL;
	     at += token_at(text + at).length) {
		const bool scope = text[at] == ':' && text[at + 1] == ':';

		if (token_at(text + at).kind == CXX_OPERATOR || parameters_at(&brackets, at))
			break;
		if (brackets.closers[at] != 0) {
			at = brackets.closers[at];
		} else if (scope || (text[at] == ' ' && strchr("<[", text[at + 1]) == NULL)) {
			own_name = text + at + 1 + scope;
			if (text + at >= fits_from)
				result = xasprintf("%s%s", ellipsis, text + at);
		}
	}
	free(brackets.closers);
	return result != NULL ? result : printable_fit(own_name, width, CUT_END);
}

char *shorten_symbol(const char *name, size_t width)
{
	if (printable_width(name) <= width)
		return xstrdup(name);

	const struct brackets brackets = brackets_of(name);
	char *result = without_inner_arguments(&brackets, width);

	if (result == NULL) {
		char *bare = collapsed(&brackets, 0, false);

		result = printable_width(bare) <= width ? xstrdup(bare)
							: without_scopes(bare, width);
		free(bare);
	}
	free(brackets.closers);
	return result;
}

/* It loses whole directories, unless its last component is too long by itself. */
static char *fit_path(const char *path, size_t width)
{
	const size_t mark = printable_width(printable_ellipsis());
	const char *slash = strchr(printable_suffix(path, width > mark ? width - mark : 0), '/');

	if (printable_width(path) <= width || slash == NULL || slash[1] == '\0')
		return printable_fit(path, width, CUT_START);
	return xasprintf("%s%s", printable_ellipsis(), slash);
}

char *shorten_label(label_id label, size_t width)
{
	const enum label_kind kind = label_kind(label);
	char *whole = printable(label_shown(label)), *fitted;

	if (width == SHORTEN_NO_LIMIT)
		return whole;
	if (kind == LABEL_UNIT || kind == LABEL_DIRECTORY || kind == LABEL_FILE ||
	    kind == LABEL_HEADER || kind == LABEL_SOURCE_FILE)
		fitted = fit_path(whole, width);
	else if (label_is_subject(label) || strstr(whole, "::") != NULL)
		fitted = shorten_symbol(whole, width);
	else
		fitted = printable_fit(whole, width, CUT_MIDDLE);
	free(whole);
	return fitted;
}

char *shorten_with_file(label_id label, size_t width)
{
	char *name = shorten_label(label, width);
	const size_t used = printable_width(name) + strlen(" ()");

	if (label_local_file(label) == LABEL_NONE || label_kind(label) == LABEL_HEADER ||
	    used + LEAST_FILE_WIDTH > width)
		return name;

	char *file = shorten_label(label_local_file(label), width - used);
	char *both = xasprintf("%s (%s)", name, file);

	free(file);
	free(name);
	return both;
}

char *shorten_place(const char *place, label_id label, size_t width)
{
	if (place == NULL || width < 3 * LEAST_FILE_WIDTH)
		return NULL;

	char *name = shorten_label(label, width == SHORTEN_NO_LIMIT ? width : width / 2);
	const size_t left = width - printable_width(name) - strlen("  ");
	char *whole = printable(place), *closing = strrchr(whole, '>');
	/* A system header that does not fit loses both its brackets. */
	const bool is_cut = whole[0] == '<' && closing != NULL && printable_width(whole) > left;

	if (is_cut)
		memmove(closing, closing + 1, strlen(closing + 1) + 1);

	/* Directories go first, and all at once if the file's own name does not fit. */
	const char *slash = strrchr(whole, '/');
	const bool bare = slash != NULL &&
			  printable_width(slash) + printable_width(printable_ellipsis()) > left;
	char *fitted = fit_path(bare ? slash + 1 : whole + is_cut, left);

	free(whole);
	free(name);
	return fitted;
}
