/* Checks every answer that the two expected.tsv files give for a trace. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/need.h"
#include "tests/unit/log_support.h"

#define FIELD_SIZE 256
#define FIELD "%255[^\t\n]"

static const struct rows *functions_in(struct trace *trace, const char *timer)
{
	const struct scope scope = { { { .label = label_timer(NULL, timer) } }, .term_count = 1 };

	return must_query(trace, &(struct query){ .by = LABEL_FUNCTION, .scope = scope });
}

static const struct row *costliest_in_code_generation(struct trace *trace)
{
	const struct rows *rows = functions_in(trace, "OptFunction");
	const struct row *costliest = rows_at(rows, 0);

	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (rows_at(rows, i)->total.elapsed > costliest->total.elapsed)
			costliest = rows_at(rows, i);
	return costliest;
}

static int64_t count_spans(struct trace *trace)
{
	const struct rows *rows = rows_by(trace, LABEL_TIMER);
	int64_t count = 0;

	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (!rows_at(rows, i)->key.aside)
			count += rows_at(rows, i)->total.calls;
	return count;
}

static int64_t count_threads(struct trace *trace)
{
	const char *threads = unit_meta(trace_unit(trace, 0), PT_META_THREADS);

	return threads != NULL ? strtoll(threads, NULL, 10) : 1;
}

static void check_includes(struct trace *trace, int64_t elapsed)
{
	const struct rows *headers = rows_by(trace, LABEL_HEADER);

	assert_ns(must_find_row(rows_by(trace, LABEL_TIMER), "Source")->total.elapsed, elapsed);
	assert_ns(rows_total(headers)->elapsed -
			  must_find_row(headers, "[outside headers]")->self.elapsed,
		  elapsed);
}

static void check_real(const char *file, const char *what, const char *value)
{
	struct trace *trace = log_of(sample(joined("real/", file)));
	const int64_t number = strtoll(value, NULL, 10);

	cr_assert_str_empty(warnings_of(trace));
	cr_assert_eq(trace_unit_count(trace), 1, "%s", file);
	if (starts_with(what, "elapsed_us:")) {
		assert_ns(total_at(trace, strchr(what, ':') + 1)->elapsed,
			  total_of(trace)->elapsed);
		assert_ns(trace_unit(trace, 0)->whole.elapsed, number * US);
		if (count_threads(trace) == 1)
			assert_ns(total_of(trace)->elapsed, number * US);
	} else if (strcmp(what, "costliest_codegen_function") == 0) {
		cr_assert_str_eq(label_name(costliest_in_code_generation(trace)->key.label), value);
	} else if (strcmp(what, "costliest_codegen_function_us") == 0) {
		assert_ns(costliest_in_code_generation(trace)->total.elapsed, number * US);
	} else if (strcmp(what, "include_time_us") == 0) {
		check_includes(trace, number * US);
	} else if (strcmp(what, "span_count") == 0) {
		assert_ns(count_spans(trace), number);
	} else {
		cr_assert_str_eq(what, "thread_count");
		assert_ns(count_threads(trace), number);
	}
}

Test(chrome_expected, real_traces_give_their_answers)
{
	char file[FIELD_SIZE], what[FIELD_SIZE], value[FIELD_SIZE];
	size_t checked = 0;

	for (const char *at = sample("real/expected.tsv"); at != NULL; at = strchr(at + 1, '\n')) {
		if (sscanf(at, " " FIELD " " FIELD " " FIELD, file, what, value) == 3 &&
		    ends_with(file, ".time-trace.json")) {
			check_real(file, what, value);
			checked++;
		}
	}
	cr_assert_geq(checked, 66);
}

/* `timer` is an event's name, perhaps with its detail or argument. */
static const struct figures *figures_of(struct trace *trace, const char *timer)
{
	const struct row *row = find_row(rows_by(trace, LABEL_TIMER), timer);
	const char *name = cut_before(joined(timer, " "), " "), *detail = timer + strlen(name) + 1;
	const struct query function = {
		.by = LABEL_FUNCTION,
		.scope = { { { .kind = LABEL_FUNCTION, .text = detail } }, .term_count = 1 },
	};

	if (strcmp(timer, "TOTAL") == 0)
		return total_of(trace);
	if (row == NULL && (strcmp(name, "Source") == 0 || *detail == '/'))
		row = must_find_row(rows_by(trace, LABEL_HEADER), detail);
	if (row == NULL && strcmp(name, "function") == 0)
		return rows_total(must_query(trace, &function));
	return &(row != NULL ? row : must_find_row(rows_by(trace, LABEL_TIMER), name))->total;
}

static void check_written(const char *file, const char *timer, const char *seconds)
{
	struct trace *trace = log_of(sample(joined("written/", file)));
	const struct figures *figures = figures_of(trace, timer);

	assert_ns(figures->elapsed, llround(strtod(seconds, NULL) * 1e9));
	cr_assert(is_exact(figures, HAS_ELAPSED) || trace_open_count(trace) > 0);
	cr_assert_not(figures->known & (HAS_CPU | HAS_SPLIT));
}

Test(chrome_expected, written_traces_give_their_answers, .init = need_llvm_library)
{
	char file[FIELD_SIZE], timer[FIELD_SIZE], seconds[FIELD_SIZE];
	size_t checked = 0;

	for (const char *at = sample("written/expected.tsv"); at != NULL;
	     at = strchr(at + 1, '\n')) {
		if (sscanf(at, " " FIELD " " FIELD " - - " FIELD, file, timer, seconds) == 3 &&
		    starts_with(file, "trace-")) {
			check_written(file, timer, seconds);
			checked++;
		}
	}
	cr_assert_geq(checked, 34);
}
