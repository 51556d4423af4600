#include "tui/viewer/save_view.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/files.h"

int saving_write_lines(struct strings *lines, const char *path)
{
	struct replacement *replacement = replacement_begin(path);
	int result = replacement != NULL ? 0 : -1;

	for (size_t i = 0; result == 0 && i < lines->count; i++) {
		const int fd = replacement_fd(replacement);

		if (file_write_all(fd, lines->items[i], strlen(lines->items[i])) == -1 ||
		    file_write_all(fd, "\n", 1) == -1)
			result = -1;
	}
	strings_free(lines);
	if (result == 0)
		return replacement_commit(replacement);

	const int cause = errno;

	if (replacement != NULL)
		replacement_abandon(replacement);
	errno = cause;
	return -1;
}

static void save(struct browser *browser, const char *path)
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

static void accept_name(struct browser *browser, const char *text)
{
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
