/* Shifts and creep in series whose truth is known. */
#include <criterion/criterion.h>
#include <math.h>

#include "common/history/series.h"
#include "tests/support/commits.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

#define POINTS 30
#define PARTS 8
#define TRIES 100

/* The work of each part at each point, and how slow the machine is there. */
struct model {
	double work[POINTS][PARTS];
	double machine[POINTS];
	double size[POINTS]; /* of the code; zeros if it is not counted */
	uint64_t seed;
};

/* With this chance, a run is from 20% to 60% slower. */
static struct model flat_model(uint64_t seed, double slow_chance)
{
	struct model model = { .seed = seed };

	for (size_t i = 0; i < POINTS; i++) {
		const bool slow = random_fraction(&model.seed) < slow_chance;

		model.machine[i] = 1 + 0.04 * random_fraction(&model.seed) +
				   (slow ? 0.2 + 0.4 * random_fraction(&model.seed) : 0);
		for (size_t part = 0; part < PARTS; part++)
			model.work[i][part] = 1e9 / PARTS;
	}
	return model;
}

/* Adds a fraction of the whole to the first `parts` parts, at the points from `first` to `end`. */
static void grow(struct model *model, size_t first, size_t end, size_t parts, double fraction)
{
	for (size_t i = first; i < end; i++)
		for (size_t part = 0; part < parts; part++)
			model->work[i][part] += 1e9 * fraction / (double)parts;
}

static const struct levels *levels_of(struct model *model)
{
	double totals[POINTS] = { 0 }, parts[PARTS][POINTS], slowness[POINTS];
	struct levels *levels = keep(xmalloc(sizeof(*levels)));

	for (size_t i = 0; i < POINTS; i++) {
		for (size_t part = 0; part < PARTS; part++)
			totals[i] += parts[part][i] = model->work[i][part] * model->machine[i] *
						      (1 + 0.05 * random_fraction(&model->seed));
		slowness[i] = log(parts[PARTS - 1][i] * parts[PARTS - 2][i]) / 2;
	}

	struct signals signals = signals_of(totals, POINTS, 0);

	for (size_t part = 0; part < PARTS; part++)
		signals_add_part(&signals, parts[part], slowness, 0);
	if (model->size[0] > 0)
		signals_add_count(&signals, model->size);
	*levels = levels_find(&signals, (struct level_limits){ 0.03, 0 });
	signals_free(&signals);
	return levels;
}

static bool is_shift(const struct levels *levels, size_t index, size_t at, double percent)
{
	return index < levels->count && !levels->changes[index].creep &&
	       levels->changes[index].at == at &&
	       fabs(100 * (levels->changes[index].after / levels->changes[index].before - 1) -
		    percent) < 5;
}

Test(history, a_step_is_placed_and_sized_among_slow_runs)
{
	size_t right = 0;

	for (uint64_t seed = 0; seed < TRIES; seed++) {
		struct model model = flat_model(seed, 0.4);
		const size_t at = 2 + seed % (POINTS - 3);

		grow(&model, at, POINTS, 2, 0.15);

		const struct levels *levels = levels_of(&model);

		right += levels->count == 1 && is_shift(levels, 0, at, 15);
	}
	cr_assert_geq(right, 90, "%zu", right);
}

Test(history, slow_runs_and_short_spells_are_no_change)
{
	size_t wrong = 0;

	for (uint64_t seed = 0; seed < TRIES; seed++) {
		struct model model = flat_model(seed, seed % 2 ? 0.3 : 0);

		for (size_t i = 0; i <= seed % 4; i++)
			model.machine[2 + seed % (POINTS - 8) + i] = 1.5;
		wrong += levels_of(&model)->count > 0;
	}
	cr_assert_leq(wrong, 2, "%zu", wrong);
}

Test(history, a_step_of_all_parts_is_found_but_may_be_the_machine)
{
	size_t right = 0;

	for (uint64_t seed = 0; seed < TRIES; seed++) {
		struct model model = flat_model(seed, 0);

		model.machine[seed % 8] = model.machine[POINTS - 1 - seed % 7] = 1.6;
		grow(&model, 17, POINTS, PARTS, 0.15);

		const struct levels *levels = levels_of(&model);

		right += levels->count == 1 && is_shift(levels, 0, 17, 15) &&
			 levels->changes[0].alike;
	}
	cr_assert_geq(right, 95, "%zu", right);
}

