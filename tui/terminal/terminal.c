#include "tui/terminal/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "tui/terminal/keyboard.h"
#include "tui/terminal/palette.h"

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };

struct terminal {
	SCREEN *screen;
	FILE *keyboard;
	bool hung_up;
	struct look looks[STYLE_COUNT];
	struct sigaction old_actions[COUNT_OF(ending_signals)];
	struct key_event *queue;
	size_t queue_count, queue_capacity;
};

static volatile sig_atomic_t ending_signal;

static void note_signal(int number)
{
	ending_signal = number;
}

/* A signal that was ignored, as under nohup, stays ignored. */
static void catch_signals(struct terminal *terminal)
{
	const struct sigaction action = { .sa_handler = note_signal, .sa_flags = SA_RESTART };

	for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
		sigaction(ending_signals[i], NULL, &terminal->old_actions[i]);
		if (terminal->old_actions[i].sa_handler != SIG_IGN)
			sigaction(ending_signals[i], &action, NULL);
	}
}

static void leave_curses(void)
{
	endwin();
}

static bool start_curses(struct terminal *terminal)
{
	terminal->screen = newterm(NULL, stdout, terminal->keyboard);
	if (terminal->screen == NULL || tigetstr("cup") == NULL)
		return false;
	alloc_on_failure(leave_curses);
	keyboard_start();
	palette_choose(terminal->looks);
	curs_set(0);
	leaveok(stdscr, TRUE);
	return true;
}

struct terminal *terminal_open(char **error)
{
	FILE *keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");

	if (keyboard == NULL) {
		*error = xasprintf("/dev/tty: %s; 'ptview report' needs no keyboard",
				   strerror(errno));
		return NULL;
	}

	struct terminal *terminal = xcalloc(1, sizeof(*terminal));
	const char *type = getenv("TERM");

	terminal->keyboard = keyboard;
	catch_signals(terminal);
	if (start_curses(terminal))
		return terminal;
	terminal_close(terminal);
	*error = xasprintf("cannot draw with TERM=%s; try 'ptview report'",
			   type != NULL ? type : "");
	return NULL;
}

void terminal_close(struct terminal *terminal)
{
	if (terminal->screen != NULL) {
		endwin();
		delscreen(terminal->screen);
	}
	alloc_on_failure(NULL);
	if (terminal->keyboard != stdin)
		fclose(terminal->keyboard);
	for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
		sigaction(ending_signals[i], &terminal->old_actions[i], NULL);
	free(terminal->queue);
	free(terminal);
	if (ending_signal != 0)
		raise(ending_signal);
}

bool terminal_ended(const struct terminal *terminal)
{
	return ending_signal != 0 || terminal->hung_up;
}

void terminal_fit(struct canvas *canvas)
{
	if (canvas->width != COLS || canvas->height != LINES)
		canvas_resize(canvas, COLS, LINES);
}

void terminal_show(const struct terminal *terminal, const struct canvas *canvas)
{
	cchar_t *line = xcalloc((size_t)canvas->width, sizeof(*line));

	for (int y = 0; y < canvas->height; y++) {
		int count = 0;

		for (int x = 0; x < canvas->width; x++) {
			const struct cell *cell = canvas_cell(canvas, x, y);
			const struct look *look = &terminal->looks[cell->style];

			if (cell->text[0] != L'\0')
				setcchar(&line[count++], cell->text, look->attributes, look->pair,
					 NULL);
		}
		mvadd_wchnstr(y, 0, line, count);
	}
	free(line);
	refresh();
}

void terminal_repaint(void)
{
	clearok(curscr, TRUE);
}

static int spawn_and_wait(const char *const argv[], int keyboard)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t defaults;
	int status = -1;
	pid_t child;

	sigemptyset(&defaults);
	sigaddset(&defaults, SIGINT);
	sigaddset(&defaults, SIGQUIT);
	sigaddset(&defaults, SIGPIPE);
	sigaddset(&defaults, SIGXFSZ);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &defaults);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, keyboard, STDIN_FILENO);
	if (posix_spawn(&child, argv[0], &actions, &attributes, (char *const *)argv, environ) == 0)
		while (waitpid(child, &status, 0) == -1 && errno == EINTR)
			continue;
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return status;
}

int terminal_run(struct terminal *terminal, const char *const argv[])
{
	/* Ctrl-C is for the program. After Ctrl-Z, curses would draw over it. */
	static const int numbers[] = { SIGINT, SIGQUIT, SIGTSTP };
	struct sigaction old[COUNT_OF(numbers)];

	endwin();
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaction(numbers[i],
			  &(struct sigaction){ .sa_handler =
						       numbers[i] == SIGTSTP ? SIG_DFL : SIG_IGN },
			  &old[i]);

	const int status = spawn_and_wait(argv, fileno(terminal->keyboard));

	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaction(numbers[i], &old[i], NULL);
	refresh();
	return status;
}

static void fill_queue(struct terminal *terminal)
{
	struct key_event event;

	while (keyboard_read(&event)) {
		RESERVE(terminal->queue, terminal->queue_capacity, terminal->queue_count + 1);
		terminal->queue[terminal->queue_count++] = event;
	}
}

static void drop_events(struct terminal *terminal, size_t count)
{
	terminal->queue_count -= count;
	memmove(terminal->queue, terminal->queue + count,
		terminal->queue_count * sizeof(*terminal->queue));
}

/* Signals are blocked between the last check and the wait, so that none is missed. */
static void wait_for_input(struct terminal *terminal, int timeout_ms)
{
	const struct timespec timeout = { timeout_ms / 1000, timeout_ms % 1000 * 1000000L };
	struct pollfd keyboard = { .fd = fileno(terminal->keyboard), .events = POLLIN };
	sigset_t held, before;

	sigemptyset(&held);
	sigaddset(&held, SIGWINCH);
	for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
		sigaddset(&held, ending_signals[i]);
	pthread_sigmask(SIG_BLOCK, &held, &before);
	fill_queue(terminal);
	if (terminal->queue_count == 0 && !terminal_ended(terminal))
		ppoll(&keyboard, 1, timeout_ms == TERMINAL_FOR_EVER ? NULL : &timeout, &before);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (keyboard.revents & (POLLHUP | POLLERR | POLLNVAL))
		terminal->hung_up = true;
}

bool terminal_read(struct terminal *terminal, struct key_event *event, int timeout_ms)
{
	if (terminal->queue_count == 0)
		wait_for_input(terminal, timeout_ms);
	if (terminal_ended(terminal) || !terminal_key_waiting(terminal))
		return false;
	*event = terminal->queue[0];
	drop_events(terminal, 1);
	return true;
}

bool terminal_key_waiting(struct terminal *terminal)
{
	fill_queue(terminal);
	return terminal->queue_count > 0;
}

bool terminal_take_escape(struct terminal *terminal)
{
	fill_queue(terminal);
	for (size_t i = 0; i < terminal->queue_count; i++) {
		if (terminal->queue[i].key == PRESS_ESCAPE) {
			drop_events(terminal, i + 1);
			return true;
		}
	}
	return false;
}
