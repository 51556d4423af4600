#include "common/trace/metric.h"

const struct metric_definition metric_table[METRIC_COUNTER + 1] = {
	[METRIC_ELAPSED] = { "elapsed", "elapsed_ns", "elapsed time", "Elapsed", "Self",
			     METRIC_IN_NANOSECONDS, .bit = HAS_ELAPSED },
	[METRIC_USER] = { "user", "user_ns", "user time", "User", "Self usr", METRIC_IN_NANOSECONDS,
			  .bit = HAS_SPLIT },
	[METRIC_SYSTEM] = { "system", "system_ns", "system time", "System", "Self sys",
			    METRIC_IN_NANOSECONDS, .bit = HAS_SPLIT },
	[METRIC_CPU] = { "cpu", "cpu_ns", "CPU time", "CPU", "Self CPU", METRIC_IN_NANOSECONDS,
			 .bit = HAS_CPU },
	[METRIC_CALLS] = { "calls", "calls", "the number of calls", "Calls", "Calls",
			   METRIC_IN_ITEMS, .bit = HAS_CALLS },
	[METRIC_MEMORY] = { "memory", "memory_bytes", "memory", "Memory", "Self mem",
			    METRIC_IN_BYTES, .bit = HAS_MEMORY },
	[METRIC_COUNTER] = { .unit = METRIC_IN_ITEMS },
};
