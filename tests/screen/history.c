/* The History view. */
#include <locale.h>
#include <unistd.h>

#include "tests/screen/ui.h"
#include "tests/support/commits.h"
#include "tui/history/history_browser.h"

#define COMMITS 20

/* <regex> comes with commit 7, commit 10 fails, and ira is quicker from commit 14 on. */
static struct commit *two_shifts(void)
{
	struct commit *commits = keep(xcalloc(COMMITS, sizeof(*commits)));

	for (size_t i = 0; i < COMMITS; i++)
		commits[i] =
			(struct commit){ i >= 7 ? 200 : 0, i >= 14 ? -100 : 0, .status = i == 10 };
	return commits;
}

static struct ui *ui_of_commits(const struct commit *commits)
{
	static const char *const paths[] = { "traces" };
	char *error = NULL;

	commits_write(commits, COMMITS);
	cr_assert_eq(chdir(scratch_path("")), 0);

	struct history *history = history_load(paths, 1, NULL, &error);
	struct series *series = series_query(history, &(struct query){ .by = LABEL_TIMER },
					     (struct measure){ 0 }, NULL);
	struct history_browser *shared =
		keep(history_browser_new(paths, 1, history, series, (struct sort){ 0 }));

	return ui_open_with(&shared->views, shared->options, 100, 30);
}

Test(history, the_first_screen_gives_the_shifts_and_the_rows)
{
	struct ui *ui = ui_of_commits(two_shifts());

	assert_shows(ui, "History traces 20 points, 1 skipped");
	assert_shows(ui, "▲ c070000: +20");
	assert_shows(ui, " in regex, through util/codecs.h");
	assert_shows(ui, "▼ c140000: -");
	assert_shows(ui, "c070000 (07.pt) 1.20 s 2 units");
	assert_selected(ui, "c070000 +1 [total]");
	assert_shows(ui, "▁▁▁▁▁▁▁███x█████████ parse");
	assert_above(ui, " parse\n", " ira\n");
	cr_assert_lt(column_of(ui, "▲─"), column_of(ui, "x─"));
	cr_assert_lt(column_of(ui, "x─"), column_of(ui, "▼─"));
}

Test(history, enter_opens_the_comparison_and_escape_comes_back)
{
	struct ui *ui = ui_of_commits(two_shifts());
	const char *before = screen(ui);

	press(ui, "<Enter>");
	assert_shows(ui, "A traces/06.pt");
	assert_shows(ui, "B traces/07.pt");
	assert_shows(ui, "Esc back");
	press(ui, "4<Enter><Esc>");
	assert_shows(ui, "B traces/07.pt");
	press(ui, "<Esc>");
	cr_assert_str_eq(screen(ui), before);
	press(ui, "]jj<Enter>");
	assert_shows(ui, "B traces/14.pt");
	assert_shows(ui, "timer ira");
	press(ui, "q");
	cr_assert(viewer_has_quit(ui->browser));
}

Test(history, a_slow_run_at_the_shift_is_not_compared)
{
	struct commit *commits = two_shifts();

	commits[6].slower = 0.5;

	struct ui *ui = ui_of_commits(commits);

	press(ui, "<Enter>");
	assert_shows(ui, "A traces/05.pt");
	assert_shows(ui, "nearest undisturbed");
}

Test(history, any_two_points_can_be_compared)
{
	struct ui *ui = ui_of_commits(two_shifts());

	press(ui, "lll");
	assert_shows(ui, "c100000 (10.pt) is skipped: the build failed with status 1");
	press(ui, "<Enter>");
	assert_shows(ui, "This point is skipped");
	press(ui, "l<Enter>");
	assert_shows(ui, "A traces/09.pt");
	press(ui, "<Esc>m");
	for (int i = 0; i < COMMITS; i++)
		press(ui, "h");
	press(ui, "<Enter>");
	assert_shows(ui, "A traces/00.pt");
	assert_shows(ui, "B traces/11.pt");
	press(ui, "<Esc><Esc><Enter>");
	assert_shows(ui, "No point comes before this one");
	click(ui, "c140000: -");
	assert_shows(ui, "(14.pt)");
}

Test(history, tabs_and_keys_choose_the_rows_and_the_figure)
{
	struct ui *ui = ui_of_commits(two_shifts());

	press(ui, "6/rege<Enter>");
	assert_selected(ui, "new c070000");
	assert_selected(ui, " regex");
	press(ui, "4j");
	assert_selected(ui, "a.cc");
	press(ui, "U");
	assert_shows(ui, "CPU time 1.");
	assert_selected(ui, "a.cc");
	press(ui, "j");
	assert_shows(ui, "no change found");
	press(ui, "M");
	assert_shows(ui, "No point has a total of memory");
	assert_shows(ui, "CPU time 1.");
	press(ui, "I");
	assert_shows(ui, "traces/03.pt");
}

Test(history, it_is_saved_and_reloaded)
{
	struct ui *ui = ui_of_commits(two_shifts());

	press(ui, "oh.md<Enter>");
	assert_contains(read_file("h.md", NULL), "through util/codecs.h");
	sh_ok("rm traces/1*");
	press(ui, "]42r");
	assert_shows(ui, "10 points");
	assert_hides(ui, "c140000");
	press(ui, "4");
	assert_shows(ui, "a.cc");
	sh_ok("rm traces/*");
	press(ui, "r");
	assert_shows(ui, "holds no traces");
	press(ui, "<Enter>");
	assert_shows(ui, "No such file");
}

Test(history, it_is_ascii_where_it_must_be_and_takes_every_key_at_any_size)
{
	static const int sizes[][2] = { { 1, 1 }, { 10, 4 }, { 24, 12 }, { 40, 9 }, { 200, 60 } };
	struct ui *ui = ui_of_commits(two_shifts());

	cr_assert_not_null(setlocale(LC_CTYPE, "C"));
	ui_resize(ui, 80, 24);
	assert_shows(ui, "^ c070000: +20");
	assert_shows(ui, "_______###x###");
	for (const char *text = screen(ui); *text != '\0'; text++)
		cr_assert((unsigned char)*text < 0x80);
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		ui_resize(ui, sizes[i][0], sizes[i][1]);
		for (size_t key = 0; key < keys_binding_count; key++) {
			if (keys_bindings[key].request.action == ACTION_QUIT)
				continue;
			press_event(ui, (struct key_event){ .key = keys_bindings[key].keys[0] });
			press(ui, "<Esc>");
		}
	}
	assert_shows(ui, "20 points");
}
