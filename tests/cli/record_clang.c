/* What ptview record does for Clang alone. */
#include "tests/cli/compiling.h"

TestSuite(record_clang, .init = need_clang);

Test(record_clang, a_unit_has_its_cpu_time_flags_and_granularity)
{
	write_program();
	sh_ok("ptview record $CLANG -O2 -c a.c && ptview record -o fine.pt --granularity 1 $CLANG "
	      "-O2 "
	      "-c a.c");

	const struct unit *unit = trace_unit(load_scratch("trace.pt"), 0);
	struct trace *fine = load_scratch("fine.pt");
	const struct figures *row = &must_find_row(rows_by(fine, LABEL_UNIT), "a.c")->total;

	cr_assert(row->known & HAS_SPLIT);
	cr_assert_gt(row->user + row->system, MS);
	assert_contains(unit_meta(unit, PT_META_FLAGS), " -O2");
	assert_lacks(unit_meta(unit, PT_META_FLAGS), "/");
	assert_lacks(unit_meta(unit, PT_META_FLAGS), "a.c");
	cr_assert_null(unit_meta(unit, PT_META_GRANULARITY));
	cr_assert_str_eq(unit_meta(trace_unit(fine, 0), PT_META_GRANULARITY), "1000");
	must_find_row(rows_by(load_scratch("trace.pt"), LABEL_TIMER), "ForceFunctionAttrsPass");
}

Test(record_clang, outputs_of_one_name_all_arrive_from_a_parallel_build)
{
	write_program();
	sh_ok("ptview record sh -c 'for n in 1 2 3 4 5 6; do "
	      "(mkdir $n && cd $n && cp ../b.c u.c && $CLANG -c u.c) & done; wait'");
	cr_assert_str_eq(unit_names("trace.pt"), "1/u.c 2/u.c 3/u.c 4/u.c 5/u.c 6/u.c");
}

static const char needs_macro[] = "int value = MINE;\n";

Test(record_clang, the_users_own_options_still_apply)
{
	write_file("m.c", needs_macro);
	write_file("my.cfg", "-DMINE=1\n");
	sh_ok("ptview record -o config.pt $CLANG --config ./my.cfg -c m.c");
	sh_ok("CCC_OVERRIDE_OPTIONS='#+-DMINE=1' ptview record $CLANG -c m.c");
	cr_assert_str_eq(unit_names("config.pt"), "m.c");
	cr_assert_str_eq(unit_names("trace.pt"), "m.c");
}

/* A Clang in own/, with a default configuration file beside it. */
static void install_own_clang(void)
{
	write_file("m.c", needs_macro);
	sh_ok("real=$(realpath $(command -v $CLANG)) && mkdir own && cp $real own/clang && "
	      "ln -s ${real%%/*}/../lib lib && echo -DMINE=1 >own/clang.cfg");
}

Test(record_clang, a_default_configuration_file_is_not_hidden)
{
	install_own_clang();
	sh_ok("ptview record own/clang -c m.c");
	cr_assert_str_eq(unit_names("trace.pt"), "m.c");
	/* With a file of each kind, and no old Clang in sight. */
	sh_ok("echo -Dvalue=renamed >own/$(own/clang -dumpmachine).cfg && "
	      "PATH=$PWD/own \"$BUILD/ptview\" record -o both.pt clang -c m.c && nm m.o | grep "
	      "renamed");
	cr_assert_str_eq(unit_names("both.pt"), "m.c");
	sh_ok("target=$(own/clang -dumpmachine); rm own/$target.cfg; "
	      "mv own/clang.cfg own/$target-clang.cfg && "
	      "PATH=$PWD/own \"$BUILD/ptview\" record -o sole.pt clang -c m.c");
	cr_assert_str_eq(unit_names("sole.pt"), "m.c");
}
