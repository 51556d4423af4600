/* Finds the events in a Chrome trace, and says what was lost. Traces may follow each other. */
#include <inttypes.h>

#include "common/import/chrome/chrome_units.h"
#include "common/import/import.h"

#define SECONDS_PER_MICROSECOND_POWER (-6)
#define ELEMENTS_TO_TRY 16 /* before a bare array counts as something else */
#define EVENTS_BETWEEN_POLLS 4096

struct document {
	struct json *json;
	struct timeline timeline;
	int64_t epoch_seconds;
	bool is_trace;
	bool left_open; /* a bare array may end after any event */
};

/* Of the whole file. */
struct losses {
	size_t places;
	uint64_t offset; /* of the first place */
	const char *cause;
	size_t unusable, unpaired, homeless;
};

static void note_damage(struct losses *losses, uint64_t offset, const char *cause)
{
	if (losses->places++ == 0) {
		losses->offset = offset;
		losses->cause = cause;
	}
}

static bool recover(struct document *document, unsigned depth, struct losses *losses)
{
	struct json *json = document->json;
	const uint64_t offset = json_offset(json);
	const char *cause = json_problem(json);

	if (!document->is_trace || json_state(json) != JSON_MALFORMED)
		return false;
	note_damage(losses, offset, cause);
	timeline_break(&document->timeline);
	return json_recover(json, depth);
}

/* Returns false if it has stopped for a reason of its own, rather than the tokenizer's. */
static bool read_sound_events(struct document *document, struct event *event)
{
	for (size_t count = 1; json_next_element(document->json); count++) {
		const bool sound = event_read(event, document->json);

		document->is_trace |= event->phase != '\0' && event->start != EVENT_NO_VALUE;
		document->is_trace |= event->phase == 'M';
		if (!sound)
			break;
		timeline_add(&document->timeline, event);
		if ((!document->is_trace && count == ELEMENTS_TO_TRY) ||
		    timeline_too_large(&document->timeline) ||
		    (count % EVENTS_BETWEEN_POLLS == 0 && parallel_cancelled()))
			return false;
	}
	return true;
}

static bool read_events(struct document *document, struct losses *losses)
{
	struct json *json = document->json;
	struct event event = { 0 };
	bool going;

	if (!json_enter(json, JSON_ARRAY))
		return true;

	const unsigned depth = json_depth(json);

	do
		going = read_sound_events(document, &event);
	while (going && recover(document, depth, losses));
	document->left_open = json_state(json) == JSON_CUT_SHORT && json_depth(json) == 1;
	event_free(&event);
	return going;
}

static void read_object(struct document *document, struct losses *losses)
{
	struct json *json = document->json;
	struct slice key;

	json_enter(json, JSON_OBJECT);
	while (json_next_key(json, &key)) {
		if (slice_is(key, "traceEvents")) {
			document->is_trace = true;
			if (!read_events(document, losses))
				return;
			document->left_open = false;
		} else if (slice_is(key, "beginningOfTime")) {
			json_number(json, SECONDS_PER_MICROSECOND_POWER, &document->epoch_seconds);
		} else {
			json_skip(json);
		}
	}
}

static void conclude(struct source *source, struct document *document, struct losses *losses)
{
	struct json *json = document->json;
	struct timeline *timeline = &document->timeline;

	if (json_state(json) == JSON_PAST_LIMIT) {
		source_fail(source, "byte %" PRIu64 ": %s", json_offset(json), json_problem(json));
	} else if (timeline_too_large(timeline)) {
		source_fail(source, "the trace is past the limit of %d spans or %d threads",
			    TIMELINE_MAX_SPANS, TIMELINE_MAX_LANES);
	} else {
		if (json_state(json) != JSON_SOUND && !document->left_open) {
			note_damage(losses, json_offset(json), json_problem(json));
			timeline_break(timeline);
		}
		timeline_finish(timeline);
		losses->unusable += timeline->unusable;
		losses->unpaired += timeline->unpaired;
		if (timeline->homeless < timeline->span_count)
			losses->homeless += timeline->homeless;
		units_from_timeline(source, timeline, document->epoch_seconds);
	}
}

/* Returns false if the next value is no trace. */
static bool read_document(struct source *source, struct json *json, struct losses *losses)
{
	struct document document = { .json = json };
	const enum json_type type = json_peek(json);

	if (type == JSON_OBJECT)
		read_object(&document, losses);
	else if (type == JSON_ARRAY)
		read_events(&document, losses);
	if (document.is_trace && !parallel_cancelled())
		conclude(source, &document, losses);
	timeline_free(&document.timeline);
	return document.is_trace;
}

static void report(struct source *source, const struct losses *losses)
{
	if (source_unit_count(source) == 0 && losses->places > 0)
		source_fail(source, "byte %" PRIu64 ": %s, and the trace has no complete event",
			    losses->offset, losses->cause);
	else if (source_unit_count(source) == 0)
		source_fail(source, "the trace has no event with a duration");
	if (source_failure(source) != NULL)
		return;
	if (losses->places > 0)
		source_warn(source, "byte %" PRIu64 ": %s%s; only complete events are shown",
			    losses->offset, losses->cause,
			    losses->places > 1 ? ", and there is more damage further on" : "");
	if (losses->unusable > 0)
		source_warn(source,
			    "events left out for want of a phase, a name or sound times: %zu",
			    losses->unusable);
	if (losses->unpaired > 0)
		source_warn(source, "spans left out for want of a beginning or an end: %zu",
			    losses->unpaired);
	if (losses->homeless > 0)
		source_warn(source, "spans that lack a pid or tid, whose time may count twice: %zu",
			    losses->homeless);
}

static bool has_more(struct source *source, struct json *json, struct losses *losses)
{
	if (json_state(json) != JSON_SOUND || source_failure(source) != NULL ||
	    parallel_cancelled())
		return false;
	json_skip_remarks(json);
	if (json_peek(json) == JSON_NONE && json_state(json) == JSON_SOUND)
		return false;

	const uint64_t offset = json_offset(json);

	if (read_document(source, json, losses))
		return true;
	note_damage(losses, offset, "what follows the trace is no trace");
	return false;
}

void import_json(struct source *source, struct input *input)
{
	struct json *json = json_open(input);
	struct losses losses = { 0 };

	json_skip_remarks(json);
	if (read_document(source, json, &losses)) {
		while (has_more(source, json, &losses))
			continue;
		if (input_state(input) != INPUT_REFUSED) /* which is then the cause to give */
			report(source, &losses);
	}
	json_close(json);
}
