#include <fcntl.h>
#include <unistd.h>

#include "tests/screen/ui.h"

Test(reloading, selection_and_folds_stay_put_as_figures_change)
{
	struct ui *ui = ui_of("unit a.c\n  front e=50\n    lex e=40\n  back e=5\n    ira e=30\n");

	press(ui, "hjj");
	assert_selected(ui, "ira");
	fixture_file("a.pt", "unit a.c\n  front e=50\n    lex e=40\n  back e=5\n    ira e=300\n"
			     "    sched e=400\n");
	press(ui, "r");
	assert_above(ui, "▾ back", "▸ front");
	assert_above(ui, "sched", "ira");
	assert_selected(ui, "300 ms");
}

Test(reloading, the_way_back_shows_the_new_figures)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "j<Enter>");
	fixture_file("a.pt", after_text);
	viewer_refresh(ui->browser);
	press(ui, "<Esc>");
	assert_selected(ui, "1.42 s");
}

Test(reloading, a_failure_keeps_what_is_on_the_screen)
{
	struct ui *ui = ui_of(before_text);

	cr_assert_eq(unlink(scratch_path("a.pt")), 0);
	press(ui, "r");
	assert_shows(ui, "a.pt: No such file or directory");
	press(ui, "3");
	assert_shows(ui, "run(int)");
}

Test(reloading, following_waits_for_a_trace_that_is_not_there_yet)
{
	const char *path = scratch_path("late.pt");
	struct ui *ui =
		ui_open((struct viewer_options){ .paths = &path,
						 .path_count = 1,
						 .follow = true,
						 .query = { .by = LABEL_TIMER, .nested = true } },
			80, 24);

	assert_shows(ui, "following");
	assert_shows(ui, "Waiting for figures");
	press(ui, "jl<Enter>iqw5j<Enter>1");
	fixture_file("late.pt", before_text);
	viewer_refresh(ui->browser);
	press(ui, "j");
	assert_selected(ui, "ira");
}

Test(reloading, a_loss_is_shown_at_every_size)
{
	struct ui *ui = ui_of(before_text);

	sh_ok("head -c -30 a.pt > cut && mv cut a.pt");
	press(ui, "rj");
	assert_shows(ui, " ! a.pt: ");
	ui_resize(ui, 20, 5);
	assert_shows(ui, "!a.pt");
	ui_resize(ui, 80, 24);
	press(ui, "I");
	assert_shows(ui, "warning a.pt: ");
}

static int held_pipe = -1;

static bool cancel_and_let_go(void *context)
{
	(void)context;
	if (held_pipe != -1)
		close(held_pipe);
	held_pipe = -1;
	return true;
}

/* A pipe that nobody writes to makes the work last until it is cancelled. */
Test(reloading, long_work_shows_progress_and_escape_cancels_it, .timeout = 120)
{
	struct ui *ui = ui_of(before_text);

	sh_ok("mv a.pt old.pt && mkfifo a.pt");
	held_pipe = open(scratch_path("a.pt"), O_RDWR);
	ui->host.cancels = cancel_and_let_go;
	press(ui, "r");
	assert_contains(ui->progress, "Reading");
	assert_contains(ui->progress, "Esc cancels");
	assert_shows(ui, "Cancelled");
	assert_selected(ui, "660 ms");
}
