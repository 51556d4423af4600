/* The JSON tokenizer. Whatever it can read value by value, it must also skip to the same place. */
#include <stdlib.h>

#include "common/input/json.h"
#include "tests/fuzz/exercise.h"

static void read_value(struct json *json)
{
	const enum json_type type = json_peek(json);
	struct slice text;
	int64_t number;

	if (type == JSON_OBJECT && json_enter(json, type)) {
		while (json_next_key(json, &text))
			read_value(json);
	} else if (type == JSON_ARRAY && json_enter(json, type)) {
		while (json_next_element(json))
			read_value(json);
	} else if (type == JSON_STRING) {
		if (json_string(json, &text))
			hash_bytes(text.text, text.length, 0); /* touches every byte */
	} else if (type == JSON_NUMBER) {
		json_number(json, 9, &number);
	} else {
		json_skip(json);
	}
}

/* Where the first value ends, or 0 if it is not sound. */
static uint64_t end_of_value(const uint8_t *data, size_t size, void (*take)(struct json *))
{
	struct input *input = input_open_memory(data, size);
	struct json *json = json_open(input);

	take(json);

	const uint64_t end = json_state(json) == JSON_SOUND ? json_offset(json) : 0;

	json_close(json);
	input_close(input);
	return end;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const uint64_t read = end_of_value(data, size, read_value);
	const uint64_t skipped = end_of_value(data, size, json_skip);

	if (read != 0 && skipped != read)
		abort();
	return 0;
}
