#include "common/input/json.h"

#include <criterion/criterion.h>

#include "tests/support/shell.h"

static struct json *json_of(const char *text)
{
	return keep(json_open(keep(input_open_memory(text, strlen(text)))));
}

static const char *next_string(struct json *json)
{
	struct slice text;

	cr_assert(json_string(json, &text), "%s", json_problem(json));
	return keep(xstrndup(text.text, text.length));
}

static char *repeated(char byte, size_t count)
{
	return keep(memset(xcalloc(count + 1, 1), byte, count));
}

Test(json, escapes_become_utf8)
{
	cr_assert_str_eq(next_string(json_of("\"\\\"\\\\\\/\\b\\f\\n\\r\\té\"")),
			 "\"\\/\b\f\n\r\té");
	cr_assert_str_eq(next_string(json_of("\"\\u0041\\u00f6\\u20AC\\ud83d\\ude00\"")), "Aö€😀");
	cr_assert_str_eq(next_string(json_of("\"\\ud83d\\u0041\\ude00\\u0000\"")),
			 "\uFFFDA\uFFFD\uFFFD");
}

Test(json, numbers_are_scaled_exactly)
{
	static const struct {
		const char *text;
		int scale;
		int64_t value;
	} cases[] = {
		{ "0", 3, 0 },
		{ "-12.3456", 3, -12346 },
		{ "0.0004", 3, 0 },
		{ "5e-4", 3, 1 },
		{ "2.9999999999999999e-01", 9, 300000000 },
		{ "1E+2", 0, 100 },
		{ "1766000000000000.001", 3, INT64_C(1766000000000000001) },
		{ "9223372036854775807", 0, INT64_MAX },
		{ "0e99999999999999999999", 0, 0 },
		{ "1e-99999999999999999999", 0, 0 },
		{ "1500000", -6, 2 },
	};
	int64_t value;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		cr_assert(json_number(json_of(cases[i].text), cases[i].scale, &value));
		cr_assert_eq(value, cases[i].value, "%s", cases[i].text);
	}
	cr_assert_not(json_number(json_of("9223372036854775808"), 0, &value));
	cr_assert_not(json_number(json_of("9223372036854775807.5"), 0, &value));
	cr_assert_not(json_number(json_of("1e99999999999"), 0, &value));
}

Test(json, a_value_of_another_type_is_skipped)
{
	struct json *json = json_of("[{\"a\":[1,true,{\"b\":null}],\"c\":\"]\"},\"next\"]");
	int64_t value;

	cr_assert(json_enter(json, JSON_ARRAY) && json_next_element(json));
	cr_assert_not(json_number(json, 0, &value));
	cr_assert(json_next_element(json));
	cr_assert_str_eq(next_string(json), "next");
	cr_assert_not(json_next_element(json));
	cr_assert_eq(json_peek(json), JSON_NONE);
	cr_assert_eq(json_state(json), JSON_SOUND);
}

Test(json, an_error_has_its_offset)
{
	static const struct {
		const char *text;
		enum json_state state;
		uint64_t offset;
	} cases[] = {
		{ "[1 2]", JSON_MALFORMED, 3 },	      { "[1}", JSON_MALFORMED, 2 },
		{ "{\"a\" 1}", JSON_MALFORMED, 5 },   { "{\"a\":1,}", JSON_MALFORMED, 7 },
		{ "[1.e3]", JSON_MALFORMED, 1 },      { "[nul]", JSON_MALFORMED, 1 },
		{ "[\"a\nb\"]", JSON_MALFORMED, 3 },  { "[\"\\x\"]", JSON_MALFORMED, 1 },
		{ "[\"\\u12\"]", JSON_MALFORMED, 1 }, { "[12", JSON_CUT_SHORT, 3 },
		{ "[\"a\\", JSON_CUT_SHORT, 4 },      { "{\"a\":", JSON_CUT_SHORT, 5 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct json *json = json_of(cases[i].text);

		json_skip(json);
		cr_assert_eq(json_state(json), cases[i].state, "%s", cases[i].text);
		cr_assert_eq(json_offset(json), cases[i].offset, "%s", cases[i].text);
	}
}

Test(json, tokens_may_lie_across_any_refill)
{
	for (size_t spaces = 4050; spaces < 4100; spaces++) {
		struct json *json = json_of(
			keep(xasprintf("%s{\"key\" : 1234.5e1,\"\":\"a\\\"\\u00e9\",\"\":false}",
				       repeated(' ', spaces))));
		struct slice key;
		int64_t value;

		cr_assert(json_enter(json, JSON_OBJECT));
		cr_assert(json_next_key(json, &key) && slice_is(key, "key"));
		cr_assert(json_number(json, 0, &value) && value == 12345);
		cr_assert(json_next_key(json, &key));
		cr_assert_str_eq(next_string(json), "a\"é");
		while (json_next_key(json, &key))
			json_skip(json);
		cr_assert_eq(json_state(json), JSON_SOUND);
	}
}

static enum json_state state_after(const char *before, const char *middle, const char *after)
{
	struct json *json = json_of(keep(xasprintf("%s%s%s", before, middle, after)));

	json_skip(json);
	return json_state(json);
}

Test(json, the_limits_are_exact)
{
	const char *longest = repeated('a', JSON_MAX_STRING);
	const char *deepest = repeated('[', JSON_MAX_DEPTH);

	cr_assert_eq(state_after("\"", longest, "\""), JSON_SOUND);
	cr_assert_eq(state_after("\"", longest, "a\""), JSON_PAST_LIMIT);
	cr_assert_eq(state_after("", deepest, repeated(']', JSON_MAX_DEPTH)), JSON_SOUND);
	cr_assert_eq(state_after("[", deepest, ""), JSON_PAST_LIMIT);
}
