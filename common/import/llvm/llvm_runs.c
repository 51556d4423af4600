#include "common/import/llvm/llvm_runs.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/inclusive.h"

#define MAX_HELD_RUNS 4096 /* more than any build runs at once */

static const struct log_report_kind table_kind = {
	.producer = "LLVM timer report",
	.compiler = "LLVM",
	.clock = "LLVM's timers",
	.rounding_ns = 50000,
};

/* Machine passes are listed by description, in several words; IR passes by class. */
static enum llvm_kind kind_of_passes(const struct tree *rows)
{
	size_t described = 0;

	for (size_t i = 1; i < rows->node_count; i++) {
		const char *name = label_name(rows->nodes[i].label);

		described += name[strcspn(name, " <")] == ' ';
	}
	return described * 4 >= rows->node_count - 1 ? LLVM_MACHINE_PASSES : LLVM_IR_PASSES;
}

static bool lists_only_analyses(const struct tree *rows)
{
	bool any = false;

	for (size_t i = 1; i < rows->node_count; i++) {
		const char *name = label_name(rows->nodes[i].label);

		if (ends_with(name, "Pass"))
			return false;
		any |= strcmp(name, "TargetLibraryAnalysis") == 0;
	}
	return any;
}

static struct slice title_of(const struct llvm_table *table)
{
	const char *title = NULL;

	if (table->title.length > 0)
		return table->title;
	for (size_t i = 1; i < table->rows.node_count && title == NULL; i++)
		title = llvm_title_for_row(label_name(table->rows.nodes[i].label));
	if (title == NULL && lists_only_analyses(&table->rows))
		title = "Analysis execution timing report";
	return slice_of(title != NULL ? title : "");
}

static void add_run(struct log *log, struct llvm_run *run)
{
	/* Only Clang has these stages, and it would have printed its total after them. */
	const bool lacks_total = llvm_has(&run->groups, LLVM_UNGROUPED) &&
				 !llvm_has(&run->groups, LLVM_CLANG) &&
				 llvm_has_passes(&run->groups);
	const struct log_report report = { .kind = &table_kind,
					   .line = run->line,
					   .incomplete = run->incomplete || lacks_total };

	llvm_add_report(log, &report, &run->groups);
}

/* Adds the held runs, unless they are mixed. */
static void release_held(struct llvm_runs *runs, struct log *log)
{
	for (size_t i = 0; i < runs->held_count; i++) {
		if (runs->mixed_line == 0)
			add_run(log, &runs->held[i]);
		else
			runs->mixed_count += llvm_has(&runs->held[i].groups, LLVM_CLANG) ||
					     llvm_has(&runs->held[i].groups, LLVM_PARSING);
		tree_free(&runs->held[i].groups);
	}
	runs->held_count = runs->held_rows = 0;
	runs->any_broken = false;
}

/* A run that has a stage which runs passes, but no table of passes, lost it to another run. */
static bool lacks_its_passes(const struct tree *groups)
{
	for (size_t i = LLVM_OTHER; i < groups->node_count && !llvm_has_passes(groups); i++) {
		const char *name = label_name(groups->nodes[i].label);

		if (strcmp(name, "Optimizer") == 0 || strcmp(name, "Code Generation Time") == 0)
			return true;
	}
	return false;
}

static void begin_mixture(struct llvm_runs *runs)
{
	if (runs->mixed_line == 0)
		runs->mixed_line = runs->held_count > 0 ? runs->held[0].line : runs->open.line;
	runs->any_mixed = true;
}

static bool is_whole(const struct llvm_run *run)
{
	const struct tree *groups = &run->groups;

	if (run->doubtful || lacks_its_passes(groups))
		return false;
	return llvm_has(groups, LLVM_CLANG) || llvm_has(groups, LLVM_PARSING);
}

/* A run that is `certain` is released at once, unless an earlier one is still held. */
static void close_run(struct llvm_runs *runs, struct log *log, bool certain)
{
	if (runs->any_mixed && !is_whole(&runs->open))
		begin_mixture(runs);
	certain &= runs->held_count == 0 && !runs->open.doubtful;
	RESERVE(runs->held, runs->held_capacity, runs->held_count + 1);
	runs->held[runs->held_count++] = runs->open;
	runs->held_rows += runs->open.groups.node_count;
	runs->open = (struct llvm_run){ 0 };
	if (certain || runs->mixed_line != 0 || runs->held_count > MAX_HELD_RUNS ||
	    runs->held_rows > LOG_MAX_ROWS / 2)
		release_held(runs, log);
}

