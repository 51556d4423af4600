#include <criterion/criterion.h>

#include "common/advice/advice.h"
#include "common/advice/rebuild.h"
#include "tests/support/fixture.h"
#include "tests/support/graph_fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

#define RANDOM_HEADERS 12

enum {
	MAIN,
	CODECS,
	LOCKS,
	MUTEX,
	STRING,
	VM
};

static const struct fixture_header headers[] = {
	{ "util/codecs.h", 1 * MS },
	{ "sys/locks.h", 20 * MS },
	{ "/usr/include/c++/12/mutex", 100 * MS },
	{ "/usr/include/c++/12/string", 200 * MS },
	{ "vm.h", 50 * MS },
};

/* Each unit gets <mutex> only through locks.h, and <string> both through it and by itself. */
static void add_unit(const char *name, uint32_t run, const char *flags, bool names_locks)
{
	const struct pt_include includes[] = {
		{ MAIN, VM, 1, 1, false, false },	{ MAIN, CODECS, 2, 2, false, false },
		{ CODECS, LOCKS, 18, 2, false, false }, { LOCKS, MUTEX, 3, 1, true, false },
		{ MUTEX, STRING, 40, 1, true, true },	{ MAIN, STRING, 3, 1, true, false },
		{ MAIN, LOCKS, 4, 2, false, false },
	};

	cr_assert(graph_fixture_append(
		scratch_path("a.pt"),
		&(struct graph_fixture){ name, "GCC 12", flags, run, 100 * MS, headers, includes,
					 COUNT_OF(headers), COUNT_OF(includes) - !names_locks }));
}

static const struct advice *advice_of(struct trace *trace)
{
	return keep(advice_find(trace, NULL));
}

static const struct advice_item *find(const struct advice *advice, enum advice_kind kind,
				      const char *file, uint32_t line)
{
	for (const struct advice_item *item = advice->items; item < advice->items + advice->count;
	     item++)
		if (item->kind == kind && item->line == line &&
		    (file == NULL || strcmp(label_name(item->file), file) == 0))
			return item;
	return NULL;
}

Test(advice, a_dropped_include_saves_only_what_no_other_way_brings_in)
{
	for (uint32_t run = 0; run < 2; run++) {
		add_unit("a.cc", run, "", false);
		add_unit("b.cc", run, "", true);
		add_unit("vm.cc", run, "", false);
	}

	struct trace *trace = must_load(scratch_path("a.pt"));
	const struct advice *advice = advice_of(trace);
	const struct advice_item *item = find(advice, ADVICE_DROP_INCLUDE, "util/codecs.h", 18);

	cr_assert_not_null(item);
	cr_assert_eq(item->saving, 2 * (120 * MS));
	cr_assert(item->unit_count == 2 && item->other_way_count == 1);
	cr_assert_str_eq(item->parts[0].code, "#include \"sys/locks.h\"");
	cr_assert_not_null(find(advice, ADVICE_DROP_INCLUDE, "a.cc", 1));
	cr_assert_null(find(advice, ADVICE_DROP_INCLUDE, "vm.cc", 1), "its own header");
	cr_assert_null(find(advice, ADVICE_DROP_INCLUDE, "a.cc", 3), "<mutex> brings it in");
	cr_assert_null(find(advice, ADVICE_DROP_INCLUDE, "b.cc", 2), "1 ms is noise");
	cr_assert_null(find(advice, ADVICE_DROP_INCLUDE, NULL, 40), "not the project's file");

	const struct evidence *evidence =
		keep(advice_explain(trace, advice, (size_t)(item - advice->items), 1, NULL));

	cr_assert_eq(evidence->count, 3);
	cr_assert(evidence->units[0].saving == 120 * MS && evidence->units[0].chain_length == 2);
	cr_assert_eq(evidence->units[0].chain[1].line, 18);
	cr_assert_str_eq(label_name(evidence->units[2].unit), "b.cc");
	cr_assert(evidence->units[2].saving == 0 && evidence->units[2].chain[0].line == 4);
}

