#include "tui/history/sparkline.h"

#include <math.h>
#include <sys/param.h>

#include "common/base/string_builder.h"

#define HEIGHTS 8
/* Of the top of the scale to its bottom, so that noise on a level series does not look large. */
#define LEAST_RATIO 1.2
/* Of the top to the highest level, so that one slow run does not flatten the rest. */
#define MOST_RATIO 1.5

struct scale sparkline_scale(const struct series_row *row, size_t points)
{
	double low = NAN, high = NAN, highest_level = NAN;

	for (size_t i = 0; i < points; i++) {
		low = fmin(low, fmin(row->amounts[i], row->levels.fitted[i]));
		high = fmax(high, row->amounts[i]);
		highest_level = fmax(highest_level, row->levels.fitted[i]);
	}
	if (isnan(low))
		return (struct scale){ 0, 1 };
	if (highest_level > 0 && points >= SHIFTS_POINTS_NEEDED)
		high = fmin(high, MOST_RATIO * highest_level);
	return (struct scale){ low, fmax(high, low + fmax((LEAST_RATIO - 1) * fabs(low), 1)) };
}

char *sparkline_of(const struct series_row *row, size_t points, size_t width, bool utf8)
{
	static const char *const bars[][HEIGHTS] = { { "_", ".", ",", "-", "=", "+", "*", "#" },
						     { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" } };
	const struct scale scale = sparkline_scale(row, points);
	const size_t columns = MIN(points, width);
	struct string_builder text = { 0 };

	for (size_t column = 0; column < columns; column++) {
		double least = NAN;

		for (size_t i = column * points / columns; i < (column + 1) * points / columns; i++)
			least = fmin(least, row->amounts[i]);

		const double height = HEIGHTS * (least - scale.low) / (scale.high - scale.low);

		string_builder_add(&text, "%s",
				   isnan(least) ? SPARKLINE_GAP
						: bars[utf8][(int)fmin(height, HEIGHTS - 1)]);
	}
	return string_builder_finish(&text);
}
