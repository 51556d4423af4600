#include "tests/screen/ui.h"

Test(save_view, the_view_is_saved_in_the_format_of_its_name)
{
	struct ui *ui = ui_of(before_text);

	press(ui, "3\\main|helper<Enter>orows.csv<Enter>");
	assert_shows(ui, "Saved rows.csv");

	const char *saved = read_file(scratch_path("rows.csv"), NULL);

	assert_contains(saved, "elapsed_ns");
	assert_contains(saved, "250000000");
	assert_lacks(saved, "run(int)");
	press(ui, "iodetails.txt<Enter>");
	assert_contains(read_file(scratch_path("details.txt"), NULL), "waiting");
	press(ui, "ono/such.txt<Enter>");
	assert_shows(ui, "no/such.txt: No such file or directory");
}

Test(save_view, saving_asks_before_it_replaces_a_file)
{
	struct ui *ui = ui_of(before_text);
	const char *path = write_file("notes.txt", "mine");

	press(ui, "onotes.txt<Enter>");
	assert_shows(ui, "replace notes.txt");
	press(ui, "<Enter>");
	cr_assert_str_eq(read_file(path, NULL), "mine");
	press(ui, "onotes.txt<Enter>y");
	assert_contains(read_file(path, NULL), "backend");
}
