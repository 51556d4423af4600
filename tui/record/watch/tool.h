/* What a command line says about a step: its kind, and the files that it reads and makes. */
#ifndef WATCH_TOOL_H
#define WATCH_TOOL_H

#include "common/steps/build.h"

/* What ptview record can expect of a program. */
enum tool_role {
	TOOL_UNKNOWN,
	TOOL_DRIVER,	   /* gcc or clang, given a source: it or a child compiles that */
	TOOL_GCC_COMPILER, /* cc1 and the like */
	TOOL_CLANG_COMPILER,
};

/* Paths are absolute if the directory is known. */
struct tool {
	char *program;
	enum step_kind kind;
	enum tool_role role;
	bool is_lld;
	char *source;  /* the first, as the command names it; or NULL */
	char *subject; /* a file or a word that tells it from other runs of the program; or NULL */
	struct strings inputs, outputs;
};

/* `words` is not empty. Response files are read now, as they may soon be gone. */
struct tool tool_recognise(const struct strings *words, const char *directory);
/* For a command that ptview runs among those of the build. */
struct tool tool_of_ptview(const struct strings *words);
void tool_free(struct tool *tool);

#endif
