/* One object of a Chrome trace's array of events. */
#ifndef CHROME_CHROME_EVENT_H
#define CHROME_CHROME_EVENT_H

#include "common/base/string_builder.h"
#include "common/input/json.h"

#define CHROME_NO_VALUE INT64_MIN

/* Starts zeroed, and is used again for each event. Its texts last until the tokenizer's next call.
 */
struct chrome_event {
	char phase;		 /* NUL if it has none */
	bool empty;		 /* it has no keys at all */
	int64_t pid, tid;	 /* a hash where the file has a string; or CHROME_NO_VALUE */
	int64_t start, duration; /* nanoseconds, or CHROME_NO_VALUE */
	int64_t count;		 /* of a summary, or CHROME_NO_VALUE */
	uint64_t series;	 /* a hash of the category and id that pair b with e */
	struct slice name;
	struct slice detail;
	struct slice given_name; /* only in a metadata event: of its process or thread */
	struct string_builder name_copy, detail_copy, given_name_copy;
};

/* Reads the next value. False if the tokenizer failed in it. */
bool chrome_event_read(struct chrome_event *event, struct json *json);
void chrome_event_free(struct chrome_event *event);

#endif
