/*
 * The lines of a table: the entries of an outline that are not folded away, and the selected one.
 * Folds and selection are kept by identity, so they survive a sort or a reload.
 */
#ifndef TABLE_FOLD_LIST_H
#define TABLE_FOLD_LIST_H

#include "common/base/map.h"
#include "tui/table/outline.h"
#include "tui/widgets/scroll.h"

struct folds {
	struct map open; /* by identity */
	enum {
		FOLDS_DEFAULT,
		FOLDS_ALL_OPEN,
		FOLDS_ALL_CLOSED,
	} others;
};

/* What to restore if a search that is still being typed is abandoned. */
struct peek {
	struct scroll scroll;
	bool moved;
	uint64_t selected;
	uint32_t *unfolded; /* positions */
	size_t unfolded_count, unfolded_capacity;
};

/* A zeroed struct is an empty list. */
struct fold_list {
	struct outline outline;
	uint32_t *lines; /* the positions that are not folded away */
	struct scroll scroll;
	struct folds folds, filtered_folds;
	bool filtered;
	bool moved;	   /* by the user; until then the selection stays at the top */
	uint64_t selected; /* the identity of the selected entry */
	struct peek peek;
};

void fold_list_free(struct fold_list *list);
/* Frees what grows with the table, until the next fold_list_show. */
void fold_list_unload(struct fold_list *list);
/* Takes over the outline. A filtered one has folds of its own. */
void fold_list_show(struct fold_list *list, struct outline outline, bool filtered);
void fold_list_forget_filtered_folds(struct fold_list *list);

/* POSITION_NONE in an empty list. */
uint32_t fold_list_position(const struct fold_list *list);
/* ROW_NONE unless a row of the table is selected. */
uint32_t fold_list_row(const struct fold_list *list);
/* Selects the entry, and unfolds its ancestors. */
void fold_list_select(struct fold_list *list, uint32_t position);
/*
 * For searching as the user types: fold_list_peek selects an entry, and fold_list_unpeek restores
 * the selection and folds of the last fold_list_begin_peek.
 */
void fold_list_begin_peek(struct fold_list *list);
void fold_list_peek(struct fold_list *list, uint32_t position);
void fold_list_unpeek(struct fold_list *list);
/* Moves the selection, folds or unfolds. False for any other request. */
bool fold_list_act(struct fold_list *list, struct action_request request);

#endif
