#include "tui/widgets/plot.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "tui/terminal/glyph.h"
#include "tui/text/number.h"

#define LABEL_WIDTH 8
#define LINES_PER_LABEL 4
#define COLUMNS_PER_LABEL 14
#define CROWDED 3 /* points in one cell */

enum {
	SIZE,
	AMOUNT
};

void plot_free(struct plot *plot)
{
	free(plot->counts);
	*plot = (struct plot){ 0 };
}

/* Counted from the axis. It may lie outside the plot. */
static int cell_of(const struct plot *plot, int axis, double logarithm)
{
	const int cells = axis == SIZE ? plot->width : plot->height;
	const double part =
		(logarithm - plot->least[axis]) / (plot->most[axis] - plot->least[axis]);

	return (int)lround(fmin(fmax(part, -1), 2) * (cells - 1));
}

static double logarithm_at(const struct plot *plot, int axis, int cell)
{
	const int cells = axis == SIZE ? plot->width : plot->height;

	return plot->least[axis] + (plot->most[axis] - plot->least[axis]) * cell / (cells - 1);
}

static int64_t value_at(const struct plot *plot, int axis, int cell)
{
	return llround(fmin(exp(logarithm_at(plot, axis, cell)), (double)(INT64_MAX / 2)));
}

static void find_ranges(struct plot *plot, const struct growth *growth)
{
	for (int axis = SIZE; axis <= AMOUNT; axis++) {
		int64_t least = INT64_MAX, most = 0;

		for (size_t i = 0; i < growth->point_count; i++) {
			const int64_t value =
				axis == SIZE ? growth->points[i].size : growth->points[i].amount;

			least = value < least ? value : least;
			most = value > most ? value : most;
		}
		plot->least[axis] = log((double)least);
		plot->most[axis] = fmax(log((double)most), plot->least[axis] + log(2));
	}
}

static void count_points(struct plot *plot, const struct growth *growth, int width, int height)
{
	plot_free(plot);
	plot->width = width;
	plot->height = height;
	plot->counts = xcalloc((size_t)width, (size_t)height);
	find_ranges(plot, growth);
	for (size_t i = 0; i < growth->point_count; i++) {
		const int x = cell_of(plot, SIZE, log((double)growth->points[i].size));
		const int y = cell_of(plot, AMOUNT, log((double)growth->points[i].amount));
		uint8_t *count = &plot->counts[y * width + x];

		*count = (uint8_t)(*count + (*count < UINT8_MAX));
	}
}

static struct pen pen_in(const struct plot *plot, struct canvas *canvas, struct area area, int x,
			 int y)
{
	struct pen pen =
		pen_at(canvas, area, y >= 0 && y < plot->height ? plot->height - 1 - y : -1);

	pen.x += LABEL_WIDTH + 2 + x;
	return pen;
}

static void draw_axes(const struct plot *plot, struct canvas *canvas, struct area area)
{
	for (int line = 0; line <= plot->height; line++) {
		const int y = plot->height - 1 - line;
		const bool labelled = y == 0 || (y > 1 && line % LINES_PER_LABEL == 0);
		struct pen pen = pen_at(canvas, area, line);

		pen_write_right(&pen, STYLE_PLAIN,
				labelled ? number_duration(value_at(plot, AMOUNT, y)).text : "",
				LABEL_WIDTH);
		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write(&pen, STYLE_FAINT, glyph(y >= 0 ? GLYPH_VERTICAL : GLYPH_CORNER));
		for (int x = 0; y < 0 && x < plot->width; x++)
			pen_write(&pen, STYLE_FAINT, glyph(GLYPH_HORIZONTAL));
	}

	struct pen pen = pen_at(canvas, area, plot->height + 1);

	pen_write_right(&pen, STYLE_FAINT, "size", LABEL_WIDTH);
	pen.limit--;
	pen_write_last(&pen, STYLE_PLAIN, number_count(value_at(plot, SIZE, plot->width - 1)).text);
	for (int x = 0; x == 0 || x + COLUMNS_PER_LABEL < plot->width; x += COLUMNS_PER_LABEL) {
		pen.x = area.x + LABEL_WIDTH + 2 + x;
		pen_write(&pen, STYLE_PLAIN, number_count(value_at(plot, SIZE, x)).text);
	}
}

static void draw_cloud(const struct plot *plot, const struct growth_fit *fit, struct canvas *canvas,
		       struct area area)
{
	for (int x = 0; x < plot->width; x++) {
		const double fitted = log(growth_fit_at(fit, exp(logarithm_at(plot, SIZE, x))));
		const int fitted_y = fit->found ? cell_of(plot, AMOUNT, fitted) : -1;

		for (int y = 0; y < plot->height; y++) {
			const uint8_t count = plot->counts[y * plot->width + x];
			struct pen pen = pen_in(plot, canvas, area, x, y);

			if (count > 0)
				pen_write(&pen, STYLE_BAR,
					  glyph(count < CROWDED ? GLYPH_POINT : GLYPH_POINTS));
			else if (y == fitted_y)
				pen_write(&pen, STYLE_PLAIN, glyph(GLYPH_FIT));
		}
	}
}

static void draw_named(const struct plot *plot, const struct growth *growth, size_t index,
		       enum style style, struct canvas *canvas, struct area area)
{
	const struct growth_point *point = &growth->points[index];
	struct pen pen = pen_in(plot, canvas, area, cell_of(plot, SIZE, log((double)point->size)),
				cell_of(plot, AMOUNT, log((double)point->amount)));

	pen_write(&pen, style, index < PLOT_NUMBERED ? number_count((int64_t)index + 1).text : "X");
}

void plot_draw(struct plot *plot, const struct growth *growth, size_t named, size_t selected,
	       struct canvas *canvas, struct area area)
{
	const int width = area.width - LABEL_WIDTH - 3, height = area.height - 2;

	if (plot->width != width || plot->height != height)
		count_points(plot, growth, width, height);
	draw_axes(plot, canvas, area);
	draw_cloud(plot, &growth->fit, canvas, area);
	for (size_t i = named < PLOT_NUMBERED ? named : PLOT_NUMBERED; i-- > 0;)
		draw_named(plot, growth, i, STYLE_WARNING, canvas, area);
	if (selected < growth->point_count)
		draw_named(plot, growth, selected, STYLE_SELECTED, canvas, area);
}
