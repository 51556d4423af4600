/* A damaged trace opens with a warning or is refused; it never gives a wrong figure in silence. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "common/load/load.h"
#include "common/load/open.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/reference.h"
#include "tests/support/shell.h"

static const char two_units[] = "unit a.c compiler=GCC\n"
				"  parse e=1 u=1 s=0\n"
				"    fn:f e=2 u=1 s=1 #size=3\n"
				"unit b.c\n"
				"  emit e=4 u=4 s=0\n"
				"    fn:g e=8 u=8 s=0\n";

static const struct query full_query = {
	.by = LABEL_TIMER,
	.scope = { .terms = { { .kind = LABEL_FUNCTION, .text = "f1" } }, .term_count = 1 }
};

static char *random_file(size_t *length)
{
	struct reference reference = { 0 };
	uint64_t seed = 5;

	return read_file(must_save("whole.pt", reference_random_unit(&reference, &seed)), length);
}

static void assert_not_silent(const char *bytes, size_t length, const char *what, size_t where)
{
	const char *path = write_bytes("bad.pt", bytes, length);
	char *error;
	struct trace *trace = load_trace(&path, 1, NULL, &error);

	if (trace == NULL) {
		cr_assert(strstr(error, "bad.pt: ") != NULL && strchr(error, '\n') == NULL, "%s",
			  error);
		free(error);
		return;
	}
	cr_assert(strstr(warnings_of(trace), "bad.pt: byte ") != NULL, "%s %zu went unnoticed",
		  what, where);
	for (size_t i = 0; i < grouping_count; i++)
		assert_rows_add_up(rows_by(trace, grouping_table[i].by));
	assert_rows_add_up(must_query(trace, &full_query));
	trace_free(trace);
}

Test(damage, every_prefix_warns_or_is_refused)
{
	size_t length;
	const char *bytes = random_file(&length);

	for (size_t cut = 0; cut < length; cut++)
		assert_not_silent(bytes, cut, "a cut at", cut);
}

Test(damage, every_flipped_byte_warns_or_is_refused)
{
	size_t length;
	char *bytes = random_file(&length);
	uint64_t seed = 1;

	for (size_t at = 0; at < length; at++) {
		const char sound = bytes[at];

		bytes[at] = (char)(sound ^ (1 + random_below(&seed, 255)));
		assert_not_silent(bytes, length, "a flip at", at);
		bytes[at] = sound;
	}
}

/* The way that a large build is opened: chunks stay in the file until a query reads them. */
static struct trace *open_lazily(const char *path)
{
	struct found_file file = { .path = keep(xstrdup(path)) };
	bool foreign;

	cr_assert_eq(stat(path, &file.status), 0);

	struct datafile *datafile = open_datafile(&file, &(struct open_options){ 0 }, &foreign);

	if (datafile_failure(datafile) == NULL)
		return trace_from_datafiles(path, &datafile, 1);
	datafile_release(datafile);
	return NULL;
}

Test(damage, a_lazy_load_warns_before_it_gives_another_figure)
{
	size_t length;
	char *bytes = random_file(&length);
	struct trace *sound = must_load(scratch_path("whole.pt"));
	const struct query queries[] = { { .by = LABEL_TIMER },
					 { .by = LABEL_FUNCTION },
					 full_query };

	for (size_t at = 0; at < length; at++) {
		bytes[at] ^= 0x10;

		struct trace *trace = open_lazily(write_bytes("bad.pt", bytes, length));

		for (size_t i = 0; trace != NULL && i < COUNT_OF(queries); i++) {
			const struct rows *got = must_query(trace, &queries[i]),
					  *right = must_query(sound, &queries[i]);

			for (uint32_t row = 0;
			     trace_warnings(trace)->count == 0 && row < rows_count(right); row++) {
				const uint32_t same = rows_find(got, rows_at(right, row)->key);

				cr_assert_neq(same, ROW_NONE, "a flip at %zu", at);
				cr_assert_eq(rows_at(got, same)->total.elapsed,
					     rows_at(right, row)->total.elapsed);
			}
		}
		trace_free(trace);
		bytes[at] ^= 0x10;
	}
}

static size_t offset_of_chunk(const char *bytes, size_t length, enum pt_tag tag)
{
	const char *header = memmem(bytes, length, (char[]){ (char)PT_CHUNK_MARK, (char)tag }, 2);

	cr_assert_not_null(header);
	return (size_t)(header - bytes);
}

Test(damage, what_follows_a_damaged_chunk_is_kept_and_the_total_is_partial)
{
	size_t length;
	char *bytes = read_file(fixture_file("a.pt", two_units), &length);
	const size_t offset = offset_of_chunk(bytes, length, PT_TAG_NODES);

	bytes[offset + PT_CHUNK_HEADER_SIZE] ^= 1;

	struct trace *trace = must_load(write_bytes("a.pt", bytes, length));
	const struct rows *functions = rows_by(trace, LABEL_FUNCTION);

	assert_contains(warnings_of(trace), (char *)keep(xasprintf("byte %zu: damaged", offset)));
	assert_contains(warnings_of(trace), "figures of a.c are lost");
	cr_assert_eq(must_find_row(functions, "g")->total.elapsed, 8 * MS);
	cr_assert(rows_total(functions)->missing & HAS_ELAPSED);
	cr_assert_eq(rows_total(rows_by(trace, LABEL_TIMER))->elapsed, 15 * MS,
		     "the summary is sound");
}

Test(damage, a_trace_appended_to_one_cut_short_is_whole)
{
	fixture_file("a.pt", "unit a.c\n  parse e=1\n");
	fixture_file("b.pt", "unit b.c\n  emit e=2\n");
	for (int cut = 1; cut < 60; cut++) {
		sh_ok("{ head -c -%d a.pt; cat b.pt; } > both.pt", cut);

		struct trace *trace = must_load(scratch_path("both.pt"));

		assert_contains(warnings_of(trace), "both.pt: byte ");
		cr_assert_eq(must_find_row(rows_by(trace, LABEL_TIMER), "emit")->total.elapsed,
			     2 * MS);
	}
}

Test(damage, a_stream_that_lost_its_start_does_not_borrow_the_names_before_it)
{
	size_t length;
	const char *bytes = read_file(fixture_file("b.pt", "unit b.c\n  emit e=2\n"), &length);

	fixture_file("a.pt", "unit a.c\n  parse e=1\n");
	sh_ok("{ cat a.pt; tail -c +%zu b.pt; } > both.pt",
	      offset_of_chunk(bytes, length, PT_TAG_UNIT) + 1);

	const struct rows *rows = rows_by(must_load(scratch_path("both.pt")), LABEL_TIMER);

	cr_assert_eq(must_find_row(rows, "parse")->total.elapsed, 1 * MS);
	cr_assert_eq(must_find_row(rows, "[name lost]")->total.elapsed, 2 * MS);
}

Test(damage, a_file_that_changes_under_a_lazy_load_is_noticed)
{
	struct trace *trace = keep(open_lazily(fixture_file("a.pt", two_units)));

	sh_ok(": > a.pt");
	cr_assert(rows_total(rows_by(trace, LABEL_FUNCTION))->missing & HAS_ELAPSED);
	assert_contains(warnings_of(trace), "has changed since it was opened");
}
