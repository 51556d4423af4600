#include "tui/record/base/untouched.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/string_builder.h"

#define FIELDS 4

void untouched_note(const char *workspace_folder, pid_t pid, const char *directory,
		    const char *source, const char *reason)
{
	char *path = xasprintf("%s/" UNTOUCHED_FILE, workspace_folder);
	const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
	const char *const texts[] = { directory, source, reason };
	struct string_builder note = { 0 };

	string_builder_add(&note, "%d", (int)pid);
	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		string_builder_add_bytes(&note, "", 1);
		string_builder_add(&note, "%s", texts[i]);
	}
	if (fd != -1) {
		file_write_all(fd, note.text, note.length + 1);
		close(fd);
	}
	free(note.text);
	free(path);
}

void untouched_add(struct untouched_list *list, struct untouched note)
{
	RESERVE(list->items, list->capacity, list->count + 1);
	list->items[list->count++] = note;
}

void untouched_read(struct untouched_list *list, const char *workspace_folder)
{
	char *path = xasprintf("%s/" UNTOUCHED_FILE, workspace_folder);
	FILE *file = fopen(path, "re");
	char *word = NULL;
	size_t capacity = 0;

	free(path);
	if (file == NULL)
		return;
	while (getdelim(&word, &capacity, '\0', file) > 0) {
		strings_take(&list->texts, xstrdup(word));
		if (list->texts.count % FIELDS != 0)
			continue;

		char *const *fields = list->texts.items + list->texts.count - FIELDS;

		untouched_add(list, (struct untouched){ (pid_t)strtol(fields[0], NULL, 10),
							fields[1], fields[2], fields[3] });
	}
	free(word);
	fclose(file);
}

void untouched_free(struct untouched_list *list)
{
	free(list->items);
	strings_free(&list->texts);
}