Test(history, a_step_keeps_its_size_when_the_machine_is_slow_on_one_side)
{
	struct model model = flat_model(1, 0);

	for (size_t i = 20; i < POINTS; i++)
		model.machine[i] = 1.2 + 0.1 * (double)(i * 3 % 5);
	grow(&model, 20, POINTS, 1, 0.15);
	cr_assert(is_shift(levels_of(&model), 0, 20, 15));
}

/* Three parts take about 14% longer, which is twice their noise, from the point 12 on. */
static struct model faint_model(uint64_t seed, double size_after)
{
	struct model model = flat_model(seed, 0);

	for (size_t i = 0; i < POINTS; i++) {
		model.size[i] = i < 12 ? 1000 : size_after;
		for (size_t part = 0; part < 3; part++)
			model.work[i][part] *=
				(i < 12 ? 1 : 1.15) + 0.22 * random_fraction(&model.seed);
	}
	return model;
}

static size_t count_faint_shifts(double size_after, size_t *placed)
{
	size_t found = 0;

	*placed = 0;
	for (uint64_t seed = 0; seed < TRIES; seed++) {
		struct model model = faint_model(seed, size_after);
		const struct levels *levels = levels_of(&model);

		for (size_t i = 0; i < levels->count; i++) {
			const struct level_change *change = &levels->changes[i];

			found += !change->creep && !change->alike;
			*placed += !change->creep && !change->alike && change->at == 12;
		}
	}
	cr_log_info("%zu shifts, %zu placed", found, *placed);
	return found;
}

Test(history, a_faint_shift_counts_only_where_the_code_grew_and_is_placed_there)
{
	size_t placed;

	cr_assert_leq(count_faint_shifts(1000, &placed), 5);

	const size_t found = count_faint_shifts(1300, &placed);

	cr_assert_geq(found, 50);
	cr_assert_geq(placed, found - 1);
}

/* The machine is fast for the first run, and faster still for most parts of the first two. */
Test(history, parts_that_explain_little_of_a_jump_do_not_bear_it_out)
{
	struct model model = flat_model(1, 0);

	for (size_t i = 0; i < POINTS; i++)
		model.size[i] = 1000;
	model.machine[0] = 0.7;
	for (size_t part = 0; part < 5; part++)
		model.work[0][part] = model.work[1][part] *= 0.8;
	cr_assert_eq(levels_of(&model)->count, 0);
}

Test(history, more_code_in_the_same_time_is_no_shift)
{
	for (uint64_t seed = 0; seed < 20; seed++) {
		struct model model = flat_model(seed, 0.3);

		for (size_t i = 0; i < POINTS; i++)
			model.size[i] = i < 12 ? 1000 : 2000;
		cr_assert_eq(levels_of(&model)->count, 0, "seed %d", (int)seed);
	}
}

Test(history, the_fastest_runs_show_a_step_in_a_series_with_no_parts)
{
	size_t right = 0, wrong = 0;

	for (uint64_t seed = 0; seed < TRIES; seed++) {
		const struct model model = flat_model(seed, 0.2);

		for (int stepped = 0; stepped <= 1; stepped++) {
			double amounts[POINTS];

			for (size_t i = 0; i < POINTS; i++)
				amounts[i] = model.machine[i] * (stepped && i >= 15 ? 1.15e9 : 1e9);

			struct signals signals = signals_of(amounts, POINTS, 0);
			struct levels levels =
				levels_find(&signals, (struct level_limits){ 0.03, 0 });

			wrong += !stepped && levels.count > 0;
			right += stepped && levels.count == 1 && levels.changes[0].earliest <= 15 &&
				 levels.changes[0].latest >= 15;
			levels_free(&levels);
			signals_free(&signals);
		}
	}
	cr_assert_geq(right, 80, "%zu", right);
	cr_assert_leq(wrong, 2, "%zu", wrong);
}

Test(history, a_change_that_is_taken_back_is_two_shifts)
{
	struct model model = flat_model(2, 0.2);

	grow(&model, 10, 13, 1, 0.25);

	const struct levels *levels = levels_of(&model);

	cr_assert_eq(levels->count, 2);
	cr_assert(is_shift(levels, 0, 10, 25) && is_shift(levels, 1, 13, -20));
}

