#include "tui/text/hotspot_sentence.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define MINOR_DIVISOR 20 /* a subject with less of the total than one in this many */

/* How much to say. The first that fits is used. */
static const struct hotspot_limits {
	size_t name_width;
	bool whole_place; /* with its directories, and the count of instances */
	bool minor;	  /* a timer that does not lead, and a small subject after one that does */
} attempts[] = {
	{ 100, true, true },  { 50, true, true },   { 40, false, true },  { 30, false, true },
	{ 40, false, false }, { 30, false, false }, { 24, false, false }, { 16, false, false },
};

static void add_share(struct string_builder *text, const struct hotspot *hotspot, int64_t amount)
{
	string_builder_add(
		text, "%s%s", hotspot->total.partial ? NUMBER_PARTIAL : "",
		number_percent(100.0 * (double)amount / (double)hotspot->total.amount).text);
}

static void add_part(struct string_builder *text, const struct hotspot *hotspot,
		     struct hotspot_part part, const struct hotspot_limits *limits)
{
	char *name = shorten_label(part.label, limits->name_width);

	if (text->length > 0 && !ends_with(text->text, ": "))
		string_builder_add(text, "; ");
	add_share(text, hotspot, part.amount);
	string_builder_add(text, " in %s", name);
	free(name);
}

static void add_place(struct string_builder *text, const struct hotspot *hotspot, bool whole)
{
	char *raw = describe_location(hotspot->location);
	const char *slash = whole || raw[0] == '<' ? NULL : strrchr(raw, '/');
	char *place = printable(slash != NULL ? slash + 1 : raw);

	string_builder_separate(text, ", ");
	string_builder_add(text, "%s%s",
			   label_kind(hotspot->subject.label) == LABEL_HEADER ? "from " : "",
			   place);
	free(place);
	free(raw);
}

static void add_subject(struct string_builder *text, const struct hotspot *hotspot,
			const struct hotspot_limits *limits)
{
	struct string_builder facts = { 0 };

	add_part(text, hotspot, hotspot->subject, limits);
	if (hotspot->members > 0 && limits->whole_place)
		string_builder_add(&facts, "%s instances", number_count(hotspot->members).text);
	if (hotspot->includers > 1)
		string_builder_add(&facts, "%s units", number_count(hotspot->includers).text);
	else if (hotspot->location.file != LABEL_NONE &&
		 !describe_name_holds(hotspot->subject.label, hotspot->location))
		add_place(&facts, hotspot, limits->whole_place);
	if (facts.length > 0)
		string_builder_add(text, " (%s)", facts.text);
	free(facts.text);
}

static char *sentence_within(const struct hotspot *hotspot, const struct hotspot_limits *limits)
{
	const bool timer_leads = hotspot_lead(hotspot) == hotspot->timer.label;
	const bool subject_is_minor =
		timer_leads && hotspot->subject.amount < hotspot->total.amount / MINOR_DIVISOR;
	struct string_builder text = { 0 };

	if (hotspot->outside_compilers > 0) {
		add_share(&text, hotspot, hotspot->outside_compilers);
		string_builder_add(&text, " of the wall time outside compilers: ");
	} else if (hotspot->step.label != LABEL_NONE) {
		string_builder_add(&text, "wall time: ");
	} else if (hotspot->phase.label != LABEL_NONE) {
		add_share(&text, hotspot, hotspot->phase.amount);
		string_builder_add(&text, " %s: ", label_name(hotspot->phase.label));
	}
	if (hotspot->step.label != LABEL_NONE)
		add_part(&text, hotspot, hotspot->step, limits);
	if (timer_leads)
		add_part(&text, hotspot, hotspot->timer, limits);
	if (hotspot->subject.label != LABEL_NONE && (limits->minor || !subject_is_minor))
		add_subject(&text, hotspot, limits);
	if (hotspot->timer.label != LABEL_NONE && !timer_leads && limits->minor)
		add_part(&text, hotspot, hotspot->timer, limits);
	return string_builder_finish(&text);
}

char *hotspot_sentence(const struct hotspot *hotspot, size_t width)
{
	char *text = NULL;

	if (hotspot_lead(hotspot) == LABEL_NONE)
		return NULL;
	for (size_t i = 0; i < COUNT_OF(attempts); i++) {
		free(text);
		text = sentence_within(hotspot, &attempts[i]);
		if (width == 0 || printable_width(text) <= width)
			return text;
	}

	char *cut = printable_fit(text, width, CUT_END);

	free(text);
	return cut;
}

char *hotspot_sentence_of_waiting(const struct table *table)
{
	const struct measure cpu = { .metric = METRIC_CPU };
	struct string_builder text = { 0 };

	if (!measure_mostly_waited(table))
		return NULL;
	if (!table_compares(table))
		return xasprintf("the compilers waited for %s of their elapsed time",
				 number_percent(100 * measure_waiting(table, SIDE_A)).text);
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct value working = table_value(table, TABLE_TOTAL, side, cpu);
		const struct number share = number_percent(100 * measure_waiting(table, side));

		if (!working.known || working.partial)
			continue;
		if (text.length == 0)
			string_builder_add(&text, "%c waited for %s of its elapsed time",
					   "AB"[side], share.text);
		else
			string_builder_add(&text, ", and B for %s", share.text);
	}
	return string_builder_finish(&text);
}
