#include <criterion/criterion.h>

#include "common/version.h"
#include "tests/support/json.h"

#define TREE "ptview-" PTVIEW_VERSION
#define MAKE "make -s -j2 -C " TREE " CFLAGS=-O0 CXXFLAGS=-O0 "
#define INSTALLED "export PATH=\"$PWD/usr/bin:$PATH\" PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig; "

static const char host[] = "#include <ptrec.h>\n"
			   "int main(void)\n"
			   "{\n"
			   "	ptrec_timer timer = ptrec_timer_get(0, \"hosted\");\n"
			   "	if (ptrec_open(\"host.pt\") != 0)\n"
			   "		return 1;\n"
			   "	ptrec_start(timer);\n"
			   "	ptrec_stop(timer);\n"
			   "	return ptrec_close();\n"
			   "}\n";

static void check_staging(void)
{
	sh_ok(MAKE "install DESTDIR=\"$PWD/a stage\" PREFIX=/opt/pt");
	cr_assert_str_eq(
		sh_ok("cd 'a stage/opt/pt' && find . ! -type d ! -path '*/man/*' | LC_ALL=C sort"),
		"./bin/ptview\n"
		"./include/ptrec.h\n"
		"./lib/libptrec.a\n"
		"./lib/libptrec.so\n"
		"./lib/libptrec.so.1\n"
		"./lib/pkgconfig/ptrec.pc\n"
		"./lib/ptview/ptrec-gcc/exports.map\n"
		"./lib/ptview/ptrec-gcc/libptrec.o\n"
		"./lib/ptview/ptrec-gcc/plugin.cc\n"
		"./lib/ptview/ptrec-gcc/provide\n"
		"./lib/ptview/ptrec-gcc/redirect.so\n"
		"./lib/ptview/ptrec-gcc/wrapper\n"
		"./lib/ptview/ptrec-llvm.so\n"
		"./lib/ptview/ptrec.so\n"
		"./share/bash-completion/completions/ptview\n"
		"./share/zsh/site-functions/_ptview\n");
	sh_ok("for page in $(ls $ROOT/man); do "
	      "cmp $ROOT/man/$page \"a stage/opt/pt/share/man/man${page##*.}/$page\" || exit; "
	      "done");
	assert_contains(sh_ok("cat 'a stage/opt/pt/lib/pkgconfig/ptrec.pc'"), "prefix=/opt/pt\n");
	sh_ok(MAKE "uninstall DESTDIR=\"$PWD/a stage\" PREFIX=/opt/pt");
	cr_assert_str_empty(sh_ok("find 'a stage' ! -type d -o -name ptview"));
}

static void check_rebuilding(void)
{
	sh_ok(MAKE "-q");
	assert_contains(sh_ok(MAKE "-n -W common/version.h"), "tui/commands/usage.c");
	assert_lacks(sh_ok(MAKE "-n -W common/version.h"), "common/base/map.c");
}

static void check_recording(void)
{
	json_t *report =
		sh_json(INSTALLED "ptview record -- gcc -c host.c $(pkg-config --cflags ptrec) "
				  "&& ptview report --by function --format json trace.pt");

	cr_assert_gt(json_figure(json_row(report, "main"), "elapsed_ns"), 0);
}

static void check_linking(const char *flags)
{
	json_t *report = sh_json(INSTALLED "rm -f host.pt; gcc -o host host.c %s && "
					   "./host && ptview report --format json host.pt",
				 flags);

	cr_assert_eq(json_figure(json_row(report, "hosted"), "calls"), 1);
}

/* One test, as the build that they all need takes long. */
Test(install, works_from_the_tarball_with_the_tree_removed)
{
	sh_ok("make -s -C $ROOT dist DIST=$PWD/dist.tar.gz && tar -xzf dist.tar.gz && rm "
	      "dist.tar.gz");
	cr_assert_str_eq(sh_ok("ls"), TREE "\n");
	cr_assert_str_eq(sh_ok("LC_ALL=C ls " TREE),
			 "Makefile\nREADME.md\ncommon\nman\nrecorder\ntests\ntui\n");
	check_staging();
	check_rebuilding();
	sh_ok(MAKE "install PREFIX=$PWD/usr && rm -r " TREE);

	write_file("host.c", host);
	cr_assert_str_eq(sh_ok(INSTALLED "pkg-config --modversion ptrec"), PTVIEW_VERSION "\n");
	check_recording();
	check_linking("$(pkg-config --cflags --libs ptrec)");
	assert_contains(sh_ok("readelf -d host"), "[libptrec.so.1]");
	check_linking("-static $(pkg-config --static --cflags --libs ptrec)");
}

Test(install, make_passes_on_the_users_compiler_and_flags_and_adds_no_werror)
{
	const char *commands =
		sh_ok("make -n -C $ROOT BUILD=$PWD/b CC=mycc CFLAGS=-DC_FLAG "
		      "CPPFLAGS=-DCPP_FLAG LDFLAGS=-Lmine $PWD/b/ptview libs >plan; cat plan");

	assert_contains(commands, "mycc");
	assert_lacks(commands, "-Werror");
	cr_assert_str_empty(sh("grep -e ' -c ' plan | grep -v '^mycc .*-DCPP_FLAG.*-DC_FLAG'").out);
	sh_ok("grep -q '^mycc .*-DC_FLAG -Lmine.* -o [^ ]*/ptview ' plan");
	sh_ok("grep -q '^mycc .*-DC_FLAG -Lmine -shared' plan");
}
