#include "common/import/reports/rustc_passes.h"

#include <stdlib.h>
#include <string.h>

#define NO_PARENT UINT32_MAX
#define MAX_INNER_NAMES 9
#define LOOK_BACK 64 /* passes; no known one encloses more */

static const struct outer_pass {
	const char *name;
	const char *inner[MAX_INNER_NAMES]; /* how their names begin */
} outer_passes[] = {
	{ "macro_expand_crate", { "expand_crate", "check_unused_macros" } },
	{ "configure_and_expand", { "crate_injection", "macro_expand_crate" } },
	{ "resolve_crate",
	  { "finalize_", "compute_effective_", "late_resolve_crate", "resolve_main",
	    "resolve_check_", "resolve_postprocess" } },
	{ "create_global_ctxt", { "setup_global_ctxt", "dep_graph_tcx_init" } },
	{ "misc_checking_1", { "looking_for_", "check_externally_", "unused_lib_feature_" } },
	{ "type_check_crate",
	  { "type_collecting", "coherence_checking", "wf_checking", "item_types_",
	    "item_bodies_" } },
	{ "misc_checking_2", { "match_checking", "liveness_" } },
	{ "lint_checking", { "crate_lints", "module_lints" } },
	{ "misc_checking_3",
	  { "death_checking", "crate_lints", "module_lints", "lint_checking", "privacy_checking_",
	    "check_lint_" } },
	{ "codegen_crate",
	  { "monomorphization_", "partition_and_", "write_allocator_", "find_cgu_reuse",
	    "codegen_to_LLVM_IR" } },
	{ "serialize_dep_graph", { "incr_comp_" } },
	{ "finish_ongoing_codegen", { "join_worker_thread" } },
	{ "link_binary", { "link_binary_", "link_rlib", "run_linker" } },
	{ "link_crate", { "link_binary", "link_rlib", "run_linker" } },
	{ "link", { "link_", "run_linker" } },
	{ "total", { NULL } },
};

static const struct outer_pass *find_outer_pass(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(outer_passes); i++)
		if (strcmp(name, outer_passes[i].name) == 0)
			return &outer_passes[i];
	return NULL;
}

bool rustc_passes_is_cut_name(struct slice name)
{
	bool cut = false;

	for (size_t i = 0; i < COUNT_OF(outer_passes); i++) {
		if (slice_is(name, outer_passes[i].name))
			return false;
		cut |= strncmp(outer_passes[i].name, name.text, name.length) == 0;
	}
	return cut;
}

static bool is_listed_inside(const struct outer_pass *outer, const struct rustc_pass *pass)
{
	for (size_t i = 0; i < MAX_INNER_NAMES && outer->inner[i] != NULL; i++)
		if (starts_with(label_name(pass->label), outer->inner[i]))
			return true;
	return false;
}

/* These run on other threads, while the main one generates more code or waits. */
static bool runs_alongside(const struct rustc_pass *pass)
{
	return starts_with(label_name(pass->label), "LLVM_");
}

/* `back` counts from 1, for the last. */
static const struct rustc_pass *outermost(const struct rustc_passes *list, size_t back)
{
	return &list->passes[list->outermost[list->outermost_count - back]];
}

static size_t count_indented(const struct rustc_passes *list, const struct rustc_pass *pass)
{
	size_t count = 0;

	while (count < list->outermost_count && outermost(list, count + 1)->indent > pass->indent)
		count++;
	return count;
}

/* How many of the last passes would fit into its time. */
static size_t count_fitting(const struct rustc_passes *list, const struct rustc_pass *pass,
			    int64_t rounding_ns)
{
	int64_t room = pass->figures.elapsed + rounding_ns;
	size_t count = 0;

	for (; count < list->outermost_count && count < LOOK_BACK; count++) {
		room += rounding_ns - outermost(list, count + 1)->figures.elapsed;
		if (room < 0)
			break;
	}
	return count;
}

/* A pass that began with less memory than the last one left had begun before that one. */
static size_t count_by_memory(const struct rustc_passes *list, const struct rustc_pass *pass,
			      size_t fitting)
{
	if (fitting == 0 || !pass->has_resident ||
	    outermost(list, 1)->resident_after <= pass->resident_before)
		return 0;
	for (size_t count = 1; count <= fitting; count++) {
		const struct rustc_pass *first = outermost(list, count);

		if (!first->has_resident || first->resident_before < pass->resident_before)
			break;
		if (first->resident_before == pass->resident_before ||
		    (count < list->outermost_count &&
		     outermost(list, count + 1)->resident_after <= pass->resident_before))
			return count;
	}
	return 0;
}

static size_t count_enclosed(const struct rustc_passes *list, const struct rustc_pass *pass,
			     int64_t rounding_ns)
{
	const struct outer_pass *outer = find_outer_pass(label_name(pass->label));
	size_t count = count_indented(list, pass);

	if (count > 0)
		return count;
	count = count_fitting(list, pass, rounding_ns);
	if (outer == NULL)
		return count_by_memory(list, pass, count);
	while (count > 0 && !is_listed_inside(outer, outermost(list, count)))
		count--;
	return count;
}

void rustc_passes_add(struct rustc_passes *list, const struct rustc_pass *pass, int64_t rounding_ns)
{
	const uint32_t index = (uint32_t)list->count;

	RESERVE(list->passes, list->capacity, list->count + 1);
	list->passes[list->count++] = *pass;
	list->passes[index].parent = NO_PARENT;
	if (runs_alongside(pass))
		return;
	for (size_t count = count_enclosed(list, pass, rounding_ns); count > 0; count--)
		list->passes[list->outermost[--list->outermost_count]].parent = index;
	RESERVE(list->outermost, list->outermost_capacity, list->outermost_count + 1);
	list->outermost[list->outermost_count++] = index;
}

void rustc_passes_to_tree(struct rustc_passes *list, struct tree *tree)
{
	uint32_t *nodes = xcalloc(list->count + 1, sizeof(*nodes));

	for (size_t i = list->count; i-- > 0;) {
		const struct rustc_pass *pass = &list->passes[i];
		const uint32_t parent = pass->parent == NO_PARENT ? TREE_ROOT : nodes[pass->parent];

		nodes[i] = runs_alongside(pass) ? tree_aside(tree, parent, pass->label)
						: tree_child(tree, parent, pass->label);
		tree_add(tree, nodes[i], &pass->figures);
	}
	free(nodes);
	list->count = list->outermost_count = 0;
}

void rustc_passes_free(struct rustc_passes *list)
{
	free(list->passes);
	free(list->outermost);
}
