#include <criterion/criterion.h>

#include "common/load/load.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static const char one_unit[] = "unit a.c\n  parse e=3\n";

static const char *refusal_of(const char *name)
{
	const char *path = scratch_path(name);
	char *error;

	cr_assert_null(load_trace(&path, 1, NULL, &error));
	return keep(error);
}

static int64_t elapsed_of(struct trace *trace)
{
	return rows_total(rows_by(trace, LABEL_TIMER))->elapsed;
}

Test(load, a_refusal_names_the_file_and_the_cause)
{
	fixture_file("a.pt", one_unit);
	sh_ok(": > empty.pt; echo hello > note.txt; printf 'PK\\3\\4zip' > model.pt; mkdir bare; "
	      "tr -d '\\r' < a.pt > text.pt");
	assert_contains(refusal_of("missing.pt"), "missing.pt: No such file");
	assert_contains(refusal_of("empty.pt"), "empty.pt: the file is empty");
	assert_contains(refusal_of("note.txt"), "note.txt: not a ptview trace");
	assert_contains(refusal_of("model.pt"), "model.pt: a zip archive, such as a PyTorch");
	assert_contains(refusal_of("text.pt"), "transfer in text mode");
	assert_contains(refusal_of("bare"), "bare: the directory holds no files");
}

Test(load, a_folder_counts_each_trace_once_and_survives_the_rest)
{
	sh_ok("mkdir -p build/sub");
	fixture_file("build/a.pt", one_unit);
	fixture_file("build/sub/b.pt", one_unit);
	sh_ok("cd build && ln -s .. sub/loop && ln -s a.pt link.pt && ln a.pt hard.pt && mkfifo "
	      "pipe && ln -s nowhere broken && echo text > note.txt && : > empty.pt");
	write_bytes("build/new.pt", PT_MAGIC "\2\0\0\0", 12);

	struct trace *trace = must_load(scratch_path("build"));

	cr_assert_eq(elapsed_of(trace), 6 * MS);
	assert_contains(warnings_of(trace), "skipped 3 unrelated files");
	assert_contains(warnings_of(trace), "new.pt: skipped: format version 2");
	assert_contains(warnings_of(trace), "empty.pt: skipped: the file is empty");
}

Test(load, a_file_named_twice_counts_once)
{
	const char *paths[] = { fixture_file("a.pt", one_unit), scratch_path("./a.pt") };
	char *error;
	struct trace *trace = keep(load_trace(paths, 2, NULL, &error));

	cr_assert_eq(elapsed_of(trace), 3 * MS);
	assert_contains(warnings_of(trace), "counted once");
}

Test(load, a_folder_that_gives_nothing_beside_others_is_pointed_out)
{
	sh_ok("mkdir full bare && echo text > bare/note.txt");

	const char *paths[] = { fixture_file("full/a.pt", one_unit), scratch_path("full"),
				scratch_path("bare") };
	char *error;
	const char *warnings = warnings_of(keep(load_trace(paths, 3, NULL, &error)));

	assert_contains(warnings, "bare: the directory holds no timings");
	assert_lacks(warnings, "full");
}

Test(load, a_trace_may_be_packed)
{
	fixture_file("a.pt", one_unit);
	sh_ok("gzip -k a.pt && zstd -q a.pt");
	cr_assert_eq(elapsed_of(must_load(scratch_path("a.pt.gz"))), 3 * MS);
	cr_assert_eq(elapsed_of(must_load(scratch_path("a.pt.zst"))), 3 * MS);
}

Test(load, following_waits_for_files_and_reads_only_what_changed)
{
	const char *path = scratch_path("build");
	struct load_options options = { .follow = true };
	char *error;

	cr_assert_eq(trace_unit_count(keep(load_trace(&path, 1, &options, &error))), 0);
	sh_ok("mkdir build && : > build/c.pt");
	fixture_file("build/a.pt", one_unit);
	fixture_file("build/b.pt", one_unit);
	options.previous = keep(load_trace(&path, 1, &options, &error));
	fixture_file("build/b.pt", "unit b.c\n  parse e=10\n");

	struct trace *again = keep(load_trace(&path, 1, &options, &error));

	cr_assert_eq(trace_unit(again, 0), trace_unit(options.previous, 0));
	cr_assert_eq(elapsed_of(again), 13 * MS);
	cr_assert_str_empty(warnings_of(again));
}

static bool cancel(void *context, size_t done, size_t total)
{
	(void)context, (void)done, (void)total;
	return false;
}

Test(load, a_pipe_that_never_ends_can_be_cancelled, .timeout = 60)
{
	const char *path = scratch_path("pipe");
	char *error;

	sh_ok("mkfifo pipe");
	cr_assert_null(load_trace(
		&path, 1, &(struct load_options){ .progress = &(struct progress){ cancel, NULL } },
		&error));
	cr_assert_null(error);
}
