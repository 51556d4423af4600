#include <criterion/criterion.h>

#include "common/format/encode.h"
#include "tests/support/fixture.h"
#include "tests/support/json.h"

#define REPORT "ptview report --format json "

static void write_build(void)
{
	fixture_file("t.pt", "unit src/a.c overhead_ns=30000\n"
			     "  e=1 u=1 s=0\n"
			     "  parse e=10 u=2 s=7 mem=100\n"
			     "    header:a.h e=2 u=2 s=0 calls=2 mem=0\n"
			     "      header:b.h e=3 u=3 s=0 mem=0\n"
			     "    template:box<int> e=1 u=1 s=0 mem=0\n"
			     "    template:box<long> e=2 u=2 s=0 mem=0\n"
			     "  backend e=1 u=1 s=0 mem=0\n"
			     "    fn:_Z3runi e=0 u=0 s=0 #size=40\n"
			     "      rtl/ira e=30 u=30 s=0 calls=3 mem=4096\n"
			     "      rtl/sched e=5 u=5 s=0 mem=0\n"
			     "unit src/b.c overhead_ns=20000\n"
			     "  backend e=1 u=1 s=0 mem=0\n"
			     "    fn:main e=0 u=0 s=0 #size=90\n"
			     "      rtl/ira e=4 u=4 s=0 mem=0\n"
			     "  ~lookup e=50 u=50 s=0\n");
}

TestSuite(report, .init = write_build);

static void check_rows(const char *options, const char *expected)
{
	json_t *rows = json_at(sh_json(REPORT "%s t.pt", options), "rows");
	const char *names = "";

	for (size_t i = 0; i < json_array_size(rows); i++)
		names = keep(xasprintf("%s%s%s", names, i > 0 ? ", " : "",
				       json_text(json_array_get(rows, i), "name")));
	cr_assert_str_eq(names, expected, "%s gave: %s", options, names);
}

Test(report, json_has_every_field_of_the_contract)
{
	json_t *report = sh_json(REPORT "t.pt"), *ira = json_row(report, "backend > ira");

	cr_assert_eq(json_figure(report, "schema"), 1);
	cr_assert_str_eq(json_text(report, "by"), "tree");
	cr_assert_eq(json_figure(report, "total.elapsed_ns"), 60 * MS);
	cr_assert_eq(json_figure(report, "total.cpu_ns"), 59 * MS);
	cr_assert_eq(json_figure(report, "total.user_ns"), 52 * MS);
	cr_assert_eq(json_figure(report, "total.system_ns"), 7 * MS);
	cr_assert_eq(json_array_size(json_at(report, "open")), 0);
	cr_assert_eq(json_array_size(json_at(report, "warnings")), 0);
	cr_assert(json_equal(
		ira,
		parse_json(
			"{\"name\": \"ira\", \"group\": \"rtl\", \"path\": [\"backend\", \"ira\"],"
			"\"calls\": 4, \"elapsed_ns\": 34000000, \"cpu_ns\": 34000000,"
			"\"user_ns\": 34000000, \"system_ns\": 0, \"self_elapsed_ns\": 34000000,"
			"\"self_cpu_ns\": 34000000, \"self_user_ns\": 34000000, "
			"\"self_system_ns\": 0,"
			"\"memory_bytes\": 4096, \"self_memory_bytes\": 4096, \"counters\": {},"
			"\"self_counters\": {}, \"aside\": false, \"partial\": false}")));
}

Test(report, a_function_has_its_symbol_and_counters)
{
	json_t *report = sh_json(REPORT "--by function t.pt");

	cr_assert_str_eq(json_text(json_row(report, "run(int)"), "symbol"), "_Z3runi");
	cr_assert_null(json_object_get(json_row(report, "main"), "symbol"));
	cr_assert_eq(json_figure(json_row(report, "main"), "counters.size"), 90);
}

