#include "tui/record/untouched.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"

/* Each entry is the pid, the directory, the source and the reason, and each of those ends in NUL.
 */
#define UNTOUCHED_FILE "untouched"
#define FIELDS 4

void untouched_note(const char *workspace, pid_t pid, const char *directory, const char *source,
		    const char *reason)
{
	char *path = xasprintf("%s/" UNTOUCHED_FILE, workspace), *entry;
	const int length =
		asprintf(&entry, "%d%c%s%c%s%c%s", (int)pid, 0, directory, 0, source, 0, reason);
	const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);

	/* One write, so that the entries of parallel compiles do not mix. */
	if (length >= 0) {
		file_write_all(fd, entry, (size_t)length + 1);
		free(entry);
	}
	close(fd);
	free(path);
}

void untouched_explain(struct workspace *workspace, struct strings *notes)
{
	FILE *file = fopen(workspace_path(workspace, UNTOUCHED_FILE), "re");
	char *field = NULL;
	size_t capacity = 0;

	if (file == NULL)
		return;
	for (size_t i = 1; getdelim(&field, &capacity, '\0', file) > 0; i++) {
		if (i % FIELDS == 0 && !strings_contain(notes, field))
			strings_add(notes, "%s", field);
	}
	free(field);
	fclose(file);
}
