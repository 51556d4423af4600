/* Whatever way figures take through files, every query must give those of the naive model. */
#include <criterion/criterion.h>

#include "common/base/string_builder.h"
#include "common/load/load.h"
#include "common/trace/datafile.h"
#include "common/trace/save.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/reference.h"
#include "tests/support/shell.h"

#define ROUNDS 12
#define QUERIES 25

Test(round_trip, a_trace_in_memory_and_its_file_match_the_model)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		struct reference reference = { 0 };
		uint64_t seed = round;
		struct trace *made = reference_random_unit(&reference, &seed);
		struct trace *read = must_load(must_save("a.pt", made));

		cr_assert_str_empty(warnings_of(read));
		reference_check(&reference, made, HAS_ALL, QUERIES, &seed);
		reference_check(&reference, read, HAS_ALL, QUERIES, &seed);
	}
}

Test(round_trip, folders_joined_files_and_merges_in_any_order_match_the_model)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		struct reference reference = { 0 };
		uint64_t seed = 1000 + round;

		sh_ok("rm -rf all && mkdir -p all/odd all/even merged");
		for (int i = 0; i < 5; i++)
			must_save(keep(xasprintf("all/%s/%d.pt", i % 2 ? "odd" : "even", i)),
				  reference_random_unit(&reference, &seed));
		sh_ok("cat all/*/*.pt > joined.pt");
		must_save(round % 2 ? "merged/1.pt" : "merged/2.pt",
			  must_load(scratch_path("all/odd")));
		must_save(round % 2 ? "merged/2.pt" : "merged/1.pt",
			  must_load(scratch_path("all/even")));
		must_save("twice.pt", must_load(scratch_path("merged")));

		reference_check(&reference, must_load(scratch_path("all")), HAS_ALL, QUERIES,
				&seed);
		reference_check(&reference, must_load(scratch_path("joined.pt")), HAS_ALL, QUERIES,
				&seed);
		reference_check(&reference, must_load(scratch_path("twice.pt")), HAS_ALL, QUERIES,
				&seed);
	}
}

Test(round_trip, a_tree_of_many_chunks_keeps_its_paths)
{
	const uint32_t functions = 300000;
	struct datafile *datafile = datafile_new("jit");
	struct tree tree = { 0 };
	struct figures step = figures_measured(HAS_CALLS | HAS_ELAPSED);

	step.calls = step.elapsed = 1;
	tree_reset(&tree);

	const uint32_t outer = tree_child(&tree, TREE_ROOT, label_timer(NULL, "outer"));

	tree_add(&tree, outer, &step);
	for (uint32_t i = 0; i < functions; i++)
		tree_add(&tree,
			 tree_child(&tree, outer,
				    label_intern(LABEL_FUNCTION, LABEL_NONE,
						 (char[]){ (char)(1 + i % 100),
							   (char)(1 + i / 100 % 100),
							   (char)(1 + i / 10000) },
						 3)),
			 &step);
	datafile_add_unit(datafile, "jit", &tree);
	tree_free(&tree);

	struct trace *read =
		must_load(must_save("jit.pt", keep(trace_from_datafiles("jit", &datafile, 1))));
	struct query query = { .by = LABEL_FUNCTION,
			       .scope = { .terms = { { .label = label_timer(NULL, "outer") } },
					  .term_count = 1 } };

	cr_assert_eq(rows_count(must_query(read, &query)), functions + 1);
	cr_assert_eq(rows_total(must_query(read, &query))->elapsed, functions + 1);
	cr_assert_eq(must_find_row(rows_by(read, LABEL_TIMER), "outer")->total.calls, 1);
}

Test(round_trip, a_tree_past_the_limit_on_depth_is_refused)
{
	struct datafile *datafile = keep(datafile_new("deep"));
	struct tree tree = { 0 };
	uint32_t node = TREE_ROOT;

	tree_reset(&tree);
	for (int depth = 0; depth < PT_MAX_DEPTH; depth++)
		node = tree_child(&tree, node, label_timer(NULL, "again"));
	datafile_add_unit(datafile, "fits", &tree);
	cr_assert_null(datafile_failure(datafile));
	cr_assert_eq(rows_count(must_query(keep(trace_from_datafiles("deep", &datafile, 1)),
					   &(struct query){ .by = LABEL_TIMER, .nested = true })),
		     PT_MAX_DEPTH);
	tree_child(&tree, node, label_timer(NULL, "again"));
	datafile_add_unit(datafile, "too deep", &tree);
	assert_contains(datafile_failure(datafile), "nested more than 65535 deep");
	tree_free(&tree);
}

