/* Checks every answer that the two expected.tsv files give for a text report. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/log_support.h"

#define COLUMNS 5

struct answer {
	const char *file, *what, *subject, *value, *rule;
	const char *text;
	struct trace *trace;
};

/* Is the time the printed one, to as many places as were printed? */
static bool is_printed_as(int64_t nanoseconds, const char *seconds)
{
	const char *point = seconds + strcspn(seconds, "./;");
	const int places = *point == '.' ? (int)strspn(point + 1, "0123456789") : 9;

	return fabs((double)nanoseconds / 1e9 - strtod(seconds, NULL)) < 0.51 * pow(10, -places);
}

/* `value` is "user/system/wall" or "wall", and may go on after a semicolon. */
static void assert_times(const struct answer *answer, const struct figures *figures,
			 const char *value)
{
	const char *system = value + strcspn(value, "/;");
	bool right = is_exact(figures, HAS_ELAPSED);

	if (*system == '/')
		right &= is_printed_as(figures->user, value) &&
			 is_printed_as(figures->system, system + 1) &&
			 is_printed_as(figures->elapsed, strchr(system + 1, '/') + 1) &&
			 is_exact(figures, HAS_CLOCKS);
	else
		right &= is_printed_as(figures->elapsed, value);
	cr_assert(right, "%s: %s %s is %lld/%lld/%lld, not %s", answer->file, answer->what,
		  answer->subject, (long long)figures->user, (long long)figures->system,
		  (long long)figures->elapsed, value);
}

static void assert_count(const struct answer *answer, size_t count)
{
	cr_assert_eq(count, strtoul(answer->value, NULL, 10), "%s: %s is %zu, not %s", answer->file,
		     answer->what, count, answer->value);
}

static const struct rows *rows_of_unit(struct trace *trace, size_t index, enum label_kind by)
{
	return must_query(
		trace, &(struct query){
			       .by = by,
			       .scope = { .terms = { { .label = trace_unit(trace, index)->name } },
					  .term_count = 1 } });
}

static const struct row *ordinary_or_aside(const struct rows *rows, const char *name)
{
	const struct row *row = find_row(rows, name);

	return row != NULL ? row : must_find_row(rows, joined("~", name));
}

static void check_each_unit(const struct answer *answer)
{
	const char *value = answer->value;
	size_t index = 0;

	for (; value != NULL; index++) {
		cr_assert_lt(index, trace_unit_count(answer->trace), "%s", answer->file);
		const struct rows *rows = rows_of_unit(answer->trace, index, LABEL_TIMER);

		assert_times(answer,
			     *answer->subject != '\0' ? &must_find_row(rows, answer->subject)->total
						      : rows_total(rows),
			     value);
		value = strchr(value, ';') != NULL ? strchr(value, ';') + 1 : NULL;
	}
	cr_assert_eq(index, trace_unit_count(answer->trace), "%s", answer->file);
}

/* GCC's answer is the one longest row, where LLVM's is a sum over the file. */
static void check_longest_row(const struct answer *answer)
{
	struct figures longest = { 0 };

	for (size_t i = 0; i < trace_unit_count(answer->trace); i++) {
		const struct row *row =
			find_row(rows_of_unit(answer->trace, i, LABEL_TIMER), answer->subject);

		if (row != NULL && row->total.elapsed > longest.elapsed)
			longest = row->total;
	}
	assert_times(answer, &longest, answer->value);
}

static void check_timer(const struct answer *answer)
{
	const char *name = starts_with(answer->subject, "pass.") ? answer->subject + strlen("pass.")
								 : answer->subject;

	if (strcmp(answer->rule, "G3") == 0)
		check_longest_row(answer);
	else
		assert_times(answer,
			     &ordinary_or_aside(rows_by(answer->trace, LABEL_TIMER), name)->total,
			     answer->value);
}

static void check_plain_rows(const struct answer *answer)
{
	const struct rows *rows = rows_by(answer->trace, LABEL_TIMER);
	struct figures sum = { 0 };

	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (!rows_at(rows, i)->key.aside &&
		    label_kind(rows_at(rows, i)->key.label) == LABEL_TIMER)
			figures_add(&sum, &rows_at(rows, i)->self);
	assert_times(answer, &sum, answer->value);
}

