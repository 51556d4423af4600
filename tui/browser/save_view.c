#include "tui/browser/save_view.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/string_builder.h"
#include "common/base/strings.h"

int save_view_canvas(struct canvas *canvas, const char *path)
{
	struct string_builder text = { 0 };

	for (int y = 0; y < canvas->height; y++) {
		char *line = canvas_line(canvas, y);

		string_builder_add(&text, "%s\n", line);
		free(line);
	}
	canvas_free(canvas);
	return save_view_text(string_builder_finish(&text), path);
}

int save_view_text(char *text, const char *path)
{
	struct replacement *replacement = replacement_begin(path);
	const bool written = replacement != NULL &&
			     file_write_all(replacement_fd(replacement), text, strlen(text)) == 0;
	const int cause = errno;

	free(text);
	if (written)
		return replacement_commit(replacement);
	if (replacement != NULL)
		replacement_abandon(replacement);
	errno = cause;
	return -1;
}

static void save(void *browser, const char *path)
{
	struct pane *pane = browser_pane(browser);

	if (pane->view->ops->save(browser, pane, path) == 0)
		browser_say(browser, "Saved %s", path);
	else
		browser_say(browser, "%s: %s", path, strerror(errno));
}

static const struct prompt_ops replace_prompt = { .label = " replace ",
						  .accept = save,
						  .asks_yes = true };

static void accept_name(void *context, const char *text)
{
	struct browser *browser = context;
	const char *home = getenv("HOME");
	char *path = home != NULL && starts_with(text, "~/") ? xasprintf("%s%s", home, text + 1)
							     : xstrdup(text);
	struct stat status;
	const bool exists = stat(path, &status) == 0;

	/* A pipe that nobody reads would freeze the screen. */
	if (exists && !S_ISREG(status.st_mode))
		browser_say(browser, "%s: not a regular file", path);
	else if (exists)
		prompt_open(&browser->prompt, &replace_prompt, path);
	else if (*path != '\0')
		save(browser, path);
	free(path);
}

static const struct prompt_ops name_prompt = { .label = " save as: ", .accept = accept_name };

void save_view_begin(struct browser *browser)
{
	prompt_open(&browser->prompt, &name_prompt, "");
	if (browser_pane(browser)->table_widget != NULL)
		browser->prompt.echo = ".txt .json .csv .md .folded ";
}
