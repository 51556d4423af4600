/* From the recorder's calls, through files, to the answers of the model. */
#include "common/query/growth.h"
#include "tests/recorder/harness.h"
#include "tests/support/random.h"
#include "tests/support/reference.h"

static void enter(label_id label)
{
	static void (*const begin[])(const char *) = {
		[LABEL_TIMER] = start,
		[LABEL_FUNCTION] = ptrec_function_begin,
		[LABEL_HEADER] = ptrec_header_begin,
		[LABEL_TEMPLATE] = ptrec_template_begin,
	};

	begin[label_kind(label)](label_name(label));
}

/* Times cannot be chosen, so memory and a counter stand in for them. */
static void record_branch(struct reference *reference, struct reference_path path, uint64_t *seed)
{
	static const enum label_kind kinds[] = { LABEL_TIMER,	 LABEL_TIMER,  LABEL_TIMER,
						 LABEL_FUNCTION, LABEL_HEADER, LABEL_TEMPLATE };
	const unsigned depth = ptrec_depth();

	path.self = figures_measured(HAS_ALL);
	path.self.calls = 1;
	path.self.memory = 1 + random_below(seed, 5000);
	path.count = random_below(seed, 100);
	ptrec_memory(path.self.memory);
	ptrec_count(ptrec_counter_get("n"), path.count);
	reference_add(reference, &path);
	if (path.depth++ == REFERENCE_MAX_DEPTH)
		return;
	for (uint32_t left = random_below(seed, 3) + (path.depth < 3); left > 0; left--) {
		path.labels[path.depth - 1] =
			reference_random_label(kinds[random_below(seed, COUNT_OF(kinds))], seed);
		enter(path.labels[path.depth - 1]);
		record_branch(reference, path, seed);
		ptrec_unwind(depth);
	}
}

Test(end_to_end, a_recording_and_its_merge_match_the_naive_model)
{
	for (uint64_t round = 0; round < 8; round++) {
		struct reference reference = { 0 };
		uint64_t seed = round;

		record();
		for (int i = 0; i < 3; i++) {
			const struct reference_path root = { .unit = reference_random_label(
								     LABEL_UNIT, &seed) };

			ptrec_unit_begin(label_name(root.unit));
			record_branch(&reference, root, &seed);
			ptrec_unit_end();
		}

		struct trace *recorded = finish_cleanly();

		reference_check(&reference, recorded, HAS_CALLS | HAS_MEMORY, 25, &seed);
		reference_check(&reference, must_load(must_save("merged.pt", recorded)),
				HAS_CALLS | HAS_MEMORY, 25, &seed);
	}
}

static void count_to(const char *name, uint64_t steps)
{
	start(name);
	for (volatile uint64_t step = 0; step < steps; step++)
		continue;
	stop(name);
}

/* In CPU time, which a loaded machine leaves alone. */
static double exponent_of(struct trace *trace, const char *timer)
{
	const struct growth *growth =
		keep(growth_of_timer(trace, NULL, label_timer(NULL, timer), METRIC_CPU, NULL));

	return growth->fit.exponent;
}

Test(end_to_end, recorded_linear_and_quadratic_work_show_their_exponents)
{
	record();
	ptrec_unit_begin("a.c");
	/* In several rounds, so that a change of the processor's speed hits all sizes alike. */
	for (int round = 0; round < 8; round++) {
		for (uint64_t size = 200; size < 4000; size += size / 8) {
			ptrec_function_begin(keep(xasprintf("f%d", (int)size)));
			ptrec_count(ptrec_counter_get("size"), round == 0 ? (int64_t)size : 0);
			count_to("linear", size * 500);
			count_to("quadratic", size * size);
			ptrec_function_end();
		}
	}
	ptrec_unit_end();

	struct trace *trace = finish_cleanly();
	const double linear = exponent_of(trace, "linear");
	const double quadratic = exponent_of(trace, "quadratic");

	cr_assert_float_eq(linear, 1, 0.35, "linear work has the exponent %f", linear);
	cr_assert_float_eq(quadratic, 2, 0.35, "quadratic work has the exponent %f", quadratic);
}
