#include "tui/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"

struct number_scale {
	const char *suffix;
	double size;
	double below; /* the next scale takes over from this many */
};

static const struct number_scale durations[] = {
	{ " ns", 1, 1000 },   { " us", 1e3, 1000 },    { " ms", 1e6, 1000 },
	{ " s", 1e9, 10000 }, { " h", 3600e9, 10000 }, { " y", 8766 * 3600e9, INFINITY },
};

static const struct number_scale byte_sizes[] = {
	{ " B", 1, 1000 },
	{ " KiB", 0x1p10, 1000 },
	{ " MiB", 0x1p20, 1000 },
	{ " GiB", 0x1p30, 1000 },
	{ " TiB", 0x1p40, 1000 },
	{ " PiB", 0x1p50, 1000 },
	{ " EiB", 0x1p60, INFINITY },
};

static const struct number_scale large_counts[] = {
	{ "M", 1e6, 1000 },  { "G", 1e9, 1000 },      { "T", 1e12, 1000 },
	{ "P", 1e15, 1000 }, { "E", 1e18, INFINITY },
};

PRINTF_LIKE(1, 2) static struct number formatted(const char *format, ...)
{
	struct number number;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(number.text, sizeof(number.text), format, arguments);
	va_end(arguments);
	return number;
}

/* The bounds allow for rounding, which must not add a digit. */
static struct number scaled(int64_t amount, const struct number_scale *scale)
{
	const double magnitude = fabs((double)amount);

	if (amount == 0)
		return formatted("0");
	while (magnitude / scale->size >= scale->below - 0.5)
		scale++;

	const double units = magnitude / scale->size;
	const int decimals = scale->size == 1 || units >= 99.95 ? 0 : units >= 9.995 ? 1 : 2;

	return formatted("%s%.*f%s", amount < 0 ? "-" : "", decimals, units, scale->suffix);
}

struct number number_duration(int64_t nanoseconds)
{
	return scaled(nanoseconds, durations);
}

struct number number_bytes(int64_t bytes)
{
	return scaled(bytes, byte_sizes);
}

struct number number_count(int64_t count)
{
	const struct number plain = formatted("%" PRId64, count);
	struct number grouped = { "" };
	char *end = grouped.text;

	for (const char *digit = plain.text; *digit != '\0'; digit++) {
		const size_t after = strlen(digit + 1);

		*end++ = *digit;
		if (*digit != '-' && after > 0 && after % 3 == 0)
			*end++ = ',';
	}
	return grouped;
}

struct number number_percent(double percent)
{
	const double magnitude = fabs(percent);

	if (!isfinite(percent))
		return formatted(NUMBER_UNKNOWN);
	if (percent == 0)
		return formatted("0%%");
	if (magnitude < 0.095)
		return formatted("<0.1%%");
	if (magnitude >= 999.5)
		return formatted(percent > 0 ? ">999%%" : "<-999%%");
	if (percent >= 99.5 && percent < 100)
		return formatted(">99%%");
	return formatted("%.*f%%", magnitude < 9.95, percent);
}

struct number number_percent_change(double percent)
{
	const double magnitude = fabs(percent), factor = 1 + percent / 100;

	if (!isfinite(percent))
		return formatted(NUMBER_UNKNOWN);
	if (percent == 0)
		return formatted("0%%");
	if (magnitude >= 9900)
		return formatted(fabs(factor) < 9999.5 ? "x%.0f" : "x%.0e", factor);
	if (percent <= -99.5 && percent > -100)
		return formatted("%.1f%%", fmax(percent, -99.9));
	return formatted("%+.*f%%", magnitude < 9.95, percent);
}

static struct number in_unit(int64_t amount, enum metric metric)
{
	if (metric_table[metric].unit == METRIC_IN_BYTES)
		return number_bytes(amount);
	if (metric_table[metric].unit == METRIC_IN_NANOSECONDS)
		return number_duration(amount);
	return fabs((double)amount) < 1e6 ? number_count(amount) : scaled(amount, large_counts);
}

static struct number marked(struct value value, enum metric metric, const char *sign)
{
	if (!value.known)
		return formatted(NUMBER_UNKNOWN);
	return formatted("%s%s%.24s", value.partial ? NUMBER_PARTIAL : "", sign,
			 in_unit(value.amount, metric).text);
}

struct number number_value(struct value value, enum metric metric)
{
	return marked(value, metric, "");
}

struct number number_change(struct value change, enum metric metric)
{
	return marked(change, metric, change.amount > 0 ? "+" : "");
}

struct number number_exponent(double exponent)
{
	struct number number = { NUMBER_UNKNOWN };

	if (!isnan(exponent))
		snprintf(number.text, sizeof(number.text), "%.1f", exponent);
	return number;
}