Test(advice, an_own_header_may_be_in_angle_brackets_unless_it_is_the_systems)
{
	static const struct fixture_header two[] = { { "include/time.h", 50 * MS },
						     { "/usr/include/time.h", 50 * MS } };
	static const struct pt_include includes[] = { { 0, 1, 1, 1, true, false },
						      { 0, 2, 2, 1, true, false } };

	cr_assert(graph_fixture_append(scratch_path("a.pt"),
				       &(struct graph_fixture){ "time.c", "GCC 12", "", 0, 100 * MS,
								two, includes, 2, 2 }));

	const struct advice *advice = advice_of(must_load(scratch_path("a.pt")));

	cr_assert_null(find(advice, ADVICE_DROP_INCLUDE, "time.c", 1));
	cr_assert_not_null(find(advice, ADVICE_DROP_INCLUDE, "time.c", 2));
}

/* The evidence takes the edge away and searches, which has nothing in common with dominators. */
Test(advice, savings_agree_with_taking_each_include_away_in_graphs_with_cycles)
{
	uint64_t seed = 15;

	for (int round = 0; round < 60; round++) {
		struct fixture_header files[RANDOM_HEADERS];
		struct pt_include includes[RANDOM_HEADERS + RANDOM_HEADERS];
		const uint32_t count = RANDOM_HEADERS + (uint32_t)round % RANDOM_HEADERS;
		const char *path = scratch_path(keep(xasprintf("%d.pt", round)));

		for (uint32_t i = 0; i < count; i++) {
			const bool enters = i < RANDOM_HEADERS;
			const double from =
				random_fraction(&seed) * (enters ? i + 1 : RANDOM_HEADERS);
			const double to = enters ? i : random_fraction(&seed) * RANDOM_HEADERS;

			includes[i] = (struct pt_include){ .includer = (uint32_t)from,
							   .header = (uint32_t)to + 1,
							   .line = i + 1 };
			if (enters)
				files[i] = (struct fixture_header){ keep(xasprintf("%u.h", i)),
								    (100 + i) * MS };
		}
		cr_assert(graph_fixture_append(
			path, &(struct graph_fixture){ "a.c", "", "", 0, 0, files, includes,
						       RANDOM_HEADERS, count }));

		struct trace *trace = must_load(path);
		const struct advice *advice = advice_of(trace);

		for (uint32_t i = 0; i < count; i++) {
			const char *from = includes[i].includer != 0
						   ? files[includes[i].includer - 1].path
						   : NULL;
			struct advice_item asked = {
				.file = from != NULL ? label_get(LABEL_HEADER, from)
						     : label_get(LABEL_UNIT, "a.c"),
				.line = i + 1,
				.parts =
					&(struct advice_part){
						.label = label_get(
							LABEL_HEADER,
							files[includes[i].header - 1].path) },
			};
			const struct advice_item *item =
				find(advice, ADVICE_DROP_INCLUDE, NULL, i + 1);
			const struct evidence *evidence = keep(advice_explain(
				trace, &(struct advice){ .items = &asked, .clock = advice->clock },
				0, 1, NULL));

			cr_assert_eq(item != NULL ? item->saving : 0, evidence->units[0].saving,
				     "round %d, line %u", round, i + 1);
		}
	}
}

Test(advice, headers_are_precompiled_for_units_with_the_same_flags_where_that_pays)
{
	for (int i = 0; i < 22; i++)
		add_unit(keep(xasprintf("%d.cc", i)), 0, i < 20 ? "-O2" : "-O0", false);

	const struct advice *advice = advice_of(must_load(scratch_path("a.pt")));
	const struct advice_item *item = find(advice, ADVICE_PRECOMPILE, NULL, 0);

	cr_assert_not_null(item);
	cr_assert_eq(item->unit_count, 20);
	cr_assert_str_eq(item->settings, "GCC 12, C++, -O2");
	cr_assert_eq(item->part_count, 1, "<mutex> holds <string>");
	cr_assert_str_eq(item->parts[0].code, "#include <mutex>");
	cr_assert_gt(item->cost, 300 * MS);
	cr_assert_float_eq((double)(item->saving + item->cost), 20 * 300e6, 10);
	for (item++; item < advice->items + advice->count; item++)
		cr_assert_neq(item->kind, ADVICE_PRECOMPILE);
}

