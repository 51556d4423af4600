#include "tui/viewer/title.h"

#include <stdlib.h>
#include <sys/param.h>

#include "tui/table/table_widget.h"
#include "tui/text/build_phrases.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"

#define LEAST_NAME_WIDTH 10
#define WIDTH_FOR_PROGRAM_NAME 60
#define WIDTH_FOR_NAME_AND_BUILD 100
#define ROOM_FOR_COUNTS 16 /* beside the figures of a build */

/* Frees the text, and leaves it out if it does not fit. */
static void write_fact(struct pen *pen, char *text)
{
	if (pen_text_width(text) + 2 <= pen_room(pen)) {
		pen_space(pen, STYLE_BANNER, 2);
		pen_write(pen, STYLE_BANNER, text);
	}
	free(text);
}

static char *counted(size_t count, const char *noun)
{
	return xasprintf("%s %s%s", number_count((int64_t)count).text, noun,
			 describe_plural(count));
}

static void write_total(struct pen *pen, const struct table_widget *widget)
{
	const struct table *table = table_widget_table(widget);
	const struct measure measure = measure_for_total(table, widget->data.sort.measure);
	const bool wide = pen_room(pen) > WIDTH_FOR_PROGRAM_NAME / 2;
	char *name = printable(
		measure.metric == METRIC_ELAPSED || !wide ? "" : describe_measure(measure));
	struct column column = { .kind = table_compares(table) ? COLUMN_CHANGE : COLUMN_VALUE,
				 .measure = measure };
	const struct number amount = column_cell(&column, table, TABLE_TOTAL);
	double percent;
	const bool has_percent = wide && table_compares(table) &&
				 table_change_percent(table, TABLE_TOTAL, measure, &percent);
	char *text = xasprintf(" %s%s%s%s%s ", name, *name != '\0' ? " " : "", amount.text,
			       has_percent ? "  " : "",
			       has_percent ? number_percent_change(percent).text : "");

	pen_write_last(pen, STYLE_BANNER, text);
	free(text);
	free(name);
}

/* The build's figures in the longest form that fits, losing their last parts if none does. */
static char *fit_figures(const struct builds_summary *builds, int room)
{
	char *text = describe_build(builds);

	if (text == NULL || pen_text_width(text) <= room - ROOM_FOR_COUNTS)
		return text;
	free(text);
	text = build_phrases_brief(builds);
	while (pen_text_width(text) > room && strrchr(text, ',') != NULL)
		*strrchr(text, ',') = '\0';
	return text;
}

static void write_trace(const struct browser *browser, struct pen *pen,
			const struct dataset *dataset)
{
	const struct trace_counts *counts = &dataset->counts[SIDE_A];
	const struct cached_result *functions =
		query_cache_peek(&browser->cache, &(struct query_key){ .dataset = *dataset,
								       .drill = browser->root,
								       .by = LABEL_FUNCTION });
	const size_t paths = traces_path_count(browser->traces);
	const uint32_t runs = trace_run_count(dataset->traces[SIDE_A]);
	const int room = pen_room(pen), gaps = (paths > 1 ? 5 : 2) + (runs > 1 ? 9 : 0);
	char *figures = fit_figures(&counts->builds, room - LEAST_NAME_WIDTH - gaps);
	const int spare = figures != NULL ? room - pen_text_width(figures) - gaps : room;

	pen_write_raw(pen, STYLE_BANNER, dataset_name(dataset, SIDE_A),
		      room < 3 * LEAST_NAME_WIDTH ? room : MIN(room * 2 / 5, spare), CUT_START);
	if (paths > 1)
		pen_take(pen, STYLE_BANNER, xasprintf(" +%zu", paths - 1));
	if (figures != NULL) {
		write_fact(pen, figures);
	} else {
		pen_space(pen, STYLE_BANNER, 1);
		write_fact(pen, counted(counts->units, "unit"));
	}
	if (runs > 1)
		write_fact(pen,
			   xasprintf("%s%u runs", pen_room(pen) > ROOM_FOR_COUNTS ? "mean of " : "",
				     (unsigned)runs));
	if (counts->builds.run_count > 0 && counts->units > 0)
		write_fact(pen, counted(counts->units, "unit"));
	if (counts->wall.known)
		write_fact(pen,
			   xasprintf("%s wall", number_value(counts->wall, METRIC_ELAPSED).text));
	if (functions != NULL && functions->named_count > 0)
		write_fact(pen, counted(functions->named_count, "function"));
	if (counts->overhead.known)
		write_fact(pen, xasprintf("overhead %s",
					  number_value(counts->overhead, METRIC_ELAPSED).text));
}

