#include "tui/table/table_entry.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

struct entry entry_at(const struct listing *listing, uint32_t position)
{
	const struct outline *outline = &listing->list.outline;
	const struct gathered *gathered = outline_gathered(outline, position);

	return (struct entry){ listing, position,
			       gathered == NULL ? outline->rows[position] : ROW_NONE, gathered };
}

struct value entry_value(const struct entry *entry, enum side side, struct measure measure)
{
	if (entry->gathered == NULL)
		return table_value(listing_table(entry->listing), entry->row, side, measure);
	if (measure.metric == METRIC_COUNTER)
		return (struct value){ 0 };

	const struct figures *sums = entry->gathered->sums[side];
	const struct value total = figures_value(&sums[false], measure.metric);
	const struct value self = figures_value(&sums[true], measure.metric);

	if (measure.self)
		return self;
	/* In a flat list, one row's total may hold another's. */
	return entry->listing->digest.answer->question.nested || total.amount == self.amount
		       ? total
		       : (struct value){ 0 };
}

static bool side_lacks_all(const struct gathered *gathered, enum side side)
{
	return (gathered->sums[side][false].known | gathered->sums[side][false].missing) == 0;
}

struct value entry_change(const struct entry *entry, struct measure measure)
{
	if (entry->gathered == NULL)
		return table_change(listing_table(entry->listing), entry->row, measure);

	const struct value a = entry_value(entry, SIDE_A, measure);
	const struct value b = entry_value(entry, SIDE_B, measure);

	if (!table_change(listing_table(entry->listing), TABLE_TOTAL, measure).known ||
	    !(a.known || side_lacks_all(entry->gathered, SIDE_A)) ||
	    !(b.known || side_lacks_all(entry->gathered, SIDE_B)))
		return (struct value){ 0 };
	return (struct value){ saturating_subtract(b.amount, a.amount), true,
			       a.partial || b.partial };
}

struct number entry_cell(const struct entry *entry, const struct column *column)
{
	const struct table *table = listing_table(entry->listing);
	const struct measure measure = column->measure;

	if (entry->gathered == NULL)
		return column_cell(column, table, entry->row);

	const struct value value = column->kind == COLUMN_CHANGE
					   ? entry_change(entry, measure)
					   : entry_value(entry, column->side, measure);
	const struct value whole = table_value(table, TABLE_TOTAL, column->side, measure);

	if (value.known && column->kind == COLUMN_VALUE)
		return number_value(value, measure.metric);
	if (value.known && column->kind == COLUMN_CHANGE)
		return number_change(value, measure.metric);
	if (value.known && column->kind == COLUMN_SHARE && whole.amount > 0)
		return number_percent((double)value.amount / (double)whole.amount * 100);
	return (struct number){ "" };
}

enum style entry_change_style(const struct entry *entry, struct measure measure)
{
	const int64_t change = entry_change(entry, measure).amount;

	if (change == 0 ||
	    (entry->gathered == NULL && metric_is_clock(measure.metric) &&
	     table_judgement(listing_table(entry->listing), entry->row)->verdict == VERDICT_SAME))
		return STYLE_PLAIN;
	return change > 0 ? STYLE_WORSE : STYLE_BETTER;
}

static char *describe_gathering(const struct entry *entry)
{
	const uint32_t count = entry->gathered->count;

	if (entry->listing->hide_small && table_compares(listing_table(entry->listing)))
		return xasprintf("%s small change%s", number_count(count).text,
				 describe_plural(count));
	return xasprintf("%s smaller", number_count(count).text);
}

/* The members of a family differ only from their arguments on, so those are kept. */
static char *name_of_member(label_id label, size_t room)
{
	char *name = shorten_label(label, SHORTEN_NO_LIMIT);
	const char *arguments = strpbrk(name, "<(");

	if (printable_width(name) <= room || arguments == NULL || arguments == name)
		return name;

	char *rest = xasprintf("%s%s", printable_ellipsis(), arguments);

	free(name);
	return rest;
}

char *entry_name(const struct entry *entry, int width, bool whole)
{
	const size_t room = width > 0 ? (size_t)width : 0;
	char *text;

	if (entry->gathered != NULL) {
		text = describe_gathering(entry);
	} else {
		const label_id label = table_key(listing_table(entry->listing), entry->row).label;

		if (!whole && entry->listing->digest.members == NULL)
			return shorten_label(label, room);
		text = whole ? shorten_label(label, SHORTEN_NO_LIMIT) : name_of_member(label, room);
	}

	char *fitted = printable_fit(text, room, CUT_END);

	free(text);
	return fitted;
}
