#include "tests/cli/compiling.h"
#include "tests/support/graph_fixture.h"
#include "tests/support/json.h"

#define DROP_REGEX "util/codecs.h:18: drop #include <regex> if it can go"

static void write_trace(void)
{
	cr_assert(graph_fixture_write_project(scratch_path("a.pt")));
}

/* NULL if there is none. */
static json_t *item_at(json_t *report, const char *kind, const char *file, int line)
{
	json_t *items = json_at(report, "advice");

	for (size_t i = 0; i < json_array_size(items); i++) {
		json_t *item = json_array_get(items, i);

		if (strcmp(json_text(item, "kind"), kind) == 0 &&
		    (file == NULL || (strcmp(json_text(item, "file"), file) == 0 &&
				      json_integer_value(json_at(item, "line")) == line)))
			return item;
	}
	return NULL;
}

Test(advise, json_has_each_item_with_its_place_and_evidence)
{
	write_trace();

	json_t *report = sh_json("ptview advise --format json --evidence a.pt");
	json_t *item = json_at(report, "advice.0");

	cr_assert_eq(item, item_at(report, "drop-include", "util/codecs.h", 18));
	cr_assert_eq(json_figure(item, "saving_ns"), 1800 * MS);
	cr_assert(json_figure(item, "units") == 3 && json_figure(item, "other_way_units") == 1);
	cr_assert_str_eq(json_text(item, "header"), "regex");
	cr_assert_str_eq(json_text(item, "evidence.0.chain.1.file"), "util/codecs.h");
	cr_assert_str_eq(json_text(item, "evidence.3.unit"), "d.cc");
	cr_assert(json_is_true(json_at(item, "evidence.3.other_way")));
	cr_assert_eq(json_figure(item_at(report, "drop-include", "d.cc", 2), "saving_ns"),
		     100 * MS);

	json_t *top = sh_json("ptview advise --format json --top 1 a.pt");

	cr_assert_eq(json_array_size(json_at(top, "advice")), 1);
	cr_assert_eq(json_figure(top, "items_left_out") + 1,
		     (int64_t)json_array_size(json_at(report, "advice")));
}

Test(advise, text_lists_a_line_that_many_sources_have_once_unless_asked)
{
	write_trace();

	const char *brief = sh_ok("ptview advise a.pt");

	assert_contains(brief, "do not add them up");
	assert_contains(brief, "1.80 s      3  " DROP_REGEX " (1 unit gets it another way)\n");
	assert_contains(brief, "a.cc:2: drop");
	assert_lacks(brief, "b.cc:2: drop");
	assert_contains(brief, "3 items left out");
	assert_contains(sh_ok("ptview advise --top 9 a.pt"), "b.cc:2: drop");
}

Test(advise, an_item_prints_its_units_and_their_chains)
{
	write_trace();

	const char *text = sh_ok("ptview advise --item 1 a.pt | tr -s ' '");
	const char *markdown = sh_ok("ptview advise --item 1 --format markdown a.pt");

	assert_contains(text, "600 ms a.cc\n a.cc:2 > util/codecs.h:18 > <regex>\n");
	assert_contains(text, "another way\n 0 d.cc\n d.cc:3 > <regex>\n");
	assert_contains(text, "cannot tell whether the code compiles");
	assert_contains(markdown,
			"| 1 | 1.80 s | 3 | `util/codecs.h:18:` drop `#include <regex>` ");
	assert_contains(markdown, "- **600 ms** a.cc\n  - `a.cc:2 > util/codecs.h:18 > <regex>`\n");
}

Test(advise, bad_usage_and_bad_input_are_trouble)
{
	static const char *const cases[][2] = {
		{ "", "no file or directory" },
		{ "absent.pt", "absent.pt" },
		{ "--format csv a.pt", "text, json or markdown" },
		{ "--item 99 a.pt", "there is no item 99" },
		{ "--item 1 --top 1 a.pt", "do not go together" },
		{ "a.pt >/dev/full", "standard output" },
	};

	write_trace();
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct outcome outcome = sh("ptview advise %s", cases[i][0]);

		cr_assert_eq(outcome.status, 2, "%s", cases[i][0]);
		assert_contains(outcome.err, cases[i][1]);
	}
}

