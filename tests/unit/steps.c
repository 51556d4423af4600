/* Builds and their steps: wall shares, lanes, the critical path, queries and the round trip. */
#include <criterion/criterion.h>

#include "common/steps/activity.h"
#include "common/trace/builds.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

/* Two jobs. The generator delays table.c, which delays the link; log.c is beside the point. */
static const char two_jobs[] =
	"unit table.c\n  parse e=28\n"
	"build wall=110 u=130 s=10 peak=900 status=0 cores=2 commit=3fa1c2e id=7\n"
	"  make from=0 to=100 u=1 s=0\n"
	"    python3 gen.py from=0 to=50 u=48 s=2 peak=500\n"
	"    gcc log.c from=0 to=20 u=1 s=0 out=log.o\n"
	"      cc1 log.c from=0 to=20 u=18 s=1 kind=compile unit=log.c peak=400\n"
	"    cc1 table.c from=50 to=80 u=28 s=2 kind=compile unit=table.c out=table.o\n"
	"    ld app from=80 to=100 u=15 s=5 kind=link in=log.o in=table.o out=app\n";

static const struct step *step_named(const struct trace *trace, const char *name)
{
	const struct step *step = builds_find_step(trace, label_get(LABEL_STEP, name));

	cr_assert_not_null(step, "no step %s", name);
	return step;
}

static int64_t reserved(const struct rows *rows, const char *name, enum metric metric)
{
	const uint32_t row = rows_find(rows, must_find_row(rows, name)->key);
	int64_t value = 0;

	cr_assert(rows_reserved_value(rows, row, metric, false, &value), "%s", name);
	return value;
}

Test(steps, share_each_instant_and_a_waiting_parent_takes_none)
{
	const struct rows *rows = rows_by(fixture_trace(two_jobs), LABEL_STEP);

	cr_assert_eq(reserved(rows, "python3 gen.py", METRIC_WALL_SHARE), 40 * MS);
	cr_assert_eq(reserved(rows, "cc1 log.c", METRIC_WALL_SHARE), 10 * MS);
	cr_assert_eq(reserved(rows, "make", METRIC_WALL_SHARE), 0);
	cr_assert_eq(reserved(rows, "[outside steps]", METRIC_WALL_SHARE), 10 * MS);
	cr_assert_eq(reserved(rows, "ld app", METRIC_START), 80 * MS);
	cr_assert_eq(reserved(rows, "cc1 log.c", METRIC_PEAK), 400);
	cr_assert_eq(must_find_row(rows, "gcc log.c")->total.elapsed, 0);
}

Test(steps, a_parent_that_works_runs_beside_its_child)
{
	struct trace *trace = fixture_trace("build wall=10\n  javac from=0 to=10 u=9 s=0\n"
					    "    sleep from=0 to=10 u=0 s=0\n");

	cr_assert_eq(step_named(trace, "javac")->wall_share, 5 * MS);
	cr_assert_eq(builds_at(trace, 0)->lane_count, 2);
}

Test(steps, add_up_to_the_build_and_leave_the_units_alone)
{
	struct trace *trace = fixture_trace(two_jobs);
	const struct rows *rows = rows_by(trace, LABEL_STEP);

	assert_rows_add_up(rows);
	cr_assert_eq(rows_total(rows)->cpu, 140 * MS);
	cr_assert_eq(must_find_row(rows, "[outside steps]")->self.user, 19 * MS);
	cr_assert_eq(rows_total(rows_by(trace, LABEL_UNIT))->elapsed, 28 * MS);
	cr_assert_eq(builds_summary(trace).compile_cpu, 49 * MS);
}

Test(steps, a_unit_as_scope_keeps_the_step_that_compiled_it)
{
	const struct query query = {
		.by = LABEL_STEP,
		.scope = { .terms = { { .kind = LABEL_UNIT, .text = "log.c" } }, .term_count = 1 }
	};
	const struct rows *rows = must_query(fixture_trace(two_jobs), &query);

	cr_assert_eq(rows_count(rows), 1);
	cr_assert_eq(must_find_row(rows, "cc1 log.c")->total.cpu, 19 * MS);
}

