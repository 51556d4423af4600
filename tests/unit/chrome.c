#include <stdio.h>
#include <stdlib.h>

#include "common/import/log/importer.h"
#include "common/input/json.h"
#include "tests/unit/chrome_support.h"

static const char kernels[] = "real/clang19-O2-kernels.time-trace.json";

Test(chrome, the_later_of_two_equal_spans_is_the_parent)
{
	struct trace *trace = log_of(TRACE(SPAN(5, 10, "inner"), SPAN(5, 10, "outer")));

	assert_ns(total_at(trace, "outer > inner")->elapsed, 10 * US);
	assert_ns(total_of(trace)->elapsed, 10 * US);
}

Test(chrome, spans_that_take_no_time_count_and_hold_nothing)
{
	struct trace *trace = log_of(TRACE(SPAN(0, 0, "first"), SPAN(4, 0, "a"), SPAN(4, 0, "b"),
					   SPAN(9, 0, "last"), SPAN(0, 9, "outer")));

	cr_assert_eq(rows_count(tree_of(trace)), 5);
	cr_assert_eq(total_at(trace, "outer > first")->calls, 1);
	cr_assert_eq(total_at(trace, "outer > a")->calls, 1);
	cr_assert_eq(total_at(trace, "outer > last")->calls, 1);
}

Test(chrome, a_span_that_outlasts_its_parent_is_cut_and_counted_once)
{
	struct trace *trace = log_of(TRACE(SPAN(0, 10, "parent"), SPAN(4, 7, "child")));

	assert_ns(total_at(trace, "parent > child")->elapsed, 6 * US);
	assert_ns(total_at(trace, "child")->elapsed, 1 * US);
	assert_ns(total_of(trace)->elapsed, 11 * US);
	cr_assert_eq(total_at(trace, "parent > child")->calls, 1);
	cr_assert_eq(total_at(trace, "child")->calls, 0);
}

Test(chrome, times_since_1970_keep_their_nanoseconds)
{
	const char *text =
		"[{\"dur\":\"1.5e1\",\"name\":\"a\",\"ph\":\"X\",\"pid\":\"build\",\"tid\":0,"
		"\"ts\":1766000000000000.001},";

	text = joined(text, EDGE("B", 1766000000000000.001, "b"));
	text = joined(text, EDGE("E", 1766000000000000.004, ""));

	struct trace *trace = log_of(text);

	assert_ns(total_at(trace, "a")->elapsed, 15 * US);
	assert_ns(total_at(trace, "b")->elapsed, 3);
	cr_assert_eq(trace_unit_count(trace), 2);
	cr_assert_str_empty(warnings_of(trace), "a bare array may be left open");
}

Test(chrome, asynchronous_spans_pair_by_id_and_never_add_to_a_thread)
{
#define REQUESTS                                                                                   \
	ASYNC("b", 0, "a", 1), ASYNC("b", 1, "b", 2), ASYNC("e", 5, "a", 1), ASYNC("e", 9, "b", 2)
	struct trace *alone = log_of(TRACE(REQUESTS));

	assert_ns(total_at(alone, "a")->elapsed, 5 * US);
	assert_ns(total_at(alone, "b")->elapsed, 8 * US);

	struct trace *beside = log_of(TRACE(REQUESTS, SPAN(0, 10, "main")));

	assert_ns(total_of(beside)->elapsed, 10 * US);
	assert_ns(total_at(beside, "~Asynchronous spans > b")->elapsed, 8 * US);
}

Test(chrome, an_end_closes_the_span_of_its_name)
{
	struct trace *crossed = log_of(TRACE(ASYNC("b", 0, "a", 1), ASYNC("b", 1, "b", 1),
					     ASYNC("e", 3, "a", 1), ASYNC("e", 6, "b", 1)));

	assert_ns(total_at(crossed, "a")->elapsed, 3 * US);
	assert_ns(total_at(crossed, "a > b")->elapsed + total_at(crossed, "b")->elapsed, 5 * US);
	cr_assert_str_empty(warnings_of(crossed));
	assert_ns(total_of(log_of(TRACE(EDGE("B", 5, "c"), EDGE("E", 7, "other"))))->elapsed,
		  2 * US);
}

