/* Trace events as string literals. Times are microseconds. */
#ifndef UNIT_CHROME_SUPPORT_H
#define UNIT_CHROME_SUPPORT_H

#include "tests/unit/log_support.h"

#define EVENT(tid, phase, start, name, rest)                                                       \
	"{\"pid\":1,\"tid\":" #tid ",\"ph\":\"" phase "\",\"ts\":" #start rest ",\"name\":\"" name \
	"\""

#define SPAN_ON(tid, start, duration, name) EVENT(tid, "X", start, name, ",\"dur\":" #duration) "},"
#define SPAN(start, duration, name) SPAN_ON(1, start, duration, name)
#define DETAILED(start, duration, name, detail)                                                    \
	EVENT(1, "X", start, name, ",\"dur\":" #duration)                                          \
	",\"args\":{\"detail\":\"" detail "\"}}"                                                   \
	","
#define TOTAL(duration, name, count)                                                               \
	EVENT(9, "X", 0, "Total " name, ",\"dur\":" #duration)                                     \
	",\"args\":{\"count\":" #count "}}"                                                        \
	","
#define EDGE(phase, time, name) EVENT(1, phase, time, name, "") "},"
#define ASYNC(phase, time, name, id) EVENT(1, phase, time, name, ",\"id\":" #id) "},"

#define TRACE(...) trace_around((const char *const[]){ __VA_ARGS__, NULL })

static inline const char *trace_around(const char *const *events)
{
	const char *text = "{\"traceEvents\":[";

	while (*events != NULL)
		text = joined(text, *events++);
	return joined(text, "{}]}");
}

#endif
