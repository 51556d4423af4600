/* The figures and name of one line of a table: a row, or a group of small rows. */
#ifndef TABLE_TABLE_ENTRY_H
#define TABLE_TABLE_ENTRY_H

#include "tui/table/table_widget.h"
#include "tui/terminal/canvas.h"

struct table_entry {
	const struct table_widget *widget;
	uint32_t position;
	uint32_t row;			     /* ROW_NONE for a group */
	const struct small_rows *small_rows; /* NULL for a row */
};

struct table_entry table_entry_at(const struct table_widget *widget, uint32_t position);

/* A group's value is unknown where adding up its rows would count some time twice. */
struct value table_entry_value(const struct table_entry *entry, enum side side,
			       struct measure measure);
struct value table_entry_change(const struct table_entry *entry, struct measure measure);
/* Empty where a group has no such figure. */
struct number table_entry_cell(const struct table_entry *entry, const struct column *column);
/* Worse, better, or plain where nothing changed or the runs show no difference. */
enum style table_entry_change_style(const struct table_entry *entry, struct measure measure);

/* In at most `width` columns, for the caller to free. With `whole`, only its end is cut. */
char *table_entry_name(const struct table_entry *entry, int width, bool whole);

#endif
