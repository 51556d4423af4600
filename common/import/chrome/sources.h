/*
 * Makes subjects of the arguments that say which source an event worked on: TypeScript's path,
 * CMake's location, Clang's declaration or line. A file is shown as a header, and a line or a name
 * as a declaration.
 */
#ifndef CHROME_SOURCES_H
#define CHROME_SOURCES_H

#include "common/import/chrome/chrome_event.h"
#include "common/trace/attributes.h"

#define SOURCES_NONE UINT32_MAX
/*
 * Clang's default granularity. A shorter declaration stays a part of its header, as a complete
 * trace has tens of thousands.
 */
#define SOURCES_COSTLY_NS 500000

enum source_kind {
	SOURCE_FILE,
	SOURCE_LINE, /* it stands under its file */
	/* Clang's are subjects only at file scope. */
	SOURCE_CLANG_NAME,
	SOURCE_CLANG_LINE,
	SOURCE_CLANG_PLACE, /* no subject, but the line of the definition that fills the span */
};

struct source {
	enum source_kind kind;
	label_id subject;
	label_id header, file; /* of a line: its file as a LABEL_HEADER and a LABEL_SOURCE_FILE */
	uint32_t line;
};

/* A zeroed struct is empty. */
struct sources {
	struct source *items;
	size_t count, capacity;
	struct map by_text;
	struct attributes template_places;
};

/* These three return an index into the items, or SOURCES_NONE. */
uint32_t sources_add_file(struct sources *sources, struct slice path);
uint32_t sources_add_argument(struct sources *sources, const struct chrome_event *event);
/* `named_inside` says that one named definition takes most of the span. */
uint32_t sources_add_detail(struct sources *sources, const struct chrome_event *event,
			    bool named_inside);
/* For an instantiation under -ftime-trace-verbose. */
void sources_locate_template(struct sources *sources, const struct chrome_event *event);
void sources_free(struct sources *sources);

#endif
