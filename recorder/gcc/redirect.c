/*
 * A GCC that was moved from the prefix it was built for looks there before COMPILER_PATH, and never
 * finds ptview's wrappers. For such a GCC, ptview record names this library in LD_AUDIT. It turns
 * a cc1 or the like into its wrapper, before anything else is loaded. In any other program it does
 * nothing. LD_PRELOAD would do the same, but AddressSanitizer refuses to start under it.
 */
#include "recorder/gcc/redirect.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

__attribute__((constructor)) static void redirect(int argc, char **argv, char **environment)
{
	const char *wrappers = getenv(REDIRECT_VARIABLE);
	const char *running = (const char *)getauxval(AT_EXECFN);
	char wrapper[PATH_MAX];

	/* GCC's driver sets COLLECT_GCC for what it runs. */
	if (argc == 0 || wrappers == NULL || running == NULL || getenv("COLLECT_GCC") == NULL ||
	    strncmp(running, wrappers, strlen(wrappers)) == 0)
		return;
	/* For any other program there is no such wrapper, and this fails. */
	if (snprintf(wrapper, sizeof(wrapper), "%s/%s", wrappers, basename(running)) < PATH_MAX)
		execve(wrapper, argv, environment);
}

/* Version 0 makes the loader unload this library in silence. */
__attribute__((visibility("default"))) unsigned la_version(unsigned version)
{
	(void)version;
	return 0;
}