Test(report, self_times_add_up_in_every_grouping)
{
	static const char *const kinds[] = { "tree",  "timer",	"function",
					     "unit",  "header", "template",
					     "group", "file",	"header --chains" };

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		cr_assert_eq(
			json_sum_rows(sh_json(REPORT "--by %s t.pt", kinds[i]), "self_elapsed_ns"),
			60 * MS, "by %s", kinds[i]);
}

Test(report, sorts_by_each_key)
{
	check_rows("", "backend, ira, sched, parse, [outside timers], lookup");
	check_rows("--by timer", "backend, ira, parse, sched, [outside timers], lookup");
	check_rows("--by timer --top 2 --self", "ira, parse");
	check_rows("--by timer --top 1 --sort system", "parse");
	check_rows("--by timer --top 1 --self --sort user", "ira");
	check_rows("--by timer --top 1 --sort cpu --reverse", "[outside timers]");
	check_rows("--by timer --top 1 --sort calls", "ira");
	check_rows("--by timer --top 2 --sort memory --self", "ira, parse");
	check_rows("--by function --top 2 --sort counter:size", "main, run(int)");
	check_rows("--by unit --sort name --reverse", "src/b.c, src/a.c");
}

Test(report, scopes_narrow_and_combine)
{
	check_rows("--by function --timer ira", "run(int), main");
	check_rows("--by function --timer rtl/ira --unit b.c", "main");
	check_rows("--by timer --function run --group rtl --self --top 2", "ira, sched");
	check_rows("--by unit --header b.h", "src/a.c");
	check_rows("--by timer --template 'box<int>'", "parse");
}

Test(report, a_scope_or_counter_that_matches_nothing_is_an_error)
{
	const struct outcome one = sh("ptview report --function absent t.pt");
	const struct outcome both = sh("ptview report --function main --timer sched t.pt");
	const struct outcome counter = sh("ptview report --sort counter:absent t.pt");

	cr_assert(one.status == 2 && both.status == 2 && counter.status == 2);
	cr_assert_str_empty(one.out);
	assert_contains(one.err, "nothing matches function absent");
	assert_contains(both.err, "function main, timer sched");
	assert_contains(counter.err, "counter named 'absent'");
}

Test(report, chains_and_families)
{
	json_t *chains = sh_json(REPORT "--by header --chains t.pt");
	json_t *families = sh_json(REPORT "--by template --families t.pt");

	cr_assert_eq(json_figure(json_row(chains, "a.h > b.h"), "elapsed_ns"), 3 * MS);
	cr_assert_eq(json_figure(json_row(families, "box<$>"), "elapsed_ns"), 3 * MS);
	cr_assert_eq(json_figure(json_row(families, "box<$>"), "calls"), 2);
}

Test(report, top_of_a_tree_keeps_the_costliest_rows_with_their_ancestors)
{
	check_rows("--top 3", "backend, ira, parse");
	check_rows("--top 1 --self", "backend, ira");
	cr_assert_eq(json_figure(sh_json(REPORT "--top 3 t.pt"), "rows_left_out"), 3);
}

Test(report, text_says_what_it_left_out_and_what_the_recorder_cost)
{
	cr_assert_str_eq(
		sh_ok("ptview report --top 3 t.pt"),
		"65% code generator: 58% in run(int); 57% in ira\n"
		"t.pt, 2 units, 60.0 ms elapsed\n"
		"\n"
		"Elapsed     User   System     Self  Calls     Memory  size     %  Timer\n"
		"41.0 ms  41.0 ms        0  2.00 ms      2  ~4.00 KiB   130   68%  backend\n"
		"34.0 ms  34.0 ms        0  34.0 ms      4   4.00 KiB     -   57%    ira\n"
		"18.0 ms  10.0 ms  7.00 ms  18.0 ms      1      100 B     -   30%  parse\n"
		"60.0 ms  52.0 ms  7.00 ms  60.0 ms      -  ~4.10 KiB   130  100%  [total]\n"
		"\n"
		"3 more rows left out, with 6.00 ms of self time\n"
		"partial (~): some of what the figure covers was not measured\n"
		"recorder overhead: 50.0 us of the whole trace, by its own estimate\n");
}

