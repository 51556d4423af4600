#include <criterion/criterion.h>
#include <math.h>

#include "common/query/growth.h"
#include "tests/support/fixture.h"
#include "tests/support/json.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

/* Times are off by up to a fifth, and f25 takes twenty times too long in the linear pass. */
static struct trace *generated(int function_count)
{
	const char *text = "unit a.c\n  backend\n";
	uint64_t seed = 7;

	for (int i = 0; i < function_count; i++) {
		const double size = floor(10 * pow(1.15, i)),
			     noise = 0.8 + 0.4 * random_fraction(&seed);
		const double linear = size * noise * (i == 25 ? 20 : 1),
			     square = size * size / 2000;

		text = keep(xasprintf("%s    fn:f%d #size=%.0f\n"
				      "      linear e=%f\n"
				      "      square e=%f\n"
				      "        square e=%f\n",
				      text, i, size, linear, square * noise, square));
	}
	return fixture_trace(text);
}

static struct growth *growth_of(struct trace *trace, const char *timer, enum metric metric)
{
	struct growth *growth =
		keep(growth_of_timer(trace, NULL, label_timer(NULL, timer), metric, NULL));

	keep(growth->points);
	return growth;
}

Test(growth, finds_the_exponents_and_the_outlier)
{
	struct trace *trace = generated(40);
	const struct growth *linear = growth_of(trace, "linear", METRIC_ELAPSED);
	const struct growth *square = growth_of(trace, "square", METRIC_ELAPSED);

	cr_assert_float_eq(linear->fit.exponent, 1, 0.05);
	cr_assert_eq(linear->outlier_count, 1);
	cr_assert_str_eq(label_name(linear->points[0].function), "f25");
	cr_assert_float_eq(square->fit.exponent, 2, 0.05);
	cr_assert_float_eq(square->fit.factor, 1000, 200, "recursion counts once");
	cr_assert_eq(square->outlier_count, 0);
	cr_assert_eq(growth_of(trace, "backend", METRIC_ELAPSED)->fit.point_count, 40);
}

Test(growth, too_few_points_or_an_unknown_clock_give_no_fit)
{
	const struct growth *few = growth_of(generated(5), "linear", METRIC_ELAPSED);
	const struct growth *unknown = growth_of(generated(40), "linear", METRIC_USER);

	cr_assert(!few->fit.found && few->point_count == 5);
	cr_assert(!unknown->fit.found && unknown->point_count == 0);
}

static double exponent_with_fixed_cost(double exponent, double knee, uint64_t seed)
{
	const char *text = "unit a.c\n";

	for (int i = 0; i < 200; i++) {
		const double size = floor(3 * pow(500, random_fraction(&seed))),
			     noise = 0.8 + 0.4 * random_fraction(&seed);

		text = keep(xasprintf("%s  fn:f%d #size=%.0f\n    pass e=%f\n", text, i, size,
				      (1 + pow(size / knee, exponent)) * noise));
	}
	return growth_of(fixture_trace(text), "pass", METRIC_ELAPSED)->fit.exponent;
}

Test(growth, a_fixed_cost_for_each_function_does_not_bend_the_exponent)
{
	static const double knees[] = { 1, 10, 50, 150 };

	for (uint64_t seed = 1; seed <= 5; seed++) {
		for (size_t i = 0; i < COUNT_OF(knees); i++) {
			for (int exponent = 0; exponent <= 2; exponent++) {
				const double found =
					exponent_with_fixed_cost(exponent, knees[i], seed);

				cr_expect_float_eq(found, exponent, 0.15,
						   "%d read %.2f at knee %.0f", exponent, found,
						   knees[i]);
			}
		}
	}
}

Test(growth, a_pass_is_fitted_against_the_size_that_it_saw)
{
	struct trace *trace = fixture_trace("unit a.c\n"
					    "  parse\n    fn:f e=1\n"
					    "  lower\n    fn:f e=1 #size=10\n"
					    "  early\n    fn:f e=1\n"
					    "  backend\n    fn:f #size=90\n      late e=1\n");
	static const struct {
		const char *timer;
		int64_t size;
	} seen[] = { { "parse", 10 }, { "early", 10 }, { "backend", 100 }, { "late", 100 } };

	for (size_t i = 0; i < COUNT_OF(seen); i++)
		cr_assert_eq(growth_of(trace, seen[i].timer, METRIC_ELAPSED)->points[0].size,
			     seen[i].size, "%s", seen[i].timer);
}

Test(growth, reports_of_timers_give_the_exponents)
{
	must_save("a.pt", generated(40));

	const char *text = sh_ok("ptview report --by timer a.pt");
	json_t *report = sh_json("ptview report --by timer --format json a.pt");

	assert_contains(text, "Exp  Timer");
	assert_contains(text, "1.0  linear");
	assert_contains(text, "2.0  square");
	cr_assert_float_eq(
		json_number_value(json_object_get(json_row(report, "square"), "exponent")),
		growth_of(generated(40), "square", METRIC_ELAPSED)->fit.exponent, 0.001);
	assert_lacks(sh_ok("ptview report --by timer --function f1 a.pt"), "Exp");
}
