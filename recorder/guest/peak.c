#include "recorder/guest/peak.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/format/layout.h"
#include "recorder/ptrec.h"

#define PEAK_KEY "\nVmHWM:"

/* getrusage would give the peak of the program that started this one, if that was higher. */
void peak_record(void)
{
	char status[4096] = "";
	const int fd = open("/proc/self/status", O_RDONLY | O_CLOEXEC);

	if (fd == -1)
		return;

	const char *line =
		read(fd, status, sizeof(status) - 1) > 0 ? strstr(status, PEAK_KEY) : NULL;

	close(fd);
	if (line != NULL)
		ptrec_count(ptrec_counter_get(PT_COUNTER_PEAK),
			    strtoll(line + strlen(PEAK_KEY), NULL, 10) * 1024);
}
