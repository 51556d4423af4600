#include "common/import/log/open_reports.h"

#include <stdlib.h>

#define MAX_OPEN 16384
#define ENDED (MAP_MISSING - 1)

struct open_report {
	struct report_key key;
	uint64_t line;
	struct tree tree;
};

struct tree *open_reports_find(struct open_reports *reports, struct log *log, struct report_key key,
			       uint64_t line)
{
	/* This bounds the memory. At worst it splits a unit in two. */
	if (reports->count == MAX_OPEN || ++reports->row_count > LOG_MAX_ROWS / 2)
		open_reports_close(reports, log);

	uint32_t index = map_get(&reports->by_name, key.name);

	if (index >= ENDED) {
		RESERVE(reports->items, reports->capacity, reports->count + 1);
		index = (uint32_t)reports->count++;
		reports->items[index] = (struct open_report){ .key = key, .line = line };
		tree_reset(&reports->items[index].tree);
		map_put(&reports->by_name, key.name, index);
	}
	return &reports->items[index].tree;
}

void open_reports_end(struct open_reports *reports, label_id name)
{
	map_put(&reports->by_name, name, ENDED);
}

void open_reports_close(struct open_reports *reports, struct log *log)
{
	for (size_t i = 0; i < reports->count; i++) {
		struct open_report *open = &reports->items[i];
		const struct log_report report = {
			.kind = open->key.kind,
			.line = open->line,
			.name = open->key.name != LABEL_NONE ? label_name(open->key.name) : NULL,
		};

		log_add_report(log, &report, &open->tree);
		tree_free(&open->tree);
	}
	free(reports->items);
	map_free(&reports->by_name);
	*reports = (struct open_reports){ 0 };
}
