/* Tells ptview record of a process that libptrec does not record: see job.h. */
#ifndef LLVM_JOB_FILE_H
#define LLVM_JOB_FILE_H

#include "recorder/llvm/words.h"

/* The folder of the ptview record that runs this process, or NULL. */
const char *job_file_folder(void);
/* `facts` are keys and values. `trace` is where the time trace will be at exit. */
void job_file_begin(const struct words *facts, const char *trace);
/* `reason` says why it runs untouched, and the remedy. */
void job_file_note_untouched(const char *source, const char *reason);
/* At exit. Does nothing unless this process began a job. */
void job_file_end(void);

#endif
