#include "tests/screen/ui.h"
#include "tui/browser/browser.h"
#include "tui/views/views.h"

/* A view that is not a table. It shows how often it was prepared. */
static bool prepare(struct browser *browser, struct pane *pane)
{
	(void)browser;
	if (pane->state == NULL)
		pane->state = keep(xcalloc(1, sizeof(int)));
	++*(int *)pane->state;
	return true;
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	struct pen pen = pen_at(browser->host->canvas, area, 0);

	pen_take(&pen, STYLE_PLAIN,
		 xasprintf("%s prepared %d", pane->view->title, *(int *)pane->state));
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	(void)browser;
	(void)pane;
	(void)request;
	return false;
}

static char *status(const struct pane *pane)
{
	(void)pane;
	return xstrdup("");
}

static bool never(const struct view *view, const struct dataset *dataset)
{
	(void)view;
	(void)dataset;
	return false;
}

static const struct view_ops ops = { prepare, draw, act, status, NULL, NULL };

static const struct view extra_views[] = {
	{ .title = "Alpha", .ops = &ops, .hints = "" },
	{ .title = "Absent", .ops = &ops, .hints = "", .applies = never },
	{ .title = "Beta", .ops = &ops, .hints = "" },
	{ .title = "Omega", .ops = &ops, .hints = "" },
};

static const char every_kind[] = "unit a.cc\n  g/Source e=1\n    header:a.h e=5\n"
				 "      template:v<int> e=4\n    fn:main e=1\n";

/* The real tabs, then the extra ones, whose keys are not bound. */
static struct ui *ui_with_extra_tabs(bool compare)
{
	const char *paths[] = { fixture_file("a.pt", every_kind),
				fixture_file("b.pt", before_text) };
	struct view_set *views = keep(xmalloc(sizeof(*views)));
	struct view_tab *tabs =
		keep(xcalloc(views_all.tab_count + COUNT_OF(extra_views), sizeof(*tabs)));

	*views = views_all;
	views->tabs = memcpy(tabs, views_all.tabs, views_all.tab_count * sizeof(*tabs));
	for (size_t i = 0; i < COUNT_OF(extra_views); i++)
		tabs[views->tab_count++] = (struct view_tab){ &extra_views[i], '@', NULL };
	return ui_open_with(
		views,
		(struct viewer_options){ .paths = paths,
					 .path_count = 2,
					 .compare = compare,
					 .query = { .by = LABEL_TIMER, .nested = true } },
		160, 24);
}

Test(tabs, a_view_keeps_its_digit_when_others_are_missing)
{
	struct ui *ui = ui_of("unit a.c\n  rtl/ira e=5\n");

	assert_shows(ui, "5 Flame H Phases 8 Groups\n");
	press(ui, "6");
	assert_shows(ui, "No header was recorded");
	press(ui, "8");
	assert_selected(ui, "rtl");
}

Test(tabs, all_are_reached_by_tab_and_by_a_click)
{
	struct ui *ui = ui_with_extra_tabs(false);

	assert_shows(ui, "8 Groups 9 Files @ Alpha @ Beta @ Omega\n");
	press(ui, "9<Tab>");
	assert_shows(ui, "Alpha prepared 1");
	press(ui, "<Tab>");
	assert_shows(ui, "Beta prepared 1");
	press(ui, "1<Shift-Tab>");
	assert_shows(ui, "Omega prepared 1");
	click(ui, "Alpha");
	assert_shows(ui, "Alpha prepared 1");
	cr_assert_eq(style_at(ui, "Alpha"), STYLE_CURRENT);
}

Test(tabs, the_current_one_stays_in_sight_on_a_narrow_screen)
{
	struct ui *ui = ui_with_extra_tabs(false);

	press(ui, "<Shift-Tab>");
	ui_resize(ui, 20, 24);
	cr_assert_eq(style_at(ui, "@ Omega"), STYLE_CURRENT);
	assert_hides(ui, "Tree");
}

Test(tabs, all_fit_in_80_columns_with_their_keys)
{
	struct ui *ui = ui_with_extra_tabs(false);

	ui_resize(ui, 80, 24);
	assert_shows(ui,
		     "\n 1 Tree 2 Timers 3 Functions 4 Units 5 Flame O Source H Phases X Advice\n"
		     " 6 Headers 7 Templates 8 Groups 9 Files @ Alpha @ Beta @ Omega\n");
	click(ui, "7 Templates");
	assert_selected(ui, "v<int>");
}

Test(tabs, each_has_a_key_of_its_own_that_is_bound)
{
	for (const struct view_tab *tab = views_all.tabs;
	     tab < views_all.tabs + views_all.tab_count; tab++) {
		cr_assert_neq(keys_request(tab->key).action, ACTION_NONE, "%s", tab->view->title);
		for (const struct view_tab *other = views_all.tabs; other < tab; other++)
			cr_assert_neq(tab->key, other->key, "%s", tab->view->title);
	}
}

Test(tabs, a_view_that_is_no_table_has_a_title_overlays_and_reloads)
{
	struct ui *ui = ui_with_extra_tabs(true);

	press(ui, "<Shift-Tab>");
	assert_shows(ui, "ptview A a.pt B b.pt\n");
	press(ui, "r");
	assert_shows(ui, "Omega prepared 2");
	press(ui, "i");
	assert_shows(ui, "Trace details");
	press(ui, "ip");
	assert_shows(ui, "Select a timer to plot");
	press(ui, "c");
	assert_shows(ui, "ptview a.pt +1 3 units");
}

Test(tabs, every_key_is_safe_in_a_view_that_is_no_table)
{
	struct ui *ui = ui_with_extra_tabs(true);

	for (size_t i = 0; i < keys_binding_count; i++) {
		press(ui, "1<Shift-Tab>");
		assert_shows(ui, "Omega prepared");
		press_event(ui, (struct key_event){ .key = keys_bindings[i].keys[0] });
		press(ui, "<Esc>");
	}
}
