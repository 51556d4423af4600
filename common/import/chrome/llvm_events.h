/* What the names and details of LLVM's events stand for: timers, functions, headers, templates. */
#ifndef CHROME_LLVM_EVENTS_H
#define CHROME_LLVM_EVENTS_H

#include "common/base/string_table.h"
#include "common/names/label.h"

#define GLOSSARY_NONE UINT32_MAX

/* What an event's detail holds. */
enum role {
	ROLE_PLAIN, /* nothing of use */
	ROLE_ROOT,  /* likewise, and the event spans a whole compile or link */
	ROLE_MODULE,
	ROLE_HEADER,
	ROLE_PASS_NAME,
	ROLE_CLASS_INSTANCE,
	ROLE_FUNCTION_INSTANCE, /* a qualified name with no parameters */
	ROLE_EMITTED_FUNCTION,	/* likewise */
	ROLE_PARSED_FUNCTION,	/* an unqualified name */
	ROLE_SYMBOL,
	ROLE_PASS,     /* a symbol, a loop, a cycle of the call graph or the module */
	ROLE_ANALYSIS, /* likewise, but the function may be only declared */
};

struct timer_name {
	enum role role;
	label_id label;
	int64_t events; /* how many bore this name */
};

struct detail {
	label_id header, template, function; /* the text as each kind; made when first needed */
	bool is_symbol;			     /* of a function that the back end worked on */
	uint8_t parses, instantiations, emissions; /* up to UINT8_MAX */
	/* The details that name the function meant, or GLOSSARY_NONE. At first, this one. */
	uint32_t as_qualified, as_parsed, as_parsed_in_header;
	uint32_t counted_in; /* the last unit that counted this function, from 1 */
};

/* A zeroed struct is empty. */
struct glossary {
	struct string_table timer_texts, detail_texts;
	struct timer_name *timers;
	struct detail *details;
	size_t timer_capacity, detail_capacity;
};

/* Indexes into a glossary. */
struct span_name {
	uint32_t timer, detail;
};

struct span_labels {
	label_id timer;
	label_id counted;  /* a header or template, of which each span is one call; or LABEL_NONE */
	uint32_t function; /* a detail, or GLOSSARY_NONE */
};

/* The index of an event's name. */
uint32_t glossary_timer(struct glossary *glossary, struct slice name);
struct span_name glossary_add_span(struct glossary *glossary, struct slice name,
				   struct slice detail);

/* These two are for after the last span, and after joining_run. */
struct span_labels glossary_labels(struct glossary *glossary, struct span_name name,
				   bool in_header);
label_id glossary_function(struct glossary *glossary, uint32_t detail);

void glossary_free(struct glossary *glossary);

#endif