Test(advice, precompiling_is_not_advised_where_the_gain_is_within_the_error_of_the_cost)
{
	for (int i = 0; i < 6; i++)
		add_unit(keep(xasprintf("%d.cc", i)), 0, "-O2", false);
	cr_assert_null(
		find(advice_of(must_load(scratch_path("a.pt"))), ADVICE_PRECOMPILE, NULL, 0));
}

#define RECORDED(name) "unit " name " overhead_ns=1\n  header:/usr/include/big.h e=1000\n"

Test(advice, the_recorders_own_share_of_a_header_is_no_saving)
{
	const struct advice *advice = advice_of(
		fixture_trace(RECORDED("a.c") RECORDED("b.c") RECORDED("c.c") RECORDED("d.c")));

	cr_assert_eq(advice->count, 1);
	cr_assert_eq(advice->items->saving + advice->items->cost, 4 * 900 * MS);
}

#define SPLIT_UNITS                                                                                \
	"unit a.cc\n  header:a.h e=1000 u=1000 s=0\n"                                              \
	"unit b.cc\n  header:a.h e=1000 u=1000 s=0\n  fn:huge e=8000 u=8000 s=0\n"

Test(advice, a_unit_is_worth_splitting_only_while_job_slots_stand_empty)
{
	const struct advice *idle = advice_of(fixture_trace(
		SPLIT_UNITS "build wall=9000 cores=2\n"
			    "  cc1plus a.cc from=0 to=3000 kind=compile unit=a.cc\n"
			    "  cc1plus b.cc from=0 to=9000 kind=compile unit=b.cc\n"));
	const struct advice *serial = advice_of(fixture_trace(
		SPLIT_UNITS "build wall=10000 cores=2\n"
			    "  cc1plus a.cc from=0 to=1000 kind=compile unit=a.cc\n"
			    "  cc1plus b.cc from=1000 to=10000 kind=compile unit=b.cc\n"));
	const struct advice_item *item = find(idle, ADVICE_SPLIT, "b.cc", 0);

	cr_assert(item != NULL && idle->count == 1 && idle->without_graph == 2);
	cr_assert(item->saving == 3000 * MS && item->is_upper_bound);
	cr_assert_str_eq(label_name(item->parts[0].label), "huge");
	cr_assert_eq(serial->count, 0);
}

Test(advice, touching_a_header_rebuilds_each_unit_that_has_it_once)
{
	for (uint32_t run = 0; run < 2; run++) {
		add_unit("a.cc", run, "", true);
		add_unit("b.cc", run, "", false);
		cr_assert(graph_fixture_append(
			scratch_path("a.pt"),
			&(struct graph_fixture){ "c.cc", "GCC 12", "", run, .own_ns = 58 * MS }));
	}

	const label_id locks = label_get(LABEL_HEADER, "./sys/locks.h");
	struct rebuild found;

	cr_assert(rebuild_find(must_load(scratch_path("a.pt")), locks, METRIC_CPU, &found, NULL));
	cr_assert(found.unit_count == 2 && !found.is_lower_bound);
	cr_assert(found.time == 942 * MS && found.total == 1000 * MS);
	cr_assert(rebuild_find(fixture_trace("unit a.c\n  header:sys/locks.h e=5\n"
					     "unit b.c\n  header:other.h e=7\n"),
			       locks, METRIC_ELAPSED, &found, NULL));
	cr_assert(found.unit_count == 1 && found.time == 5 * MS && found.is_lower_bound);
}
