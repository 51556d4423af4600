/* Where subjects are defined, and declarations as subjects. */
#include "tests/recorder/harness.h"

#include "common/base/string_builder.h"

/* Each row of this name as "FILE:LINE xCALLS", with "static " before a local one; sorted. */
static const char *locations_of(struct trace *trace, enum label_kind kind, const char *name)
{
	const struct rows *rows = rows_by(trace, kind);
	struct string_builder text = { 0 };

	for (size_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);
		size_t count;

		if (row->key.label == LABEL_NONE || strcmp(label_name(row->key.label), name) != 0)
			continue;

		const struct attribute *all =
			attributes_of(trace_attributes(trace, NULL), row->key.label, &count);

		string_builder_add(&text, "%s",
				   label_local_file(row->key.label) != LABEL_NONE ? "static " : "");
		for (size_t j = 0; j < count; j++)
			string_builder_add(&text, "%s:%u ", label_name(all[j].other),
					   all[j].number);
		string_builder_add(&text, "x%lld\n", (long long)row->total.calls);
	}
	write_file("rows", keep(string_builder_finish(&text)));
	return sh_ok("LC_ALL=C sort rows");
}

static void compile_static(const char *file)
{
	PTREC_FUNCTION("helper");
	ptrec_locate(file, 7, PTREC_LOCATE_STATIC);
	call(file);
}

Test(locations, static_functions_of_one_name_stay_apart)
{
	record();
	compile_static("a.c");
	compile_static("b.c");
	compile_static("a.c");
	compile_static("c.c");
	compile_static("a.c");
	cr_assert_str_eq(locations_of(finish_cleanly(), LABEL_FUNCTION, "helper"),
			 "static a.c:7 x3\nstatic b.c:7 x1\nstatic c.c:7 x1\n");
}

Test(locations, a_static_function_leaves_no_row_and_no_reading_in_another_file)
{
	record();
	ptrec_unit_begin("a.c");
	compile_static("a.c");
	ptrec_unit_end();
	ptrec_unit_begin("b.c");
	ptrec_function_begin("helper");
	ptrec_locate("b.c", 9, PTREC_LOCATE_STATIC);
	call("pass");
	cr_assert_eq(ptrec_read(timer("pass"), PTREC_IN_FUNCTION).calls, 1);
	ptrec_function_end();
	ptrec_unit_end();
	finish_cleanly();
	cr_assert_str_eq(
		sh_ok("ptview report t.pt --by function --unit b.c --format csv | grep -c helper"),
		"1\n");
}

Test(locations, a_handle_is_located_before_or_after_its_time_and_in_each_recording)
{
	ptrec_subject *early = ptrec_subject_new(PTREC_KIND_TEMPLATE, "box<int>");

	ptrec_subject_locate(early, "box.h", 3, 0);
	for (int round = 0; round < 2; round++) {
		ptrec_subject *late = ptrec_subject_new(PTREC_KIND_FUNCTION, "?");

		record();
		ptrec_subject_enter(late);
		ptrec_subject_enter(early);
		ptrec_subject_leave(early);
		ptrec_subject_leave(late);
		ptrec_clear_all(); /* writes out what there is */
		ptrec_subject_rename(late, "init");
		ptrec_subject_locate(late, "main.cc", 12, PTREC_LOCATE_STATIC);
		ptrec_subject_free(late);

		struct trace *trace = finish_cleanly();

		cr_assert_str_eq(locations_of(trace, LABEL_TEMPLATE, "box<int>"), "box.h:3 x1\n");
		cr_assert_str_eq(locations_of(trace, LABEL_FUNCTION, "init"),
				 "static main.cc:12 x1\n");
	}
	ptrec_subject_free(early);
}

#define MANY 30000 /* enough to fill the side file's names and the cache several times */

static void declare_many(void)
{
	ptrec_open(TRACE);
	for (unsigned i = 0; i < MANY; i++) {
		char name[64], file[16];

		snprintf(name, sizeof(name), "a_constant_with_a_long_name_%u", i);
		snprintf(file, sizeof(file), "%u.h", i % 50);
		ptrec_declaration_begin(name);
		ptrec_locate(file, i, 0);
		ptrec_declaration_end();
	}
	compile_static("a.c");
	ptrec_function_begin("helper");
	ptrec_locate("b.c", 9, PTREC_LOCATE_STATIC);
	hang();
}

static void assert_all_are_located(struct trace *trace)
{
	for (unsigned i = 0; i < MANY; i++) {
		char name[64], file[16];
		size_t count;

		snprintf(name, sizeof(name), "a_constant_with_a_long_name_%u", i);
		snprintf(file, sizeof(file), "%u.h", i % 50);

		const struct attribute *at = attributes_of(
			trace_attributes(trace, NULL), label_get(LABEL_DECLARATION, name), &count);

		if (count != 1 || at->number != i || strcmp(label_name(at->other), file) != 0)
			cr_assert_fail("%s is not at %s:%u", name, file, i);
	}
	cr_assert_str_eq(locations_of(trace, LABEL_FUNCTION, "helper"),
			 "static a.c:7 x1\nstatic b.c:9 x1\n");
	cr_assert_str_eq(label_name(trace_open(trace, 0)->function), "helper");
}

Test(locations, all_survive_a_kill_and_then_an_append)
{
	kill_child(spawn_until_hung(declare_many));
	assert_all_are_located(must_load(TRACE));
	cr_assert_eq(ptrec_open_with(TRACE, PTREC_OPEN_APPEND), 0);
	assert_all_are_located(finish());
}

Test(locations, each_misuse_is_counted_and_locates_nothing)
{
	record();
	ptrec_locate("a.c", 1, 0);
	ptrec_function_begin("f");
	ptrec_locate(NULL, 1, 0);
	ptrec_locate("a.c", 1, 1u << 9);
	start("pass");
	ptrec_locate("a.c", 1, 0);
	ptrec_unwind(0);
	ptrec_subject_locate(NULL, "a.c", 1, 0);

	struct trace *trace = finish();

	assert_contains(warnings_of(trace), "no subject just begun, ignored: 2");
	assert_contains(warnings_of(trace), "names that were NULL: 1");
	assert_contains(warnings_of(trace), "impossible value, ignored: 1");
	cr_assert_str_eq(locations_of(trace, LABEL_FUNCTION, "f"), "x1\n");
}