Test(chrome, a_loss_makes_the_total_partial_unless_the_compiler_states_it)
{
	const char *const partial[] = {
		cut_before(sample(kernels), "ExecuteCompiler"),
		TRACE(SPAN(0, 5, "a"), "{\"ph\":@,", SPAN(9, 1, "b")),
		TRACE(EDGE("B", 0, "endless"), SPAN(1, 5, "a")),
		TRACE(SPAN(0, 5, "a"), SPAN(6, -1, "negative")),
	};

	for (size_t i = 0; i < COUNT_OF(partial); i++)
		cr_assert(is_partial(total_of(log_of(partial[i])), HAS_ELAPSED), "case %zu", i);
	cr_assert(is_exact(total_of(log_of(cut_before(sample(kernels), "Total "))), HAS_ELAPSED));
	cr_assert(is_exact(total_of(log_of("[" SPAN(0, 5, "a"))), HAS_ELAPSED));
}

Test(chrome, threads_add_up_and_replace_the_wait_for_them)
{
	struct trace *plain = log_of(TRACE(SPAN(0, 10, "work"), SPAN_ON(2, 2, 6, "work")));

	assert_ns(total_of(plain)->elapsed, 16 * US);
	assert_ns(trace_unit(plain, 0)->whole.elapsed, 10 * US);

	struct trace *link = log_of(TRACE(SPAN(8, 2, "own"), SPAN(0, 10, "ExecuteLinker"),
					  SPAN_ON(2, 2, 6, "work"), SPAN_ON(3, 2, 7, "work")));

	assert_ns(total_at(link, "ExecuteLinker > work")->elapsed, 13 * US);
	assert_ns(total_at(link, "ExecuteLinker > own")->elapsed, 2 * US);
	assert_ns(total_of(link)->elapsed, (2 + 2 + 13) * US);
	assert_ns(trace_unit(link, 0)->whole.elapsed, 10 * US);
}

Test(chrome, a_thread_that_repeats_others_is_an_aside)
{
	struct trace *trace = log_of(sample("written/trace-bazel-critical-path.json"));

	assert_ns(total_at(trace, "~Critical Path")->elapsed, 4000 * MS);
}

Test(chrome, an_unnamed_span_goes_by_its_category)
{
	assert_ns(total_at(log_of(sample("written/trace-empty-name.json")),
			   "loadPackages > package creation")
			  ->elapsed,
		  300 * MS);
	assert_ns(total_at(log_of(TRACE(SPAN(0, 3, ""))), "(unnamed)")->elapsed, 3 * US);
}

Test(chrome, data_that_went_unread_is_never_a_time_of_0)
{
	const char *samples = sample("written/trace-samples.json");

	assert_contains(refusal_of(samples), "in 4 samples");
	assert_contains(warnings_of(log_of(replaced(samples, "\"dur\": 0", "\"dur\": 9"))),
			"samples left out");
	assert_contains(refusal_of(TRACE(SPAN(0, 0, "a"), EDGE("P", 1, "b"))), "in 1 samples");
	assert_contains(refusal_of(TRACE(SPAN(0, 0, "a"), SPAN(0, -1, "b"))), "1 lack sound times");
}

Test(chrome, totals_are_asides_with_no_sum)
{
	struct trace *trace = log_of(TRACE(SPAN(0, 10, "Total build"), TOTAL(7, "GVNPass", 3),
					   SPAN_ON(8, 0, 4, "Total bare"), SPAN(1, 2, "a")));
	const struct figures *total = total_at(trace, "~Compiler's totals > Total GVNPass");

	assert_ns(total_of(trace)->elapsed, 10 * US);
	assert_ns(total_at(trace, "Total build > a")->elapsed, 2 * US);
	assert_ns(total->elapsed, 7 * US);
	cr_assert_eq(total->calls, 3);
	cr_assert_not(total_at(trace, "~Compiler's totals > Total bare")->known & HAS_CALLS);
	cr_assert_not(total_at(trace, "~Compiler's totals")->known & HAS_ELAPSED);
}

