#include "common/base/path.h"

#include <criterion/criterion.h>

#include "tests/support/shell.h"

Test(path, dots_and_doubled_slashes_go)
{
	static const char *const cases[][2] = {
		{ "/usr/lib/gcc/12/../../../include/a.h", "/usr/include/a.h" },
		{ "./a//b/./c/", "a/b/c" },
		{ "../../a/../b", "../../b" },
		{ "a/../../b", "../b" },
		{ "/../a", "/a" },
		{ "/a/..", "/" },
		{ "a/..", "." },
		{ "", "." },
		{ ".a/..b/...", ".a/..b/..." },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_assert_str_eq(keep(path_normalise(cases[i][0])), cases[i][1], "%s", cases[i][0]);
}
