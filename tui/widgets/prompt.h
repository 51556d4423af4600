/* A line of text that the user types in the footer. */
#ifndef WIDGETS_PROMPT_H
#define WIDGETS_PROMPT_H

#include <limits.h>

#include "tui/terminal/pen.h"

/* What is done with the text. Any function may be NULL. */
struct prompt_ops {
	const char *label;
	/* Called after typing. Returns false if a key interrupted it; it is called again. */
	bool (*change)(void *context, const char *text);
	void (*accept)(void *context, const char *text);
	void (*abandon)(void *context);
	bool asks_yes; /* the text cannot be changed: y accepts it, and any other key abandons it */
};

struct prompt {
	const struct prompt_ops *ops; /* NULL while there is none */
	char text[PATH_MAX];
	bool changed;	  /* since `change` last finished */
	const char *echo; /* shown at the right, such as "no match"; or NULL */
};

void prompt_open(struct prompt *prompt, const struct prompt_ops *ops, const char *text);
/* False if a prompt has no use for the key. `context` goes to the prompt_ops. */
bool prompt_press(struct prompt *prompt, void *context, int key);
/* Calls `change` if the text has changed. */
void prompt_settle(struct prompt *prompt, void *context);
void prompt_draw(const struct prompt *prompt, struct pen pen);

#endif
