#include <locale.h>
#include <signal.h>
#include <string.h>

#include "common/names/llvm_demangler.h"
#include "tui/commands/commands.h"
#include "tui/record/compilers/lld.h"
#include "tui/text/message.h"

static const struct {
	const char *name;
	int (*run)(int argc, char **argv);
} commands[] = {
	{ "report", cmd_report },   { "advise", cmd_advise }, { "diff", cmd_diff },
	{ "record", cmd_record },   { "bench", cmd_bench },   { "merge", cmd_merge },
	{ "history", cmd_history },
};

static void do_nothing(int signal_number)
{
	(void)signal_number;
}

/*
 * Makes the write that raises this signal fail instead. Unlike SIG_IGN, a handler does not pass to
 * the commands that ptview runs: they get the disposition that ptview itself was given.
 */
static void survive(int signal_number)
{
	const struct sigaction action = { .sa_handler = do_nothing, .sa_flags = SA_RESTART };
	struct sigaction given;

	if (sigaction(signal_number, NULL, &given) == 0 && given.sa_handler == SIG_DFL)
		sigaction(signal_number, &action, NULL);
}

static int dispatch(int argc, char **argv)
{
	for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++)
		if (strcmp(argv[1], commands[i].name) == 0)
			return commands[i].run(argc - 1, argv + 1);
	return cmd_browse(argc, argv);
}

int main(int argc, char **argv)
{
	if (argc > 0 && lld_is_wrapper(argv[0]))
		return lld_wrapper_main(argv);
	setlocale(LC_CTYPE, "");
	survive(SIGPIPE);
	survive(SIGXFSZ);

	const int status = dispatch(argc, argv);

	message_check_output();
	if (llvm_demangler_was_missed())
		message("some C++ names are shown mangled; to read them, install LLVM 18 or later, "
			"such as Debian's libllvm19");
	return status;
}
