/* The real program in a real terminal. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/trace/datafile.h"
#include "tests/screen/ui.h"

#define TMUX "LC_ALL=C.UTF-8 tmux -u -S socket "
#define PATIENCE_TENTHS 600

static void start_shell(void)
{
	fixture_file("a.pt", before_text);
	fixture_file("b.pt", after_text);
	write_file("tmux.conf", "set -g status off\nset -g default-terminal screen-256color\n"
				"set -s escape-time 0\n");
	/* The shell ends by itself, and with it the server, should the test be killed. */
	sh_ok("unset TMUX NO_COLOR LINES COLUMNS; PS1='ready> ' ENV= " TMUX
	      "-f tmux.conf new -d -x 80 -y 24 env PS1='ready> ' TMOUT=300 bash --norc -i "
	      ">/dev/null 2>&1");
}

static void stop_shell(void)
{
	sh(TMUX "kill-server");
}

TestSuite(terminal, .init = start_shell, .fini = stop_shell);

/* Runs the command until its output holds `part`, and returns that output. */
static const char *await_output(const char *command, const char *part)
{
	const char *output = "";

	for (int i = 0; i < PATIENCE_TENTHS; i++) {
		output = sh("%s", command).out;
		if (strstr(output, part) != NULL)
			return output;
		usleep(100 * 1000);
	}
	cr_assert_fail("no \"%s\" in:\n%s", part, output);
	abort();
}

static const char *await(const char *part)
{
	return await_output(TMUX "capture-pane -p", part);
}

static void send(const char *keys)
{
	sh_ok(TMUX "send-keys %s", keys);
}

static void run(const char *command)
{
	await("ready>");
	write_file("command", command);
	sh_ok(TMUX "send-keys -l \"$(cat command)\" \\; send-keys Enter");
}

/* Leaves the viewer's process id in the file `pid`. */
static void start_viewer(void)
{
	run("stty -g > before; sh -c 'echo $$ > pid; exec ptview a.pt'");
	await("1 of 5");
}

static void assert_restored(int status)
{
	await_output(TMUX "display -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag}'", "0 1 0");
	run("echo status $?; stty -g | cmp - before && echo same modes $((6 * 7))");
	assert_lacks(await("same modes 42"), "backend");
	await(keep(xasprintf("status %d\n", status)));
}

Test(terminal, keys_work_and_quitting_restores_the_terminal)
{
	start_viewer();
	send("Down Enter");
	await("all > ira");
	send("Escape");
	await("2 of 5");
	send("End");
	await("5 of 5");
	send("q");
	assert_restored(0);
}

Test(terminal, the_editor_gets_the_terminal_and_the_file_as_one_argument)
{
	const char *name = "-c $(touch${IFS}ran);'.c";

	write_file(name, "int f;\n");
	write_file("edit",
		   "printf '<%s>' \"$@\" > arguments; echo editing; read -r line; exit $line\n");

	struct trace *trace = fixture_trace("unit a.c\n  fn:f e=1\n");

	datafile_add_attribute(trace_datafile(trace, 0),
			       &(struct attribute){ label_get(LABEL_FUNCTION, "f"), PT_DEFINED_AT,
						    label_get(LABEL_SOURCE_FILE, name), 12 });
	must_save("c.pt", trace);
	run("stty -g > before; EDITOR=false VISUAL='sh edit -x' ptview --by source - < c.pt");
	await("1 of 1");
	send("V");
	await("editing");
	send("3 Enter");
	await("ended with status 3");
	cr_assert_str_eq(read_file(scratch_path("arguments"), NULL),
			 keep(xasprintf("<-x><+12><./%s>", name)));
	cr_assert_neq(sh("test -e ran").status, 0);
	sh_ok("rm arguments");
	send("V");
	await_output("cat arguments", "+12");
	send("C-c");
	await("Interrupt");
	send("q");
	assert_restored(0);
}

Test(terminal, two_paths_open_side_by_side)
{
	run("ptview a.pt b.pt");
	await("90% in ira");
}

Test(terminal, an_interrupt_restores_the_terminal)
{
	start_viewer();
	send("C-c");
	assert_restored(128 + SIGINT);
}

Test(terminal, termination_restores_the_terminal)
{
	start_viewer();
	sh_ok("kill -TERM $(cat pid)");
	assert_restored(128 + SIGTERM);
}

Test(terminal, suspending_gives_the_terminal_back_until_fg)
{
	start_viewer();
	send("j");
	await("2 of 5");
	send("C-z");
	assert_restored(128 + SIGTSTP);
	run("fg");
	await("2 of 5");
	send("Down");
	await("3 of 5");
}