static struct number total_of(const struct table_widget *widget, enum side side)
{
	const struct measure measure =
		measure_for_total(table_widget_table(widget), widget->data.sort.measure);

	return number_value(table_value(table_widget_table(widget), TABLE_TOTAL, side, measure),
			    measure.metric);
}

/* `totals` is the table that gives each side's total, or NULL. */
static void write_sides(const struct browser *browser, struct pen *pen,
			const struct table_widget *totals, const struct dataset *dataset)
{
	const struct pane *pane = browser_pane(browser);

	const size_t others = traces_path_count(browser->traces) - 1;

	if (others > 1 && pane->drill->pair == NULL) {
		char *step =
			xasprintf(" %zu of %zu ", browser->settings.compare_mode.other, others);

		pen_write_last(pen, STYLE_BANNER, step);
		free(step);
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct number total =
			totals != NULL ? total_of(totals, side) : (struct number){ "" };
		const int room = side == SIDE_A ? (pen_room(pen) - 1) / 2 : pen_room(pen);
		const int beside_total = room - 5 - pen_text_width(total.text);
		const bool with_total = beside_total >= LEAST_NAME_WIDTH && totals != NULL;

		pen_write(pen, STYLE_BANNER, side == SIDE_A ? "A " : "B ");
		pen_write_raw(pen, STYLE_BANNER, dataset_name(dataset, side),
			      with_total ? beside_total : room - 2, CUT_START);
		if (with_total)
			pen_take(pen, STYLE_BANNER, xasprintf(" %s", total.text));
		pen_space(pen, STYLE_BANNER, with_total ? 3 : 1);
	}
}

void title_draw(const struct browser *browser, struct pen pen, bool alone, bool warned)
{
	const struct pane *pane = browser_pane(browser);
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const struct table_widget *widget = browser_base_pane(pane)->table_widget;
	/* The members of a family are picked from a larger table, whose total is not theirs. */
	const struct table_widget *totals =
		widget != NULL && widget->data.members == NULL ? widget : NULL;
	const bool wide = pen_room(&pen) >= WIDTH_FOR_PROGRAM_NAME;

	pen_fill(pen, STYLE_BANNER, " ");
	if (totals != NULL)
		write_total(&pen, totals);
	if (traces_follows(browser->traces))
		pen_write_last(&pen, STYLE_BANNER, wide ? " following " : " F");
	pen_write(&pen, STYLE_BANNER, alone && warned ? "!" : " ");
	if (wide && (dataset.counts[SIDE_A].builds.run_count == 0 || dataset.comparison != NULL ||
		     pen_room(&pen) >= WIDTH_FOR_NAME_AND_BUILD))
		pen_write(&pen, STYLE_BANNER, "ptview  ");
	if (alone && pane->drill->parent != NULL && pane->drill->pair != pane->drill)
		pen_take(&pen, STYLE_BANNER,
			 drill_path_breadcrumb(pane->drill, (size_t)pen_room(&pen)));
	else if (dataset.comparison != NULL)
		write_sides(browser, &pen, totals, &dataset);
	else
		write_trace(browser, &pen, &dataset);
}
