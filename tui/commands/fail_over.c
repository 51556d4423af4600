#include "tui/commands/fail_over.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tui/commands/commands.h"
#include "tui/commands/usage.h"
#include "tui/text/message.h"

struct fail_over fail_over_parse(const char *text)
{
	const size_t length = strspn(text, "0123456789.");
	char *end;
	const double percent = strtod(text, &end);

	if (length == 0 || end != text + length || (*end != '\0' && strcmp(end, "%") != 0) ||
	    !isfinite(percent))
		usage_error("--fail-over takes a percentage such as 5 or 0.5, not '%s'", text);
	return (struct fail_over){ true, percent };
}

struct gate fail_over_gate(struct fail_over limit, const struct query_options *options)
{
	return (struct gate){ .limit = limit.percent,
			      .scope = options->query.scope,
			      .measure = options->sort.measure,
			      .any_clock = !options->sort_given };
}

int fail_over_judge(const struct gate *gate, struct comparison *comparison)
{
	static const int statuses[] = { [GATE_PASSED] = EXIT_DONE,
					[GATE_CANNOT_JUDGE] = EXIT_TROUBLE,
					[GATE_OVER_LIMIT] = EXIT_OVER_LIMIT };
	const struct gate_result result = gate_judge(gate, comparison);

	if (result.reason != NULL)
		message("%s%s",
			result.outcome == GATE_CANNOT_JUDGE ? "--fail-over cannot be judged: " : "",
			result.reason);
	free(result.reason);
	return statuses[result.outcome];
}
