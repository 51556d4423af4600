/* The check of the order of folders that `make lint` runs, on a small tree of its own. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/shell.h"

static struct outcome check_with(const char *file, const char *included)
{
	write_file("order", "# common/high is named here too\ncommon/low\ncommon/high\n");
	return sh("rm -rf common && mkdir -p recorder tui common/low common/high common/new && "
		  "echo '#include \"%s\"' >%s && $ROOT/.make/check-folders order",
		  included, file);
}

Test(check_folders, only_includes_of_earlier_folders_public_headers_pass)
{
	cr_assert_eq(check_with("common/high/a.c", "common/low/b.h").status, 0);
	cr_assert_eq(check_with("common/low/a.c", "common/low/b_private.h").status, 0);

	const struct outcome upward = check_with("common/low/a.c", "common/high/b.h");
	const struct outcome prying = check_with("common/high/a.c", "common/low/b_private.h");
	const struct outcome unlisted = check_with("common/new/a.c", "common/low/b.h");

	cr_assert(upward.status != 0 && prying.status != 0 && unlisted.status != 0);
	assert_contains(upward.out, "common/low/a.c:1: common/high/b.h is not from a folder");
	assert_contains(prying.out, "is private to its folder");
	assert_contains(unlisted.out, "common/new is not in order");
}
