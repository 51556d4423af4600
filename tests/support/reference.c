#include "tests/support/reference.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/trace/datafile.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

static const enum label_kind kinds[] = { LABEL_TIMER,	 LABEL_FUNCTION,    LABEL_HEADER,
					 LABEL_TEMPLATE, LABEL_DECLARATION, LABEL_UNIT };

static const char *const phases[] = { "front end", "optimiser", "code generator", "other" };
static const struct {
	const char *name, *phase;
} timers[] = { { "Frontend", "front end" },
	       { "Optimizer", "optimiser" },
	       { "Backend", "code generator" },
	       { "t3", NULL },
	       { "t4", NULL },
	       { "t5", NULL } };

/* A row as the labels that name it: one, or in a nested query all from the top. */
struct row_name {
	label_id labels[REFERENCE_MAX_DEPTH];
	size_t length;
};

struct expected {
	struct figures total, self;
	int64_t count, peak, self_peak;
	bool exists, encloses_scope;
};

void reference_add(struct reference *reference, const struct reference_path *path)
{
	if (reference->count == reference->capacity) {
		struct reference_path *paths =
			keep(xcalloc(reference->capacity += 256, sizeof(*paths)));

		for (size_t i = 0; i < reference->count; i++)
			paths[i] = reference->paths[i];
		reference->paths = paths;
	}
	reference->paths[reference->count++] = *path;
}

label_id reference_random_label(enum label_kind kind, uint64_t *seed)
{
	char name[16];

	if (kind == LABEL_TIMER)
		return label_get(kind, timers[random_below(seed, COUNT_OF(timers))].name);
	if (kind == LABEL_PHASE)
		return label_get(kind, phases[random_below(seed, COUNT_OF(phases))]);
	snprintf(name, sizeof(name), "%c%u", "--fhpd-u"[kind], random_below(seed, 3));
	return label_get(kind, name);
}

static struct figures random_figures(unsigned known, int64_t scale, uint64_t *seed)
{
	struct figures figures = figures_measured(known);

	figures.calls = random_below(seed, 3);
	figures.elapsed = scale * (1 + random_below(seed, 1u << random_below(seed, 31)));
	if (known & HAS_CPU) {
		figures.cpu =
			random_below(seed, 2) ? figures.elapsed : scale * random_below(seed, 99999);
		figures.system = random_below(seed, 2) ? pt_share_of(figures.cpu, 51)
						       : scale * random_below(seed, 999);
		figures.user = figures.cpu - figures.system;
	}
	if (known & HAS_MEMORY)
		figures.memory = (int64_t)random_below(seed, 9000) - 3000;
	return figures;
}

struct trace *reference_random_unit(struct reference *reference, uint64_t *seed)
{
	static const unsigned masks[] = { HAS_ALL, HAS_CALLS | HAS_CLOCKS,
					  HAS_CALLS | HAS_ELAPSED };
	const unsigned known = masks[random_below(seed, COUNT_OF(masks))];
	const int64_t scale = random_below(seed, 2) ? 1 : 1000;
	const uint32_t timers_per_subject = random_below(seed, 2) ? 2 : 40;
	struct reference_path path = { .unit = reference_random_label(LABEL_UNIT, seed) };
	uint32_t nodes[REFERENCE_MAX_DEPTH + 1] = { TREE_ROOT };
	struct datafile *datafile = datafile_new("random");
	struct tree tree = { 0 };

	tree_reset(&tree);
	for (uint32_t left = 1 + random_below(seed, 120); left > 0; left--) {
		path.self = random_figures(known, scale, seed);
		path.count = random_below(seed, 4) == 0 ? random_below(seed, 100) : 0;
		path.peak = random_below(seed, 8) == 0 ? 1 + random_below(seed, 100) : 0;
		reference_add(reference, &path);
		tree_add(&tree, nodes[path.depth], &path.self);
		if (path.count != 0)
			tree_add_count(&tree, nodes[path.depth], label_get(LABEL_COUNTER, "n"),
				       path.count);
		if (path.peak != 0)
			tree_add_count(&tree, nodes[path.depth],
				       label_get(LABEL_COUNTER, metric_table[METRIC_PEAK].counter),
				       path.peak);
		if (left == 1)
			break;

		const bool subject = random_below(seed, timers_per_subject) == 0;

		while (path.depth == REFERENCE_MAX_DEPTH ||
		       (path.depth > 0 && random_below(seed, 2)))
			path.depth--;
		path.labels[path.depth] = reference_random_label(
			kinds[subject ? 1 + random_below(seed, 4) : 0], seed);
		nodes[path.depth + 1] =
			tree_child(&tree, nodes[path.depth], path.labels[path.depth]);
		path.depth++;
	}
	datafile_add_unit(datafile, label_name(path.unit), &tree);
	tree_free(&tree);
	return keep(trace_from_datafiles("random", &datafile, 1));
}

