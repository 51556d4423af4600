#include "common/import/chrome/llvm_events.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/path.h"

uint32_t llvm_events_timer(struct llvm_events *events, struct slice name)
{
	const size_t count = events->timer_texts.count;
	const uint32_t index = string_table_add(&events->timer_texts, name);

	if (index == count) {
		RESERVE(events->timers, events->timer_capacity, count + 1);
		events->timers[index] = (struct llvm_event_name){
			.detail_kind = llvm_detail_kind(
				string_table_text(&events->timer_texts, index).text),
		};
	}
	return index;
}

static void count_up(uint8_t *count)
{
	if (*count < UINT8_MAX)
		++*count;
}

static uint32_t add_detail(struct llvm_events *events, enum detail_kind kind, struct slice text)
{
	const size_t count = events->detail_texts.count;
	const uint32_t index = string_table_add(&events->detail_texts, text);

	if (index == count) {
		RESERVE(events->details, events->detail_capacity, count + 1);
		events->details[index] = (struct llvm_detail){ .as_qualified = index,
							       .as_parsed = index,
							       .as_parsed_in_header = index };
	}

	struct llvm_detail *detail = &events->details[index];

	if (kind == DETAIL_PASS && !detail->is_symbol)
		detail->is_symbol = llvm_detail_is_symbol(text);
	else if (kind == DETAIL_SYMBOL)
		detail->is_symbol = true;
	else if (kind == DETAIL_PARSED_FUNCTION)
		count_up(&detail->parses);
	else if (kind == DETAIL_FUNCTION_INSTANCE)
		count_up(&detail->instantiations);
	else if (kind == DETAIL_EMITTED_FUNCTION)
		count_up(&detail->emissions);
	return index;
}

struct span_name llvm_events_add_span(struct llvm_events *events, struct slice name,
				      struct slice detail)
{
	const uint32_t timer = llvm_events_timer(events, name);
	const enum detail_kind kind = events->timers[timer].detail_kind;

	events->timers[timer].events++;
	if (kind == DETAIL_PLAIN || kind == DETAIL_ROOT || detail.length == 0 ||
	    slice_is(detail, "<unknown>"))
		return (struct span_name){ timer, LLVM_EVENTS_NONE };
	if (kind == DETAIL_PASS_NAME)
		return (struct span_name){ llvm_events_timer(events, detail), LLVM_EVENTS_NONE };
	if (kind == DETAIL_PASS || kind == DETAIL_ANALYSIS)
		detail = llvm_detail_function(detail);
	return (struct span_name){ timer, add_detail(events, kind, detail) };
}

bool llvm_events_names_definition(const struct llvm_events *events, struct span_name name)
{
	const struct source *source = llvm_events_source(events, name);

	return source != NULL
		       ? source->kind == SOURCE_CLANG_NAME
		       : name.detail != LLVM_EVENTS_NONE &&
				 events->timers[name.timer].detail_kind == DETAIL_PARSED_FUNCTION;
}

/* The label of a text, made on first use and then kept in `*label`. */
static inline label_id intern(label_id *label, enum label_kind kind,
			      const struct string_table *table, uint32_t index)
{
	if (*label == LABEL_NONE) {
		const struct slice text = string_table_text(table, index);

		*label = label_intern(kind, LABEL_NONE, text.text, text.length);
	}
	return *label;
}

label_id llvm_events_function(struct llvm_events *events, uint32_t detail)
{
	return intern(&events->details[detail].function, LABEL_FUNCTION, &events->detail_texts,
		      detail);
}

static label_id header_label(struct llvm_events *events, uint32_t detail)
{
	label_id *label = &events->details[detail].header;

	if (*label == LABEL_NONE) {
		char *path = path_normalise(string_table_text(&events->detail_texts, detail).text);

		*label = label_get(LABEL_HEADER, path);
		free(path);
	}
	return *label;
}

static uint32_t function_meant(const struct llvm_events *events, struct span_name name,
			       bool in_header)
{
	const struct llvm_detail *detail = &events->details[name.detail];

	switch (events->timers[name.timer].detail_kind) {
	case DETAIL_FUNCTION_INSTANCE:
	case DETAIL_EMITTED_FUNCTION:
		return detail->as_qualified;
	case DETAIL_PARSED_FUNCTION:
		return in_header ? detail->as_parsed_in_header : detail->as_parsed;
	case DETAIL_SYMBOL:
	case DETAIL_PASS:
	case DETAIL_ANALYSIS:
		return detail->is_symbol ? name.detail : LLVM_EVENTS_NONE;
	default:
		return LLVM_EVENTS_NONE;
	}
}

struct span_labels llvm_events_labels(struct llvm_events *events, struct span_name name,
				      bool in_header)
{
	struct llvm_event_name *timer = &events->timers[name.timer];
	const label_id label = intern(&timer->label, LABEL_TIMER, &events->timer_texts, name.timer);
	struct span_labels labels = { label, LABEL_NONE, LLVM_EVENTS_NONE };

	if (name.detail >= LLVM_EVENTS_SOURCE)
		return labels;
	if (timer->detail_kind == DETAIL_HEADER)
		labels.counted = header_label(events, name.detail);
	else if (timer->detail_kind == DETAIL_CLASS_INSTANCE ||
		 timer->detail_kind == DETAIL_FUNCTION_INSTANCE)
		labels.counted = intern(&events->details[name.detail].template, LABEL_TEMPLATE,
					&events->detail_texts, name.detail);
	labels.function = function_meant(events, name, in_header);
	return labels;
}

void llvm_events_free(struct llvm_events *events)
{
	string_table_free(&events->timer_texts);
	string_table_free(&events->detail_texts);
	sources_free(&events->sources);
	free(events->timers);
	free(events->details);
}
