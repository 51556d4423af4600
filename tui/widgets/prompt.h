/* A line of text that the user types in the footer. */
#ifndef WIDGETS_PROMPT_H
#define WIDGETS_PROMPT_H

#include <limits.h>

#include "tui/terminal/pen.h"

/* What the text is for. Any function may be NULL. */
struct prompt_ops {
	const char *label;
	/* After typing. Returns false if it gave way to a key, and is to be called again. */
	bool (*change)(void *context, const char *text);
	void (*accept)(void *context, const char *text);
	void (*abandon)(void *context);
	bool asks_yes; /* the text cannot be changed: y accepts it, and any other key abandons it */
};

struct prompt {
	const struct prompt_ops *ops; /* NULL while there is none */
	char text[PATH_MAX];
	bool changed;	  /* since `change` last finished */
	const char *echo; /* a word on how that went; or NULL */
};

void prompt_open(struct prompt *prompt, const struct prompt_ops *ops, const char *text);
/* False if the key means nothing to a prompt. */
bool prompt_press(struct prompt *prompt, void *context, int key);
void prompt_settle(struct prompt *prompt, void *context);
void prompt_draw(const struct prompt *prompt, struct pen pen);

#endif
