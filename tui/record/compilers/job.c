#include "tui/record/compilers/job.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/format/layout.h"
#include "common/trace/meta.h"

/* A job's file and its trace have the same name but for the extension. */
static struct slice stem_of(const char *path)
{
	const char *name = basename(path);

	return (struct slice){ name, strcspn(name, ".") };
}

static const char *value_of(const struct job *job, const char *key)
{
	for (size_t i = 0; i + 1 < job->words.count; i += 2)
		if (strcmp(job->words.items[i], key) == 0)
			return job->words.items[i + 1];
	return NULL;
}

/* Returns false if the file was cut short. */
static bool understand(struct job *job)
{
	job->directory = value_of(job, PT_META_DIRECTORY);
	job->compiler = value_of(job, PT_META_COMPILER);
	job->source = value_of(job, JOB_SOURCE);
	job->fallback = value_of(job, JOB_FALLBACK);
	return job->directory != NULL && job->compiler != NULL && job->source != NULL;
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
	return understand(job);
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

void job_describe(const struct job *job, struct strings *meta)
{
	for (size_t i = 0; i + 1 < job->words.count; i += 2) {
		const char *key = job->words.items[i];

		if (strcmp(key, JOB_SOURCE) != 0 && strcmp(key, JOB_FALLBACK) != 0)
			meta_set(meta, key, job->words.items[i + 1]);
	}
}
