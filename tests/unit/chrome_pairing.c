/* Begin and end events, in any order and with some missing. */
#include "common/base/string_builder.h"
#include "tests/support/random.h"
#include "tests/unit/chrome_support.h"

#define SEEDS 100
#define EDGES 40

#define IN_PROCESS(pid, phase, time, id)                                                           \
	"{\"pid\":" #pid ",\"tid\":1,\"ph\":\"" phase "\",\"ts\":" #time ",\"name\":\"job\"," id   \
	"},"

/* Writes nested spans twice: as complete events, and as their edges in the order of time. */
static void invent(uint64_t *seed, struct string_builder *complete, const char *edges[EDGES])
{
	const bool named = random_below(seed, 2);
	struct {
		unsigned start, name;
	} open[EDGES];
	size_t depth = 0;

	for (unsigned time = 0; time < EDGES; time++) {
		const bool begins =
			depth == 0 || (depth + 1 < EDGES - time && random_below(seed, 2));

		if (begins) {
			open[depth].start = time;
			open[depth].name = random_below(seed, 3);
		} else {
			depth--;
			string_builder_add(
				complete, "{\"ph\":\"X\",\"ts\":%u,\"dur\":%u,\"name\":\"n%u\"},",
				open[depth].start, time - open[depth].start, open[depth].name);
		}
		edges[time] = keep(xasprintf("{\"ph\":\"%c\",\"ts\":%u,\"%s\":\"n%u\"},",
					     begins ? 'B' : 'E', time,
					     begins || named ? "name" : "other", open[depth].name));
		depth += begins;
	}
}

Test(chrome_pairing, the_order_in_the_file_makes_no_difference)
{
	for (uint64_t round = 0; round < SEEDS; round++) {
		struct string_builder complete = { 0 }, shuffled = { 0 };
		const char *edges[EDGES];
		uint64_t seed = round;

		invent(&seed, &complete, edges);
		for (uint32_t left = EDGES; left > 0; left--) {
			const uint32_t at = random_below(&seed, left);

			string_builder_add(&shuffled, "%s", edges[at]);
			edges[at] = edges[left - 1];
		}
		cr_assert_str_eq(listing_of(log_of(TRACE(keep(shuffled.text)))),
				 listing_of(log_of(TRACE(keep(complete.text)))));
	}
}

Test(chrome_pairing, a_span_may_begin_as_another_ends)
{
	struct trace *trace = log_of(TRACE(EDGE("B", 0, "a"), EDGE("B", 4, "b"), EDGE("E", 4, "a"),
					   EDGE("E", 9, "b"), EDGE("E", 9, ""), EDGE("B", 9, "c")));

	assert_ns(total_at(trace, "a")->elapsed, 4 * US);
	assert_ns(total_at(trace, "b")->elapsed, 5 * US);
	assert_ns(total_of(trace)->elapsed, 9 * US);
	cr_assert_str_empty(warnings_of(trace));
}

Test(chrome_pairing, a_killed_producer_leaves_its_culprit_marked)
{
	const char *text = sample("written/trace-unclosed.json");
	struct trace *const traces[] = {
		log_of(text),
		log_of(joined(joined("{\"traceEvents\":", text), "{\"ph\":\"E\",\"t")),
		must_load(must_save("copy.pt", log_of(text))),
	};

	for (size_t i = 0; i < COUNT_OF(traces); i++) {
		const struct figures *culprit = total_at(traces[i], "checkProgram > checkFile");

		assert_ns(culprit->elapsed, 9900 * MS);
		cr_assert(is_partial(culprit, HAS_ELAPSED));
		cr_assert(is_exact(total_at(traces[i], "checkProgram > checkFile > compareTypes"),
				   HAS_ELAPSED));
		cr_assert_eq(trace_open_count(traces[i]), 1);
		cr_assert_str_eq(trace_open(traces[i], 0)->timers.items[1], "checkFile");
		assert_ns(trace_open(traces[i], 0)->for_ns, 9900 * MS);
	}
	assert_contains(warnings_of(traces[0]), "spans that never end");
}

Test(chrome_pairing, a_span_with_no_end_stops_with_the_span_around_it)
{
	struct trace *trace =
		log_of(TRACE(EDGE("B", 0, "a"), EDGE("B", 1, "endless"), EDGE("E", 4, "a"),
			     EDGE("B", 5, "c"), EDGE("E", 7, "c")));

	assert_ns(total_at(trace, "a > endless")->elapsed, 3 * US);
	cr_assert(is_partial(total_at(trace, "a > endless"), HAS_ELAPSED));
	assert_ns(total_at(trace, "c")->elapsed, 2 * US);
	cr_assert_eq(trace_open_count(trace), 0);
}

Test(chrome_pairing, an_id_crosses_processes_only_if_it_must_and_may)
{
	struct trace *reused =
		log_of(TRACE(IN_PROCESS(1, "b", 0, "\"id\":7"), IN_PROCESS(2, "b", 1, "\"id\":7"),
			     IN_PROCESS(1, "e", 3, "\"id\":7"), IN_PROCESS(2, "e", 9, "\"id\":7")));

	assert_ns(trace_unit(reused, 0)->whole.elapsed, 3 * US);
	assert_ns(trace_unit(reused, 1)->whole.elapsed, 8 * US);

	struct trace *crossing =
		log_of(TRACE(IN_PROCESS(2, "e", 9, "\"id\":7"), IN_PROCESS(1, "b", 2, "\"id\":7")));

	assert_ns(total_of(crossing)->elapsed, 7 * US);
	cr_assert_str_empty(warnings_of(crossing));
	assert_contains(warnings_of(log_of(TRACE(IN_PROCESS(1, "b", 2, "\"id2\":{\"local\":7}"),
						 IN_PROCESS(2, "e", 9, "\"id2\":{\"local\":7}")))),
			"a beginning or an end: 1");
}
