/* Lines, files and phases of real compiles. */
#include <criterion/criterion.h>

#include "tests/cli/compiling.h"
#include "tests/support/json.h"
#include "tests/support/need.h"

/* As a recursive make would: each directory has its own util.h, and a static helper. */
static void record_checkout(const char *root)
{
	sh_ok("mkdir -p %s/one %s/two && cd %s && touch Makefile && echo 'int shared(void);' > "
	      "all.h && "
	      "for d in one two; do "
	      "echo 'static int twice(int x) { return 2 * x; }' > $d/util.h && "
	      "printf '#include \"util.h\"\\n#include \"../all.h\"\\n#include <stdio.h>\\n"
	      "static int helper(int x) { return twice(x); }\\nint %%s(int x) { return helper(x); "
	      "}\\n' $d > $d/x.c; done && "
	      "ptview record --quiet -o ../%s.pt -- sh -c 'cd one && gcc -c x.c && cd ../two && "
	      "gcc -c x.c'",
	      root, root, root, root);
}

Test(source, files_are_named_from_the_projects_root)
{
	need_plugin();
	record_checkout("old");

	json_t *report = sh_json("ptview report --by source --format json old.pt");
	const char *text = sh_ok("ptview report --by source old.pt");

	cr_assert_str_eq(json_text(json_row(report, "two"), "kind"), "function");
	cr_assert_str_eq(json_text(json_row(report, "two"), "locations.0.file"), "two/x.c");
	cr_assert_eq(json_figure(json_row(report, "two"), "locations.0.line"), 5);
	cr_assert(json_is_null(json_at(json_row(report, "[outside source]"), "locations")));
	cr_assert_eq(json_sum_rows(report, "cpu_ns"), json_figure(report, "total.cpu_ns"));
	json_row(report, "util.h");
	json_row(report, "/usr/include/stdio.h");
	assert_contains(text, "  twice  one/util.h:1\n");
	assert_contains(text, "  twice  two/util.h:1\n");
	assert_contains(text, "  one/util.h\n");
	assert_contains(text, "  all.h\n");
	assert_contains(text, "  <stdio.h>\n");
	assert_contains(sh_ok("ptview report --by source --format csv old.pt"),
			",function,two/x.c:4\n");
	assert_contains(sh_ok("ptview report --by function --format markdown old.pt"),
			"`helper` at `one/x.c:4`");
	assert_contains(sh_ok("ptview report --by function --format folded old.pt"),
			"helper (one/x.c) ");
	assert_lacks(sh_ok("ptview report --by unit --function one/x.c:helper old.pt"), "two/x.c");
	assert_lacks(sh_ok("ptview report --by unit --header one/util.h old.pt"), "two/x.c");
}

Test(source, two_checkouts_have_the_same_rows_also_once_merged)
{
	need_plugin();
	record_checkout("old");
	record_checkout("new");
	sh_ok("ptview merge -o merged.pt new.pt");

	json_t *report = sh_json("ptview diff --by source --format json old.pt merged.pt"), *row;
	size_t index, helpers = 0, headers = 0;

	json_array_foreach(json_at(report, "rows"), index, row)
	{
		const bool both =
			!json_is_null(json_at(row, "a")) && !json_is_null(json_at(row, "b"));

		helpers += both && strcmp(json_text(row, "name"), "helper") == 0;
		headers += both && strcmp(json_text(row, "name"), "util.h") == 0;
	}
	cr_assert_eq(helpers, 2);
	cr_assert_eq(headers, 2);
}

Test(source, only_the_formats_for_people_open_on_phases)
{
	const char *sides = "$DATA/real/gcc12-O2-kernels.time-report.txt "
			    "$DATA/real/clang19-O2-kernels.time-trace.json";

	assert_contains(sh_ok("ptview diff %s", sides), "  code generator\n");
	assert_contains(sh_ok("ptview diff --by tree %s", sides), "  integrated RA\n");
	cr_assert_str_eq(json_text(sh_json("ptview diff --format json %s", sides), "by"), "tree");
	assert_contains(sh_ok("ptview diff --format csv %s", sides), "integrated RA");
}
