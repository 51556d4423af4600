/* The table of phases, against what the compilers themselves say. */
#include <criterion/criterion.h>

#include "tests/support/pair.h"
#include "tests/support/shell.h"

static struct trace *sample(const char *name)
{
	return must_load(data_path(name));
}

/* In elapsed time, or else CPU time. A row that is not there has none. */
static int64_t time_of(const struct rows *rows, const char *name)
{
	const struct row *row = find_row(rows, name);

	return row == NULL			? 0
	       : row->total.known & HAS_ELAPSED ? row->total.elapsed
						: row->total.cpu;
}

static void assert_near(int64_t got, int64_t witness, int64_t margin, const char *file)
{
	cr_assert_leq(llabs(got - witness), margin, "%s: %lld ns, but the compiler says %lld", file,
		      (long long)got, (long long)witness);
}

static const char nested[] = "unit a.c\n"
			     "  e=1\n"
			     "  phase/parse e=2\n"
			     "    gcc/name lookup e=4\n"
			     "  phase/backend e=8\n"
			     "    fn:f e=0\n"
			     "      gimple/fre e=16\n"
			     "        gcc/alias analysis e=32\n"
			     "      rtl/ira e=64\n"
			     "        gcc/alias analysis e=128\n"
			     "  plugin e=256\n"
			     "  ~totals e=0\n"
			     "    Frontend e=512\n";

Test(phase, a_timer_that_the_table_lacks_takes_the_phase_around_it)
{
	const struct rows *rows = rows_by(fixture_trace(nested), LABEL_PHASE);

	cr_assert_eq(rows_count(rows), 4, "an aside has no phase of its own");
	cr_assert_eq(time_of(rows, "front end"), 6 * MS);
	cr_assert_eq(time_of(rows, "optimiser"), 48 * MS);
	cr_assert_eq(time_of(rows, "code generator"), 200 * MS);
	cr_assert_eq(time_of(rows, "other"), 257 * MS);
	cr_assert_not(must_find_row(rows, "optimiser")->total.known & HAS_CALLS);
}

Test(phase, a_phase_as_the_scope_holds_the_time_of_its_row)
{
	struct trace *trace = fixture_trace(nested);
	const struct rows *rows = rows_by(trace, LABEL_PHASE);
	struct query query = { .by = LABEL_SUBJECT, .scope.term_count = 1 };

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		query.scope.terms[0] =
			(struct scope_term){ .kind = LABEL_PHASE,
					     .text = label_name(rows_at(rows, i)->key.label) };
		cr_assert_eq(rows_total(must_query(trace, &query))->elapsed,
			     rows_at(rows, i)->total.elapsed);
	}
}

/* GCC rounds each row to 10 ms, may omit small ones, and times its phases apart from the rows. */
Test(phase, gccs_rows_add_up_to_its_own_phases)
{
	static const char *const files[] = {
		"real/gcc7-O2-kernels.time-report.txt",
		"real/gcc12-O2-kernels.time-report.txt",
		"real/gcc14-O2-kernels.time-report.txt",
		"real/gcc15-O2-kernels.time-report.txt",
		"real/gcc12-O2-shapes-details.time-report.txt",
		"real/gcc15-O2-shapes-details.time-report.txt",
	};

	for (size_t i = 0; i < COUNT_OF(files); i++) {
		const struct rows *phases = rows_by(sample(files[i]), LABEL_PHASE);
		const struct rows *own = rows_by(sample(files[i]), LABEL_TIMER);
		const int64_t margin =
			rows_total(own)->elapsed / 20 + time_of(own, "[outside timers]");

		assert_near(time_of(phases, "front end"),
			    time_of(own, "~phase parsing") + time_of(own, "~phase lang. deferred"),
			    margin, files[i]);
		assert_near(time_of(phases, "optimiser") + time_of(phases, "code generator"),
			    time_of(own, "~phase opt and generate"), margin, files[i]);
	}
}

/* The passes alone, without the table that says what encloses them, must give the same phases. */
Test(phase, llvms_passes_add_up_to_clangs_own_stages)
{
	const char *file = "real/clang22-O2-kernels.time-report.txt";
	const struct rows *own = rows_by(sample(file), LABEL_TIMER);
	const struct rows *phases = rows_by(sample(file), LABEL_PHASE);
	int64_t optimiser = 0, generator = 0;

	assert_near(time_of(phases, "front end"),
		    time_of(own, "Front end") + time_of(own, "LLVM IR generation"), 0, file);
	assert_near(time_of(phases, "optimiser"), time_of(own, "Optimizer"), MS, file);
	assert_near(time_of(phases, "code generator"), time_of(own, "Machine code generation"), MS,
		    file);
	for (uint32_t i = 0; i < rows_count(own); i++) {
		const struct row *row = rows_at(own, i);

		if (row->key.aside || label_kind(row->key.label) != LABEL_TIMER ||
		    label_group(row->key.label) !=
			    label_get(LABEL_GROUP, "Pass execution timing report"))
			continue;
		*(label_phase(row->key.label) == label_get(LABEL_PHASE, "optimiser")
			  ? &optimiser
			  : &generator) += row->total.elapsed;
	}
	assert_near(optimiser, time_of(own, "Optimizer"), rows_total(own)->elapsed / 20, file);
	assert_near(generator, time_of(own, "Machine code generation"),
		    rows_total(own)->elapsed / 20, file);
}

