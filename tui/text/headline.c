#include "tui/text/headline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define LONGEST_NAME 100 /* columns, even where there is more room */
#define SHORTEST_NAME 20
#define ALL_PERCENT 99.5
#define MOST_PERCENT 50

/* How much to say. headline_causes tries ever tighter limits until the text fits. */
struct sentence_limits {
	size_t name_width;
	size_t causes;
	bool others; /* the runner-up and the offset */
};

static struct number change_of(const struct explanation *explanation, int64_t amount)
{
	return number_change((struct value){ .amount = amount, .known = true },
			     explanation->measure.metric);
}

/* "+4.31 s (+53%)", "no change", or why the total change is unknown. */
static char *total_change(const struct explanation *explanation)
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

static void add_place(struct string_builder *text, struct cause cause,
		      const struct sentence_limits *limits)
{
	char *name = shorten_with_file(cause.label, limits->name_width);

	string_builder_add(text, " in %s", name);
	free(name);
}

/* A share of the total change; or the amount, if that total is noise or less than its part. */
static void add_amount(struct string_builder *text, const struct explanation *explanation,
		       struct cause cause)
{
	const double first = percent_of(explanation->causes[0].change, explanation->change.amount);

	if (explanation->verdict == VERDICT_SAME || first <= 0 || first > 100)
		string_builder_add(text, "%s", change_of(explanation, cause.change).text);
	else
		string_builder_add(
			text, "%s",
			number_percent(percent_of(cause.change, explanation->change.amount)).text);
}

static void add_inner(struct string_builder *text, struct cause cause, struct cause outer)
{
	const double share = percent_of(cause.change, outer.change);

	string_builder_add(text, ", %s of that",
			   share >= ALL_PERCENT	  ? "all"
			   : share > MOST_PERCENT ? "most"
						  : number_percent(share).text);
}

static char *causes_within(const struct explanation *explanation,
			   const struct sentence_limits *limits)
{
	const struct cause *causes = explanation->causes;
	struct string_builder text = { 0 };

	if (explanation->verdict == VERDICT_SAME && explanation->change.amount != 0)
		string_builder_add(&text, explanation->cause_count > 0 ? "within noise, but "
								       : "within noise");
	if (explanation->cause_count == 0)
		return string_builder_finish(&text);
	add_amount(&text, explanation, causes[0]);
	add_place(&text, causes[0], limits);
	for (size_t i = 1; i < explanation->cause_count && i < limits->causes; i++) {
		add_inner(&text, causes[i], causes[i - 1]);
		add_place(&text, causes[i], limits);
	}
	if (limits->others && explanation->runner_up.label != LABEL_NONE) {
		string_builder_add(&text, "; ");
		add_amount(&text, explanation, explanation->runner_up);
		add_place(&text, explanation->runner_up, limits);
	}
	if (limits->others && explanation->offset.label != LABEL_NONE) {
		string_builder_add(&text, "; offset by %s",
				   change_of(explanation, explanation->offset.change).text);
		add_place(&text, explanation->offset, limits);
	}
	return string_builder_finish(&text);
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
		text = causes_within(explanation, &attempts[i]);
		if (width == 0 || printable_width(text) <= width)
			return text;
	}

	char *cut = printable_fit(text, width, CUT_END);

	free(text);
	return cut;
}

char *headline_sentence(const struct explanation *explanation, size_t width)
{
	char *total = total_change(explanation);

	if (explanation->compilers) {
		char *compilers = printable_fit(explanation->compilers, LONGEST_NAME, CUT_END);
		char *longer = xasprintf("%s, %s", total, compilers);
		const bool fits = width == 0 || printable_width(longer) <= width / 2;

		free(compilers);
		free(fits ? total : longer);
		total = fits ? longer : total;
	}

	const size_t used = printable_width(total) + strlen(": ");

	if (width > 0 && width <= used)
		return total;

	char *causes = headline_causes(explanation, width > 0 ? width - used : 0);
	char *sentence = xasprintf("%s%s%s", total, *causes ? ": " : "", causes);

	free(causes);
	free(total);
	return sentence;
}

static const char *verdict_words(const struct explanation *explanation)
{
	static const char *const words[] = {
		[VERDICT_UNTESTED] = "untested",
		[VERDICT_SAME] = "total shown to be the same",
		[VERDICT_SLOWER] = "slower beyond noise",
		[VERDICT_FASTER] = "faster beyond noise",
	};

	return explanation->unsure ? "no change of the total shown" : words[explanation->verdict];
}

char *headline_trust(const struct explanation *explanation)
{
	const uint32_t *runs = explanation->runs;
	struct string_builder text = { 0 };

	string_builder_add(&text, "%s: ", verdict_words(explanation));
	if (runs[SIDE_A] == runs[SIDE_B])
		string_builder_add(&text, "%u run%s a side", runs[SIDE_A],
				   describe_plural(runs[SIDE_A]));
	else
		string_builder_add(&text, "%u and %u runs", runs[SIDE_A], runs[SIDE_B]);
	if (!explanation->tested)
		string_builder_add(&text, ", %d%s needed", COMPARISON_RUNS_NEEDED,
				   runs[SIDE_A] == runs[SIDE_B] ? "" : " a side");
	else if (explanation->has_interval)
		string_builder_add(&text, ", between %s and %s",
				   number_percent_change(explanation->low_percent).text,
				   number_percent_change(explanation->high_percent).text);
	else if (!metric_is_clock(explanation->measure.metric))
		string_builder_add(&text, ", but only times are tested");
	return string_builder_finish(&text);
}