Test(steps, the_critical_path_leads_back_from_the_last_step)
{
	struct trace *trace = fixture_trace(two_jobs);

	cr_assert(step_named(trace, "ld app")->critical);
	cr_assert(step_named(trace, "cc1 table.c")->critical);
	cr_assert(step_named(trace, "python3 gen.py")->critical);
	cr_assert_not(step_named(trace, "cc1 log.c")->critical);
	cr_assert_not(step_named(trace, "gcc log.c")->critical);
}

Test(steps, a_named_input_outweighs_a_step_that_happened_to_end_later)
{
	static const char format[] = "build\n  cc a from=0 to=%d out=a.o\n  cc b from=0 to=995\n"
				     "  ld from=1000 to=2000 in=a.o\n";
	struct trace *just_made = fixture_trace(keep(xasprintf(format, 990)));
	struct trace *made_long_ago = fixture_trace(keep(xasprintf(format, 100)));

	cr_assert(step_named(just_made, "cc a")->critical);
	cr_assert_not(step_named(just_made, "cc b")->critical);
	cr_assert_not(step_named(made_long_ago, "cc a")->critical);
	cr_assert(step_named(made_long_ago, "cc b")->critical);
}

Test(steps, a_start_that_the_kernel_rounded_down_still_follows_the_step_that_it_waited_for)
{
	static const char format[] = "build\n  gen from=0 to=%d\n  cc a from=0 to=500\n"
				     "  cc b from=1000 to=2000\n";
	struct trace *rounded = fixture_trace(keep(xasprintf(format, 1008)));
	struct trace *beside = fixture_trace(keep(xasprintf(format, 1100)));

	cr_assert(step_named(rounded, "gen")->critical);
	cr_assert_not(step_named(rounded, "cc a")->critical);
	cr_assert_not(step_named(beside, "gen")->critical);
	cr_assert(step_named(beside, "cc a")->critical);
}

Test(steps, unknown_cpu_time_stays_unknown)
{
	struct trace *trace = fixture_trace("build\n  a.o from=0 to=5\n  app from=7 to=9\n");
	const struct rows *rows = rows_by(must_load(must_save("a.pt", trace)), LABEL_STEP);

	cr_assert_eq(builds_summary(trace).whole.elapsed, 9 * MS);
	cr_assert_not(rows_total(rows)->known & HAS_CPU);
	cr_assert_eq(must_find_row(rows, "[outside steps]")->self.elapsed, 2 * MS);
}

Test(steps, builds_of_a_run_add_up_and_runs_with_a_build_give_their_mean)
{
	struct trace *trace =
		fixture_trace("unit old.c run=0\n  parse e=1\n"
			      "build run=1 wall=10 peak=10 status=0\n  ld from=0 to=10\n"
			      "build run=1 wall=20 peak=30 status=2\n  ld from=0 to=20\n"
			      "build run=2 wall=50 peak=50 status=0\n  ld from=0 to=50\n");
	const struct builds_summary summary = builds_summary(trace);

	cr_assert_eq(trace_run_count(trace), 3);
	cr_assert_eq(summary.whole.elapsed, 40 * MS);
	cr_assert_eq(summary.peak, 40);
	cr_assert_eq(summary.status, 2);
	cr_assert_eq(must_find_row(rows_by(trace, LABEL_STEP), "ld")->total.elapsed, 40 * MS);
}

