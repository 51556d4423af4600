#include "recorder/llvm/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORDS_STEP 128
#define READ_STEP 4096

void words_add(struct words *words, const char *word)
{
	if (words->count % WORDS_STEP == 0) {
		const char **items =
			reallocarray(words->items, words->count + WORDS_STEP + 1, sizeof(*items));

		if (items == NULL) {
			words->incomplete = true;
			return;
		}
		words->items = items;
	}
	words->items[words->count++] = word;
	words->items[words->count] = NULL;
}

/* With a terminator after `*length` bytes; NULL if memory runs out. */
static char *read_all(int fd, size_t *length)
{
	char *text = NULL;

	for (ssize_t got = 1; got > 0; *length += got > 0 ? (size_t)got : 0) {
		char *larger = realloc(text, *length + READ_STEP + 1);

		if (larger == NULL) {
			free(text);
			return NULL;
		}
		text = larger;
		got = TEMP_FAILURE_RETRY(read(fd, text + *length, READ_STEP));
	}
	text[*length] = '\0';
	return text;
}

struct words words_read(int fd, const char *breaks)
{
	size_t length = 0;
	char *text = fd != -1 ? read_all(fd, &length) : NULL;
	struct words words = { .incomplete = text == NULL };

	for (size_t at = 0; text != NULL && at < length; at++) {
		words_add(&words, text + at);
		at += strcspn(text + at, breaks);
		text[at] = '\0';
	}
	if (words.count == 0)
		free(text);
	if (fd != -1)
		close(fd);
	return words;
}

struct words words_of_process(pid_t pid)
{
	char path[sizeof("/proc/2147483647/cmdline")] = "/proc/self/cmdline";

	if (pid != getpid())
		snprintf(path, sizeof(path), "/proc/%d/cmdline", (int)pid);
	return words_read(open(path, O_RDONLY | O_CLOEXEC), "");
}

struct words words_expand(const struct words *words)
{
	struct words all = { 0 };

	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		struct stat status;

		if (word[0] != '@' || stat(word + 1, &status) == -1 || !S_ISREG(status.st_mode)) {
			words_add(&all, word);
			continue;
		}

		struct words inner = words_read(open(word + 1, O_RDONLY | O_CLOEXEC), " \t\r\n\"'");

		for (size_t j = 0; j < inner.count; j++)
			if (inner.items[j][0] != '\0')
				words_add(&all, inner.items[j]);
		free(inner.items);
	}
	return all;
}

bool words_have(const struct words *words, const char *word)
{
	for (size_t i = 0; i < words->count; i++)
		if (strcmp(words->items[i], word) == 0)
			return true;
	return false;
}

const char *words_after(const struct words *words, const char *option)
{
	for (size_t i = words->count; i-- > 1;)
		if (strcmp(words->items[i - 1], option) == 0)
			return words->items[i];
	return NULL;
}

const char *words_value(const struct words *words, const char *prefix)
{
	for (size_t i = words->count; i-- > 0;)
		if (strncmp(words->items[i], prefix, strlen(prefix)) == 0)
			return words->items[i] + strlen(prefix);
	return NULL;
}

const char *words_join(const struct words *words)
{
	size_t size = 1;

	for (size_t i = 0; i < words->count; i++)
		size += strlen(words->items[i]) + 1;

	char *text = calloc(size, 1), *end = text;

	for (size_t i = 0; text != NULL && i < words->count; i++)
		end = stpcpy(stpcpy(end, i > 0 ? " " : ""), words->items[i]);
	return text != NULL ? text : "";
}
