#include "recorder/gcc/unit/version.h"

#include <plugin-version.h>

/* Skips to the next word with no slash in it, and returns its length. */
static size_t next_plain_word(const char **line)
{
	for (;;) {
		*line += strspn(*line, " ");

		const size_t length = strcspn(*line, " ");

		if (memchr(*line, '/', length) == nullptr)
			return length;
		*line += length;
	}
}

/* Paths do not count: conda rewrites those in the headers, but not those in the compiler. */
static bool is_same_configuration(const char *one, const char *other)
{
	for (;;) {
		const size_t length = next_plain_word(&one);

		if (length != next_plain_word(&other) || memcmp(one, other, length) != 0)
			return false;
		if (length == 0)
			return true;
		one += length;
		other += length;
	}
}

bool version_fits(const plugin_gcc_version *host)
{
	const bool same_number = strcmp(host->basever, gcc_version.basever) == 0;

	if (same_number && strcmp(host->datestamp, gcc_version.datestamp) == 0 &&
	    strcmp(host->devphase, gcc_version.devphase) == 0 &&
	    strcmp(host->revision, gcc_version.revision) == 0 &&
	    is_same_configuration(host->configuration_arguments,
				  gcc_version.configuration_arguments))
		return true;
	fprintf(stderr,
		"ptrec: warning: the plugin was built for GCC %s, and this is %s %s; "
		"nothing is recorded\n",
		gcc_version.basever, same_number ? "another build of GCC" : "GCC", host->basever);
	return false;
}

const char *version_number()
{
	return gcc_version.basever;
}
