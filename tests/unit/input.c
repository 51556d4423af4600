#include "common/input/input.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/support/shell.h"

#define PART_SIZE 1000 /* no divisor of any block */
#define LINES "seq 200000"

struct reading {
	char *text;
	size_t length, capacity;
	struct input *input;
};

static void read_all(struct reading *reading)
{
	size_t got;

	reading->length = 0;
	do {
		RESERVE(reading->text, reading->capacity, reading->length + PART_SIZE + 1);
		got = input_read(reading->input, reading->text + reading->length, PART_SIZE);
		reading->length += got;
	} while (got == PART_SIZE);
	reading->text[reading->length] = '\0';
}

static struct input *input_from(const char *command)
{
	size_t length;

	sh_ok("{ %s; } > input", command);

	const char *bytes = read_file(scratch_path("input"), &length);

	return keep(input_open_memory(bytes, length));
}

/* Reads it twice, as importers do. */
static struct reading read_from(const char *command)
{
	struct reading reading = { .input = input_from(command) };

	read_all(&reading);
	input_rewind(reading.input);
	read_all(&reading);
	keep(reading.text);
	return reading;
}

Test(input, every_packing_and_encoding_gives_the_same_text)
{
	static const char *const commands[] = {
		"cat text",
		"gzip < text",
		"zstd < text",
		"cat text | zstd --long=28",
		"head -c 99 text | gzip; gzip < /dev/null; tail -c +100 text | gzip",
		"head -c 99 text | zstd; zstd < /dev/null; tail -c +100 text | zstd",
		"gzip < text; head -c 512 /dev/zero",
		"printf 'P*M\\030\\2\\0\\0\\0ab'; zstd < text",
		"printf '\\357\\273\\277'; cat text",
		"printf '\\357\\273\\277' | cat - text | gzip",
		"printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE text",
		"{ printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE text; } | zstd",
	};
	const char *text = sh_ok(LINES " | sed 's/$/ö😀/' | tee text");

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const struct reading reading = read_from(commands[i]);

		cr_assert_eq(input_state(reading.input), INPUT_SOUND, "%s: %s", commands[i],
			     input_problem(reading.input));
		cr_assert(strcmp(reading.text, text) == 0, "%s", commands[i]);
	}
}

Test(input, damage_keeps_what_came_before)
{
	static const struct {
		const char *command, *problem;
		size_t least;
	} cases[] = {
		{ "gzip < text | head -c 200000", "gzip data is cut short at byte 200000", 500000 },
		{ "zstd < text > z; head -c -9 z", "zstd data is cut short", 1000000 },
		{ "gzip < text; echo junk", "gzip data is damaged", 1288895 },
		{ "zstd < text; echo junk junk", "zstd data is damaged", 1288895 },
		{ "zstd < text | head -c -4; printf junk", "checksum", 1288895 },
		{ "gzip < text | head -c -8; printf junkjunk", "incorrect data check", 1288895 },
		{ "printf '\\377\\3761\\0\\n'", "UTF-16 text is cut short", 1 },
		{ "printf '\\377\\3761\\0\\0\\334b\\0'", "UTF-16 text is damaged at byte 4", 1 },
	};
	const char *text = sh_ok(LINES " | tee text");

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct reading reading = read_from(cases[i].command);

		cr_assert_eq(input_state(reading.input), INPUT_DAMAGED, "%s", cases[i].command);
		assert_contains(input_problem(reading.input), cases[i].problem);
		cr_assert_geq(reading.length, cases[i].least, "%s", cases[i].command);
		cr_assert(strncmp(reading.text, text, reading.length) == 0, "%s", cases[i].command);
	}
}

Test(input, a_zstd_window_past_the_limit_is_named)
{
	/* The header of a frame from zstd --long=31, and an empty last block. */
	const struct reading reading = read_from("printf '\\050\\265\\057\\375\\0\\250\\1\\0\\0'");

	cr_assert_eq(input_state(reading.input), INPUT_REFUSED);
	assert_contains(input_problem(reading.input), "limit of --long=30");
}

Test(input, short_and_odd_texts_pass)
{
	cr_assert_str_empty(read_from(":").text);
	cr_assert_str_eq(read_from("printf '\\357'").text, "\357");
}

Test(input, a_bomb_is_refused_early_and_for_good)
{
	static const char *const commands[] = {
		"head -c 4M /dev/zero | gzip > part; for i in $(seq 100); do cat part; done",
		"head -c 4M /dev/zero | zstd > part; for i in $(seq 100); do cat part; done",
	};
	static char buffer[1 << 16];

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		struct input *input = input_from(commands[i]);
		uint64_t total = 0;

		for (size_t got; (got = input_read(input, buffer, sizeof(buffer))) > 0;)
			total += got;
		cr_assert_eq(input_state(input), INPUT_REFUSED);
		assert_contains(input_problem(input), "200 times its size");
		cr_assert_leq(total, INPUT_RATIO_FROM + sizeof(buffer));
		input_rewind(input);
		cr_assert_eq(input_read(input, buffer, sizeof(buffer)), 0);
	}
}
