#include "tui/commands/fail_over.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tui/commands/commands.h"
#include "tui/commands/usage.h"
#include "tui/text/column.h"
#include "tui/text/message.h"

/* A double cannot hold 0.1 exactly. This keeps growth of exactly the limit from exceeding it. */
#define ROUNDING 1e-12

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

/* Why the growth cannot be given as a percentage, for the caller to free; or NULL. */
static char *obstacle_of(const struct table *table, const struct explanation *explanation,
			 struct measure measure, bool scoped)
{
	const struct value baseline = table_value(table, TABLE_TOTAL, SIDE_A, measure);
	const struct value change = table_change(table, TABLE_TOTAL, measure);

	if (explanation->empty[SIDE_A])
		return xstrdup(scoped ? "A has nothing in the scope" : "A is empty");
	if (explanation->empty[SIDE_B] && !scoped)
		return xstrdup("B is empty");
	if (!baseline.known || !change.known)
		return xasprintf("%c has no total of '%s'; choose another with --sort",
				 baseline.known ? 'B' : 'A', measure_name(measure));
	if (baseline.amount < 0 || (baseline.amount == 0 && change.amount > 0))
		return xasprintf("the baseline is %s", number_value(baseline, measure.metric).text);
	if (explanation->incomplete[SIDE_A])
		return xstrdup("the total of A is incomplete");
	return NULL;
}

static int refuse(const char *obstacle)
{
	message("--fail-over cannot be judged: %s", obstacle);
	return EXIT_TROUBLE;
}

int fail_over_judge(struct fail_over limit, const struct table *table,
		    const struct explanation *explanation, struct measure measure, bool scoped)
{
	char *obstacle = obstacle_of(table, explanation, measure, scoped);

	if (obstacle) {
		refuse(obstacle);
		free(obstacle);
		return EXIT_TROUBLE;
	}

	const char *what = scoped ? "the scope" : "the total";
	const double percent = explanation->has_percent ? explanation->percent : 0;
	const bool over = percent > limit.percent * (1 + ROUNDING);
	const enum verdict verdict = explanation->verdict;

	if (over && (verdict == VERDICT_SLOWER || verdict == VERDICT_UNTESTED)) {
		message("%s grew by %.2f%% (%s), over the limit of %g%%%s", what, percent,
			measure_name(measure), limit.percent,
			verdict == VERDICT_SLOWER ? " and beyond noise" : "");
		return EXIT_OVER_LIMIT;
	}
	/* An incomplete B can prove growth, as above, but cannot prove that there was none. */
	if (explanation->incomplete[SIDE_B])
		return refuse("the total of B is incomplete");
	if (over)
		message("%s grew by %.2f%% (%s), over the limit of %g%% but within noise", what,
			percent, measure_name(measure), limit.percent);
	return EXIT_DONE;
}
