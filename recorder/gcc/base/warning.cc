#include "recorder/gcc/base/warning.h"

void warning_print(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);

	va_end(arguments);
	for (char *at = text; *at != '\0'; at++) {
		if (ISCNTRL(*at))
			*at = '?';
	}
	fprintf(stderr, "ptrec: warning: %s\n", text);
	free(text);
}