static label_id phase_at(const struct reference_path *path, size_t depth)
{
	const char *phase = "other";

	for (size_t i = 0; i < depth; i++)
		for (size_t k = 0; k < COUNT_OF(timers); k++)
			if (timers[k].phase != NULL &&
			    path->labels[i] == label_get(LABEL_TIMER, timers[k].name))
				phase = timers[k].phase;
	return label_get(LABEL_PHASE, phase);
}

/* Do the unit and the first `depth` labels of the path meet the scope? */
static bool meets_scope(const struct scope *scope, const struct reference_path *path, size_t depth)
{
	for (size_t term = 0; term < scope->term_count; term++) {
		const struct scope_term *wanted = &scope->terms[term];
		bool met = wanted->label == path->unit;

		for (size_t i = 0; i < depth; i++)
			met = wanted->label == path->labels[i] ||
			      (met && !(wanted->innermost && label_is_subject(path->labels[i])));
		if (!met && wanted->label != phase_at(path, depth))
			return false;
	}
	return true;
}

static bool same_name(const struct row_name *left, const struct row_name *right)
{
	return left->length == right->length &&
	       memcmp(left->labels, right->labels, left->length * sizeof(label_id)) == 0;
}

static bool is_grouped(const struct query *query, label_id label)
{
	return query->by == LABEL_SUBJECT ? label_is_subject(label)
					  : label_kind(label) == query->by;
}

/* The row of the innermost label of the grouped kind among the path's first `depth`. */
static struct row_name name_at(const struct query *query, const struct reference_path *path,
			       size_t depth)
{
	struct row_name name = { .labels = { path->unit }, .length = query->by == LABEL_UNIT };

	if (query->by == LABEL_PHASE)
		return (struct row_name){ .labels = { phase_at(path, depth) }, .length = 1 };
	for (size_t i = 0; i < depth; i++) {
		if (!is_grouped(query, path->labels[i]))
			continue;
		name.length = query->nested ? name.length + 1 : 1;
		name.labels[name.length - 1] = path->labels[i];
	}
	return name;
}

static bool has_subject_from(const struct reference_path *path, size_t first)
{
	for (size_t i = first; i < path->depth; i++)
		if (label_is_subject(path->labels[i]))
			return true;
	return false;
}

static void expect_from_path(struct expected *expected, const struct query *query,
			     const struct row_name *name, const struct reference_path *path)
{
	const struct row_name innermost = name_at(query, path, path->depth);
	bool stands = same_name(name, &innermost);

	if (stands) {
		figures_add_cost(&expected->self, &path->self);
		expected->self_peak = MAX(expected->self_peak, path->peak);
	}
	for (size_t depth = 1; depth <= path->depth; depth++) {
		const struct row_name here = name_at(query, path, depth);

		if (!is_grouped(query, path->labels[depth - 1]) || !same_name(name, &here) ||
		    (query->by == LABEL_SUBJECT && !query->nested && has_subject_from(path, depth)))
			continue;
		stands = true;
		expected->encloses_scope |= !meets_scope(&query->scope, path, depth);
		if (depth == path->depth)
			figures_add_calls(&expected->total, &path->self);
	}
	if (stands) {
		figures_add_cost(&expected->total, &path->self);
		expected->count += path->count;
		expected->peak = MAX(expected->peak, path->peak);
	}
	expected->exists |= stands;
}

static void assert_same(const struct figures *got, const struct figures *expected, unsigned figures)
{
	cr_assert_eq(got->known & figures, expected->known & figures);
	cr_assert_eq(got->missing & figures, expected->missing & figures);
	cr_assert(!(figures & HAS_CALLS) || got->calls == expected->calls);
	cr_assert(!(figures & HAS_ELAPSED) || got->elapsed == expected->elapsed);
	cr_assert(!(figures & HAS_CPU) || got->cpu == expected->cpu);
	cr_assert(!(figures & HAS_SPLIT) ||
		  (got->user == expected->user && got->system == expected->system));
	cr_assert(!(figures & HAS_MEMORY) || got->memory == expected->memory);
}

