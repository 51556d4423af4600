/* The Growth view: one timer's time against each function's size, with the fit and outliers. */
#include <stdlib.h>

#include "tui/browser/panes.h"
#include "tui/browser/save_view.h"
#include "tui/table/table_widget.h"
#include "tui/text/describe.h"
#include "tui/text/shorten.h"
#include "tui/views/views.h"
#include "tui/widgets/plot.h"

#define SAVED_HEIGHT 48

struct growth_chart {
	label_id timer;
	enum metric metric;
	struct dataset dataset;
	struct growth *growth;	    /* in a comparison, of side B */
	struct growth_fit baseline; /* of side A */
	struct plot plot;
	struct scroll scroll;
};

static struct growth *measure(struct browser *browser, const struct pane *pane,
			      const struct growth_chart *chart, enum side side)
{
	const struct comparison *comparison = chart->dataset.comparison;
	const struct scope scope =
		pane->drill->pair != NULL
			? comparison_side(comparison, side)->base
			: comparison_own_scope(comparison, side, &pane->drill->scope);
	label_id timer = chart->timer;

	if (comparison != NULL)
		comparison_own_labels(comparison, side, chart->timer, &timer);
	return growth_of_timer(chart->dataset.traces[side], &scope, timer, chart->metric,
			       browser_progress(browser, "Fitting"));
}

static void free_figures(struct growth_chart *chart)
{
	if (chart->growth != NULL)
		growth_free(chart->growth);
	plot_free(&chart->plot);
}

static bool fill(struct browser *browser, const struct pane *pane, struct growth_chart *chart)
{
	if (chart->dataset.side_count > 1) {
		struct growth *baseline = measure(browser, pane, chart, SIDE_A);

		if (baseline == NULL)
			return false;
		chart->baseline = baseline->fit;
		growth_free(baseline);
	}
	chart->growth = measure(browser, pane, chart, (enum side)(chart->dataset.side_count - 1));
	return chart->growth != NULL;
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct table_widget *widget = browser_base_pane(pane)->table_widget;
	const struct table *table = table_widget_table(widget);

	struct growth_chart *chart = pane->state;

	if (chart == NULL) {
		pane->state = chart = xcalloc(1, sizeof(*chart));
		chart->timer = table_key(table, fold_list_row(&widget->list)).label;
	}

	struct growth_chart next = { .timer = chart->timer,
				     .metric = table_data_growth_clock(&widget->data),
				     .dataset = browser_dataset(browser, pane->drill),
				     .scroll = chart->scroll };

	if (chart->growth != NULL && next.metric == chart->metric &&
	    dataset_equal(&next.dataset, &chart->dataset))
		return true;
	if (!fill(browser, pane, &next))
		return false;
	next.scroll.count = next.growth->point_count;
	free_figures(chart);
	*chart = next;
	return true;
}

static const char *shape_of(double exponent)
{
	return exponent < 0.25	 ? "flat"
	       : exponent < 0.75 ? "less than linear"
	       : exponent < 1.25 ? "about linear"
	       : exponent < 1.75 ? "worse than linear"
	       : exponent < 2.25 ? "about quadratic"
				 : "worse than quadratic";
}

static void draw_verdict(const struct growth_chart *chart, struct pen pen)
{
	const struct growth *growth = chart->growth;
	const struct growth_fit *fit = &growth->fit;
	const char *clock = describe_measure((struct measure){ .metric = chart->metric });
	char *text;

	pen_space(&pen, STYLE_PLAIN, 1);
	pen_take(&pen, STYLE_STRONG, shorten_label(chart->timer, (size_t)pen_room(&pen) / 3));
	if (fit->found && pen_room(&pen) < 2 * PLOT_LEAST_WIDTH)
		text = xasprintf(" size^%.2f", fit->exponent);
	else if (fit->found && chart->baseline.found)
		text = xasprintf(": %s time grows as size^%.2f in B, %s; size^%.2f in A", clock,
				 fit->exponent, shape_of(fit->exponent), chart->baseline.exponent);
	else if (fit->found)
		text = xasprintf(": %s time grows as size^%.2f, %s", clock, fit->exponent,
				 shape_of(fit->exponent));
	else if (growth->point_count == 0)
		text = xstrdup(": it ran in no function of known size");
	else
		text = xasprintf(": no fit, which takes %d functions %d times apart in size",
				 GROWTH_MIN_POINTS, GROWTH_MIN_SPAN);
	pen_write_fitted(&pen, STYLE_PLAIN, text);
	free(text);
}

/* The four columns before the name; a narrow screen has only the time. */
static void write_columns(struct pen *pen, enum style style, const char *const cells[4])
{
	static const int widths[] = { 2, 9, 9, 8 };

	for (size_t i = 0; i < COUNT_OF(widths); i++)
		if (i == 2 || pen->limit >= 2 * PLOT_LEAST_WIDTH)
			pen_write_right(pen, style, cells[i], widths[i]);
	pen_space(pen, style, 2);
}

