/* An outline folded into lines, with a selection. Folds and selection outlive the outline. */
#ifndef TABLE_FOLD_LIST_H
#define TABLE_FOLD_LIST_H

#include "common/base/map.h"
#include "tui/table/outline.h"
#include "tui/widgets/scroll.h"

struct folds {
	struct map open; /* by identity */
	enum {
		FOLDS_AS_SIEVED,
		FOLDS_ALL_OPEN,
		FOLDS_ALL_CLOSED,
	} others;
};

/* What a search that is still being typed has changed. */
struct peek {
	struct scroll scroll;
	bool moved;
	uint64_t selected;
	uint32_t *unfolded; /* positions */
	size_t unfolded_count, unfolded_capacity;
};

/* A zeroed struct is an empty list. */
struct list {
	struct outline outline;
	uint32_t *lines; /* the positions that are not folded away */
	struct scroll scroll;
	struct folds folds, filtered_folds;
	bool filtered;
	bool moved;	   /* until then the selection is the first line, whatever stands there */
	uint64_t selected; /* its identity */
	struct peek peek;
};

void list_free(struct list *list);
/* Frees what grows with the table, until the next list_show. */
void list_shed(struct list *list);
/* Takes over the outline. A filtered one has folds of its own. */
void list_show(struct list *list, struct outline outline, bool filtered);
void list_forget_filtered_folds(struct list *list);

/* POSITION_NONE in an empty list. */
uint32_t list_position(const struct list *list);
/* ROW_NONE unless a row of the table is selected. */
uint32_t list_row(const struct list *list);
/* Unfolds what hides it. */
void list_select(struct list *list, uint32_t position);
/* list_peek selects like list_select; list_unpeek restores all as it was at list_begin_peek. */
void list_begin_peek(struct list *list);
void list_peek(struct list *list, uint32_t position);
void list_unpeek(struct list *list);
/* Moves and folds. False if the request is neither. */
bool list_act(struct list *list, struct request request);

#endif
