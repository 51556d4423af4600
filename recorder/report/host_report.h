/* Tables for the host to print. They are made with the lock held, and sent after it is released. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "recorder/base/state.h"

/* A zeroed struct is an empty report. */
struct report {
	struct pt_buffer text;
	char *file; /* the option "report_file" */
};

/* `layouts` are PTREC_PRINT_* flags; without any, the option "report_layout" decides. */
void report_function(struct report *report, const struct open_function *function,
		     struct tally *tally, unsigned layouts);
void report_unit(struct report *report, const struct unit *unit, struct tally *tally,
		 unsigned layouts);
void report_process(struct report *report, struct tally *tally, unsigned layouts);
void report_group(struct report *report, struct tally *tally, const char *group);

int report_deliver(struct report *report, FILE *stream);

/* Prints and frees a report, if it holds anything. Returns 0 or an errno value, and keeps errno. */
static inline int report_send(struct report *report, FILE *stream)
{
	return report->text.bytes != NULL || report->text.failed ? report_deliver(report, stream)
								 : 0;
}

#endif