static void draw_point(const struct growth_chart *chart, size_t index, struct pen pen)
{
	const struct growth_point *point = &chart->growth->points[index];
	const bool selected = index == chart->scroll.cursor;
	const enum style style = selected ? STYLE_SELECTED : STYLE_PLAIN;
	const struct number number = point->outlier && index < PLOT_NUMBERED
					     ? number_count((int64_t)index + 1)
					     : (struct number){ "" };
	char *excess = chart->growth->fit.found ? xasprintf("x%.1f", point->excess)
						: xstrdup(NUMBER_UNKNOWN);

	pen_fill(pen, style, " ");
	canvas_add_zone(pen.canvas, (struct area){ pen.x, pen.y, pen_room(&pen), 1 },
			(struct action_request){ ACTION_SELECT, (uint32_t)index });
	write_columns(&pen, style,
		      (const char *const[]){ number.text, number_count(point->size).text,
					     number_duration(point->amount).text, excess });
	if (point->outlier && pen_room(&pen) > PLOT_LEAST_WIDTH)
		pen_write_last(&pen, selected ? style : STYLE_WARNING, " outlier ");
	pen_take(&pen, style, shorten_label(point->function, (size_t)pen_room(&pen)));
	pen_space(&pen, style, 2);
	if (pen_room(&pen) > PLOT_LEAST_WIDTH / 3)
		pen_take(&pen, selected ? style : STYLE_FAINT,
			 shorten_label(point->unit, (size_t)pen_room(&pen)));
	free(excess);
}

static void draw_chart(struct growth_chart *chart, struct canvas *canvas, struct area area)
{
	struct scroll *scroll = &chart->scroll;
	const int plot_height = (area.height - 1) * 7 / 10;
	int line = 0;

	draw_verdict(chart, pen_at(canvas, area, line++));
	if (scroll->count == 0)
		return;
	if (plot_height >= PLOT_LEAST_HEIGHT && area.width >= PLOT_LEAST_WIDTH) {
		plot_draw(&chart->plot, chart->growth, chart->growth->outlier_count, scroll->cursor,
			  canvas, (struct area){ area.x, area.y + line, area.width, plot_height });
		line += plot_height;
	}
	if (area.height - line > 2) {
		struct pen pen = pen_at(canvas, area, line++);

		write_columns(&pen, STYLE_STRONG,
			      (const char *const[]){ "", "Size", "Time", "Of fit" });
		pen_write(&pen, STYLE_STRONG, "Function");
	}
	scroll_fit(scroll, (size_t)(area.height - line));
	for (size_t i = scroll->top; i < scroll->count && line < area.height; i++)
		draw_point(chart, i, pen_at(canvas, area, line++));
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	draw_chart(pane->state, browser->host->canvas, area);
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct growth_chart *chart = pane->state;
	struct scroll *scroll = &chart->scroll;

	if (request.action == ACTION_SELECT && request.argument < scroll->count) {
		scroll->cursor = request.argument;
	} else if (request.action == ACTION_ENTER && scroll->cursor < scroll->count) {
		struct drill_path *drill = drill_path_with_label(
			pane->drill, chart->growth->points[scroll->cursor].function, false);

		if (drill != NULL)
			panes_push(browser, browser->views->find(LABEL_TIMER, true), drill);
	} else {
		return scroll_act(scroll, request.action);
	}
	return true;
}

static char *status(const struct pane *pane)
{
	const struct growth *growth = ((const struct growth_chart *)pane->state)->growth;

	return xasprintf("%s function%s, %s outlier%s",
			 number_count((int64_t)growth->point_count).text,
			 describe_plural(growth->point_count),
			 number_count((int64_t)growth->outlier_count).text,
			 describe_plural(growth->outlier_count));
}

static int save(struct browser *browser, struct pane *pane, const char *path)
{
	struct canvas canvas = { 0 };

	(void)browser;
	canvas_resize(&canvas, SAVE_VIEW_WIDTH, SAVED_HEIGHT);
	draw_chart(pane->state, &canvas, (struct area){ 0, 0, SAVE_VIEW_WIDTH, SAVED_HEIGHT });
	return save_view_canvas(&canvas, path);
}

static void release(struct pane *pane)
{
	if (pane->state != NULL)
		free_figures(pane->state);
	free(pane->state);
}

static const struct view_ops ops = { prepare, draw, act, status, save, release };

static const struct view growth_view = {
	.title = "Growth",
	.ops = &ops,
	.hints = "Enter its tree  j/k select  Esc back",
	.is_overlay = true,
};

void growth_view_open(struct browser *browser)
{
	const label_id label =
		table_widget_pin_selection(browser_base_pane(browser_pane(browser))->table_widget);

	if (label != LABEL_NONE && label_kind(label) == LABEL_TIMER)
		panes_toggle_overlay(browser, &growth_view);
	else
		browser_say(browser, "Select a timer to plot its growth");
}
