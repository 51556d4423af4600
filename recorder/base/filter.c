#include "recorder/base/filter.h"

#include <string.h>

#define DIGITS "0123456789"

/* One item of a list. */
struct filter_term {
	const char *text;
	size_t length;
	bool excludes;
};

/* Takes the next term that is not empty. A comma inside brackets belongs to a C++ name. */
static bool next_term(const char **list, const char *exclusion_marks, struct filter_term *term)
{
	const char *at = *list + strspn(*list, ", ");
	int brackets = 0;

	if (*at == '\0')
		return false;
	term->excludes = strchr(exclusion_marks, *at) != NULL;
	term->text = at += term->excludes;
	for (; *at != '\0' && (*at != ',' || brackets > 0); at++)
		brackets += (*at == '(') - (*at == ')');
	*list = at;
	while (at > term->text && at[-1] == ' ')
		at--;
	term->length = (size_t)(at - term->text);
	return true;
}

/* Only '*' and '?' are special, unlike in fnmatch, since names hold brackets. */
static bool glob_matches(const struct filter_term *glob, const char *text)
{
	const char *retry = NULL;
	size_t at = 0, after_star = 0;

	while (*text != '\0') {
		if (at < glob->length && glob->text[at] == '*') {
			after_star = ++at;
			retry = text;
		} else if (at < glob->length &&
			   (glob->text[at] == '?' || glob->text[at] == *text)) {
			at++;
			text++;
		} else if (retry != NULL) {
			at = after_star;
			text = ++retry;
		} else {
			return false;
		}
	}
	while (at < glob->length && glob->text[at] == '*')
		at++;
	return at == glob->length;
}

static uint64_t number_at(const char *text, size_t digits, uint64_t if_none)
{
	uint64_t number = 0;

	for (size_t i = 0; i < digits; i++)
		number = number < UINT64_MAX / 10 ? number * 10 + (uint64_t)(text[i] - '0')
						  : UINT64_MAX;
	return digits > 0 ? number : if_none;
}

static bool names_function(const struct filter_term *term, const char *function, uint64_t number)
{
	const size_t first = strspn(term->text, DIGITS);

	if (first > 0 && first == term->length)
		return number == number_at(term->text, first, 0);
	if (term->text[first] == ':') {
		const char *end = term->text + first + 1;
		const size_t second = strspn(end, DIGITS);

		if (first + 1 + second == term->length)
			return number >= number_at(term->text, first, 0) &&
			       number < number_at(end, second, UINT64_MAX);
	}
	return glob_matches(term, function);
}

bool filter_focuses_on(const char *focus, const char *function, uint64_t number)
{
	bool any_included = false, included = false;

	for (struct filter_term term; next_term(&focus, "-~", &term);) {
		const bool named = names_function(&term, function, number);

		if (term.excludes && named)
			return false;
		any_included |= !term.excludes;
		included |= named;
	}
	return included || !any_included;
}

static bool term_holds(const struct filter_term *term, char character)
{
	return memchr(term->text, character, term->length) != NULL;
}

static bool pattern_matches(const struct filter_term *term, const char *text)
{
	if (term_holds(term, '*') || term_holds(term, '?'))
		return glob_matches(term, text);
	return memmem(text, strlen(text), term->text, term->length) != NULL;
}

bool filter_keeps(const char *filter, const char *path, const char *full_name)
{
	bool any_included = false, matched = false, kept = false;

	for (struct filter_term term; next_term(&filter, "~", &term);) {
		any_included |= !term.excludes;
		if (pattern_matches(&term, path) ||
		    (term_holds(&term, '/') && pattern_matches(&term, full_name))) {
			matched = true;
			kept = !term.excludes;
		}
	}
	return matched ? kept : !any_included;
}
