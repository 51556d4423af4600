/* The unit's include graph, for ptview's own plugins. */
#ifndef API_INCLUDES_H
#define API_INCLUDES_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct include_directive {
	const char *includer; /* a header's path, or NULL for the unit's own file */
	unsigned line;	      /* 0 for the command line */
	const char *name;     /* as written, without its quotes or brackets */
	bool angled, in_system_header;
};

/* `path` is the header that the directive found, even if a guard then skipped it. */
void includes_add(const struct include_directive *directive, const char *path);

#ifdef __cplusplus
}
#endif

#endif