Test(history, creep_is_no_staircase_and_hides_no_step)
{
	size_t creeps = 0, steps = 0;

	for (uint64_t seed = 0; seed < TRIES; seed++) {
		struct model model = flat_model(seed, 0.1);

		for (size_t i = 1; i < POINTS; i++)
			grow(&model, i, POINTS, seed % 2 ? PARTS : 2, 0.2 / (POINTS - 1));

		const struct levels *levels = levels_of(&model);

		creeps += levels->count == 1 && levels->changes[0].creep &&
			  fabs(levels->last / levels->first - 1.2) < 0.06;
		for (size_t i = 15; i < POINTS; i++)
			model.work[i][3] += 0.2e9;
		levels = levels_of(&model);
		for (size_t i = 0; i < levels->count; i++)
			steps += is_shift(levels, i, 15, 18);
	}
	cr_assert_geq(creeps, 85, "%zu", creeps);
	cr_assert_geq(steps, 85, "%zu", steps);
}

Test(history, any_short_or_odd_series_has_finite_levels)
{
	static const double amounts[] = { 0, 0, 5, 0, -3, 1e18, 7, 7, 7, 0, 1, 1e18 };

	for (size_t first = 0; first < COUNT_OF(amounts); first++) {
		for (size_t count = 1; first + count <= COUNT_OF(amounts); count++) {
			struct signals signals = signals_of(amounts + first, count, 0);
			struct levels levels =
				levels_find(&signals, (struct level_limits){ 0.03, 0 });

			for (size_t i = 0; i < count; i++)
				cr_assert(isfinite(levels.fitted[i]));
			cr_assert(count >= SHIFTS_POINTS_NEEDED || levels.count == 0);
			levels_free(&levels);
			signals_free(&signals);
		}
	}
}

static struct series *series_of(const char *path, struct query query)
{
	char *error = NULL;
	const struct history *history = keep(history_load(&path, 1, NULL, &error));

	cr_assert_not_null(history, "%s", error);
	return keep(series_query(history, &query, (struct measure){ .metric = METRIC_CPU }, NULL));
}

Test(history, only_the_rows_that_changed_shift_on_a_busy_machine)
{
	struct commit commits[20] = { 0 };

	for (size_t i = 0; i < COUNT_OF(commits); i++)
		commits[i] = (struct commit){ .ira = i >= 9 ? 150 : 0, .slower = i % 3 ? 0.5 : 0 };

	const struct series *series =
		series_of(commits_write(commits, COUNT_OF(commits)), (struct query){ LABEL_TIMER });

	cr_assert(is_shift(&series->total.levels, 0, 9, 15));
	cr_assert_eq(series->count, 5);
	for (const struct series_row *row = series->rows; row < series->rows + series->count; row++)
		if (row->key.label == label_timer(NULL, "ira"))
			cr_assert(is_shift(&row->levels, 0, 9, 75));
		else
			cr_assert_eq(row->levels.count, 0, "%s", label_name(row->key.label));
}

/* The point 9 lies halfway between the levels. The counts of `larger` hold from `from` on. */
static size_t place_halfway_step(size_t from, struct commit larger)
{
	struct commit commits[20] = { 0 };

	for (size_t i = 0; i < COUNT_OF(commits); i++) {
		commits[i] = i >= from ? larger : (struct commit){ 0 };
		commits[i].ira = i > 9 ? 150 : i == 9 ? 65 : 0;
	}

	const struct levels *levels =
		&series_of(commits_write(commits, COUNT_OF(commits)), (struct query){ LABEL_TIMER })
			 ->total.levels;

	cr_assert_eq(levels->count, 1);
	return levels->changes[0].at;
}

Test(history, sizes_or_calls_place_a_shift_that_the_times_leave_in_doubt)
{
	for (size_t from = 9; from <= 10; from++) {
		cr_assert_eq(place_halfway_step(from, (struct commit){ .size = 40 }), from);
		cr_assert_eq(place_halfway_step(from, (struct commit){ .calls = 3 }), from);
	}
}

Test(history, rows_do_not_creep_with_a_level_that_is_not_shown_to)
{
	static const char slow[] = "..x..x..x.xxxxxxxxxxxxx.xxxxxx";
	struct commit commits[POINTS] = { 0 };

	for (size_t i = 0; i < POINTS; i++)
		commits[i].slower = slow[i] == 'x' ? 0.45 : 0;

	const struct series *series =
		series_of(commits_write(commits, POINTS), (struct query){ LABEL_TIMER });
	double sum = 0;

	cr_assert_eq(series->total.levels.count, 0);
	cr_assert_gt(series->total.levels.last, 1.2 * series->total.levels.first);
	for (const struct series_row *row = series->rows; row < series->rows + series->count;
	     row++) {
		cr_assert_eq(row->levels.count, 0, "%s", label_name(row->key.label));
		sum += row->levels.last;
	}
	cr_assert_float_eq(sum / series->total.levels.last, 1, 0.02);
}

