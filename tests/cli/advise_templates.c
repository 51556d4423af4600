/* What the recorders say about instances, checked against the advice really taken. */
#include "tests/cli/each_clang.h"

static void write_project(void)
{
	write_file("slow.h",
		   "#pragma once\n"
		   "template <int N, class T> struct deep { static int f(); };\n"
		   "template <class T> struct deep<0, T> { static int f() { return 0; } };\n"
		   "template <int N, class T> int deep<N, T>::f() { return deep<N - 1, T>::f(); }\n"
		   "template <class T> struct chain { static int f() { return deep<400, T>::f(); } "
		   "};\n");
	write_file("box.h",
		   "#include \"slow.h\"\n"
		   "enum side { left, right };\n"
		   "template <side S> struct box { int get(); };\n"
		   "template <side S> int box<S>::get() { return chain<box>::f(); }\n"
		   "template <class T> int twice(T) { return chain<T>::f(); }\n"
		   "template <class T> struct unused { int get() { return chain<T *>::f(); } };\n"
		   "inline int never() { return unused<int>().get(); }\n");
	write_file("idle.h", "template <class... T> int all() { return (chain<T>::f() + ...); }\n"
			     "inline int idle() { return all<void, char, int, long, bool>(); }\n");
	sh_ok("for u in a b; do printf '#include \"box.h\"\\n#include \"idle.h\"\\n#include "
	      "\"x.h\"\\n"
	      "int %%s() { return box<right>().get() + twice(1.0); }\\n' $u >$u.cc; done; : >x.h");
}

static void check_advice(const char *compiler)
{
	write_project();
	sh_ok("ptview record -- %s -std=c++17 -c a.cc b.cc", compiler);

	const char *advice = sh_ok("ptview advise --format json --top 100 trace.pt");

	assert_contains(advice, "\"extern template class box<right>;\"");
	assert_contains(advice, "\"extern template int twice<double>(double);\"");
	assert_lacks(advice, "class unused<");
	assert_contains(advice, "\"idle.h\""); /* its text alone is far below the noise */

	write_file("advice", advice);
	sh_ok("grep -oE 'extern template (class box|int twice)[^\"]*' advice >x.h && "
	      "sed s/extern// x.h >>b.cc && ptview record -- %s -std=c++17 -c a.cc b.cc",
	      compiler);
	assert_lacks(sh_ok("nm -C --defined-only a.o"), "deep<");
	assert_contains(sh_ok("nm -C --defined-only b.o"), "deep<1, double>");
	assert_lacks(sh_ok("ptview advise --format json trace.pt"), "class box<");
}

Test(advise_templates, gcc_avoids_what_the_advice_says)
{
	need_plugin();
	check_advice("g++");
}

TEST_EACH_CLANG(advise_templates, clang_avoids_what_the_advice_says)
{
	check_advice("$CLANGXX");
}