static void check_reports(const struct answer *answer)
{
	size_t count = trace_unit_count(answer->trace);

	for (const char *text = warnings_of(answer->trace);
	     (text = strstr(text, "skipped ")) != NULL;)
		count += strtoul(text += strlen("skipped "), NULL, 10);
	assert_count(answer, count);
}

static void check_tears(const struct answer *answer)
{
	assert_count(answer, trace_warnings(answer->trace)->count);
}

/* Clang 14 and 19 print two tables of passes under one title. */
static void check_groups(const struct answer *answer)
{
	size_t count = 0;

	for (size_t unit = 0; unit < trace_unit_count(answer->trace); unit++) {
		const struct rows *rows = rows_of_unit(answer->trace, unit, LABEL_GROUP);

		for (uint32_t i = 0; i < rows_count(rows); i++) {
			const struct row_key key = rows_at(rows, i)->key;

			count += label_kind(key.label) == LABEL_GROUP &&
				 (!key.aside || find_row(rows, label_name(key.label)) == NULL);
		}
		count += find_row(rows, "Clang front-end time report") != NULL;
	}
	assert_count(answer, count);
}

static void check_calls(const struct answer *answer)
{
	const struct rows *rows = rows_by(answer->trace, LABEL_TIMER);
	int64_t count = 1; /* the row of the total */

	for (uint32_t i = 0; i < rows_count(rows); i++)
		count += rows_at(rows, i)->total.calls;
	assert_count(answer, (size_t)count);
}

struct printed {
	label_id label;
	double seconds;
};

/* Every printed row must be in the timer of its name, with the other instances of its pass. */
static void check_printed(const struct answer *answer, const struct printed *printed, size_t count)
{
	const struct rows *rows = rows_by(answer->trace, LABEL_TIMER);

	assert_count(answer, count);
	for (size_t i = 0; i < count; i++) {
		struct row_key key = { printed[i].label, ROW_NONE, false };
		double seconds = 0;

		for (size_t j = 0; j < count; j++)
			seconds += printed[j].label == key.label ? printed[j].seconds : 0;
		key.aside = rows_find(rows, key) == ROW_NONE;
		cr_assert_neq(rows_find(rows, key), ROW_NONE, "no %s", label_name(key.label));
		cr_assert_float_eq((double)rows_at(rows, rows_find(rows, key))->total.elapsed,
				   seconds * 1e9, 20, "%s: %s", answer->file,
				   label_name(key.label));
	}
}

static void check_pass_rows(const struct answer *answer)
{
	char *rest = keep(xstrdup(strstr(answer->text, "Pass execution")));
	struct printed *printed = keep(xcalloc(strlen(rest), sizeof(*printed)));
	const size_t name_column = strcspn(strstr(rest, "   ---User"), "N") - strlen("--- ");
	size_t count = 0;

	for (char *line; (line = strsep(&rest, "\n")) != NULL && !ends_with(line, "  Total");) {
		if (strstr(line, "%)") == NULL)
			continue;
		char *name = strstr(line + name_column - 2, "  ") + 2,
		     *instance = strstr(name, " #");

		if (instance != NULL)
			*instance = '\0';
		printed[count++] =
			(struct printed){ label_timer("Pass execution timing report", name),
					  strtod(line + strlen("   ---User Time---") * 3, NULL) };
	}
	check_printed(answer, printed, count);
}

static void check_json_timers(const struct answer *answer)
{
	char *rest = keep(xstrdup(answer->text));
	struct printed *printed = keep(xcalloc(strlen(rest), sizeof(*printed)));
	size_t count = 0;

	for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
		char *suffix = strstr(line, ".wall\":"), *name = strchr(line, '.');

		if (suffix == NULL || name == NULL)
			continue;
		*suffix = '\0';
		name++;
		const char *group = strsep(&name, ".");

		printed[count++] = (struct printed){ label_timer(group, name),
						     strtod(suffix + strlen(".wall\":"), NULL) };
	}
	check_printed(answer, printed, count);
}

static const struct check {
	const char *what;
	void (*run)(const struct answer *answer);
} checks[] = {
	{ "totals_usw_s", check_each_unit },	  { "totals_wall_s", check_each_unit },
	{ "unit_totals_usw_s", check_each_unit }, { "group_totals_usw_s", check_each_unit },
	{ "elapsed_s", check_each_unit },	  { "timer_usw_s", check_timer },
	{ "timer_wall_s", check_timer },	  { "self_rows_wall_sum_s", check_plain_rows },
	{ "report_count", check_reports },	  { "reports_begun_inside_another", check_tears },
	{ "group_count", check_groups },	  { "row_count", check_calls },
	{ "pass_row_count", check_pass_rows },	  { "timer_count", check_json_timers },
};