Test(history, a_row_shifts_with_the_total_after_only_two_points)
{
	struct commit commits[10] = { [8].ira = 900, [9].ira = 900 };
	const struct series *series =
		series_of(commits_write(commits, COUNT_OF(commits)), (struct query){ LABEL_TIMER });

	cr_assert(is_shift(&series->total.levels, 0, 8, 90));
	for (const struct series_row *row = series->rows; row < series->rows + series->count; row++)
		cr_assert_eq(row->levels.count, row->key.label == label_timer(NULL, "ira"));
}

Test(history, a_new_row_that_is_too_small_for_a_shift_is_no_creep_either)
{
	const double amounts[] = { 0,	   0,	   0,	   0,	   0,	  0,	 0,
				   1.06e6, 1.07e6, 1.25e6, 1.08e6, 1.1e6, 1.02e6 };
	struct signals signals = signals_of(amounts, COUNT_OF(amounts), 1.12e6);
	struct levels levels = levels_find(&signals, (struct level_limits){ 0.1, 1.12e6 });

	cr_assert_eq(levels.count, 0);
	cr_assert_leq(levels.last, 1.25e6);
	levels_free(&levels);
	signals_free(&signals);
}

static struct levels *levels_of_row(const double *amounts, size_t count, size_t whole_shift)
{
	struct signals signals = signals_of(amounts, count, 0);
	struct levels *levels = keep(xmalloc(sizeof(*levels)));
	bool whole_shifts[POINTS] = { false };

	whole_shifts[whole_shift] = whole_shift > 0;
	signals.whole_shifts = whole_shifts;
	signals.is_row = true;
	*levels = levels_find(&signals, (struct level_limits){ 0.1, 0 });
	signals_free(&signals);
	return levels;
}

Test(history, two_fast_runs_do_not_part_a_rows_shift_from_that_of_the_whole)
{
	const double amounts[] = { 50, 45, 45, 51, 48, 45, 43, 45, 46, 45, 43, 45, 46, 76,
				   74, 52, 51, 71, 62, 66, 75, 71, 70, 72, 74, 75, 72, 71 };
	const struct levels *levels = levels_of_row(amounts, COUNT_OF(amounts), 13);

	cr_assert_eq(levels->count, 1);
	cr_assert_not(levels->changes[0].creep);
	cr_assert(levels->changes[0].earliest <= 13 && 13 <= levels->changes[0].latest);
}

Test(history, a_row_shifts_alone_only_on_strong_evidence)
{
	const double machine[] = { 47, 52, 48, 48, 50, 49, 50, 51, 47, 47, 46, 33, 46, 49, 32,
				   32, 47, 32, 31, 30, 32, 46, 48, 50, 34, 33, 32, 34, 43, 34 };
	double halved[POINTS];

	for (size_t i = 0; i < POINTS; i++)
		halved[i] = machine[i % 11] * (i < 14 ? 1 : 0.5);
	cr_assert_eq(levels_of_row(machine, POINTS, 0)->count, 0);
	cr_assert(is_shift(levels_of_row(halved, POINTS, 0), 0, 14, -50));
}

Test(history, a_first_point_before_a_large_step_does_not_pull_the_level_down)
{
	struct model model = flat_model(1, 0);

	grow(&model, 1, POINTS, 1, 3);

	const struct levels *levels = levels_of(&model);

	cr_assert_float_eq(levels->first, 4.1e9, 0.15e9);
	cr_assert_not(levels->last_is_odd);
}

Test(history, a_row_that_is_large_only_later_has_its_earlier_figures)
{
	sh_ok("mkdir traces");
	for (int point = 0; point < 4; point++) {
		const char *text = keep(xasprintf("unit a.c\n  fn:late e=%d u=%d s=0\n",
						  point ? 9 : 1, point ? 9 : 1));

		text = keep(xasprintf("%s%s", text,
				      sh_ok("seq %d | sed 's/.*/  fn:f& e=5 u=5 s=0/'; "
					    "echo '  fn:tiny e=2 u=2 s=0'",
					    SERIES_LARGEST_ROWS)));
		fixture_file(keep(xasprintf("traces/%d.pt", point)), text);
	}

	const struct series *series =
		series_of(scratch_path("traces"), (struct query){ .by = LABEL_FUNCTION });
	const struct series_row *row = series->rows;

	cr_assert(series->drops_rows);
	cr_assert_eq(series->count, SERIES_LARGEST_ROWS + 1);
	while (row->key.label != label_get(LABEL_FUNCTION, "late"))
		row++;
	cr_assert(row->amounts[0] == 1 * MS && row->amounts[3] == 9 * MS);
}
