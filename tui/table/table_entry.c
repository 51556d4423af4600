#include "tui/table/table_entry.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

struct table_entry table_entry_at(const struct table_widget *widget, uint32_t position)
{
	const struct outline *outline = &widget->list.outline;
	const struct small_rows *small_rows = outline_small_rows(outline, position);

	return (struct table_entry){ widget, position,
				     small_rows == NULL ? outline->rows[position] : ROW_NONE,
				     small_rows };
}

struct value table_entry_value(const struct table_entry *entry, enum side side,
			       struct measure measure)
{
	if (entry->small_rows == NULL)
		return table_value(table_widget_table(entry->widget), entry->row, side, measure);
	if (measure.metric == METRIC_COUNTER)
		return (struct value){ 0 };

	const struct figures *sums = entry->small_rows->sums[side];
	const struct value total = figures_value(&sums[false], measure.metric);
	const struct value self = figures_value(&sums[true], measure.metric);

	if (measure.self)
		return self;
	/* In a flat list, one row's total may hold another's. */
	return entry->widget->data.result->key.nested || total.amount == self.amount
		       ? total
		       : (struct value){ 0 };
}

static bool side_lacks_all(const struct small_rows *small_rows, enum side side)
{
	return (small_rows->sums[side][false].known | small_rows->sums[side][false].missing) == 0;
}

struct value table_entry_change(const struct table_entry *entry, struct measure measure)
{
	if (entry->small_rows == NULL)
		return table_change(table_widget_table(entry->widget), entry->row, measure);

	const struct value a = table_entry_value(entry, SIDE_A, measure);
	const struct value b = table_entry_value(entry, SIDE_B, measure);

	if (!table_change(table_widget_table(entry->widget), TABLE_TOTAL, measure).known ||
	    !(a.known || side_lacks_all(entry->small_rows, SIDE_A)) ||
	    !(b.known || side_lacks_all(entry->small_rows, SIDE_B)))
		return (struct value){ 0 };
	return (struct value){ saturating_subtract(b.amount, a.amount), true,
			       a.partial || b.partial };
}

struct number table_entry_cell(const struct table_entry *entry, const struct column *column)
{
	const struct table *table = table_widget_table(entry->widget);
	const struct measure measure = column->measure;

	if (entry->small_rows == NULL)
		return column_cell(column, table, entry->row);

	const struct value value = column->kind == COLUMN_CHANGE
					   ? table_entry_change(entry, measure)
					   : table_entry_value(entry, column->side, measure);
	const struct value whole = table_value(table, TABLE_TOTAL, column->side, measure);

	if (value.known && column->kind == COLUMN_VALUE)
		return number_value(value, measure.metric);
	if (value.known && column->kind == COLUMN_CHANGE)
		return number_change(value, measure.metric);
	if (value.known && column->kind == COLUMN_SHARE && whole.amount > 0)
		return number_percent((double)value.amount / (double)whole.amount * 100);
	return (struct number){ "" };
}

enum style table_entry_change_style(const struct table_entry *entry, struct measure measure)
{
	const int64_t change = table_entry_change(entry, measure).amount;

	if (change == 0 ||
	    (entry->small_rows == NULL && metric_is_clock(measure.metric) &&
	     table_judgement(table_widget_table(entry->widget), entry->row)->verdict ==
		     VERDICT_SAME))
		return STYLE_PLAIN;
	return change > 0 ? STYLE_WORSE : STYLE_BETTER;
}

static char *describe_small_rows(const struct table_entry *entry)
{
	const uint32_t count = entry->small_rows->count;

	if (entry->widget->hide_small && table_compares(table_widget_table(entry->widget)))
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

char *table_entry_name(const struct table_entry *entry, int width, bool whole)
{
	const size_t room = width > 0 ? (size_t)width : 0;
	char *text;

	if (entry->small_rows != NULL) {
		text = describe_small_rows(entry);
	} else {
		const label_id label =
			table_key(table_widget_table(entry->widget), entry->row).label;

		if (!whole && entry->widget->data.members == NULL)
			return shorten_label(label, room);
		text = whole ? shorten_label(label, SHORTEN_NO_LIMIT) : name_of_member(label, room);
	}

	char *fitted = printable_fit(text, room, CUT_END);

	free(text);
	return fitted;
}
