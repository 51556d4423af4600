#include "tui/record/job.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/format/layout.h"
#include "common/trace/meta.h"
#include "tui/record/record.h"

#define GRANULARITY_OPTION "-ftime-trace-granularity="

enum {
	WORD_DIRECTORY,
	WORD_PROGRAM,
	WORD_ARGV,
};

/* Options that name a file or folder in the next word. */
static const char *const with_file[] = { "-o",
					 "-I",
					 "-MT",
					 "-isystem",
					 "-isysroot",
					 "-iquote",
					 "-idirafter",
					 "-main-file-name",
					 "-dependency-file",
					 "-dumpdir",
					 "-resource-dir",
					 "-internal-isystem",
					 "-internal-externc-isystem",
					 "-split-dwarf-file",
					 "-split-dwarf-output",
					 "-load" };
static const char *const not_flags[] = { "-cc1",
					 "-I",
					 "-ftime-trace",
					 "-fdebug-compilation-dir=",
					 "-fcoverage-compilation-dir=",
					 "-coverage-notes-file=",
					 "-coverage-data-file=" };

/* A job's file and its trace have the same name but for the extension. */
static struct slice stem_of(const char *path)
{
	const char *name = basename(path);

	return (struct slice){ name, strcspn(name, ".") };
}

/* The driver ends the compiler's arguments with -x LANGUAGE SOURCE. */
static void understand(struct job *job)
{
	char *const *words = job->words.items;
	const size_t count = job->words.count;

	job->directory = words[WORD_DIRECTORY];
	job->program = words[WORD_PROGRAM];
	if (count > WORD_ARGV + 3 && strcmp(words[count - 3], "-x") == 0)
		job->source = words[count - 1];
	job->compiles =
		!strings_contain(&job->words, "-E") && !strings_contain(&job->words, "-Eonly");
}

static bool read_job(const char *path, struct job *job)
{
	FILE *file = fopen(path, "re");
	char *word = NULL;
	size_t capacity = 0;

	if (file == NULL)
		return false;
	if (fread(&job->usage, sizeof(job->usage), 1, file) == 1) {
		while (getdelim(&word, &capacity, '\0', file) > 0)
			strings_add(&job->words, "%s", word);
	}
	free(word);
	fclose(file);
	return job->words.count > WORD_ARGV;
}

void jobs_read(struct jobs *jobs, const char *folder)
{
	DIR *entries = opendir(folder);

	if (entries == NULL)
		return;
	for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
		char *path = xasprintf("%s/%s", folder, entry->d_name);
		struct job job = { 0 };

		if (entry->d_name[0] != '.' && read_job(path, &job) &&
		    string_table_add(&jobs->names, stem_of(path)) == jobs->count) {
			understand(&job);
			RESERVE(jobs->items, jobs->capacity, jobs->count + 1);
			jobs->items[jobs->count++] = job;
		} else {
			strings_free(&job.words);
		}
		free(path);
	}
	closedir(entries);
}

const struct job *jobs_find(const struct jobs *jobs, const char *trace_path)
{
	const uint32_t index = string_table_find(&jobs->names, stem_of(trace_path));

	return index != MAP_MISSING ? &jobs->items[index] : NULL;
}

void jobs_free(struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->count; i++)
		strings_free(&jobs->items[i].words);
	free(jobs->items);
	string_table_free(&jobs->names);
}

/* How many words, starting with this one, to leave out of the flags: 0, 1 or 2. */
static size_t words_to_skip(const struct job *job, const char *word)
{
	for (size_t i = 0; i < COUNT_OF(with_file); i++) {
		if (strcmp(word, with_file[i]) == 0)
			return 2;
	}
	for (size_t i = 0; i < COUNT_OF(not_flags); i++) {
		if (starts_with(word, not_flags[i]))
			return 1;
	}
	return word == job->source;
}

static void set_words(struct strings *meta, const char *key, const struct job *job, bool flags_only)
{
	struct string_builder words = { 0 };

	for (size_t i = WORD_ARGV + flags_only; i < job->words.count;) {
		const size_t skip = flags_only ? words_to_skip(job, job->words.items[i]) : 0;

		if (skip == 0)
			string_builder_add(&words, " %s", job->words.items[i]);
		i += skip > 0 ? skip : 1;
	}
	meta_set(meta, key, words.length > 0 ? words.text + 1 : "");
	free(words.text);
}

void job_describe(const struct job *job, struct strings *meta)
{
	unsigned long long granularity_us = RECORD_DEFAULT_GRANULARITY_US;

	for (size_t i = WORD_ARGV; i < job->words.count; i++) {
		if (starts_with(job->words.items[i], GRANULARITY_OPTION))
			granularity_us = strtoull(job->words.items[i] + strlen(GRANULARITY_OPTION),
						  NULL, 10);
	}

	char *granularity_ns = xasprintf("%llu", granularity_us * 1000);

	meta_set(meta, PT_META_GRANULARITY, granularity_ns);
	free(granularity_ns);
	meta_set(meta, PT_META_DIRECTORY, job->directory);
	set_words(meta, PT_META_COMMAND, job, false);
	set_words(meta, PT_META_FLAGS, job, true);
}