Test(advise, a_trace_with_no_graph_gives_what_it_can_and_says_how_to_get_the_rest)
{
	const char *units = "";

	for (int i = 0; i < 20; i++)
		units = keep(xasprintf("%sunit %d.cc\n  header:a.h e=1\n"
				       "    header:/usr/include/c++/12/regex e=500\n",
				       units, i));

	const char *nested = sh_ok("ptview advise %s", fixture_file("nested.pt", units));

	assert_contains(nested, "of elapsed time");
	assert_contains(nested, "pch.h:\n      #include <regex>\n");
	assert_contains(nested, "no include graph");
	assert_lacks(nested, "drop");

	write_file(".ninja_log", "# ninja log v5\n0\t1000\t1\ta.o\ta\n0\t9000\t2\tb.o\tb\n");

	const char *log = sh_ok("ptview advise .ninja_log");

	assert_contains(log, "<= 4.00 s      1  split b.o");
	assert_contains(log, "marks an upper bound");
	assert_contains(log, "ptview record");
	assert_contains(sh_ok("ptview advise $DATA/real/gcc12-O2-make-j2.log"), "ptview record");
	assert_contains(sh_ok("ptview advise $DATA/format-1/clang19-shapes.pt"),
			"no include graph");
}

Test(advise, names_stay_text)
{
	const char *path = fixture_file(
		"a.pt", "unit \x1b[2J|*a*.cc\n  fn:f e=1\n  e=8000\nbuild wall=9000 cores=2\n"
			"  cc1plus a from=0 to=9000 kind=compile unit=\x1b[2J|*a*.cc\n");

	assert_contains(sh_ok("ptview advise --evidence %s", path), "split \\x1b[2J|*a*.cc");
	assert_lacks(sh_ok("ptview advise --evidence %s", path), "\x1b");
	assert_contains(sh_ok("ptview advise --format markdown %s", path), "`\\x1b[2J\\|*a*.cc`");
	cr_assert_not_null(
		item_at(sh_json("ptview advise --format json %s", path), "split", NULL, 0));
}

/* Each heavy header is all that its includer costs, so the lines stand far above the noise. */
static void write_project(void)
{
	sh_ok("mkdir lib && for name in heavy own part forwarded; do "
	      "(echo '#pragma once'; seq 12000 | sed \"s/.*/struct $name& { int a, b; };/\") "
	      ">lib/$name.h; done; mv lib/part.h lib/part.inc");
	write_file("lib/api.h", "#pragma once\nint api;\n#include \"heavy.h\"\n");
	write_file("lib/all.h", "/* Nothing of its own. */\n#include \"forwarded.h\"\n");
	write_file("own.c", "#include \"lib/own.h\"\n#include \"lib/api.h\"\n"
			    "#include \"lib/all.h\"\n#include \"lib/part.inc\"\nint own;\n");
	write_file("both.c", "#include \"lib/api.h\"\n#include \"lib/heavy.h\"\nint both;\n");
	write_file("user.c", "#include <api.h>\nint user;\n");
}

static void check_project(const char *compiler)
{
	write_project();

	const struct outcome recording =
		sh("ptview record -- sh -c '%s -c own.c both.c && %s -isystem lib -c user.c' && "
		   "rm -r lib *.c",
		   compiler, compiler);
	json_t *report = sh_json("ptview advise --format json trace.pt");
	json_t *item = item_at(report, "drop-include", "lib/api.h", 3);

	cr_assert_not_null(item, "%s", sh_ok("ptview advise trace.pt"));
	cr_assert_str_eq(json_text(item, "header"), "heavy.h");
	cr_assert(json_figure(item, "units") == 2 && json_figure(item, "other_way_units") == 1);
	cr_assert_not_null(item_at(report, "drop-include", "own.c", 3));
	cr_assert_null(item_at(report, "drop-include", "own.c", 1), "its own header");
	cr_assert_null(item_at(report, "drop-include", "own.c", 4), "a fragment");
	cr_assert_null(item_at(report, "drop-include", "lib/all.h", 2), "it only forwards");
	cr_assert_null(item_at(report, "drop-include", "both.c", 2), "api.h brings it in");
	assert_contains(recording.err, "Best advice");
	assert_contains(strstr(recording.err, "Best advice"),
			keep(xasprintf(":\n  %.10s", json_text(report, "advice.0.text"))));
}

Test(advise, gcc_recordings_name_the_lines_that_can_be_dropped)
{
	need_plugin();
	check_project("gcc");
}

Test(advise, clang_recordings_name_the_lines_that_can_be_dropped)
{
	need_clang();
	check_project("$CLANG");
}
