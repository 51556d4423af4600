#include "tui/text/number.h"

#include <criterion/criterion.h>
#include <math.h>

#include "tests/support/random.h"
#include "tests/support/shell.h"

static void check(struct number number, const char *expected)
{
	cr_assert_str_eq(number.text, expected);
}

static struct value known(int64_t amount)
{
	return (struct value){ .amount = amount, .known = true };
}

Test(number, durations_have_three_digits)
{
	check(number_duration(0), "0");
	check(number_duration(7), "7 ns");
	check(number_duration(12049), "12.0 us");
	check(number_duration(912000000), "912 ms");
	check(number_duration(1520000000), "1.52 s");
	check(number_duration(-50000000), "-50.0 ms");
	check(number_duration(4210000000000), "4210 s");
	check(number_duration(125000000000000), "34.7 h");
}

Test(number, rounding_moves_to_the_next_unit)
{
	check(number_duration(999499), "999 us");
	check(number_duration(999500), "1.00 ms");
	check(number_duration(9996000), "10.0 ms");
	check(number_duration(99960000), "100 ms");
	check(number_bytes(999), "999 B");
	check(number_bytes(1023), "1.00 KiB");
	check(number_value(known(999999), METRIC_CALLS), "999,999");
	check(number_value(known(999999999), METRIC_CALLS), "1.00G");
}

Test(number, counts_are_grouped)
{
	check(number_count(999), "999");
	check(number_count(1104), "1,104");
	check(number_count(-123456), "-123,456");
	check(number_count(INT64_MIN), "-9,223,372,036,854,775,808");
}

Test(number, unknown_is_not_zero_and_partial_is_marked)
{
	const struct value partial = { .amount = 4096, .known = true, .partial = true };

	check(number_value((struct value){ 0 }, METRIC_USER), "-");
	check(number_change((struct value){ 0 }, METRIC_USER), "-");
	check(number_change(known(0), METRIC_USER), "0");
	check(number_value(partial, METRIC_MEMORY), "~4.00 KiB");
	check(number_change(partial, METRIC_COUNTER), "~+4,096");
}

Test(number, only_none_and_all_round_to_0_and_100_percent)
{
	check(number_percent(0), "0%");
	check(number_percent(0.001), "<0.1%");
	check(number_percent(4.24), "4.2%");
	check(number_percent(99.8), ">99%");
	check(number_percent(100), "100%");
	check(number_percent(-3), "-3.0%");
	check(number_percent_change(53.2), "+53%");
	check(number_percent_change(-8), "-8.0%");
	check(number_percent_change(-99.999), "-99.9%");
	check(number_percent_change(-100), "-100%");
	check(number_percent_change(11900), "x120");
}

Test(number, no_percentage_is_nan_or_infinite)
{
	check(number_percent(NAN), "-");
	check(number_percent_change(INFINITY), "-");
}

Test(number, any_duration_is_short_and_within_half_a_percent)
{
	static const struct {
		const char *suffix;
		double size;
	} units[] = { { " ns", 1 },  { " us", 1e3 },   { " ms", 1e6 },
		      { " s", 1e9 }, { " h", 3.6e12 }, { " y", 3.15576e16 } };
	uint64_t seed = 1;

	for (int round = 0; round < 20000; round++) {
		const int64_t amount = (int64_t)(random_next(&seed) >> (1 + round % 62)) | 1;
		const struct number number = number_duration(amount);
		char *suffix;
		double read = strtod(number.text, &suffix);

		for (size_t i = 0; i < COUNT_OF(units); i++)
			if (strcmp(suffix, units[i].suffix) == 0)
				read *= units[i].size;
		cr_assert_leq(strlen(number.text), strlen("1.00 ms"), "%s", number.text);
		cr_assert_leq(fabs(read / (double)amount - 1), 0.0051, "%s", number.text);
	}
}
