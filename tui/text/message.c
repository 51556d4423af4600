#include "tui/text/message.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tui/text/number.h"
#include "tui/text/printable.h"

#define STATUS_TROUBLE 2

static const char *current_activity;
static int shown_width; /* of the progress line */

/* Spaces clear a line on any terminal, even one with no escape sequences. */
void message_progress_end(void)
{
	if (shown_width > 0)
		fprintf(stderr, "\r%*s\r", shown_width, "");
	shown_width = 0;
}

static bool show_progress(void *context, size_t done, size_t total)
{
	(void)context;
	char *line = xasprintf("%s %s of %s", current_activity, number_count((int64_t)done).text,
			       number_count((int64_t)total).text);
	const int width = (int)strlen(line);

	shown_width = width > shown_width ? width : shown_width;
	fprintf(stderr, "\r%-*s", shown_width, line);
	free(line);
	return true;
}

const struct progress *message_progress(const char *activity)
{
	static const struct progress progress = { .tick = show_progress };

	current_activity = activity;
	return isatty(STDERR_FILENO) ? &progress : NULL;
}

PRINTF_LIKE(1, 0) static void say(const char *format, va_list arguments)
{
	char *raw = xvasprintf(format, arguments), *safe = printable(raw);

	message_progress_end();
	fprintf(stderr, "ptview: %s\n", safe);
	free(safe);
	free(raw);
}

void message(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(format, arguments);
	va_end(arguments);
}

_Noreturn void message_die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(format, arguments);
	va_end(arguments);
	/* _exit skips the leak checker, which would report memory that is still in use. */
	fflush(NULL);
	_exit(STATUS_TROUBLE);
}

void message_check_output(void)
{
	if (fflush(stdout) == EOF)
		message_die("standard output: %s", strerror(errno));
	if (ferror(stdout))
		message_die("standard output: some of it could not be written");
}

void message_warnings(const struct strings *warnings)
{
	for (size_t i = 0; i < warnings->count; i++)
		message("warning: %s", warnings->items[i]);
}
