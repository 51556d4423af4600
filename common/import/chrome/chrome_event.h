/* Reads one event of a Chrome trace: one object in its array. */
#ifndef CHROME_CHROME_EVENT_H
#define CHROME_CHROME_EVENT_H

#include "common/base/string_builder.h"
#include "common/input/json.h"

#define CHROME_NO_VALUE INT64_MIN

/*
 * Starts zeroed, and is reused for each event. Its strings are valid until the next call on the
 * tokenizer.
 */
struct chrome_event {
	char phase;		 /* NUL if it has none */
	bool empty;		 /* it has no keys at all */
	int64_t pid, tid;	 /* a hash where the file has a string; or CHROME_NO_VALUE */
	int64_t start, duration; /* nanoseconds, or CHROME_NO_VALUE */
	int64_t count;		 /* of a "Total" event, or CHROME_NO_VALUE */
	uint64_t series;	 /* a hash of the category and id that pair b with e */
	bool is_local;		 /* that id is stated to belong to its process */
	struct slice name, category;
	struct slice detail;
	struct slice source; /* the first argument that names a file or a place in one; or empty */
	int64_t line;	     /* beside a source, or CHROME_NO_VALUE */
	struct slice given_name; /* only in a metadata event: of its process or thread */
	struct string_builder name_copy, category_copy, detail_copy, source_copy, given_name_copy;
};

/* Reads the next value. False if the tokenizer failed in it. */
bool chrome_event_read(struct chrome_event *event, struct json *json);
void chrome_event_free(struct chrome_event *event);

#endif