Test(phase, a_time_trace_agrees_with_its_own_totals)
{
	static const char *const files[] = { "real/clang14-O2-kernels.time-trace.json",
					     "real/clang19-O2-shapes.time-trace.json",
					     "real/clang22-O2-kernels.time-trace.json" };

	for (size_t i = 0; i < COUNT_OF(files); i++) {
		const struct rows *phases = rows_by(sample(files[i]), LABEL_PHASE);
		const struct rows *own = rows_by(sample(files[i]), LABEL_TIMER);

		assert_near(time_of(phases, "front end"), time_of(own, "~Total Frontend"), MS,
			    files[i]);
		assert_near(time_of(phases, "optimiser"), time_of(own, "~Total Optimizer"), MS,
			    files[i]);
		assert_near(time_of(phases, "code generator"),
			    time_of(own, "~Total Backend") - time_of(own, "~Total Optimizer"), MS,
			    files[i]);
	}
}

Test(phase, every_compiler_has_its_time_in_the_right_phase)
{
	static const struct {
		const char *file, *phases[3];
		int least_percent; /* in those phases together */
	} cases[] = {
		{ "real/opt14-O2-kernels.time-passes.txt", { "optimiser" }, 95 },
		{ "real/opt19-O2-kernels.time-passes.txt", { "optimiser" }, 95 },
		{ "real/llc19-O2-kernels.time-passes.txt", { "code generator" }, 90 },
		{ "real/llc19-O2-kernels.time-trace.json", { "code generator" }, 95 },
		{ "real/clang19-O2-kernels.time-report.txt",
		  { "front end", "optimiser", "code generator" },
		  99 },
		{ "real/clang22-O2-kernels.time-report-json.txt",
		  { "front end", "optimiser", "code generator" },
		  99 },
		{ "real/rustc1.95-O-tally.time-passes.txt", { "front end", "code generator" }, 75 },
		{ "real/mlir19-tree.timing.txt",
		  { "front end", "optimiser", "code generator" },
		  85 },
		{ "real/go1.19-tally.bench.txt",
		  { "front end", "optimiser", "code generator" },
		  99 },
		{ "real/ghc9.0-O-tally.v2.txt",
		  { "front end", "optimiser", "code generator" },
		  85 },
		{ "real/nvcc13.0-saxpy.time.csv",
		  { "front end", "optimiser", "code generator" },
		  75 },
		{ "written/open64-ti2.t", { "optimiser", "code generator" }, 75 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct rows *rows = rows_by(sample(cases[i].file), LABEL_PHASE);
		int64_t named = 0;

		for (size_t k = 0; k < COUNT_OF(cases[i].phases) && cases[i].phases[k] != NULL; k++)
			named += must_find_row(rows, cases[i].phases[k])->total.elapsed;
		cr_assert_geq(100 * named, cases[i].least_percent * rows_total(rows)->elapsed, "%s",
			      cases[i].file);
	}
}

Test(phase, subzero_and_graal_have_all_three)
{
	static const char *const traces[] = {
		"unit a\n  szmain e=8\n    parseFunctions e=1\n    O2 e=0\n      localCse e=2\n    "
		"  genCode e=4\n",
		"unit a\n  CompilationTime e=8\n  PhaseTime_GraphBuilderPhase e=1\n  "
		"PhaseTime_InliningPhase e=2\n  LIRPhaseTime_LinearScanPhase e=4\n",
	};

	for (size_t i = 0; i < COUNT_OF(traces); i++) {
		const struct rows *rows = rows_by(fixture_trace(traces[i]), LABEL_PHASE);

		cr_assert_eq(time_of(rows, "front end"), 1 * MS);
		cr_assert_eq(time_of(rows, "optimiser"), 2 * MS);
		cr_assert_eq(time_of(rows, "code generator"), 4 * MS);
	}
}

static const char by_gcc[] = "unit a.c\n  phase/parse e=10\n  phase/backend e=0\n"
			     "    fn:f e=0\n      gimple/fre e=20\n      rtl/ira e=20\n"
			     "    fn:g e=0\n      gimple/fre e=20\n";

Test(phase, two_compilers_are_explained_by_phase_and_function)
{
	struct comparison *pair = pair_of(by_gcc, "unit a.c\n  Frontend e=10\n  Optimizer e=0\n"
						  "    fn:f e=0\n      GVNPass e=120\n"
						  "    fn:g e=0\n      GVNPass e=20\n"
						  "  CodeGenPasses e=0\n    fn:f e=20\n");

	cr_assert(pair_explain(pair)->by_phase);
	assert_contains(pair_headline(pair), "100% in optimiser, all of that in f");
}

Test(phase, a_side_with_far_more_passes_is_still_explained_by_timer)
{
	struct comparison *pair =
		pair_of(by_gcc, "unit a.c\n  phase/parse e=10\n  phase/backend e=0\n"
				"    gimple/fre e=40\n    gimple/pre e=900\n");

	cr_assert_not(pair_explain(pair)->by_phase);
	assert_contains(pair_headline(pair), "in pre");
}