Test(round_trip, runs_metadata_asides_and_warnings_are_saved)
{
	struct trace *made = fixture_trace("unit a.c run=3 wall=9 compiler=GCC\n"
					   "  parse e=5\n"
					   "    fn:f e=-1\n"
					   "      ~lookup e=4\n");

	trace_warn(made, "log", "a report was torn");
	trace_remark(made, "log", "nothing was lost");

	struct trace *read = must_load(must_save("a.pt", made));
	const struct unit *unit = trace_unit(read, 0);

	cr_assert(unit->run == 3 && unit->whole.elapsed == 9 * MS);
	cr_assert_str_eq(unit_meta(unit, "compiler"), "GCC");
	cr_assert_eq(must_find_row(rows_by(read, LABEL_TIMER), "~lookup")->total.elapsed, 4 * MS);
	cr_assert_eq(must_find_row(rows_by(read, LABEL_FUNCTION), "f")->total.elapsed, -1 * MS);
	assert_contains(warnings_of(read), "a.pt: log: a report was torn");
	assert_lacks(warnings_of(read), "nothing was lost");
}

static const char *locations_of(struct trace *trace, label_id subject)
{
	struct string_builder text = { 0 };
	size_t count;
	const struct attribute *all = attributes_of(trace_attributes(trace, NULL), subject, &count);

	for (size_t i = 0; i < count; i++) {
		cr_assert(attribute_is_location(&all[i]));
		string_builder_separate(&text, " ");
		string_builder_add(&text, "%s:%u", label_name(all[i].other), all[i].number);
	}
	return keep(string_builder_finish(&text));
}

Test(round_trip, locations_survive_a_merge_and_tell_static_functions_apart)
{
	sh_ok("mkdir all");
	fixture_file("all/a.pt", "unit a.c\n"
				 "  fn:helper e=1 static=a.c:3\n"
				 "  fn:main e=2 at=a.c:9\n"
				 "  fn:shared e=4 static=util.h:1\n"
				 "  decl:table e=8 at=a.c:2\n");
	fixture_file("all/b.pt", "unit b.c\n"
				 "  fn:helper e=16 static=b.c:5\n"
				 "  fn:main e=32 at=b.c:7\n"
				 "  fn:shared e=64 static=util.h:1\n");

	struct trace *apart = must_load(scratch_path("all"));
	struct trace *traces[] = { apart, must_load(must_save("merged.pt", apart)) };

	for (size_t i = 0; i < COUNT_OF(traces); i++) {
		const struct rows *rows = rows_by(traces[i], LABEL_FUNCTION);
		const label_id in_b = label_intern(
			LABEL_FUNCTION, label_get(LABEL_SOURCE_FILE, "b.c"), "helper", 6);
		const uint32_t row = rows_find(rows, (struct row_key){ in_b, ROW_NONE, false });
		const struct row *shared = must_find_row(rows, "shared");

		cr_assert_eq(rows_at(rows, row)->total.elapsed, 16 * MS);
		cr_assert_str_eq(locations_of(traces[i], in_b), "b.c:5");
		cr_assert_eq(shared->total.elapsed, 68 * MS);
		cr_assert_str_eq(locations_of(traces[i], shared->key.label), "util.h:1");
		cr_assert_str_eq(locations_of(traces[i], label_get(LABEL_FUNCTION, "main")),
				 "a.c:9 b.c:7");
		cr_assert_str_eq(locations_of(traces[i], label_get(LABEL_DECLARATION, "table")),
				 "a.c:2");
		cr_assert(trace_has(traces[i], LABEL_DECLARATION));
	}
}

Test(save, an_abandoned_file_leaves_the_old_one_and_nothing_else)
{
	struct save *save = save_begin(write_file("a.pt", "old"));

	save_trace(save, fixture_trace("unit a\n  p e=1\n"), NULL);
	save_abandon(save);
	cr_assert_str_eq(sh_ok("ls -A; cat a.pt"), "a.pt\nold");
}

Test(save, a_link_and_the_mode_of_the_old_file_stay)
{
	sh_ok("echo old > real.pt && chmod 640 real.pt && ln -s real.pt link.pt");
	fixture_file("link.pt", "unit a\n  p e=1\n");
	cr_assert_str_eq(sh_ok("readlink link.pt; stat -c %%a real.pt"), "real.pt\n640\n");
	cr_assert_eq(trace_unit_count(must_load(scratch_path("real.pt"))), 1);
}