static const struct unit *unit_of(const char *name)
{
	return trace_unit(log_of(sample(name)), 0);
}

Test(chrome, a_unit_tells_where_it_came_from)
{
	const struct unit *unit = unit_of(kernels);

	cr_assert_str_eq(label_name(unit->name), "kernels.c");
	cr_assert_str_eq(unit_meta(unit, PT_META_PRODUCER), "LLVM time trace");
	cr_assert_str_eq(unit_meta(unit, PT_META_COMPILER), "clang-19");
	cr_assert_str_eq(unit_meta(unit, PT_META_GRANULARITY), "500000");
	cr_assert_null(unit_meta(unit_of("real/clang14-O2-kernels-granularity0.time-trace.json"),
				 PT_META_GRANULARITY));
	assert_contains(label_name(unit_of("real/clang14-O2-broken.time-trace.json")->name),
			"build.log");
	assert_contains(label_name(unit_of("real/lld19-thinlto-2threads.time-trace.json")->name),
			"build.log");
	unit = trace_unit(
		log_of("{\"beginningOfTime\":86400000000,\"traceEvents\":[" SPAN(0, 900, "a") "]}"),
		0);
	cr_assert_str_eq(unit_meta(unit, PT_META_START), "1970-01-02T00:00:00Z");
	cr_assert_null(unit_meta(unit, PT_META_GRANULARITY));
}

Test(chrome, traces_may_follow_each_other)
{
	const char *one = sample(kernels);
	struct trace *trace = log_of(joined(joined(one, one), "\nmake: done\n"));

	cr_assert_eq(trace_unit_count(trace), 2);
	assert_ns(total_of(trace)->elapsed, 2 * total_of(log_of(one))->elapsed);
	assert_contains(warnings_of(trace),
			keep(xasprintf("byte %zu: what follows", 2 * strlen(one) + 1)));
}

Test(chrome, a_pasted_trace_may_have_comments_and_a_fence)
{
	struct trace *trace =
		log_of(joined(joined("# slow\r\n// build\n```json\n", sample(kernels)), "\n```"));

	cr_assert_str_eq(listing_of(trace), listing_of(log_of(sample(kernels))));
}

Test(chrome, a_span_that_has_lost_its_thread_is_reported)
{
	const char *stray =
		"{\"pid\":1,\"tid\":null,\"ph\":\"X\",\"ts\":1,\"dur\":2,\"name\":\"a\"},";

	assert_contains(warnings_of(log_of(TRACE(stray, SPAN(0, 5, "b")))), "may count twice: 1");
	cr_assert_str_empty(warnings_of(log_of(TRACE(stray))));
}

Test(chrome, reading_goes_on_after_damage)
{
	const char *text = TRACE(EDGE("B", 0, "lost"), SPAN(1, 2, "a"), "{\"ph\":@,",
				 EDGE("E", 4, "another"), SPAN(5, 3, "b"), SPAN(0, 9, "root"));
	struct trace *trace = log_of(text);

	cr_assert_eq(rows_count(tree_of(trace)), 3);
	assert_ns(total_at(trace, "root > a")->elapsed, 2 * US);
	assert_ns(total_at(trace, "root > b")->elapsed, 3 * US);
	assert_contains(warnings_of(trace), keep(xasprintf("byte %zu: ", strcspn(text, "@"))));
	assert_contains(warnings_of(trace), "a beginning or an end: 2");
}

