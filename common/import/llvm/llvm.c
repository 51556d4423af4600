#include "common/import/llvm/llvm.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/inclusive.h"
#include "common/llvm/llvm_pass.h"

#define NO_HOST UINT32_MAX

static const struct llvm_known_group {
	enum llvm_kind kind;
	const char *title, *short_name;
	const char *row; /* that no other group has */
} known_groups[] = {
	{ LLVM_CLANG, "Clang front-end time report", "frontend", "Clang front-end timer" },
	{ LLVM_CLANG, "Clang time report", "clang", "Front end" },
	{ LLVM_UNGROUPED, "Miscellaneous Ungrouped Timers", "misc", "Code Generation Time" },
	{ LLVM_MACHINE_PASSES, "Pass execution timing report", "pass", "InstCombinePass" },
	{ LLVM_ANALYSES, "Analysis execution timing report", "analysis", "" },
	{ LLVM_ALLOCATION, "Register Allocation", "regalloc", "Seed Live Regs" },
	{ LLVM_SELECTION, "Instruction Selection and Scheduling", "sdag", "DAG Combining 1" },
	{ LLVM_DWARF, "DWARF Emission", "dwarf", "DWARF Exception Writer" },
	{ LLVM_PARSING, "LLVM IR Parsing", "irparse", "Parse IR" },
};

/* A unit's tree while it is built, and where each group goes in it. */
struct llvm_layout {
	const struct tree *run;
	struct tree tree;
	struct figures *totals;	       /* by the run's node: a group's, printed or added up */
	uint32_t *places;	       /* by the run's node: where a group's rows go */
	uint32_t whole;		       /* the row that holds all of the compilation, or the root */
	uint32_t optimizer, emitter;   /* the rows that hold the IR and the machine passes */
	uint32_t hosts[LLVM_OTHER];    /* the pass that runs the timers of a group */
	struct figures outside_stages; /* all that lies right under the root */
	bool any_passes, any_total;
};

enum llvm_kind llvm_kind_of_title(struct slice title)
{
	for (size_t i = 0; i < COUNT_OF(known_groups); i++)
		if (slice_is(title, known_groups[i].title) ||
		    slice_is(title, known_groups[i].short_name))
			return known_groups[i].kind;
	return LLVM_OTHER;
}

const char *llvm_title_for_row(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(known_groups); i++)
		if (strcmp(name, known_groups[i].row) == 0)
			return known_groups[i].title;
	return NULL;
}

void llvm_reset(struct tree *run)
{
	inclusive_reset(run);
	while (run->node_count < LLVM_OTHER)
		tree_append(run, TREE_ROOT, LABEL_NONE, false);
}

bool llvm_has(const struct tree *run, enum llvm_kind kind)
{
	return run->nodes[kind].label != LABEL_NONE;
}

bool llvm_has_passes(const struct tree *run)
{
	return llvm_has(run, LLVM_IR_PASSES) || llvm_has(run, LLVM_MACHINE_PASSES);
}

uint32_t llvm_group(struct log *log, struct tree *run, enum llvm_kind kind, struct slice title)
{
	const label_id group =
		title.length > 0 ? log_label(log, LABEL_GROUP, LABEL_NONE, title) : LABEL_NONE;
	const label_id label =
		log_timer(log, group, title.length > 0 ? title : slice_of("untitled"));

	if (kind == LLVM_OTHER)
		return log_row(log, run, TREE_ROOT, label, false);
	run->nodes[kind].label = label;
	return kind;
}

static bool is_one_of(const char *name, const char *first, const char *second)
{
	return strcmp(name, first) == 0 || strcmp(name, second) == 0;
}

/* The new pass manager, which runs the optimizer, names a pass by its class. */
static bool is_ir_pass(const char *name)
{
	const struct slice class = { name, strcspn(name, "<") };

	if (slice_holds(class, " "))
		return false;
	return slice_holds(class, "Pass") || starts_with(name, "MemProf") ||
	       is_one_of(name, "InjectTLIMappings", "CoroConditionalWrapper");
}

/* The kind of group that a pass runs, or LLVM_OTHER. */
static enum llvm_kind kind_run_by(const char *pass)
{
	if (ends_with(pass, "Register Allocator") || is_one_of(pass, "greedy", "regallocbasic"))
		return LLVM_ALLOCATION;
	if (ends_with(pass, " Instruction Selection") || ends_with(pass, "-isel"))
		return LLVM_SELECTION;
	if (ends_with(pass, "Assembly Printer") || ends_with(pass, "asm-printer"))
		return LLVM_DWARF;
	return LLVM_OTHER;
}

static uint32_t add_row(struct llvm_layout *layout, uint32_t parent, uint32_t row, bool aside)
{
	const label_id label = layout->run->nodes[row].label;
	const uint32_t node = (aside ? tree_aside : tree_child)(&layout->tree, parent, label);

	inclusive_copy(&layout->tree, node, layout->run, row);
	return node;
}

static void add_clang_row(struct llvm_layout *layout, uint32_t row, const char *name)
{
	const uint32_t node = add_row(layout, TREE_ROOT, row, false);
	const char *title = label_name(layout->run->nodes[LLVM_CLANG].label);

	if (strcmp(name, "Clang front-end timer") == 0 || strcmp(title, "frontend") == 0)
		layout->whole = layout->optimizer = layout->emitter = node;
	else if (is_one_of(name, "Optimizer", "optimizer"))
		layout->optimizer = node;
	else if (is_one_of(name, "Machine code generation", "codegen"))
		layout->emitter = node;
}