Test(report, text_marks_asides_and_gives_headers_a_count_and_an_average)
{
	const char *headers = sh_ok("ptview report --by header t.pt | tr -s ' '");

	assert_contains(sh_ok("ptview report t.pt"), "lookup (aside)\n");
	assert_contains(headers, "Self Count Average");
	assert_contains(headers, "2.00 ms 2 2.50 ms");
}

Test(report, timers_of_one_name_are_told_apart_by_their_groups)
{
	fixture_file("g.pt", "unit a.c\n  tree/dce e=2\n  rtl/dce e=1\n  rtl/ira e=1\n");

	const char *text = sh_ok("ptview report g.pt");

	assert_contains(text, "dce [tree]\n");
	assert_contains(text, "dce [rtl]\n");
	assert_contains(text, "ira\n");
}

Test(report, several_paths_and_standard_input_add_up)
{
	fixture_file("more.pt", "unit c.c\n  parse e=40\n");

	json_t *report = sh_json("cat more.pt | " REPORT "t.pt -");

	cr_assert_eq(json_figure(report, "total.elapsed_ns"), 100 * MS);
	cr_assert(json_is_true(json_at(json_row(report, "parse"), "partial")));
}

Test(report, an_unmeasured_clock_is_unknown_and_another_is_sorted_by)
{
	fixture_file("cpu.pt", "unit a.c\n  light u=1 s=0\n  heavy u=9 s=0\n");

	json_t *report = sh_json(REPORT "cpu.pt");

	cr_assert(json_is_null(json_at(report, "total.elapsed_ns")));
	cr_assert_str_eq(json_text(report, "rows.0.name"), "heavy");
	assert_lacks(sh_ok("ptview report cpu.pt"), "Elapsed");
	assert_contains(sh("ptview report --sort elapsed cpu.pt").err, "elapsed was not measured");
}

Test(report, plain_ptview_prints_when_its_output_is_no_terminal)
{
	cr_assert_str_eq(sh_ok("ptview --by unit t.pt"), sh_ok("ptview report --by unit t.pt"));
	cr_assert_str_eq(sh_ok("ptview t.pt t.pt"), sh_ok("ptview diff t.pt t.pt"));
}

static void write_unfinished(const char *name)
{
	static const char *const timers[] = { "backend", "ira" };
	const struct pt_open open = { 2500 * MS, "_Z3runi", timers, COUNT_OF(timers) };
	struct pt_buffer chunks = { 0 };
	uint8_t bytes[512];

	pt_put_unit(&chunks, 1, 0, "interp.c");
	pt_put_open(&chunks, 1, &open);
	pt_put_loss(&chunks, 1, 3, "stops of an idle timer");
	pt_seal(&chunks, PT_STREAM_HEADER_SIZE);
	cr_assert_leq(PT_STREAM_HEADER_SIZE + chunks.length, sizeof(bytes));
	pt_stream_header(bytes);
	memcpy(bytes + PT_STREAM_HEADER_SIZE, chunks.bytes, chunks.length);
	write_bytes(name, bytes, PT_STREAM_HEADER_SIZE + chunks.length);
	pt_buffer_free(&chunks);
}

Test(report, shows_open_work_and_losses)
{
	write_unfinished("killed.pt");

	const struct outcome text = sh("ptview report killed.pt");
	json_t *report = sh_json(REPORT "killed.pt");
	json_t *diff = sh_json("ptview diff --format json t.pt killed.pt");

	assert_contains(text.out,
			"still open in interp.c, function run(int): backend > ira, for 2.50 s\n");
	assert_contains(text.err, "stops of an idle timer: 3");
	cr_assert_str_eq(json_text(report, "open.0.unit"), "interp.c");
	cr_assert_str_eq(json_text(report, "open.0.function"), "run(int)");
	cr_assert_str_eq(json_text(report, "open.0.timers.1"), "ira");
	cr_assert_str_eq(json_text(diff, "open.0.side"), "b");
}