Test(chrome, every_prefix_gives_its_complete_events_and_its_length)
{
	const char *text = TRACE(DETAILED(1, 20, "a", "\\u00e9\\n"), SPAN(30, 400, "b"));
	const size_t first = (size_t)(strstr(text, "}},") + 2 - text), second = strlen(text) - 5;

	for (size_t length = strlen("{\"traceEvents\""); length < strlen(text); length++) {
		const char *prefix = keep(xstrndup(text, length));
		const char *message =
			length < first ? refusal_of(prefix) : warnings_of(log_of(prefix));

		assert_contains(message,
				keep(xasprintf("byte %zu: the JSON is cut short", length)));
		if (length >= first)
			assert_ns(total_of(log_of(prefix))->elapsed,
				  (length < second ? 20 : 420) * US);
	}
}

Test(chrome, events_with_no_sound_times_are_counted)
{
	struct trace *trace =
		log_of(TRACE(SPAN(0, 5, "good"), SPAN(0, -1, "negative"), SPAN(1e99, 1, "late"),
			     SPAN(4000000000000000, 4000000000000000, "long"),
			     EDGE("X", 0, "no duration"), EDGE("i", 1, "instant"), "7,"));

	cr_assert_eq(rows_count(tree_of(trace)), 1);
	assert_contains(warnings_of(trace), "sound times: 5");
	assert_contains(refusal_of(TRACE(EDGE("i", 1, "instant"))), "no event with a duration");
}

extern const struct importer chrome_importer;

Test(chrome, other_text_leaves_the_source_untouched)
{
	const char *const texts[] = {
		"",
		"[1/20] Building C object a.o\n",
		"[ 50%] Linking, {\"ph\":\"X\"}",
		"{standard input}: Assembler messages:\n",
		"[{\"directory\":\"/b\",\"command\":\"cc -c a.c\",\"file\":\"a.c\"}]",
		"[{\"ph\":\"7\",\"sample\":\"water\"}]",
		"{\"runs\":[{\"cut",
		sample("written/not-a-trace.json"),
		sample("real/clang19-O2-kernels.save-stats.json"),
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		struct input *input = input_open_memory(texts[i], strlen(texts[i]));
		struct datafile *source = datafile_new("other");

		chrome_importer.read_file(source, input);
		cr_assert_null(datafile_failure(source), "%s", texts[i]);

		struct trace *trace = trace_from_datafiles("other", &source, 1);

		cr_assert_eq(trace_unit_count(trace), 0, "%s", texts[i]);
		cr_assert_str_empty(warnings_of(trace));
		trace_free(trace);
		input_close(input);
	}
}

/* Span i runs from i to `end` + i * `step`. */
static const char *many_spans(int count, int end, int step)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	for (int i = 0; i < count; i++)
		fprintf(out, "%c{\"ph\":\"X\",\"name\":\"a\",\"ts\":%d,\"dur\":%d}",
			i == 0 ? '[' : ',', i, end + i * step - i);
	fclose(out);
	return keep(text);
}

Test(chrome, limits_are_refusals_that_name_their_cause)
{
	char brackets[JSON_MAX_DEPTH + 1] = { 0 };

	memset(brackets, '[', JSON_MAX_DEPTH);
	assert_contains(refusal_of(joined("{\"traceEvents\":[" SPAN(0, 1, "a"), brackets)),
			"nested deeper than the limit");
	assert_contains(refusal_of(many_spans(PT_MAX_DEPTH + 1, 1000000, -1)), "nested more than");
	assert_contains(refusal_of(many_spans(20000, 1000000, 1)), "overlap");
	assert_ns(total_of(log_of(many_spans(PT_MAX_DEPTH, 1000000, -1)))->elapsed, 1000000 * US);
}

Test(chrome, a_bomb_is_refused_as_one)
{
	const struct outcome outcome =
		sh("printf '{\"traceEvents\":[' | zstd > bomb; "
		   "head -c 4M /dev/zero | tr '\\0' ' ' | zstd > part; "
		   "for i in $(seq 100); do cat part; done >> bomb; ptview report bomb");

	cr_assert_eq(outcome.status, 2);
	assert_contains(outcome.err, "bomb: zstd data unpacks to over 256 MiB");
}
