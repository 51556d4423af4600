#include "common/import/log/held_reports.h"

#include <stdlib.h>

#define MAX_HELD 4096 /* more than any build runs at once */

struct held_report {
	struct log_report report;
	struct tree tree;
	enum report_state state;
	bool ended;
};

void held_reports_add(struct held_reports *held, struct log *log, const struct log_report *report,
		      struct tree *tree, enum report_state state, bool ended)
{
	if (held->count == 0 && ended && state == REPORT_SOUND) {
		log_add_report(log, report, tree);
		return;
	}
	RESERVE(held->items, held->capacity, held->count + 1);
	held->items[held->count++] = (struct held_report){ *report, *tree, state, ended };
	held->row_count += tree->node_count;
	held->awaited += !ended;
	*tree = (struct tree){ 0 };
	if (held->awaited == 0 || held->count == MAX_HELD || held->row_count > LOG_MAX_ROWS)
		held_reports_release(held, log);
}

static struct held_report *tear(struct held_reports *held)
{
	for (size_t i = held->count; held->awaited > 0 && i-- > 0;) {
		struct held_report *item = &held->items[i];

		if (item->state != REPORT_REST)
			item->state = REPORT_TORN;
		if (!item->ended)
			return item;
	}
	return NULL;
}

bool held_reports_tear(struct held_reports *held)
{
	return tear(held) != NULL;
}

bool held_reports_resume(struct held_reports *held)
{
	struct held_report *item = tear(held);

	if (item == NULL)
		return false;
	item->ended = true;
	held->awaited--;
	return true;
}

void held_reports_release(struct held_reports *held, struct log *log)
{
	size_t torn = 0;
	uint64_t line = 0; /* of the first of them */

	for (size_t i = 0; i < held->count; i++) {
		struct held_report *item = &held->items[i];

		if (item->state == REPORT_SOUND)
			log_add_report(log, &item->report, &item->tree);
		else if (item->state == REPORT_EMPTY)
			log_empty_report(log, &item->report);
		else if (item->state == REPORT_TORN && torn++ == 0)
			line = item->report.line;
		if (torn > 0 && (i + 1 == held->count || item[1].state == REPORT_SOUND)) {
			log_torn(log, line, item->report.kind->compiler, torn);
			torn = 0;
		}
		tree_free(&item->tree);
	}
	free(held->items);
	*held = (struct held_reports){ 0 };
}
