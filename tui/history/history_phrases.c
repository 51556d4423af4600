#include "tui/history/history_phrases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define LONGEST_NAME 100
#define SHORTEST_NAME 12

struct value history_value(double amount)
{
	if (isnan(amount))
		return (struct value){ 0 };
	return (struct value){ .amount = llround(fmax(fmin(amount, 0x1p62), -0x1p62)),
			       .known = true };
}

struct number history_amount(const struct series *series, double amount)
{
	return number_value(history_value(amount), series->measure.metric);
}

static struct number relative_change(double before, double after)
{
	if (before <= 0)
		return (struct number){ "new" };
	if (after == 0)
		return (struct number){ "gone" };
	return number_percent_change(100 * (after - before) / before);
}

struct number history_net_change(const struct series_row *row)
{
	const struct levels *levels = &row->levels;

	if (levels->count == 0)
		return (struct number){ "" };
	return levels->first == levels->last ? number_percent_change(0)
					     : relative_change(levels->first, levels->last);
}

static void add_source(struct string_builder *text, const struct origin *origin, size_t room)
{
	const double percent = 100 * (double)origin->source.change / (double)origin->change;
	const size_t words =
		strlen(origin->through != LABEL_NONE ? ", 100% in , through " : ", 100% in ");
	const size_t names = room > words + SHORTEST_NAME ? room - words : SHORTEST_NAME;
	const size_t share = origin->through != LABEL_NONE ? MAX(names / 2, SHORTEST_NAME) : names;
	char *source = shorten_label(origin->source.label, MIN(share, LONGEST_NAME));
	const size_t left = names - printable_width(source);

	string_builder_add(text, ", %s in %s",
			   percent >= 100 ? "all" : number_percent(percent).text, source);
	free(source);
	if (origin->through == LABEL_NONE || left < SHORTEST_NAME)
		return;

	char *through = shorten_label(origin->through, MIN(left, LONGEST_NAME));

	string_builder_add(text, ", through %s", through);
	free(through);
}

static void add_origin(struct string_builder *text, const struct origin *origin, size_t width)
{
	const size_t used = printable_width(text->text) + strlen(", ");

	if (width <= used + SHORTEST_NAME)
		return;
	if (origin->source.label != LABEL_NONE) {
		add_source(text, origin, width - used);
	} else if (origin->explanation != NULL && origin->explanation->cause_count > 0) {
		char *causes = headline_causes(origin->explanation, width - used);

		string_builder_add(text, ", %s", causes);
		free(causes);
	}
}

static void add_label(struct string_builder *text, const char *before, const struct point *point)
{
	char *label = printable(point->label);

	string_builder_add(text, "%s%s", before, label);
	free(label);
}

char *history_headline(const struct series *series, const struct level_change *change,
		       const struct origin *origin, size_t width)
{
	const struct point *points = series->history->points;
	struct string_builder text = { 0 };

	add_label(&text, "", &points[change->creep ? change->from : change->at]);
	if (change->creep)
		add_label(&text, " to ", &points[change->at]);
	string_builder_add(
		&text, ": %s%s (%s)", change->creep ? "slow creep of " : "",
		number_change(history_value(change->after - change->before), series->measure.metric)
			.text,
		relative_change(change->before, change->after).text);
	if (!change->creep && change->earliest != change->latest) {
		add_label(&text, " somewhere in ", &points[change->earliest]);
		add_label(&text, "..", &points[change->latest]);
	}
	if (origin != NULL && origin->compilers != NULL) {
		char *compilers = printable_fit(origin->compilers, LONGEST_NAME, CUT_END);

		string_builder_add(&text, ", %s", compilers);
		free(compilers);
	}
	if (origin != NULL)
		add_origin(&text, origin, width > 0 ? width : SIZE_MAX / 2);
	if (change->alike && (origin == NULL || origin->compilers == NULL))
		string_builder_add(&text, "; all parts changed alike, so it may be the machine");
	if (width == 0)
		return string_builder_finish(&text);

	char *fitted = printable_fit(text.text, width, CUT_END);

	free(text.text);
	return fitted;
}

char *history_row_name(const struct series_row *row, size_t width)
{
	if (row->key.label == LABEL_NONE)
		return xstrdup("[total]");

	const char *remark = row->key.aside ? " (aside)" : "";
	const bool fits = width != SHORTEN_NO_LIMIT && width > SHORTEST_NAME;
	char *name = shorten_label(row->key.label, fits ? width - strlen(remark) : width);
	char *whole = xasprintf("%s%s", name, remark);

	free(name);
	return whole;
}

static size_t count_known(const struct series *series, const struct series_row *row)
{
	size_t known = 0;

	for (size_t i = 0; i < series->history->count; i++)
		known += isnan(row->amounts[i]) ? 0 : 1;
	return known;
}

char *history_no_change(const struct series *series, const struct series_row *row)
{
	if (count_known(series, row) < SHIFTS_POINTS_NEEDED)
		return xasprintf("too few points to find a change: %zu of the %d needed",
				 count_known(series, row), SHIFTS_POINTS_NEEDED);
	return xasprintf("no change found: the level is %s, and single points vary by about %s",
			 history_amount(series, row->levels.last).text,
			 number_percent(100 * row->levels.noise).text);
}

char *history_where(const struct series *series, const struct series_row *row)
{
	const struct level_change *change = levels_largest(&row->levels);

	if (change == NULL)
		return xstrdup("");

	const char *label = change->creep ? "creep" : series->history->points[change->at].label;

	return row->levels.count > 1 ? xasprintf("%s +%zu", label, row->levels.count - 1)
				     : xstrdup(label);
}

char *history_count(const struct history *history)
{
	struct string_builder text = { 0 };

	string_builder_add(&text, "%s point%s", number_count((int64_t)history->count).text,
			   describe_plural(history->count));
	if (history->usable < history->count)
		string_builder_add(&text, ", %zu skipped", history->count - history->usable);
	return string_builder_finish(&text);
}

char *history_point_name(const struct point *point)
{
	return starts_with(point->name, point->label)
		       ? xstrdup(point->name)
		       : xasprintf("%s (%s)", point->label, point->name);
}

char *history_odd_end(const struct series *series, const struct series_row *row)
{
	size_t last = series->history->count - 1;

	if (!row->levels.last_is_odd)
		return NULL;
	while (isnan(row->amounts[last]))
		last--;
	return xasprintf("%s, the last point, is %s from the level; one run cannot show a shift",
			 series->history->points[last].label,
			 relative_change(row->levels.last, row->amounts[last]).text);
}

char *history_figure(const struct series *series)
{
	const struct measure measure = series->measure;

	return xasprintf("%s%s", measure.self ? "self " : "",
			 measure.metric == METRIC_COUNTER ? label_name(measure.counter)
							  : metric_table[measure.metric].noun);
}

struct strings history_warnings(const struct series *series)
{
	const struct history *history = series->history;
	struct strings lines = { 0 };

	for (size_t i = 0; i < history->count; i++) {
		if (!isnan(series->total.amounts[i]))
			continue;

		char *name = history_point_name(&history->points[i]);

		strings_add(&lines, "%s is skipped: %s", name, series_why_skipped(series, i));
		free(name);
	}
	for (size_t i = 0; i < history->warnings.count; i++)
		strings_add(&lines, "%s", history->warnings.items[i]);
	return lines;
}
