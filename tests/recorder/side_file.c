/* The side file is stored data. Those of earlier versions are read, and later ones are kept. */
#include "tests/recorder/harness.h"

#include "common/format/live/live.h"
#include "tests/support/json.h"

static void copy_frozen(const char *name)
{
	sh_ok("cat \"$DATA/side-file-1/%s.pt\" >t.pt; cat \"$DATA/side-file-1/.%s.pt.live\" "
	      ">.t.pt.live",
	      name, name);
}

/* A later ptview may add fields, but must give the old ones the same values. */
static void assert_has_fields(json_t *now, json_t *then)
{
	const char *key;
	json_t *value;

	json_object_foreach(then, key, value)
		cr_assert(json_equal(json_object_get(now, key), value), "%s has changed", key);
}

static void assert_reads_as_released(const char *name, const char *by)
{
	static const char *const lists[] = { "rows", "open" };
	json_t *then = sh_json("cat \"$DATA/side-file-1/%s-%s.json\"", name, by);
	json_t *now = sh_json("ptview report t.pt --by %s --format json", by);

	assert_has_fields(json_at(now, "total"), json_at(then, "total"));
	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		json_t *old = json_at(then, lists[i]), *new = json_at(now, lists[i]);

		cr_assert_gt(json_array_size(old), 0);
		cr_assert_eq(json_array_size(new), json_array_size(old), "%s by %s", lists[i], by);
		for (size_t j = 0; j < json_array_size(old); j++)
			assert_has_fields(json_array_get(new, j), json_array_get(old, j));
	}
}

static void append_nothing(void)
{
	cr_assert_eq(ptrec_open_with(TRACE, PTREC_OPEN_APPEND), 0);
	cr_assert_eq(ptrec_close(), 0);
}

Test(side_file, version_1_opens_whole_and_an_append_keeps_its_open_work)
{
	static const struct {
		const char *name, *by;
	} answers[] = {
		{ "threads", "tree" },	   { "threads", "function" }, { "threads", "header" },
		{ "threads", "template" }, { "appended", "tree" },    { "appended", "function" },
	};

	for (size_t i = 0; i < COUNT_OF(answers); i++) {
		copy_frozen(answers[i].name);
		assert_reads_as_released(answers[i].name, answers[i].by);
		append_nothing();
		cr_assert_str_eq(sh_ok("ls -A"), "t.pt\n");
		assert_reads_as_released(answers[i].name, answers[i].by);
	}
}

/* Returns the side file's checksum. */
static const char *make_later_version(void)
{
	const uint64_t magic = LIVE_MAGIC + (UINT64_C(1) << 56);
	size_t length;

	copy_frozen("threads");

	char *bytes = read_file(scratch_path(".t.pt.live"), &length);

	memcpy(bytes, &magic, sizeof(magic));
	write_bytes(".t.pt.live", bytes, length);
	return sh_ok("cksum t.pt .t.pt.live");
}

Test(side_file, a_later_version_is_named_and_the_trace_opens_without_it)
{
	make_later_version();

	struct trace *trace = must_load(TRACE);

	assert_contains(warnings_of(trace), ".t.pt.live was left out");
	assert_contains(warnings_of(trace), keep(xasprintf("version %d", LIVE_VERSION + 1)));
	must_find_row(rows_by(trace, LABEL_FUNCTION), "written");
	cr_assert_null(find_row(rows_by(trace, LABEL_FUNCTION), "unwritten"));
}

Test(side_file, an_append_leaves_a_later_version_alone_and_records_beside_it)
{
	const char *before = make_later_version();

	cr_assert_eq(ptrec_open_with(TRACE, PTREC_OPEN_APPEND), 0);
	call("new");
	cr_assert_eq(ptrec_close(), 0);
	cr_assert_str_eq(sh_ok("cksum t.pt .t.pt.live"), before);
	assert_contains(warnings_of(must_load(TRACE)), "t.pt.parts");
	assert_calls(tree_of(must_load(scratch_path("t.pt.parts"))), "new", 1);
}

Test(side_file, replacing_the_trace_says_that_a_later_version_was_removed)
{
	make_later_version();
	record();
	call("new");
	assert_contains(warnings_of(finish()), ".t.pt.live, was removed unread");
}

Test(side_file, a_part_with_a_later_version_is_neither_appended_nor_discarded)
{
	make_later_version();
	sh_ok("mkdir t.pt.parts; mv t.pt t.pt.parts/part-1-0.pt; mv .t.pt.live "
	      "t.pt.parts/.part-1-0.pt.live");
	record();
	call("new");
	assert_contains(warnings_of(finish()), "t.pt.parts");
	cr_assert_str_eq(sh_ok("LC_ALL=C ls -A t.pt.parts"), ".part-1-0.pt.live\npart-1-0.pt\n");
}
