/* The details of the traces: how they were made, what was lost, and how far they compare. */
#include "tui/views/about.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/viewer/table_view.h"
#include "tui/views/views.h"

#define MOST_KEYS 64
#define MOST_VALUES 3

struct key {
	const char *name;
	const char *values[MOST_VALUES];
	size_t value_count; /* of different ones, shown or not */
};

struct keys {
	struct key items[MOST_KEYS];
	size_t count;
	struct map seen; /* pairs of key and value */
};

static void note_value(struct keys *keys, const char *name, const char *value)
{
	const uint32_t fresh = (uint32_t)keys->seen.count;
	size_t index = 0;

	while (index < keys->count && strcmp(keys->items[index].name, name) != 0)
		index++;
	if (index == MOST_KEYS || strcmp(name, PT_META_OVERHEAD) == 0 ||
	    map_get_or_put(&keys->seen, hash_bytes(value, strlen(value), index), fresh) != fresh)
		return;

	struct key *key = &keys->items[index];

	keys->count += index == keys->count;
	key->name = name;
	if (key->value_count < MOST_VALUES)
		key->values[key->value_count] = value;
	key->value_count++;
}

void about_add_metadata(struct document *document, const struct trace *trace, label_id only)
{
	struct keys keys = { .count = 0 };

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		if (only == LABEL_NONE || label_answers_to(unit->name, label_name(only)))
			for (size_t k = 0; k + 1 < unit->meta.count; k += 2)
				note_value(&keys, unit->meta.items[k], unit->meta.items[k + 1]);
	}
	for (size_t i = 0; i < keys.count; i++) {
		const struct key *key = &keys.items[i];
		const size_t shown = key->value_count > MOST_VALUES ? 1 : key->value_count;

		for (size_t k = 0; k < shown; k++)
			document_add(document, STYLE_PLAIN, k == 0 ? key->name : "", "%s",
				     key->values[k]);
		if (key->value_count > shown)
			document_add(document, STYLE_FAINT, "", "and %s others",
				     number_count((int64_t)(key->value_count - shown)).text);
	}
	map_free(&keys.seen);
}

static void add_warnings(struct document *document, const struct strings *warnings)
{
	for (size_t i = 0; i < warnings->count; i++)
		document_add(document, STYLE_WARNING, "warning", "%s", warnings->items[i]);
}

static void add_taken(struct document *document, const char *label, char *text)
{
	document_add(document, STYLE_PLAIN, label, "%s", text);
	free(text);
}

static void add_comparison(struct document *document, const struct explanation *explanation)
{
	document_add_heading(document, "Comparison");
	add_taken(document, "change", headline_sentence(explanation, 0));
	add_taken(document, "noise", headline_trust(explanation));
	for (size_t i = 0; i < explanation->notes.count; i++)
		document_add(document, STYLE_PLAIN, "note", "%s", explanation->notes.items[i]);
	add_warnings(document, &explanation->warnings);
	for (size_t i = 0; i < explanation->difference_count; i++) {
		const struct difference *difference = &explanation->differences[i];

		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			document_add(document, STYLE_PLAIN, side == SIDE_A ? difference->key : "",
				     "%c: %s", 'A' + side,
				     difference->value[side] ? difference->value[side] : "none");
	}
}

static void add_trace(struct document *document, const struct origin *origin, enum side side,
		      const char *heading)
{
	const struct trace *trace = origin->traces[side];
	const struct census *census = &origin->census[side];

	document_add_heading(document, heading);
	document_add(document, STYLE_PLAIN, "path", "%s", trace_name(trace));
	document_add(document, STYLE_PLAIN, "units", "%s",
		     number_count((int64_t)census->units).text);
	if (trace_run_count(trace) > 1)
		document_add(document, STYLE_PLAIN, "runs", "%u; figures are their mean",
			     (unsigned)trace_run_count(trace));
	if (census->overhead.known)
		document_add(document, STYLE_PLAIN, "overhead", "%s, by the recorder's estimate",
			     number_value(census->overhead, METRIC_ELAPSED).text);
	add_warnings(document, trace_warnings(trace));
	for (size_t i = 0; i < trace_open_count(trace); i++)
		add_taken(document, "unfinished", describe_open_work(trace_open(trace, i)));
	about_add_metadata(document, trace, LABEL_NONE);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct explanation *explanation = listing_explanation(listing_under(pane));
	const struct origin origin = browser_origin(browser, pane->place);
	const bool two = origin.side_count > 1 && origin.traces[SIDE_A] != origin.traces[SIDE_B];
	struct document document = { 0 };

	if (explanation != NULL)
		add_comparison(&document, explanation);
	add_trace(&document, &origin, SIDE_A, two ? "Side A" : "Trace");
	if (two)
		add_trace(&document, &origin, SIDE_B, "Side B");
	document_publish(pane, &document);
	return true;
}

static const struct view_ops ops = DOCUMENT_OPS(prepare);

const struct view about_view = {
	.title = "Trace details",
	.ops = &ops,
	.hints = DOCUMENT_HINTS,
	.is_overlay = true,
};