static struct row_name name_of_row(const struct rows *rows, uint32_t index)
{
	const struct row_key key = rows_at(rows, index)->key;
	struct row_name name =
		key.parent != ROW_NONE ? name_of_row(rows, key.parent) : (struct row_name){ 0 };

	if (label_kind(key.label) != LABEL_REMAINDER)
		name.labels[name.length++] = key.label;
	return name;
}

static int64_t peak_of(const struct rows *rows, uint32_t row, bool self)
{
	int64_t peak = 0;

	rows_reserved_value(rows, row, METRIC_PEAK, self, &peak);
	return peak;
}

static void check_row(const struct reference *reference, const struct query *query,
		      const struct rows *rows, uint32_t index, unsigned figures)
{
	const struct row *row = rows_at(rows, index);
	const struct row_name name = name_of_row(rows, index);
	struct expected expected = { 0 };
	int64_t count = 0;

	for (size_t i = 0; i < reference->count; i++)
		if (meets_scope(&query->scope, &reference->paths[i], reference->paths[i].depth))
			expect_from_path(&expected, query, &name, &reference->paths[i]);
	cr_assert(expected.exists, "%s should have no row", label_name(row->key.label));
	if (expected.encloses_scope)
		cr_assert_not(row->total.known & HAS_CALLS);
	if (expected.encloses_scope || query->by == LABEL_UNIT || name.length == 0)
		figures &= ~(unsigned)HAS_CALLS;
	assert_same(&row->total, &expected.total, figures);
	assert_same(&row->self, &expected.self, figures & ~(unsigned)HAS_CALLS);
	rows_counter_value(rows, index, label_get(LABEL_COUNTER, "n"), false, &count);
	cr_assert_eq(count, expected.count);
	/* A row in brackets has no peak, and neither has the phase that stands in for it. */
	if (row->key.label == label_get(LABEL_PHASE, "other"))
		return;
	cr_assert_eq(peak_of(rows, index, false), name.length > 0 ? expected.peak : 0);
	cr_assert_eq(peak_of(rows, index, true), name.length > 0 ? expected.self_peak : 0);
}

static void assert_has_row(const struct rows *rows, const struct row_name *name)
{
	uint32_t row = ROW_NONE;

	for (size_t i = 0; i < name->length; i++) {
		row = rows_find(rows, (struct row_key){ name->labels[i], row, false });
		cr_assert_neq(row, ROW_NONE, "%s has no row", label_name(name->labels[i]));
	}
}

static void check_query(const struct reference *reference, struct trace *trace,
			const struct query *query, unsigned figures)
{
	struct rows *rows = query_run(trace, query, NULL);
	struct figures total = { 0 };
	int64_t peak = 0;

	for (size_t i = 0; i < reference->count; i++) {
		const struct reference_path *path = &reference->paths[i];
		const struct row_name name = name_at(query, path, path->depth);

		if (meets_scope(&query->scope, path, path->depth)) {
			figures_add_cost(&total, &path->self);
			peak = MAX(peak, path->peak);
			assert_has_row(rows, &name);
		}
	}
	assert_same(rows_total(rows), &total, figures & ~(unsigned)HAS_CALLS);
	cr_assert_eq(peak_of(rows, ROW_NONE, false), peak);
	assert_rows_add_up(rows);
	for (uint32_t i = 0; i < rows_count(rows); i++)
		check_row(reference, query, rows, i, figures);
	rows_free(rows);
}

void reference_check(const struct reference *reference, struct trace *trace, unsigned figures,
		     int count, uint64_t *seed)
{
	for (int i = 0; i < count; i++) {
		struct query query = { .by = kinds[random_below(seed, COUNT_OF(kinds))],
				       .nested = random_below(seed, 2) };

		if (random_below(seed, 4) == 0)
			query.by = LABEL_SUBJECT;
		else if (!query.nested && random_below(seed, 4) == 0)
			query.by = LABEL_PHASE;
		for (uint32_t left = random_below(seed, 3); left > 0; left--) {
			struct scope_term *term = &query.scope.terms[query.scope.term_count++];

			term->label = reference_random_label(
				kinds[random_below(seed, COUNT_OF(kinds))], seed);
			if (random_below(seed, 6) == 0)
				term->label = reference_random_label(LABEL_PHASE, seed);
			term->innermost =
				label_is_subject(term->label) && random_below(seed, 4) == 0;
		}
		check_query(reference, trace, &query, figures);
	}
}
