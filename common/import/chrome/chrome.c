/* Imports Chrome trace events, as from clang -ftime-trace. One file may hold several traces. */
#include <inttypes.h>

#include "common/import/chrome/chrome_units.h"
#include "common/import/log/importer.h"

#define SECONDS_PER_MICROSECOND_POWER (-6)
#define ELEMENTS_TO_TRY 16 /* before a bare array counts as something else */
#define EVENTS_BETWEEN_POLLS 4096

struct chrome_reader {
	struct json *json;
	struct span_set set;
	int64_t epoch_seconds;
	bool is_trace;
	bool left_open; /* a bare array may end after any event */
};

/* What could not be read, in the whole file. */
struct chrome_losses {
	size_t places;
	uint64_t offset; /* of the first place */
	const char *cause;
	size_t unusable, unpaired, unended, samples, without_pid;
	bool any_time; /* some span that was read lasts longer than 0 */
};

static void note_damage(struct chrome_losses *losses, uint64_t offset, const char *cause)
{
	if (losses->places++ == 0) {
		losses->offset = offset;
		losses->cause = cause;
	}
}

static bool recover(struct chrome_reader *reader, unsigned depth, struct chrome_losses *losses)
{
	struct json *json = reader->json;
	const uint64_t offset = json_offset(json);
	const char *cause = json_problem(json);

	if (!reader->is_trace || json_state(json) != JSON_MALFORMED)
		return false;
	note_damage(losses, offset, cause);
	reader->set.damaged = true;
	if (!json_recover(json, depth))
		return false;
	pairing_note_damage(&reader->set.pairing);
	return true;
}

/* Reads until the array ends or the tokenizer fails. Returns false if it gave up earlier. */
static bool read_sound_events(struct chrome_reader *reader, struct chrome_event *event)
{
	for (size_t count = 1; json_next_element(reader->json); count++) {
		const bool sound = chrome_event_read(event, reader->json);

		reader->is_trace |= event->phase != '\0' && event->start != CHROME_NO_VALUE;
		reader->is_trace |= event->phase == 'M';
		if (!sound)
			break;
		span_set_add(&reader->set, event);
		if ((!reader->is_trace && count == ELEMENTS_TO_TRY) ||
		    span_set_too_large(&reader->set) ||
		    (count % EVENTS_BETWEEN_POLLS == 0 && parallel_cancelled()))
			return false;
	}
	return true;
}

static bool read_events(struct chrome_reader *reader, struct chrome_losses *losses)
{
	struct json *json = reader->json;
	struct chrome_event event = { 0 };
	bool going;

	if (!json_enter(json, JSON_ARRAY))
		return true;

	const unsigned depth = json_depth(json);

	do
		going = read_sound_events(reader, &event);
	while (going && recover(reader, depth, losses));
	reader->left_open = json_state(json) == JSON_CUT_SHORT && json_depth(json) == 1;
	chrome_event_free(&event);
	return going;
}

static void read_object(struct chrome_reader *reader, struct chrome_losses *losses)
{
	struct json *json = reader->json;
	struct slice key;

	json_enter(json, JSON_OBJECT);
	while (json_next_key(json, &key)) {
		if (slice_is(key, "traceEvents")) {
			reader->is_trace = true;
			if (!read_events(reader, losses))
				return;
			reader->left_open = false;
		} else if (slice_is(key, "beginningOfTime")) {
			json_number(json, SECONDS_PER_MICROSECOND_POWER, &reader->epoch_seconds);
		} else if (slice_is(key, "samples") && json_peek(json) == JSON_ARRAY) {
			json_enter(json, JSON_ARRAY);
			for (; json_next_element(json); reader->set.samples++)
				json_skip(json);
		} else {
			json_skip(json);
		}
	}
}

static void count_losses(const struct span_set *set, struct chrome_losses *losses)
{
	losses->unusable += set->unusable;
	losses->unpaired += set->pairing.unpaired;
	losses->samples += set->samples;
	if (set->without_pid < set->span_count)
		losses->without_pid += set->without_pid;
	for (size_t i = 0; i < set->lane_count; i++) {
		const struct lane *lane = &set->lanes[i];

		losses->unended += lane->unended;
		for (size_t at = 0; at < lane->count && !losses->any_time; at++)
			losses->any_time = lane->spans[at].end > lane->spans[at].start;
	}
}

