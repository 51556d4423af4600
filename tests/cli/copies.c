/* One compile that arrives twice counts once, and real repeats add up. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"

#define RECORDED "producer=libptrec pid=41 start=2026-01-02T03:04:05.000006Z"

static int64_t total_of(const char *paths)
{
	return json_figure(sh_json("ptview report --format json %s", paths), "total.elapsed_ns");
}

static void gather_inputs(void)
{
	sh_ok("mkdir in && cp $DATA/real/clang19-O2-shapes.time-trace.json in/a.json && "
	      "cp $DATA/real/gcc12-O2-shapes-details.time-report.txt in/b.txt");
	fixture_file("in/c.pt", "unit c.c wall=5 " RECORDED "\n  parse e=5\n"
				"build id=3 wall=8\n  cc1 c.c from=0 to=8\n");
}

TestSuite(copies, .init = gather_inputs);

Test(copies, of_a_trace_count_once_with_a_remark)
{
	const int64_t once = total_of("in");

	sh_ok("cp in/a.json in/other.json && gzip -k in/c.pt && cat in/c.pt in/c.pt >in/two.pt");
	cr_assert_eq(total_of("in"), once);
	cr_assert_eq(
		json_figure(sh_json("ptview report --format json in"), "traces.0.build.wall_ns"),
		8 * MS);
	assert_contains(sh("ptview report in").err, "is also in in/c.pt; 4 such copies count once");
}

Test(copies, in_merges_count_once_wherever_they_lie)
{
	const int64_t once = total_of("in");

	sh_ok("ptview merge -o one.pt in && (cd in && ptview merge -o ../two.pt *) && "
	      "ptview merge -o in/all.pt in && cp -r in copy");
	cr_assert_eq(total_of("one.pt in/b.txt"), once);
	cr_assert_eq(total_of("one.pt two.pt"), once);
	cr_assert_eq(total_of("copy"), once);
	cr_assert_eq(total_of("in copy"), once);
	assert_lacks(sh("ptview report copy").err, "twice");
}

Test(copies, that_the_first_release_wrote_count_once)
{
	cr_assert_str_eq(sh_ok("for trace in $DATA/format-1/*.pt; do cp $trace copy.pt; "
			       "ptview report --format csv $trace >once; "
			       "ptview report --format csv $trace copy.pt | cmp -s once - || "
			       "echo $trace; done"),
			 "");
}

Test(copies, equal_reports_add_up_with_a_warning_even_after_a_merge)
{
	const int64_t once = total_of("in/b.txt");

	sh_ok("mkdir -p logs/x logs/y && cp in/b.txt logs/x && cp in/b.txt logs/y");
	cr_assert_eq(total_of("logs"), 2 * once);
	assert_contains(sh("ptview report logs").err,
			"logs/y/b.txt: may describe the same compile as logs/x/b.txt");
	sh_ok("ptview merge -o x.pt logs/x && ptview merge -o y.pt logs/y && "
	      "ptview merge -o logs/all.pt logs");
	cr_assert_eq(total_of("x.pt y.pt"), 2 * once);
	cr_assert_eq(total_of("logs"), 2 * once);
	cr_assert_eq(total_of("x.pt logs/x logs/y"), 2 * once);
}

Test(copies, another_compile_of_the_same_source_adds_up_in_silence)
{
	fixture_file("again.pt", "unit c.c wall=5 producer=libptrec pid=41 "
				 "start=2026-01-02T03:04:05.000007Z\n  parse e=5\n");
	cr_assert_eq(total_of("in/c.pt again.pt"), 10 * MS);
	cr_assert_str_empty(sh("ptview report in/c.pt again.pt").err);
}

Test(copies, a_recording_stands_for_the_time_trace_of_its_process)
{
	static const char events[] =
		"{\"beginningOfTime\": %s000000, \"traceEvents\": [{\"ph\": \"X\", \"pid\": 41, "
		"\"tid\": 41, \"ts\": 0, \"dur\": 4000, \"name\": \"ExecuteCompiler\"}]}";

	write_file("c.json", keep(xasprintf(events, "1767323046")));
	cr_assert_eq(total_of("c.json in/c.pt"), 5 * MS);
	write_file("c.json", keep(xasprintf(events, "1767323146")));
	cr_assert_eq(total_of("c.json in/c.pt"), 9 * MS);
}
