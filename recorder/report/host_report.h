/* Tables for the host to print. They are made with the lock held, and sent after it is released. */
#ifndef REPORT_HOST_REPORT_H
#define REPORT_HOST_REPORT_H

#include "recorder/base/state.h"

/* A zeroed struct is an empty report. */
struct host_report {
	struct pt_buffer text;
	char *file; /* the option "report_file" */
};

/* `layouts` are PTREC_PRINT_* flags; without any, the option "report_layout" decides. */
void host_report_function(struct host_report *report, const struct open_function *function,
			  struct summary *summary, unsigned layouts);
void host_report_unit(struct host_report *report, const struct open_unit *unit,
		      struct summary *summary, unsigned layouts);
void host_report_process(struct host_report *report, struct summary *summary, unsigned layouts);
void host_report_group(struct host_report *report, struct summary *summary, const char *group);

int host_report_deliver(struct host_report *report, FILE *stream);

/* Prints and frees a report, if it holds anything. Returns 0 or an errno value, and keeps errno. */
static inline int host_report_send(struct host_report *report, FILE *stream)
{
	return report->text.bytes != NULL || report->text.failed
		       ? host_report_deliver(report, stream)
		       : 0;
}

#endif
