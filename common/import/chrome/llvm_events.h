/*
 * Interprets LLVM's trace events. An event's name is a timer. Its detail, the string in
 * args.detail, may name a function, a header or a template.
 */
#ifndef CHROME_LLVM_EVENTS_H
#define CHROME_LLVM_EVENTS_H

#include "common/base/string_table.h"
#include "common/import/chrome/sources.h"
#include "common/llvm/llvm_detail.h"
#include "common/names/label.h"

#define LLVM_EVENTS_NONE UINT32_MAX
#define LLVM_EVENTS_SOURCE (UINT32_C(1) << 31) /* added to the index of a source */

struct llvm_event_name {
	enum detail_kind detail_kind;
	label_id label;
	int64_t events; /* how many have this name */
};

struct llvm_detail {
	label_id header, template, function; /* the text as each kind; made when first needed */
	bool is_symbol;			     /* of a function that the back end worked on */
	uint8_t parses, instantiations, emissions; /* up to UINT8_MAX */
	/*
	 * The detail that best names the same function, for each way in which this text can be
	 * used; or LLVM_EVENTS_NONE if it is ambiguous. Each starts as this detail itself. See
	 * join_names.h.
	 */
	uint32_t as_qualified, as_parsed, as_parsed_in_header;
	uint32_t counted_in; /* the last unit that counted this function, from 1 */
};

/* A zeroed struct is empty. */
struct llvm_events {
	struct string_table timer_texts, detail_texts;
	struct llvm_event_name *timers;
	struct llvm_detail *details;
	size_t timer_capacity, detail_capacity;
	struct sources sources;
};

/* Indexes into the timers, and the details or sources, of a struct llvm_events. */
struct span_name {
	uint32_t timer, detail;
};

struct span_labels {
	label_id timer;
	label_id counted;  /* a header or template, of which each span is one call; or LABEL_NONE */
	uint32_t function; /* a detail, or LLVM_EVENTS_NONE */
};

/* The index of an event's name. */
uint32_t llvm_events_timer(struct llvm_events *events, struct slice name);
struct span_name llvm_events_add_span(struct llvm_events *events, struct slice name,
				      struct slice detail);

/* NULL if the span has none. It lasts until another is added. */
static inline const struct source *llvm_events_source(const struct llvm_events *events,
						      struct span_name name)
{
	return name.detail >= LLVM_EVENTS_SOURCE && name.detail != LLVM_EVENTS_NONE
		       ? &events->sources.items[name.detail - LLVM_EVENTS_SOURCE]
		       : NULL;
}

/* Is the span the parsing or evaluation of one function, class or variable? */
bool llvm_events_names_definition(const struct llvm_events *events, struct span_name name);

/* Call these two only after the last span was added and join_names has run. */
struct span_labels llvm_events_labels(struct llvm_events *events, struct span_name name,
				      bool in_header);
label_id llvm_events_function(struct llvm_events *events, uint32_t detail);

void llvm_events_free(struct llvm_events *events);

#endif
