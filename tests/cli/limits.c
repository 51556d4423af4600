/* Input past a stated limit gets one line and status 2, in under 1 GB. */
#include <criterion/criterion.h>

#include "tests/support/shell.h"

/* AddressSanitizer reserves terabytes of address space, and holds freed memory back. */
#if defined(__SANITIZE_ADDRESS__)
#define CAP "export ASAN_OPTIONS=hard_rss_limit_mb=2000"
#else
#define CAP "ulimit -v 1000000"
#endif

#define ENDLESS(text) "yes '" text "' | tr -d '\\n'"

static void assert_refused(const char *maker, const char *cause)
{
	sh_ok("{ %s; } > input", maker);

	const struct outcome outcome = sh(CAP "; ptview report input");

	cr_assert_eq(outcome.status, 2, "status %d: %s", outcome.status, outcome.err);
	assert_contains(outcome.err, "ptview: input: ");
	assert_contains(outcome.err, cause);
	cr_assert_str_eq(strchr(outcome.err, '\n'), "\n", "more than one line: %s", outcome.err);
}

Test(limits, depth_of_json)
{
	assert_refused("printf '{\"traceEvents\":[{\"args\":'; " ENDLESS("[") " | head -c 1000000",
		       "nested");
}

Test(limits, depth_of_spans)
{
	assert_refused("echo '['; seq 70000 | sed "
		       "'s/.*/{\"ph\":\"B\",\"name\":\"n\",\"pid\":1,\"tid\":1,\"ts\":&},/'; "
		       "seq 70001 140000 | sed "
		       "'s/.*/{\"ph\":\"E\",\"pid\":1,\"tid\":1,\"ts\":&},/'; echo '{}]'",
		       "deep");
}

Test(limits, length_of_a_name)
{
	assert_refused("printf '[{\"ph\":\"X\",\"ts\":0,\"dur\":1,\"name\":\"'; " ENDLESS(
			       "namenamenamename") " | head -c 20000000; echo '\"}]'",
		       "16 MiB");
}

Test(limits, length_of_a_line)
{
	assert_refused("echo 'Time variable  wall  GGC'; " ENDLESS(
			       " phase parsing   ") " | head -c 40000000",
		       "32 MiB");
}

Test(limits, unpacked_size)
{
	assert_refused("printf '{\"traceEvents\":[' | zstd -q; head -c 64000000 /dev/zero | tr "
		       "'\\0' ' ' | zstd -q > part; "
		       "for i in $(seq 400); do cat part; done",
		       "unpack");
}

Test(limits, unpacked_size_of_a_trace)
{
	assert_refused("head -c 12 \"$DATA/format-1/merged.pt\" | zstd -q; head -c 64000000 "
		       "/dev/zero | zstd -q > part; "
		       "for i in $(seq 400); do cat part; done",
		       "unpack");
}
