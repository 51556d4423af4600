/*
 * Files that a release wrote, and what it printed of them. Neither may ever be written again:
 * a later ptview may add fields, but must give every one of these the same value.
 */
#include <criterion/criterion.h>

#include "tests/support/json.h"

static void assert_holds(json_t *now, json_t *then, const char *where)
{
	const char *key;
	json_t *part;
	size_t index;

	cr_assert_not_null(now, "%s is gone", where);
	if (json_is_object(then)) {
		json_object_foreach(then, key, part) assert_holds(
			json_object_get(now, key), part, keep(xasprintf("%s.%s", where, key)));
	} else if (json_is_array(then)) {
		cr_assert_eq(json_array_size(now), json_array_size(then), "the length of %s",
			     where);
		json_array_foreach(then, index, part) assert_holds(
			json_array_get(now, index), part, keep(xasprintf("%s.%zu", where, index)));
	} else {
		cr_assert(json_equal(now, then), "%s has changed", where);
	}
}

static void assert_reads_as(const char *arguments, const char *answer)
{
	json_t *then =
		parse_json(read_file(data_path(keep(xasprintf("format-1/%s", answer))), NULL));

	assert_holds(sh_json("cd \"$DATA/format-1\" && ptview %s --format json", arguments), then,
		     answer);
}

Test(released, a_recorded_trace_of_format_1)
{
	assert_reads_as("report recorded.pt", "recorded-tree.json");
	assert_reads_as("report recorded.pt --by function", "recorded-functions.json");
	assert_reads_as("report recorded.pt --by function --group optimiser",
			"recorded-scoped.json");
}

Test(released, a_merged_trace_of_format_1)
{
	assert_reads_as("report merged.pt", "merged-tree.json");
	assert_reads_as("report merged.pt --by unit", "merged-units.json");
	assert_reads_as("report merged.pt --by header", "merged-headers.json");
}

Test(released, a_killed_recording_with_its_side_file)
{
	assert_reads_as("report killed.pt", "killed.json");
}

Test(released, the_fields_of_a_comparison)
{
	assert_reads_as("diff recorded.pt runs.pt --by timer", "diff.json");
}
