/* Reads the file that the hook wrote for each Clang that it had write a time trace. */
#ifndef RECORD_JOB_H
#define RECORD_JOB_H

#include "common/base/string_table.h"
#include "common/base/strings.h"
#include "recorder/llvm/job.h"

struct job {
	struct job_usage usage;
	struct strings words; /* owns the strings below */
	const char *directory, *compiler, *source;
	const char *fallback; /* why the hook did not record it; NULL if the user chose so */
};

/* Starts zeroed. */
struct jobs {
	struct job *items;
	size_t count, capacity;
	struct string_table names; /* of their files, in the order of `items` */
};

void jobs_read(struct jobs *jobs, const char *folder);
/* The job that wrote this trace, or NULL. */
const struct job *jobs_find(const struct jobs *jobs, const char *trace_path);
void jobs_free(struct jobs *jobs);

/* Sets the metadata for its process, compiler, command, flags and granularity. */
void job_describe(const struct job *job, struct strings *meta);

#endif