Test(terminal, a_hang_up_ends_the_program_even_if_the_signal_is_ignored)
{
	/* The SIGCONT of a hang-up undoes the stop that LeakSanitizer then waits for at exit. */
	run("ASAN_OPTIONS=detect_leaks=0 sh -c 'trap \"\" HUP; ptview a.pt; echo ended > status'");
	await("1 of 5");
	stop_shell();
	await_output("cat status", "ended");
}

Test(terminal, resizing_redraws_down_to_20x5)
{
	start_viewer();
	sh_ok(TMUX "resize-window -x 20 -y 5");
	await("  660 ms ▾backend\n  520 ms   ira\n 1 of 5");
	sh_ok(TMUX "resize-window -x 200 -y 50");
	await("Calls");
}

Test(terminal, a_trace_can_be_piped_in)
{
	run("cat b.pt | ptview a.pt -");
	await("90% in ira");
	send("r");
	await("Reloaded");
	send("c");
	await("3.00 s");
}

Test(terminal, the_mouse_selects_and_scrolls)
{
	run("TERM=xterm-256color ptview a.pt");
	await("1 of 5");
	send("-l \"$(printf '\\033[<0;50;9M\\033[<0;50;9m')\"");
	await("5 of 5");
	send("-l \"$(printf '\\033[<64;50;8M')\"");
	await("2 of 5");
}

Test(terminal, an_unknown_escape_sequence_is_no_command)
{
	start_viewer();
	send("-l \"$(printf '\\033[1;3qj')\"");
	await("2 of 5");
}

Test(terminal, control_characters_never_reach_the_terminal)
{
	fixture_file("evil.pt", "unit a.c\n  \033]2;owned\a e=5\n");
	run("ptview evil.pt");
	await("\\x1b]2;owned");
	assert_lacks(sh_ok(TMUX "display -p '#{pane_title}'"), "owned");
}

Test(terminal, wide_characters_take_two_columns)
{
	fixture_file("wide.pt", "unit a.c\n  ~解析e\xcc\x81 e=5\n");
	run("ptview wide.pt");
	await(keep(xasprintf("解析e\xcc\x81%*s aside\n", 26, "")));
}

Test(terminal, colour_goes_with_NO_COLOR_and_on_a_vt100)
{
	const char *const settings[] = { "NO_COLOR=", "NO_COLOR=1", "TERM=vt100 LC_ALL=C" };

	for (size_t i = 0; i < COUNT_OF(settings); i++) {
		run(keep(xasprintf("clear; %s ptview a.pt b.pt", settings[i])));
		await("q quit");

		const char *styled = sh_ok(TMUX "capture-pane -p -e");

		cr_assert_eq(strstr(styled, "[38;5;") != NULL, i == 0, "%s", styled);
		assert_contains(styled, i < 2 ? "▾ backend" : "- backend");
		send("q");
	}
}

Test(terminal, bad_input_gets_one_line_and_no_screen)
{
	run("ptview nothing.pt; echo status $?");
	await("ptview: nothing.pt: No such file or directory\nstatus 2");
	run("ptview --function nobody a.pt; echo status $?");
	await("ptview: nothing matches function nobody\nstatus 2");
	run("TERM=dumb ptview a.pt; echo status $?");
	await("'ptview report'\nstatus 2");
}

Test(terminal, following_shows_a_running_compiler_and_where_it_died)
{
	write_file("hang.c", "#include <unistd.h>\n#include \"ptrec.h\"\n"
			     "int main(void) {\n"
			     "  ptrec_open(\"live/\"); ptrec_unit_begin(\"interp.c\");\n"
			     "  ptrec_function_begin(\"run_bytecode\");\n"
			     "  ptrec_start(ptrec_timer_get(0, \"backend\"));\n"
			     "  ptrec_start(ptrec_timer_get(0, \"ira\"));\n"
			     "  return sleep(120);\n}\n");
	/* The library needs the flags that it was built with, such as a sanitizer's. */
	sh_ok("mkdir live && cc -I\"$ROOT/recorder\" -c hang.c && "
	      "${CC:-cc} %s -o hang hang.o \"$BUILD/libptrec.a\" -pthread",
	      getenv("CFLAGS") != NULL ? getenv("CFLAGS") : "");
	run("ptview --follow live");
	await("Waiting for figures");
	sh_ok("./hang >/dev/null 2>&1 & echo $! > pid");
	await("running interp.c  run_bytecode  backend > ira");
	sh_ok("kill -KILL $(cat pid)");
	await("stopped interp.c  run_bytecode  backend > ira");
}