Test(steps, survive_being_saved_twice_and_warn_once)
{
	const char *text = keep(xasprintf("%s  !lost x.c reason=out of reach\n"
					  "  !lost y.c reason=out of reach\n"
					  "  !failed z.c reason=status 1\n",
					  two_jobs));
	struct trace *trace = must_load(must_save("b.pt", must_load(fixture_file("a.pt", text))));
	const struct build *build = builds_at(trace, 0);
	const struct step *link = step_named(trace, "ld app");

	cr_assert_eq(build->id, 7);
	cr_assert_eq(build->peak, 900);
	cr_assert_eq(build->cores, 2);
	cr_assert_str_eq(build->commit, "3fa1c2e");
	cr_assert_eq(build->whole.system, 10 * MS);
	cr_assert_eq(link->kind, STEP_LINK);
	cr_assert_eq(link->own.user, 15 * MS);
	cr_assert_eq(link->peak, BUILD_UNKNOWN);
	cr_assert_str_eq(link->inputs.paths[1], "table.o");
	cr_assert_str_eq(build->steps[step_named(trace, "cc1 log.c")->parent].program, "gcc");
	cr_assert_eq(builds_summary(trace).losses[LOSS_NOT_RECORDED], 2);
	cr_assert_eq(trace_warnings(trace)->count, 2);
	assert_contains(warnings_of(trace), "x.c, y.c were not recorded: out of reach\n");
	assert_contains(warnings_of(trace), "z.c failed: status 1\n");
}

static struct build *random_build(uint64_t seed)
{
	struct build *build = build_new();

	for (uint32_t i = 0, count = random_below(&seed, 40); i < count; i++) {
		struct step step = step_unknown();

		step.parent = random_below(&seed, 2 * count);
		step.start = random_below(&seed, 100);
		step.end = step.start + random_below(&seed, 50);
		step.own = figures_measured(HAS_CPU);
		/* Too little for a parent to count as working beside its children. */
		step.own.cpu = random_below(&seed, (uint32_t)(step.end - step.start) / 2 + 1);
		build_put_step(build, i, &step);
	}
	build_finish(build);
	return build;
}

static bool runs_at(const struct build *build, uint32_t index, int64_t time)
{
	bool runs = build->steps[index].start <= time && time < build->steps[index].end;

	for (const struct step *child = build->steps; child < build->steps + build->step_count;
	     child++)
		runs &= child->parent != index || time < child->start || time >= child->end;
	return runs;
}

Test(steps, random_builds_agree_with_a_count_of_every_instant)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		struct build *build = random_build(seed);
		int64_t shares = build->rest.elapsed;

		for (uint32_t i = 0; i < build->step_count; i++) {
			int64_t elapsed = 0;

			for (int64_t time = 0; time < build->whole.elapsed; time++)
				elapsed += runs_at(build, i, time);
			cr_assert_eq(build->steps[i].own.elapsed, elapsed);
			shares += build->steps[i].wall_share;
		}
		cr_assert_eq(shares, build->whole.elapsed);
		for (uint32_t i = 0; i < build->stretch_count; i++) {
			const struct stretch *stretch = &build->stretches[i];

			cr_assert(i >= build->lane_starts[stretch->lane] &&
				  i < build->lane_starts[stretch->lane + 1]);
			cr_assert(i == build->lane_starts[stretch->lane] ||
				  stretch[-1].end <= stretch->start);
		}
		build_free(build);
	}
}

Test(steps, busy_cores_agree_with_a_count_of_every_instant)
{
	for (uint64_t seed = 0; seed < 100; seed++) {
		struct build *build = random_build(seed);
		struct activity activity = activity_of(build);

		for (int64_t time = 0; time < build->whole.elapsed; time++) {
			double busy = 0;

			for (uint32_t i = 0; i < build->step_count; i++) {
				const struct step *step = &build->steps[i];

				if (step->start <= time && time < step->end)
					busy += (double)step->own.cpu /
						(double)(step->end - step->start);
			}
			cr_assert_float_eq(activity_busy(&activity, time, time + 1), busy, 1e-6);
		}
		activity_free(&activity);
		build_free(build);
	}
}