static void add_ungrouped_row(struct llvm_layout *layout, uint32_t row, const char *name)
{
	const bool generates_code = is_one_of(name, "Code Generation Time", "codegen");
	const bool is_stage = generates_code || is_one_of(name, "LLVM IR Generation Time", "irgen");
	const bool aside = !is_stage && (layout->any_passes || llvm_has(layout->run, LLVM_CLANG));
	const uint32_t node = add_row(layout, layout->whole, row, aside);

	if (generates_code)
		layout->optimizer = layout->emitter = node;
	if (!aside)
		figures_add(&layout->outside_stages, &layout->run->nodes[row].self);
}

static void add_pass(struct llvm_layout *layout, uint32_t row, const char *name)
{
	const struct node *pass = &layout->run->nodes[row];
	const bool optimizes = pass->parent == LLVM_IR_PASSES || is_ir_pass(name);
	/* LLVM 14 lists some wrappers, with the time of all the passes inside them. */
	const bool wraps = llvm_pass_is_wrapper(name);
	const uint32_t node =
		add_row(layout, optimizes ? layout->optimizer : layout->emitter, row, wraps);
	const enum llvm_kind kind = kind_run_by(name);

	if (wraps)
		inclusive_deduct(&layout->totals[pass->parent], &pass->self);
	if (kind != LLVM_OTHER &&
	    (layout->hosts[kind] == NO_HOST ||
	     pass->self.elapsed > layout->tree.nodes[layout->hosts[kind]].self.elapsed))
		layout->hosts[kind] = node;
}

static void add_rows(struct llvm_layout *layout, enum llvm_kind kind,
		     void (*add)(struct llvm_layout *layout, uint32_t row, const char *name))
{
	for (uint32_t row = LLVM_OTHER; row < layout->run->node_count; row++)
		if (layout->run->nodes[row].parent == kind)
			add(layout, row, label_name(layout->run->nodes[row].label));
}

/* A group whose place is unknown may overlap any pass or stage, so it becomes an aside. */
static uint32_t place_group(struct llvm_layout *layout, uint32_t group)
{
	const bool in_stages = layout->optimizer != TREE_ROOT || llvm_has(layout->run, LLVM_CLANG);
	const bool hosted = group < LLVM_OTHER && layout->hosts[group] != NO_HOST;
	uint32_t parent = layout->whole;
	bool aside = layout->any_passes || in_stages;

	if (hosted) {
		parent = layout->hosts[group];
		aside = false;
	} else if (group == LLVM_ANALYSES) {
		parent = layout->optimizer;
	} else if (group == LLVM_PARSING) {
		aside = in_stages && layout->whole == TREE_ROOT;
	}
	if (parent == TREE_ROOT && !aside)
		figures_add(&layout->outside_stages, &layout->totals[group]);
	return add_row(layout, parent, group, aside);
}

/* These groups show as a row of their own, with their timers under it. */
static void add_other_groups(struct llvm_layout *layout)
{
	const struct tree *run = layout->run;

	for (uint32_t node = LLVM_ANALYSES; node < run->node_count; node++) {
		const uint32_t parent = run->nodes[node].parent;

		if (parent == TREE_ROOT && run->nodes[node].label != LABEL_NONE)
			layout->places[node] = place_group(layout, node);
		else if (parent >= LLVM_ANALYSES)
			add_row(layout, layout->places[parent], node, false);
	}
}

static void find_totals(struct llvm_layout *layout)
{
	const struct tree *run = layout->run;

	for (uint32_t node = 1; node < run->node_count; node++) {
		const struct node *row = &run->nodes[node];

		if (row->parent == TREE_ROOT) {
			layout->totals[node] = row->self;
			layout->any_total |= row->self.known != 0;
		} else if (run->nodes[row->parent].self.known == 0) {
			figures_add(&layout->totals[row->parent], &row->self);
		}
	}
}

/* Only Clang prints a total. For other tools it is the sum of the outermost groups. */
static void set_total(struct llvm_layout *layout)
{
	struct figures *total = &layout->outside_stages;

	if (llvm_has(layout->run, LLVM_CLANG)) {
		*total = layout->totals[LLVM_CLANG];
	} else if (layout->optimizer == TREE_ROOT) {
		figures_add(total, &layout->totals[LLVM_IR_PASSES]);
		figures_add(total, &layout->totals[LLVM_MACHINE_PASSES]);
	}
	if (layout->any_total)
		tree_add(&layout->tree, TREE_ROOT, total);
	inclusive_copy(&layout->tree, TREE_ROOT, layout->run, TREE_ROOT);
}

void llvm_add_report(struct log *log, const struct log_report *report, const struct tree *run)
{
	struct llvm_layout layout = {
		.run = run,
		.totals = xcalloc(run->node_count, sizeof(*layout.totals)),
		.places = xcalloc(run->node_count, sizeof(*layout.places)),
		.any_passes = llvm_has_passes(run),
	};

	for (size_t i = 0; i < COUNT_OF(layout.hosts); i++)
		layout.hosts[i] = NO_HOST;
	inclusive_reset(&layout.tree);
	find_totals(&layout);
	add_rows(&layout, LLVM_CLANG, add_clang_row);
	add_rows(&layout, LLVM_UNGROUPED, add_ungrouped_row);
	add_rows(&layout, LLVM_IR_PASSES, add_pass);
	add_rows(&layout, LLVM_MACHINE_PASSES, add_pass);
	add_other_groups(&layout);
	set_total(&layout);
	log_add_report(log, report, &layout.tree);
	tree_free(&layout.tree);
	free(layout.totals);
	free(layout.places);
}
