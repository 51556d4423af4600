/* ptview record reaches a GCC other than the one that the plugin was built for. */
#include "tests/cli/compiling.h"

TestSuite(plugin_versions, .init = need_plugin);

#define OWN_CACHE "export XDG_CACHE_HOME=$PWD/cache; "
#define FLAGS "-O1 -g -fverbose-asm -frecord-gcc-switches -S m.cc"

static const char source[] = "template <class T> struct Box { T get() { return T(); } };\n"
			     "int user() { return Box<int>().get(); }\n";

static void assert_recorded_unchanged(const char *compiler, const char *options)
{
	const struct outcome outcome =
		sh(OWN_CACHE "%s " FLAGS " && mv m.s plain.s && ptview record -q %s -- %s " FLAGS
			     " && cmp m.s plain.s",
		   compiler, options, compiler);

	cr_assert_eq(outcome.status, 0, "%s%s", outcome.out, outcome.err);
	cr_assert_str_empty(outcome.err);

	struct trace *trace = load_scratch("trace.pt");

	cr_assert_eq(trace_unit_count(trace), 1);
	cr_assert_str_eq(unit_meta(trace_unit(trace, 0), PT_META_COMPILER),
			 sh_ok("printf 'GCC %%s' $(%s -dumpfullversion)", compiler));
	must_find_row(rows_by(trace, LABEL_TEMPLATE), "Box<int>");
	must_find_row(rows_within(trace, LABEL_FUNCTION, "user()", LABEL_TIMER), "final");
	sh_ok("rm trace.pt");
}

Test(plugin_versions, another_version_gets_a_plugin_that_is_built_once)
{
	static const char list_cache[] = "ls -i cache/ptview/gcc-*/ptrec.so";

	need_other_gcc();
	write_file("m.cc", source);
	assert_recorded_unchanged("$OTHER_GXX", "");

	const char *built = sh_ok(list_cache);

	assert_recorded_unchanged("$OTHER_GXX", "--detail");
	cr_assert_str_eq(sh_ok(list_cache), built);
}

Test(plugin_versions, a_cross_compiler_is_recorded)
{
	need_cross_gcc();
	write_program();
	sh_ok("$CROSS_GCC -O2 -g -c b.c && mv b.o plain.o && "
	      "ptview record --detail $CROSS_GCC -O2 -g -c b.c && cmp b.o plain.o");
	must_find_row(rows_within(load_scratch("trace.pt"), LABEL_FUNCTION, "triple", LABEL_TIMER),
		      "integrated RA");
}

/* A copy of the driver, with the layout of conda's GCC or a vendor's toolchain. */
Test(plugin_versions, a_gcc_that_finds_its_own_cc1_first_is_reached)
{
	write_file("m.cc", source);
	sh_ok("mkdir -p moved/bin moved/libexec/gcc && cp /usr/bin/g++ moved/bin && "
	      "ln -s $(g++ -print-prog-name=cc1plus) moved/libexec/gcc/");
	assert_recorded_unchanged("moved/bin/g++ -Bmoved/libexec/gcc/", "");
}

Test(plugin_versions, without_headers_it_compiles_and_the_package_is_named)
{
	write_program();
	/* A ptview that came with no plugin, and a driver that has no headers to build one. */
	write_file("gcc-bare", "#!/bin/bash\ncase $1 in\n"
			       "-print-file-name=plugin) echo plugin ;;\n"
			       "-S) exec -a \"$0\" /usr/bin/gcc \"$@\" ;;\n"
			       "*) exec env -u GCC_EXEC_PREFIX /usr/bin/gcc \"$@\" ;;\nesac\n");
	sh_ok("mkdir bin && chmod +x gcc-bare && cp -r \"$BUILD/ptview\" \"$BUILD/ptrec-gcc\" bin");

	const struct outcome outcome =
		sh(OWN_CACHE "bin/ptview record ./gcc-bare -S b.c && ls b.s");

	cr_assert_eq(outcome.status, 0, "%s", outcome.err);
	assert_contains(outcome.err, "the plugin headers of GCC");
	assert_contains(outcome.err,
			sh_ok("if command -v dpkg >/dev/null; then "
			      "printf 'install gcc-%%s-plugin-dev' $(gcc -dumpversion); "
			      "else printf 'install gcc-plugin-devel'; fi"));
}
