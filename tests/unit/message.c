#include "tui/text/message.h"

#include <criterion/criterion.h>
#include <pty.h>
#include <unistd.h>

#include "tests/support/shell.h"

Test(message, progress_shows_only_on_a_terminal_and_makes_way_for_a_message)
{
	const int before = dup(STDERR_FILENO);
	int master, terminal, ends[2];
	char shown[256] = "";

	cr_assert_eq(pipe(ends), 0);
	cr_assert_eq(openpty(&master, &terminal, NULL, NULL, NULL), 0);
	dup2(ends[1], STDERR_FILENO);
	cr_assert_null(message_progress("Reading"));
	dup2(terminal, STDERR_FILENO);

	const struct progress *progress = message_progress("Reading");

	cr_assert(progress->tick(progress->context, 7, 1200));
	message("done");
	dup2(before, STDERR_FILENO);
	while (strchr(shown, '\n') == NULL)
		cr_assert_eq(read(master, shown + strlen(shown), 1), 1);
	cr_assert_str_eq(shown, "\rReading 7 of 1,200\r                  \rptview: done\r\n");
}