static void end_mixture(struct llvm_runs *runs, struct log *log)
{
	if (runs->mixed_line != 0)
		log_torn(log, runs->mixed_line, table_kind.compiler,
			 runs->mixed_count > 0 ? runs->mixed_count : 1);
	runs->mixed_line = runs->mixed_count = 0;
	memset(runs->unclaimed, 0, sizeof(runs->unclaimed));
}

/* Ends a run that has no table of Clang. Tools such as opt, llc and linkers never print one. */
static void break_off(struct llvm_runs *runs, struct log *log)
{
	const struct tree *groups = &runs->open.groups;
	const bool parsed = llvm_has(groups, LLVM_PARSING) && !llvm_has(groups, LLVM_UNGROUPED);
	const bool linked =
		llvm_has(groups, LLVM_MACHINE_PASSES) && !llvm_has(groups, LLVM_UNGROUPED);
	const bool all_ended =
		!runs->open.doubtful && (parsed || (linked && runs->mixed_line == 0));

	close_run(runs, log, parsed);
	runs->any_broken = !parsed && !linked && runs->held_count > 0;
	if (all_ended)
		end_mixture(runs, log);
}

static void end_clang_run(struct llvm_runs *runs, struct log *log, bool others_running)
{
	for (size_t kind = LLVM_UNGROUPED; kind < LLVM_OTHER; kind++) {
		runs->unclaimed[kind] -= runs->unclaimed[kind] > 0;
		others_running |= runs->unclaimed[kind] > 0;
	}
	if (runs->any_broken || (runs->held_count > 0 && lacks_its_passes(&runs->open.groups)))
		begin_mixture(runs);
	close_run(runs, log, true);
	if (!others_running || runs->mixed_line == 0)
		end_mixture(runs, log);
}

static bool begins_another_run(const struct llvm_runs *runs, enum llvm_kind kind)
{
	const struct tree *groups = &runs->open.groups;

	if (runs->open.line == 0 || kind == LLVM_OTHER || kind == LLVM_CLANG)
		return false;
	/* opt and llc end with this table. */
	if (runs->last_kind == LLVM_PARSING && llvm_has_passes(groups) &&
	    !llvm_has(groups, LLVM_UNGROUPED))
		return true;
	return llvm_has(groups, kind);
}

static void add_table(struct llvm_run *run, struct log *log, const struct llvm_table *table,
		      uint32_t group)
{
	const label_id title = label_group(run->groups.nodes[group].label);

	inclusive_copy(&run->groups, group, &table->rows, TREE_ROOT);
	for (uint32_t row = 1; row < table->rows.node_count; row++) {
		const label_id label =
			log_timer(log, title, slice_of(label_name(table->rows.nodes[row].label)));

		inclusive_copy(&run->groups, log_row(log, &run->groups, group, label, false),
			       &table->rows, row);
	}
	run->incomplete |= !table->has_total;
	run->doubtful |= table->others_open || table->title.length == 0;
}

void llvm_runs_add(struct llvm_runs *runs, struct log *log, const struct llvm_table *table)
{
	const struct slice title = title_of(table);
	enum llvm_kind kind = title.length > 0 ? llvm_kind_of_title(title) : LLVM_MACHINE_PASSES;

	if (kind == LLVM_MACHINE_PASSES)
		kind = kind_of_passes(&table->rows);
	/*
	 * The rest of a torn table must not count as a second table of its kind, unless it ends a
	 * run.
	 */
	if (table->torn && table->title.length == 0 && kind != LLVM_CLANG)
		kind = LLVM_OTHER;
	if (begins_another_run(runs, kind))
		break_off(runs, log);
	if (runs->open.line == 0) {
		llvm_reset(&runs->open.groups);
		runs->open.line = table->line;
	}
	add_table(&runs->open, log, table, llvm_group(log, &runs->open.groups, kind, title));
	runs->last_kind = kind;
	if (table->torn)
		begin_mixture(runs);
	if (kind == LLVM_CLANG)
		end_clang_run(runs, log, table->others_open);
	else if (kind != LLVM_OTHER)
		runs->unclaimed[kind]++;
}

void llvm_runs_finish(struct llvm_runs *runs, struct log *log)
{
	if (runs->open.line != 0)
		close_run(runs, log, false);
	release_held(runs, log);
	end_mixture(runs, log);
	free(runs->held);
}
