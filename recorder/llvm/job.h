/*
 * What passes between ptview record and the hook. Both are of one build and one machine, so none
 * of this has to stay as it is. The directory of the recording holds:
 *
 *	traces/		  what the compilers recorded, and the time trace NAME.json of a job
 *	jobs/NAME	  a compile that writes a time trace: struct job_usage, and then keys and
 *			  values, each with a NUL; the keys are those below, and metadata
 *	untouched	  the compiles that are not recorded: see tui/record/base/untouched.h
 *	llvm-*		  the verdicts of checks that are not kept in the user's cache
 */
#ifndef LLVM_JOB_H
#define LLVM_JOB_H

#include <stdint.h>

#define JOB_HOOK "ptrec-llvm.so"
#define JOB_JOBS "jobs"
#define JOB_TRACES "traces"
#define JOB_UNTOUCHED "untouched"

#define JOB_FOLDER_VARIABLE "PTVIEW_RECORD_FOLDER"
#define JOB_EDITS_VARIABLE "PTVIEW_CLANG_EDITS" /* ptview's part of CCC_OVERRIDE_OPTIONS */
#define JOB_GRANULARITY_VARIABLE "PTVIEW_CLANG_GRANULARITY" /* in microseconds */
#define JOB_OWN_VARIABLE "PTVIEW_OWN_PROCESS" /* set for one that the build did not ask for */

/* The timer in which lld's main thread sleeps while the others work. */
#define JOB_WAIT_TIMER "Wait for threads"

#define JOB_SOURCE "source"
#define JOB_FALLBACK "fallback" /* why the time trace was used, unless the user asked for it */

/* Both are -1 until the process ends in good order. */
struct job_usage {
	int64_t user_ns, system_ns;
};

#endif
