#include "common/query/directories.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/strings.h"
#include "common/query/rows_private.h"

#define NO_DIRECTORY "."
/* Deeper directories count as part of the last one. */
#define MAX_LEVELS 64

/* The rows of the directories that hold one unit, outermost first. */
struct holders {
	uint32_t rows[MAX_LEVELS];
	size_t count;
};

/* The slash that ends the next directory of a path, or NULL. A leading one ends none. */
static const char *next_slash(const char *from)
{
	return *from != '\0' ? strchr(from + 1, '/') : NULL;
}

bool directories_hold(const char *directory, const char *unit)
{
	if (next_slash(unit) == NULL)
		return strcmp(directory, NO_DIRECTORY) == 0;
	return starts_with(unit, directory) && unit[strlen(directory)] == '/';
}

static void add_holder(struct holders *holders, struct rows *sum, struct row_key key, bool nested)
{
	key.parent = nested && holders->count > 0 ? holders->rows[holders->count - 1] : ROW_NONE;
	holders->rows[holders->count++] = rows_get(sum, key);
}

static struct holders find_holders(struct rows *sum, struct row_key key, bool nested)
{
	const char *name = label_name(key.label);
	struct holders holders = { .count = 0 };

	for (const char *slash = next_slash(name); slash != NULL && holders.count < MAX_LEVELS;
	     slash = next_slash(slash)) {
		key.label = label_intern(LABEL_DIRECTORY, LABEL_NONE, name, (size_t)(slash - name));
		add_holder(&holders, sum, key, nested);
	}
	key.label = label_get(LABEL_DIRECTORY, NO_DIRECTORY);
	if (holders.count == 0)
		add_holder(&holders, sum, key, nested);
	return holders;
}

static void add_unit(struct rows *sum, const struct row *unit, bool nested)
{
	const struct holders holders = find_holders(sum, unit->key, nested);

	for (size_t i = 0; i < holders.count; i++) {
		struct row *row = &sum->rows[holders.rows[i]];

		figures_add(&row->total, &unit->total);
		figures_add_calls(&row->self, &unit->total);
		/* With no unit of its own, its self time is 0 in the clocks that were measured. */
		row->self.known |= unit->self.known & HAS_CLOCKS;
	}
	figures_add_cost(&sum->rows[holders.rows[holders.count - 1]].self, &unit->self);
}

static void add_count(struct rows *sum, const struct rows *units, const struct row_count *count,
		      bool nested)
{
	const enum metric_rule rule = metric_table[count_id_metric(count->id)].rule;
	const struct holders holders =
		count->row != ROW_NONE ? find_holders(sum, units->rows[count->row].key, nested)
				       : (struct holders){ { ROW_NONE }, 1 };

	for (size_t i = 0; i < holders.count; i++) {
		struct row_count *to = rows_get_count(sum, holders.rows[i], count->id);

		to->total = metric_combine(rule, to->total, count->total);
		if (i + 1 == holders.count)
			to->self = metric_combine(rule, to->self, count->self);
	}
}

struct rows *directories_add_up(struct rows *units, bool nested)
{
	struct rows *sum = rows_new();

	for (size_t i = 0; i < units->count; i++)
		add_unit(sum, &units->rows[i], nested);
	for (size_t i = 0; i < units->count_count; i++)
		add_count(sum, units, &units->counts[i], nested);
	sum->total = units->total;
	sum->matched = units->matched;
	rows_list_counters(sum);
	rows_free(units);
	return sum;
}