/* False after the last line. */
static bool next_fields(char **rest, char *fields[COLUMNS])
{
	char *line = strsep(rest, "\n");

	if (line == NULL || *line == '\0')
		return false;
	for (size_t i = 0; i < COLUMNS; i++)
		fields[i] = strsep(&line, "\t");
	return true;
}

static char *answers_in(const char *table)
{
	return strchr(read_file(data_path(table), NULL), '\n') + 1;
}

Test(log_expected, real_reports_give_their_answers)
{
	char *rest = answers_in("real/expected.tsv"), *fields[COLUMNS];
	size_t checked = 0;

	while (next_fields(&rest, fields)) {
		if (ends_with(fields[0], ".time-trace.json"))
			continue;
		char *subject = fields[1];
		struct answer answer = { .file = fields[0],
					 .what = strsep(&subject, ":"),
					 .value = fields[2],
					 .rule = fields[3] };
		size_t i = 0;

		answer.subject = subject != NULL ? subject : "";
		answer.text = sample(joined("real/", answer.file));
		answer.trace = log_of(answer.text);
		while (i < COUNT_OF(checks) && strcmp(checks[i].what, answer.what) != 0)
			i++;
		cr_assert_lt(i, COUNT_OF(checks), "nothing checks %s", answer.what);
		checks[i].run(&answer);
		checked++;
	}
	cr_assert_geq(checked, 100);
}

static void assert_figure(const char *where, const struct figures *figures, unsigned bit,
			  int64_t actual, const char *expected)
{
	if (strcmp(expected, "-") == 0 || strcmp(expected, "implausible") == 0)
		cr_assert_not(figures->known & bit, "%s should be unknown", where);
	else
		cr_assert(is_exact(figures, bit) && actual == llround(strtod(expected, NULL) * 1e9),
			  "%s is %lld, not %s", where, (long long)actual, expected);
}

/* The table lists the instances of a pass apart. Takes the others out of their sum. */
static void keep_one_instance(struct figures *figures, const char *file, const char *timer,
			      const char *stem)
{
	char *rest = answers_in("written/expected.tsv"), *fields[COLUMNS];

	while (next_fields(&rest, fields)) {
		if (strcmp(fields[0], file) != 0 || strcmp(fields[1], timer) == 0 ||
		    strcmp(cut_before(joined(fields[1], " #"), " #"), stem) != 0)
			continue;
		figures->user -= llround(strtod(fields[2], NULL) * 1e9);
		figures->system -= llround(strtod(fields[3], NULL) * 1e9);
		figures->elapsed -= llround(strtod(fields[4], NULL) * 1e9);
	}
}

Test(log_expected, written_reports_give_their_answers)
{
	char *rest = answers_in("written/expected.tsv"), *fields[COLUMNS];
	size_t checked = 0;

	while (next_fields(&rest, fields)) {
		if (starts_with(fields[0], "trace-"))
			continue;
		const char *text = sample(joined("written/", fields[0]));
		const char *where = joined(joined(fields[0], ": "), fields[1]);
		const char *stem = cut_before(joined(fields[1], " #"), " #");

		if (strcmp(fields[1], "(no timers)") == 0) {
			assert_contains(refusal_of(text), "timings");
			continue;
		}
		const struct rows *rows = rows_by(log_of(text), LABEL_TIMER);
		struct figures figures = strcmp(stem, "TOTAL") == 0
						 ? *rows_total(rows)
						 : ordinary_or_aside(rows, stem)->total;

		keep_one_instance(&figures, fields[0], fields[1], stem);
		/* The sum of reports of which only some have a clock is partial, and says so. */
		if (strcmp(stem, "TOTAL") == 0 && is_partial(&figures, HAS_SPLIT))
			figures.known &= (uint8_t)~HAS_SPLIT;
		assert_figure(where, &figures, HAS_SPLIT, figures.user, fields[2]);
		assert_figure(where, &figures, HAS_SPLIT, figures.system, fields[3]);
		assert_figure(where, &figures, HAS_ELAPSED, figures.elapsed, fields[4]);
		checked++;
	}
	cr_assert_geq(checked, 50);
}
