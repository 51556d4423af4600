/*
 * usage: scale-build FOLDER UNITS
 * Records a made-up C++ build through libptrec, a file for each unit. A unit has 10,600 nodes:
 * 200 functions that no other unit has, each with 52 of 272 timers.
 */
#include <bsd/stdlib.h>
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "recorder/ptrec.h"
#include "tests/support/random.h"

#define FUNCTIONS_PER_UNIT 200
#define PHASES 4
#define STEPS_PER_PHASE 12
#define CHOICES_PER_STEP 6
#define PASSES_PER_PHASE (STEPS_PER_PHASE * CHOICES_PER_STEP)

struct pipeline {
	ptrec_timer backend, phases[PHASES], passes[PHASES][PASSES_PER_PHASE];
	ptrec_counter size;
};

static const char *pick(const char *const *words, size_t count, uint64_t *seed)
{
	return words[random_below(seed, (uint32_t)count)];
}

/* A member of a class template, in about 100 bytes. */
static void make_symbol(char *symbol, size_t size, unsigned number, uint64_t *seed)
{
	static const char *const spaces[] = { "7testing8internal", "4llvm6detail",
					      "5boost6spirit2qi", "3app5model" };
	static const char *const classes[] = { "11MatcherBase", "15SmallVectorImpl",
					       "14FunctionMocker", "12DenseMapBase" };
	static const char *const arguments[] = {
		"NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE",
		"St6vectorISt4pairIidESaIiEE",
		"St10unique_ptrIN3geo7PolygonESt14default_deleteIiEE",
		"St3mapIiN3geo5PointESt4lessIiESaIiEE",
	};
	static const char *const verbs[] = { "insert", "describe", "matchAndExplain",
					     "growBuckets" };
	char method[64];

	snprintf(method, sizeof(method), "%s%u", pick(verbs, COUNT_OF(verbs), seed), number);
	snprintf(symbol, size, "_ZN%s%sI%sE%zu%sERKiPSo", pick(spaces, COUNT_OF(spaces), seed),
		 pick(classes, COUNT_OF(classes), seed), pick(arguments, COUNT_OF(arguments), seed),
		 strlen(method), method);
}

static void make_pipeline(struct pipeline *pipeline)
{
	static const char *const phases[PHASES] = { "lowering", "early_passes", "optimizations",
						    "rest_of_compilation" };
	char name[64];

	pipeline->backend = ptrec_timer_get("phase", "backend");
	pipeline->size = ptrec_counter_get("size");
	for (int phase = 0; phase < PHASES; phase++) {
		pipeline->phases[phase] = ptrec_timer_get("phase", phases[phase]);
		for (int pass = 0; pass < PASSES_PER_PHASE; pass++) {
			snprintf(name, sizeof(name), "pass_%d_%d", phase, pass);
			pipeline->passes[phase][pass] = ptrec_timer_get("pass", name);
		}
	}
}

static void compile_function(const struct pipeline *pipeline, uint64_t *seed)
{
	const uint32_t size = 4u << random_below(seed, 7);

	ptrec_count(pipeline->size, size);
	for (int phase = 0; phase < PHASES; phase++) {
		ptrec_start(pipeline->phases[phase]);
		for (uint32_t step = 0; step < STEPS_PER_PHASE; step++) {
			const uint32_t pass =
				step * CHOICES_PER_STEP +
				(step == 0 ? 0 : random_below(seed, CHOICES_PER_STEP));

			ptrec_start(pipeline->passes[phase][pass]);
			for (volatile uint32_t work = 0; work < size * 4; work++)
				continue;
			ptrec_stop(pipeline->passes[phase][pass]);
		}
		ptrec_stop(pipeline->phases[phase]);
	}
}

static void compile_unit(const struct pipeline *pipeline, const char *folder, unsigned unit)
{
	char name[4096];
	uint64_t seed = unit;

	snprintf(name, sizeof(name), "%s/%05u.pt", folder, unit);
	if (ptrec_open(name) == -1)
		err(2, "%s", name);
	snprintf(name, sizeof(name), "src/module%u/source%u.cpp", unit / 50, unit);
	ptrec_unit_begin(name);
	ptrec_start(pipeline->backend);
	for (unsigned i = 0; i < FUNCTIONS_PER_UNIT; i++) {
		make_symbol(name, sizeof(name), unit * FUNCTIONS_PER_UNIT + i, &seed);
		ptrec_function_begin(name);
		compile_function(pipeline, &seed);
		ptrec_function_end();
	}
	ptrec_stop(pipeline->backend);
	ptrec_unit_end();
	if (ptrec_close() == -1)
		err(2, "%s", folder);
}

int main(int argc, char **argv)
{
	const char *problem = "missing";
	const unsigned units = argc == 3 ? (unsigned)strtonum(argv[2], 1, 99999, &problem) : 0;
	struct pipeline pipeline;

	if (problem != NULL)
		errx(2, "usage: scale-build FOLDER UNITS");
	make_pipeline(&pipeline);
	for (unsigned unit = 0; unit < units; unit++)
		compile_unit(&pipeline, argv[1], unit);
	return 0;
}