static void conclude(struct datafile *datafile, struct chrome_reader *reader,
		     struct chrome_losses *losses)
{
	struct json *json = reader->json;
	struct span_set *set = &reader->set;

	if (json_state(json) == JSON_PAST_LIMIT) {
		datafile_fail(datafile, "byte %" PRIu64 ": %s", json_offset(json),
			      json_problem(json));
	} else if (span_set_too_large(set)) {
		datafile_fail(datafile, "the trace is past the limit of %d spans or %d threads",
			      SPAN_SET_MAX_SPANS, SPAN_SET_MAX_LANES);
	} else {
		if (json_state(json) != JSON_SOUND && !reader->left_open) {
			note_damage(losses, json_offset(json), json_problem(json));
			set->damaged = true;
		}
		span_set_finish(set);
		count_losses(set, losses);
		chrome_units_add(datafile, set, reader->epoch_seconds);
	}
}

/* Returns false if the next value is no trace. */
static bool read_trace(struct datafile *datafile, struct json *json, struct chrome_losses *losses)
{
	struct chrome_reader reader = { .json = json, .set = SPAN_SET_EMPTY };
	const enum json_type type = json_peek(json);

	if (type == JSON_OBJECT)
		read_object(&reader, losses);
	else if (type == JSON_ARRAY)
		read_events(&reader, losses);
	if (reader.is_trace && !parallel_cancelled())
		conclude(datafile, &reader, losses);
	span_set_free(&reader.set);
	return reader.is_trace;
}

static void report_losses(struct datafile *datafile, const struct chrome_losses *losses)
{
	if (datafile_unit_count(datafile) == 0 && losses->places > 0)
		datafile_fail(datafile, "byte %" PRIu64 ": %s, and the trace has no complete event",
			      losses->offset, losses->cause);
	else if (!losses->any_time && losses->samples > 0)
		datafile_fail(datafile,
			      "the trace has its time in %zu samples, and only spans can be read",
			      losses->samples);
	else if (!losses->any_time && losses->unusable + losses->unpaired > 0)
		datafile_fail(
			datafile,
			"the trace has no event with a duration; %zu lack sound times or a partner",
			losses->unusable + losses->unpaired);
	else if (datafile_unit_count(datafile) == 0)
		datafile_fail(datafile, "the trace has no event with a duration");
	if (datafile_failure(datafile) != NULL)
		return;
	if (losses->places > 0)
		datafile_warn(datafile, "byte %" PRIu64 ": %s%s; only complete events are shown",
			      losses->offset, losses->cause,
			      losses->places > 1 ? ", and there is more damage further on" : "");
	if (losses->unusable > 0)
		datafile_warn(datafile, "events left out for want of a phase or sound times: %zu",
			      losses->unusable);
	if (losses->unpaired > 0)
		datafile_warn(datafile, "spans left out for want of a beginning or an end: %zu",
			      losses->unpaired);
	if (losses->unended > 0)
		datafile_warn(datafile,
			      "spans that never end, and may have lasted longer than shown: %zu",
			      losses->unended);
	if (losses->samples > 0)
		datafile_warn(datafile, "samples left out, as only spans can be read: %zu",
			      losses->samples);
	if (losses->without_pid > 0)
		datafile_warn(datafile,
			      "spans that lack a pid or tid, whose time may count twice: %zu",
			      losses->without_pid);
}

static bool has_more(struct datafile *datafile, struct json *json, struct chrome_losses *losses)
{
	if (json_state(json) != JSON_SOUND || datafile_failure(datafile) != NULL ||
	    parallel_cancelled())
		return false;
	json_skip_remarks(json);
	if (json_peek(json) == JSON_NONE && json_state(json) == JSON_SOUND)
		return false;

	const uint64_t offset = json_offset(json);

	if (read_trace(datafile, json, losses))
		return true;
	note_damage(losses, offset, "what follows the trace is no trace");
	return false;
}

static void chrome_read(struct datafile *datafile, struct input *input)
{
	struct json *json = json_open(input);
	struct chrome_losses losses = { 0 };

	json_skip_remarks(json);
	if (read_trace(datafile, json, &losses)) {
		while (has_more(datafile, json, &losses))
			continue;
		if (input_state(input) != INPUT_REFUSED) /* or else that is the cause to report */
			report_losses(datafile, &losses);
	}
	json_close(json);
}

const struct importer chrome_importer = { .read_file = chrome_read };
