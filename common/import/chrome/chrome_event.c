#include "common/import/chrome/chrome_event.h"

#include <stdlib.h>
#include <strings.h>

#include "common/base/alloc.h"
#include "common/base/map.h"
#include "common/input/json_scan.h"

#define MICROSECOND_DIGITS 3
#define NS_PER_MICROSECOND 1000

static bool scan_phase_and_start(const char **at, int64_t *start)
{
	if (json_scan_literal(at, ",\"ph\":\"X\",\"ts\":")) /* before Clang 19 */
		return json_scan_digits(at, start);
	return json_scan_literal(at, ",\"ts\":") && json_scan_digits(at, start) &&
	       json_scan_literal(at, ",\"ph\":\"X\"");
}

/* The fast path: nearly all of an LLVM trace is events of exactly this layout. */
static bool scan_llvm_span(struct chrome_event *event, struct json *json)
{
	const char *at = json_raw(json);

	if (!(json_scan_literal(&at, "{\"pid\":") && json_scan_digits(&at, &event->pid) &&
	      json_scan_literal(&at, ",\"tid\":") && json_scan_digits(&at, &event->tid) &&
	      scan_phase_and_start(&at, &event->start) && json_scan_literal(&at, ",\"dur\":") &&
	      json_scan_digits(&at, &event->duration) && json_scan_literal(&at, ",\"name\":\"") &&
	      json_scan_string(&at, &event->name)))
		return false;
	event->detail = (struct slice){ "", 0 };
	event->source.length = event->category.length = 0;
	if (json_scan_literal(&at, ",\"args\":{\"detail\":\"") &&
	    !(json_scan_string(&at, &event->detail) && json_scan_literal(&at, "}")))
		return false;
	if (!json_scan_literal(&at, "}"))
		return false;
	event->phase = 'X';
	event->empty = false;
	event->start *= NS_PER_MICROSECOND;
	event->duration *= NS_PER_MICROSECOND;
	event->count = CHROME_NO_VALUE;
	json_skip_to(json, at);
	return true;
}

static void read_text(struct json *json, struct string_builder *copy, struct slice *text)
{
	struct slice found;

	if (!json_string(json, &found))
		return;
	copy->length = 0;
	string_builder_add_bytes(copy, found.text, found.length);
	*text = (struct slice){ copy->text, copy->length };
}

/* Some programs put their numbers in quotes. */
static int64_t read_number(struct json *json, int scale)
{
	int64_t value = CHROME_NO_VALUE;
	struct slice text;

	if (json_peek(json) != JSON_STRING)
		json_number(json, scale, &value);
	else if (json_string(json, &text))
		decimal_to_integer(text, scale, &value);
	return value;
}

static int64_t read_identity(struct json *json)
{
	int64_t value = CHROME_NO_VALUE;
	struct slice text;

	if (json_peek(json) != JSON_STRING)
		json_number(json, 0, &value);
	else if (json_string(json, &text) && !decimal_to_integer(text, 0, &value))
		value = (int64_t)hash_bytes(text.text, text.length, 0);
	return value;
}

/* The hashes are added, so that the order of the keys makes no difference. */
static void add_to_series(struct chrome_event *event, struct json *json, uint64_t seed)
{
	const int64_t identity = read_identity(json);

	event->series += hash_bytes(&identity, sizeof(identity), seed);
}

/* Such as "path", "jsFilePath", "file_name" and "location". */
static bool names_source(struct slice key)
{
	static const char *const endings[] = { "path", "file", "filename", "file_name",
					       "location" };

	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		const size_t length = strlen(endings[i]);

		if (key.length >= length &&
		    strncasecmp(key.text + key.length - length, endings[i], length) == 0)
			return !slice_ends_with(key, "rofile") &&
			       !slice_ends_with(key, "llocation");
	}
	return slice_is(key, "loc");
}

static void read_arguments(struct chrome_event *event, struct json *json)
{
	struct slice key;

	if (!json_enter(json, JSON_OBJECT))
		return;
	while (json_next_key(json, &key)) {
		if (slice_is(key, "detail"))
			read_text(json, &event->detail_copy, &event->detail);
		else if (slice_is(key, "name"))
			read_text(json, &event->given_name_copy, &event->given_name);
		else if (slice_is(key, "count"))
			event->count = read_number(json, 0);
		else if (slice_is(key, "line"))
			event->line = read_number(json, 0);
		else if (event->source.length == 0 && names_source(key))
			read_text(json, &event->source_copy, &event->source);
		else
			json_skip(json);
	}
}

static void read_scoped_id(struct chrome_event *event, struct json *json)
{
	struct slice key;

	if (!json_enter(json, JSON_OBJECT))
		return;
	while (json_next_key(json, &key)) {
		event->is_local = slice_is(key, "local");
		add_to_series(event, json, 0);
	}
}

static void read_member(struct chrome_event *event, struct json *json, struct slice key)
{
	struct slice text;

	if (slice_is(key, "pid")) {
		event->pid = read_identity(json);
	} else if (slice_is(key, "tid")) {
		event->tid = read_identity(json);
	} else if (slice_is(key, "ph")) {
		if (json_string(json, &text) && text.length == 1)
			event->phase = text.text[0];
	} else if (slice_is(key, "ts")) {
		event->start = read_number(json, MICROSECOND_DIGITS);
	} else if (slice_is(key, "dur")) {
		event->duration = read_number(json, MICROSECOND_DIGITS);
	} else if (slice_is(key, "name")) {
		read_text(json, &event->name_copy, &event->name);
	} else if (slice_is(key, "args")) {
		read_arguments(event, json);
	} else if (slice_is(key, "cat")) {
		read_text(json, &event->category_copy, &event->category);
		event->series += hash_bytes(event->category.text, event->category.length, 0);
	} else if (slice_is(key, "id") || slice_is(key, "scope")) {
		add_to_series(event, json, key.length);
	} else if (slice_is(key, "id2")) {
		read_scoped_id(event, json);
	} else {
		json_skip(json);
	}
}

bool chrome_event_read(struct chrome_event *event, struct json *json)
{
	struct slice key;

	if (scan_llvm_span(event, json))
		return true;
	*event = (struct chrome_event){
		.empty = json_peek(json) == JSON_OBJECT,
		.pid = CHROME_NO_VALUE,
		.tid = CHROME_NO_VALUE,
		.start = CHROME_NO_VALUE,
		.duration = CHROME_NO_VALUE,
		.count = CHROME_NO_VALUE,
		.line = CHROME_NO_VALUE,
		.name = { "", 0 },
		.category = { "", 0 },
		.detail = { "", 0 },
		.name_copy = event->name_copy,
		.category_copy = event->category_copy,
		.source_copy = event->source_copy,
		.detail_copy = event->detail_copy,
		.given_name_copy = event->given_name_copy,
	};
	if (json_enter(json, JSON_OBJECT)) {
		while (json_next_key(json, &key)) {
			event->empty = false;
			read_member(event, json, key);
		}
	}
	return json_state(json) == JSON_SOUND;
}

void chrome_event_free(struct chrome_event *event)
{
	free(event->name_copy.text);
	free(event->category_copy.text);
	free(event->detail_copy.text);
	free(event->source_copy.text);
	free(event->given_name_copy.text);
}
