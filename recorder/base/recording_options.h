/* The options of a recording, from ptrec_set or else the PTREC_* variables. */
#ifndef RECORDER_BASE_RECORDING_OPTIONS_H
#define RECORDER_BASE_RECORDING_OPTIONS_H

#include "common/format/encode.h"
#include "recorder/base/clocks.h"

enum memory_source {
	MEMORY_OFF, /* until the host first reports some */
	MEMORY_HOST,
	MEMORY_HEAP,
	MEMORY_RESIDENT,
};

enum {
	REPORT_FUNCTION = 1 << 0,
	REPORT_UNIT = 1 << 1,
	REPORT_CLOSE = 1 << 2,
};

struct recording_options {
	enum clock_mode clock;
	enum memory_source memory;
	bool append;
	unsigned reports;
	unsigned layouts;		    /* PTREC_PRINT_* */
	char *filter, *focus, *report_file; /* NULL if unset */
};

/* With the lock held. False if out of memory. A bad variable is ignored. */
bool recording_options_read(struct recording_options *options);
/* Adds a warning for each bad variable. */
void recording_options_put_warnings(struct pt_buffer *buffer);
void recording_options_free(struct recording_options *options);
/* ptrec_set, with the lock held. Returns 0 or an errno value. */
int recording_options_set(const char *name, const char *value);

#endif
