/*
 * Eight known causes of a slow build, each recorded with GCC and with Clang, and opened at 80x24.
 * Each takes some tenths of a second, several times all the rest of its compile.
 */
#include "tests/screen/ui.h"
#include "tests/support/need.h"

#define SMALL "int before(int x) { return x + 1; }\n"

/* Defines the body that follows as two tests. In it, $CC is the compiler. */
#define PLANTED(name)                                                                              \
	static void name(bool clang);                                                              \
	Test(planted, name##_with_gcc)                                                             \
	{                                                                                          \
		need_plugin();                                                                     \
		name(false);                                                                       \
	}                                                                                          \
	Test(planted, name##_with_clang)                                                           \
	{                                                                                          \
		need_clang();                                                                      \
		name(true);                                                                        \
	}                                                                                          \
	static void name(bool clang)

/* `line` is repeated by sed, with its number for each '&'. */
static void write_repeated(const char *name, const char *head, const char *line, int count,
			   const char *tail)
{
	write_file("head", head);
	write_file("tail", tail);
	sh_ok("seq %d | sed 's/.*/%s/' | cat head - tail > %s", count, line, name);
}

static struct ui *record(bool clang, const char *command)
{
	const char *path = scratch_path("t.pt");

	sh("CC=%s ptview record --quiet -o t.pt -- sh -c '%s'", clang ? "$CLANG" : "gcc", command);
	return ui_open((struct viewer_options){ .paths = &path,
						.path_count = 1,
						.query = { .by = LABEL_TIMER, .nested = true } },
		       80, 24);
}

PLANTED(a_huge_function)
{
	write_repeated("vm.c",
		       SMALL "int g(int);\nint interpret(int *pc) {\n"
			     "int r[16] = { *pc };\nfor (;;) switch (*pc++) {\n",
		       "case &: r[& % 16] = r[& * 7 % 16] * & + g(r[& * 3 % 16]); "
		       "if (r[& * 11 % 16] > pc[& % 9]) r[& * 13 % 16] ^= r[& * 5 % 16]; break;",
		       200, "default: return r[0] + r[5]; } }\n");

	struct ui *ui = record(clang, "$CC -O2 -c vm.c");

	assert_shows(ui, "% in interpret (vm.c:3)");
	press(ui, "w");
	assert_selected(ui, "interpret vm.c:3");
}

/* Each store is checked against those around it, to see whether they alias. */
PLANTED(a_quadratic_pass)
{
	write_repeated("alias.c",
		       SMALL "struct s { int a[2000]; };\n"
			     "int stores(struct s *restrict p, int *q) { int sum = 0;\n",
		       "p->a[&] = q[&] + sum; sum += p->a[1000 + &];", 700, "return sum; }\n");

	struct ui *ui =
		record(clang, clang ? "$CC -O2 -emit-llvm -c alias.c" : "$CC -O1 -c alias.c");

	assert_shows(ui, "% in stores (alias.c:3)");
	press(ui, "2u");
	assert_selected(ui, clang ? " DSEPass " : " fre ");
}

PLANTED(a_heavy_header)
{
	write_repeated("heavy.h", "", "struct s& { int a, b; int sum() const { return a + b; } };",
		       6000, "");
	write_file("a.cc", "#include <cstddef>\n#include \"heavy.h\"\n" SMALL);

	struct ui *ui = record(clang, "$CC -c a.cc");

	assert_shows(ui, "% front end: ");
	assert_shows(ui, "% in heavy.h (from a.cc:2)");
	press(ui, "w");
	assert_selected(ui, "heavy.h");
}

PLANTED(a_template_explosion)
{
	write_file("fan.cc",
		   SMALL "template <int N, int M> struct Fan : Fan<N - 1, 2 * M>, "
			 "Fan<N - 1, 2 * M + 1> {}; template <int M> struct Fan<0, M> {};\n"
			 "int size = sizeof(Fan<11, 0>);\n");

	struct ui *ui = record(clang, "$CC -c fan.cc");

	assert_shows(ui, "% in Fan<$> (");
	assert_shows(ui, "fan.cc:2)");
	press(ui, "w");
	assert_selected(ui, "Fan<$> fan.cc:2");
}

#define CHURN                                                                                      \
	"constexpr long churn(long n) { long s = 0; for (long k = 0; k < n; k++) "                 \
	"for (long i = 0; i < 200000; i++) s += i % 7; return s; }\n"

PLANTED(a_slow_constexpr)
{
	write_file("sum.cc", SMALL CHURN "constexpr long total = churn(1);\n");

	struct ui *ui = record(clang, "$CC -std=c++17 -c sum.cc");

	assert_shows(ui, "% in total (sum.cc:3)");
	press(ui, "wi");
	assert_shows(ui, "> 3 constexpr long total = churn(1);");
}

PLANTED(a_giant_initializer)
{
	write_repeated("data.c",
		       SMALL "const struct { int a; const char *s; double d; } table[] = {\n",
		       "{ &, \"s&\", &.5 },", 25000, "};\n");

	struct ui *ui = record(clang, "$CC -c data.c");

	assert_shows(ui, "% in table (data.c:2)");
	press(ui, "w");
	assert_selected(ui, "table data.c:2");
}

/* The kernel kills it after a second of CPU time, however busy the machine is. */
PLANTED(a_hang)
{
	write_file("hang.cc", SMALL CHURN "constexpr long forever = churn(200000);\n");

	struct ui *ui = record(
		clang, clang ? "ulimit -t 1; $CC -std=c++17 -fconstexpr-steps=2000000000 -c hang.cc"
			     : "ulimit -t 1; $CC -fconstexpr-ops-limit=99999999999 -c hang.cc");

	assert_shows(ui, "% in forever (hang.cc:3)");
	assert_shows(ui, " stopped hang.cc ");
}

PLANTED(a_slow_link)
{
	write_file("main.c", "int main(void) { return 0; }\n");

	struct ui *ui = record(clang, "$CC -c main.c && $CC -static main.o -Wl,--whole-archive "
				      "-lstdc++ -Wl,--no-whole-archive,-Map,map,--cref -lm -o app");

	assert_shows(ui, "of the wall time outside compilers: ");
	assert_shows(ui, "% in ld app");
	press(ui, "w");
	assert_selected(ui, "ld app");
}
