#include "common/import/llvm/llvm.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/inclusive.h"

#define NO_HOST UINT32_MAX

static const struct known_group {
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

/* A unit's tree in the making. */
struct nesting {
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

/* LLVM 14 lists these two with the time of all the passes inside them. */
static bool is_wrapper(const char *name)
{
	return is_one_of(name, "ModuleInlinerWrapperPass", "DevirtSCCRepeatedPass");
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

static uint32_t add_row(struct nesting *nesting, uint32_t parent, uint32_t row, bool aside)
{
	const label_id label = nesting->run->nodes[row].label;
	const uint32_t node = aside ? tree_aside(&nesting->tree, parent, label)
				    : tree_child(&nesting->tree, parent, label);

	inclusive_copy(&nesting->tree, node, nesting->run, row);
	return node;
}

static void add_clang_row(struct nesting *nesting, uint32_t row, const char *name)
{
	const uint32_t node = add_row(nesting, TREE_ROOT, row, false);
	const char *title = label_name(nesting->run->nodes[LLVM_CLANG].label);

	if (strcmp(name, "Clang front-end timer") == 0 || strcmp(title, "frontend") == 0)
		nesting->whole = nesting->optimizer = nesting->emitter = node;
	else if (is_one_of(name, "Optimizer", "optimizer"))
		nesting->optimizer = node;
	else if (is_one_of(name, "Machine code generation", "codegen"))
		nesting->emitter = node;
}

static void add_ungrouped_row(struct nesting *nesting, uint32_t row, const char *name)
{
	const bool generates_code = is_one_of(name, "Code Generation Time", "codegen");
	const bool is_stage = generates_code || is_one_of(name, "LLVM IR Generation Time", "irgen");
	const bool aside = !is_stage && (nesting->any_passes || llvm_has(nesting->run, LLVM_CLANG));
	const uint32_t node = add_row(nesting, nesting->whole, row, aside);

	if (generates_code)
		nesting->optimizer = nesting->emitter = node;
	if (!aside)
		figures_add(&nesting->outside_stages, &nesting->run->nodes[row].self);
}

static void add_pass(struct nesting *nesting, uint32_t row, const char *name)
{
	const struct node *pass = &nesting->run->nodes[row];
	const bool optimizes = pass->parent == LLVM_IR_PASSES || is_ir_pass(name);
	const uint32_t node = add_row(nesting, optimizes ? nesting->optimizer : nesting->emitter,
				      row, is_wrapper(name));
	const enum llvm_kind kind = kind_run_by(name);

	if (is_wrapper(name))
		inclusive_deduct(&nesting->totals[pass->parent], &pass->self);
	if (kind != LLVM_OTHER &&
	    (nesting->hosts[kind] == NO_HOST ||
	     pass->self.elapsed > nesting->tree.nodes[nesting->hosts[kind]].self.elapsed))
		nesting->hosts[kind] = node;
}

static void add_rows(struct nesting *nesting, enum llvm_kind kind,
		     void (*add)(struct nesting *nesting, uint32_t row, const char *name))
{
	for (uint32_t row = LLVM_OTHER; row < nesting->run->node_count; row++)
		if (nesting->run->nodes[row].parent == kind)
			add(nesting, row, label_name(nesting->run->nodes[row].label));
}

/* A group whose place is not known may overlap any pass or stage. */
static uint32_t place_group(struct nesting *nesting, uint32_t group)
{
	const bool in_stages =
		nesting->optimizer != TREE_ROOT || llvm_has(nesting->run, LLVM_CLANG);
	const bool hosted = group < LLVM_OTHER && nesting->hosts[group] != NO_HOST;
	uint32_t parent = nesting->whole;
	bool aside = nesting->any_passes || in_stages;

	if (hosted) {
		parent = nesting->hosts[group];
		aside = false;
	} else if (group == LLVM_ANALYSES) {
		parent = nesting->optimizer;
	} else if (group == LLVM_PARSING) {
		aside = in_stages && nesting->whole == TREE_ROOT;
	}
	if (parent == TREE_ROOT && !aside)
		figures_add(&nesting->outside_stages, &nesting->totals[group]);
	return add_row(nesting, parent, group, aside);
}

/* These groups show as a row of their own, with their timers under it. */
static void add_other_groups(struct nesting *nesting)
{
	const struct tree *run = nesting->run;

	for (uint32_t node = LLVM_ANALYSES; node < run->node_count; node++) {
		const uint32_t parent = run->nodes[node].parent;

		if (parent == TREE_ROOT && run->nodes[node].label != LABEL_NONE)
			nesting->places[node] = place_group(nesting, node);
		else if (parent >= LLVM_ANALYSES)
			add_row(nesting, nesting->places[parent], node, false);
	}
}

static void find_totals(struct nesting *nesting)
{
	const struct tree *run = nesting->run;

	for (uint32_t node = 1; node < run->node_count; node++) {
		const struct node *row = &run->nodes[node];

		if (row->parent == TREE_ROOT) {
			nesting->totals[node] = row->self;
			nesting->any_total |= row->self.known != 0;
		} else if (run->nodes[row->parent].self.known == 0) {
			figures_add(&nesting->totals[row->parent], &row->self);
		}
	}
}

/* Only Clang prints a total. For other tools it is that of the groups that lie in no other. */
static void set_total(struct nesting *nesting)
{
	struct figures *total = &nesting->outside_stages;

	if (llvm_has(nesting->run, LLVM_CLANG)) {
		*total = nesting->totals[LLVM_CLANG];
	} else if (nesting->optimizer == TREE_ROOT) {
		figures_add(total, &nesting->totals[LLVM_IR_PASSES]);
		figures_add(total, &nesting->totals[LLVM_MACHINE_PASSES]);
	}
	if (nesting->any_total)
		tree_add(&nesting->tree, TREE_ROOT, total);
	inclusive_copy(&nesting->tree, TREE_ROOT, nesting->run, TREE_ROOT);
}

void llvm_add_report(struct log *log, const struct report *report, const struct tree *run)
{
	struct nesting nesting = {
		.run = run,
		.totals = xcalloc(run->node_count, sizeof(*nesting.totals)),
		.places = xcalloc(run->node_count, sizeof(*nesting.places)),
		.any_passes = llvm_has_passes(run),
	};

	for (size_t i = 0; i < COUNT_OF(nesting.hosts); i++)
		nesting.hosts[i] = NO_HOST;
	inclusive_reset(&nesting.tree);
	find_totals(&nesting);
	add_rows(&nesting, LLVM_CLANG, add_clang_row);
	add_rows(&nesting, LLVM_UNGROUPED, add_ungrouped_row);
	add_rows(&nesting, LLVM_IR_PASSES, add_pass);
	add_rows(&nesting, LLVM_MACHINE_PASSES, add_pass);
	add_other_groups(&nesting);
	set_total(&nesting);
	log_add_report(log, report, &nesting.tree);
	tree_free(&nesting.tree);
	free(nesting.totals);
	free(nesting.places);
}
