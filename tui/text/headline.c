#include "tui/text/headline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tui/text/number.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define LONGEST_NAME 100 /* columns; it is a sentence, whatever the width */
#define SHORTEST_NAME 20
#define ALL_PERCENT 99.5
#define MOST_PERCENT 50

/* How much of the sentence there is room for. */
struct sentence_limits {
	size_t name_width;
	size_t causes;
	bool others; /* the runner-up and the offset */
};

static void append(char **text, const char *format, ...) PRINTF_LIKE(2, 3);

static void append(char **text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	char *more = xvasprintf(format, arguments);
	char *both = xasprintf("%s%s", *text, more);

	va_end(arguments);
	free(more);
	free(*text);
	*text = both;
}

static struct number change_of(const struct explanation *explanation, int64_t amount)
{
	return number_change((struct value){ .amount = amount, .known = true },
			     explanation->measure.metric);
}

char *headline_total(const struct explanation *explanation)
{
	const struct number change =
		number_change(explanation->change, explanation->measure.metric);

	if (explanation->obstacle)
		return xstrdup(explanation->obstacle);
	if (explanation->change.amount == 0)
		return xstrdup(explanation->cause_count > 0 ? "no net change" : "no change");
	if (explanation->empty[SIDE_A] || explanation->empty[SIDE_B])
		return xasprintf("%s (%c is empty)", change.text,
				 explanation->empty[SIDE_A] ? 'A' : 'B');
	if (!explanation->has_percent)
		return xasprintf("%s (no baseline for a percentage)", change.text);
	return xasprintf("%s (%s)", change.text, number_percent_change(explanation->percent).text);
}

static double percent_of(int64_t part, int64_t whole)
{
	return whole == 0 ? INFINITY : 100.0 * (double)part / (double)whole;
}

static void append_place(char **text, struct cause cause, const struct sentence_limits *limits)
{
	char *name = shorten_label(cause.label, limits->name_width);

	append(text, " in %s", name);
	free(name);
}

/* A share of a total that is noise, or smaller than its part, would mean nothing. */
static void append_amount(char **text, const struct explanation *explanation, struct cause cause)
{
	const double first = percent_of(explanation->causes[0].change, explanation->change.amount);

	if (explanation->verdict == VERDICT_SAME || first <= 0 || first > 100)
		append(text, "%s", change_of(explanation, cause.change).text);
	else
		append(text, "%s",
		       number_percent(percent_of(cause.change, explanation->change.amount)).text);
}

static void append_inner(char **text, struct cause cause, struct cause outer)
{
	const double share = percent_of(cause.change, outer.change);

	append(text, ", %s of that",
	       share >= ALL_PERCENT   ? "all"
	       : share > MOST_PERCENT ? "most"
				      : number_percent(share).text);
}

static char *describe(const struct explanation *explanation, const struct sentence_limits *limits)
{
	const struct cause *causes = explanation->causes;
	char *text = xstrdup("");

	if (explanation->verdict == VERDICT_SAME && explanation->change.amount != 0)
		append(&text, explanation->cause_count > 0 ? "within noise, but " : "within noise");
	if (explanation->cause_count == 0)
		return text;
	/* Drift can hide a real change in the mean of the runs. */
	if (explanation->cause_verdict == VERDICT_SLOWER && causes[0].change <= 0)
		append(&text, "slower");
	else if (explanation->cause_verdict == VERDICT_FASTER && causes[0].change >= 0)
		append(&text, "faster");
	else
		append_amount(&text, explanation, causes[0]);
	append_place(&text, causes[0], limits);
	for (size_t i = 1; i < explanation->cause_count && i < limits->causes; i++) {
		append_inner(&text, causes[i], causes[i - 1]);
		append_place(&text, causes[i], limits);
	}
	if (limits->others && explanation->runner_up.label != LABEL_NONE) {
		append(&text, "; ");
		append_amount(&text, explanation, explanation->runner_up);
		append_place(&text, explanation->runner_up, limits);
	}
	if (limits->others && explanation->offset.label != LABEL_NONE) {
		append(&text, "; offset by %s",
		       change_of(explanation, explanation->offset.change).text);
		append_place(&text, explanation->offset, limits);
	}
	return text;
}

char *headline_causes(const struct explanation *explanation, size_t width)
{
	static const struct sentence_limits attempts[] = {
		{ LONGEST_NAME, 3, true },	 { 2 * SHORTEST_NAME, 3, true },
		{ 2 * SHORTEST_NAME, 2, true },	 { 2 * SHORTEST_NAME, 3, false },
		{ 2 * SHORTEST_NAME, 2, false }, { SHORTEST_NAME, 2, false },
		{ 2 * SHORTEST_NAME, 1, false }, { SHORTEST_NAME, 1, false },
	};
	char *text = NULL;

	for (size_t i = 0; i < COUNT_OF(attempts); i++) {
		free(text);
		text = describe(explanation, &attempts[i]);
		if (width == 0 || printable_width(text) <= width)
			return text;
	}

	char *cut = printable_fit(text, width, CUT_END);

	free(text);
	return cut;
}

char *headline_sentence(const struct explanation *explanation, size_t width)
{
	char *text = headline_total(explanation);
	const size_t used = strlen(text) + strlen(": ");

	if (width > 0 && width <= used)
		return text;

	char *causes = headline_causes(explanation, width > 0 ? width - used : 0);

	if (*causes)
		append(&text, ": %s", causes);
	free(causes);
	return text;
}

static const char *verdict_words(const struct explanation *explanation)
{
	static const char *const words[] = {
		[VERDICT_UNTESTED] = "untested",
		[VERDICT_SAME] = "total within noise",
		[VERDICT_SLOWER] = "slower beyond noise",
		[VERDICT_FASTER] = "faster beyond noise",
	};

	return words[explanation->verdict];
}

char *headline_trust(const struct explanation *explanation)
{
	const uint32_t *runs = explanation->runs;
	char *text = xasprintf("%s: ", verdict_words(explanation));

	if (runs[SIDE_A] == runs[SIDE_B])
		append(&text, "%u run%s a side", runs[SIDE_A], runs[SIDE_A] == 1 ? "" : "s");
	else
		append(&text, "%u and %u runs", runs[SIDE_A], runs[SIDE_B]);
	if (!explanation->tested)
		append(&text, ", %d%s needed", COMPARISON_RUNS_NEEDED,
		       runs[SIDE_A] == runs[SIDE_B] ? "" : " a side");
	else if (explanation->has_noise)
		append(&text, ", spread %s", number_percent(explanation->noise).text);
	else if (!metric_is_clock(explanation->measure.metric))
		append(&text, ", but only times are tested");
	return text;
}
