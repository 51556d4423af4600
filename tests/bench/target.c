#include "tests/bench/target.h"

#include <stdbool.h>
#include <stdio.h>

static bool missed;

void target_check(double figure, enum target_bound bound, double target, const char *format, ...)
{
	const bool met = bound == AT_LEAST ? figure >= target : figure <= target;
	char name[128];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);
	printf("  %-58s %8.2f  (target: at %s %g)%s\n", name, figure,
	       bound == AT_LEAST ? "least" : "most", target, met ? "" : "  MISSED");
	fflush(stdout);
	missed |= !met;
}

int target_exit_status(void)
{
	return missed;
}
