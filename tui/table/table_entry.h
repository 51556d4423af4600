/* The figures and words of one entry of a listing: a row, or a gathering of slight ones. */
#ifndef TABLE_TABLE_ENTRY_H
#define TABLE_TABLE_ENTRY_H

#include "tui/viewer/table_view.h"

struct entry {
	const struct listing *listing;
	uint32_t position;
	uint32_t row;			 /* ROW_NONE for a gathering */
	const struct gathered *gathered; /* NULL for a row */
};

struct entry entry_at(const struct listing *listing, uint32_t position);

/* A gathering's are unknown where adding up its rows would count some time twice. */
struct value entry_value(const struct entry *entry, enum side side, struct measure measure);
struct value entry_change(const struct entry *entry, struct measure measure);
/* Empty where a gathering has no such figure. */
struct number entry_cell(const struct entry *entry, const struct column *column);
/* Worse, better, or plain where nothing changed or the runs show no difference. */
enum style entry_change_style(const struct entry *entry, struct measure measure);

/* In at most `width` columns, for the caller to free. With `whole`, its end is lost first. */
char *entry_name(const struct entry *entry, int width, bool whole);

#endif
