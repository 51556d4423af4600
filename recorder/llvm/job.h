/*
 * What the hook in one Clang process leaves for ptview record, in a folder that lasts for one
 * recording. Both ends are of one build and one machine, so none of this has to stay as it is.
 *
 *	jobs/NAME	 struct job_usage; then the directory, the program and its argv, each with a
 *NUL traces/NAME.json the time trace
 */
#ifndef LLVM_JOB_H
#define LLVM_JOB_H

#include <stdint.h>

#define JOB_FOLDER_VARIABLE "PTVIEW_RECORD_FOLDER"
#define JOB_JOBS "jobs"
#define JOB_TRACES "traces"

/* Clang is told one path for every trace. The hook makes it a different file in each process. */
#define JOB_TRACE_FD 251
#define JOB_TRACE_PATH "/proc/self/fd/251"
#define JOB_TRACE_OPTION "-ftime-trace="

/* Both are -1 until the process ends in good order. */
struct job_usage {
	int64_t user_ns, system_ns;
};

#endif
