#include "recorder/guest/peak.h"

#include <stdlib.h>
#include <string.h>

#include "common/format/layout.h"
#include "recorder/base/safe_file.h"
#include "recorder/ptrec.h"

#define PEAK_KEY "\nVmHWM:"

/* getrusage would give the peak of the program that started this one, if that was higher. */
void peak_record(void)
{
	char status[4096];

	safe_file_read_text("/proc/self/status", status, sizeof(status));

	const char *line = strstr(status, PEAK_KEY);

	if (line != NULL)
		ptrec_count(ptrec_counter_get(PT_COUNTER_PEAK),
			    strtoll(line + strlen(PEAK_KEY), NULL, 10) * 1024);
}
