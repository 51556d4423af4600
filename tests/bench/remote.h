/* Runs a program in a pseudo-terminal and times what it draws. Times are in milliseconds. */
#ifndef BENCH_REMOTE_H
#define BENCH_REMOTE_H

#include <sys/types.h>

#define REMOTE_MAX_KEYS 32

struct remote {
	pid_t pid;
	int terminal;
};

double now_ms(void);

/* In a terminal of 200 columns and 50 lines. */
struct remote remote_start(char *const *argv);
void remote_press(const struct remote *remote, const char *keys);
/* Returns when the text has been drawn; ends the benchmark if it never is. */
void remote_await(const struct remote *remote, const char *text);
/* Waits until nothing has been drawn for `quiet` ms. Returns when the last byte came, or 0. */
double remote_settle(const struct remote *remote, int quiet);
double remote_cpu_ms(const struct remote *remote);
/* Presses the keys in turn, several times over. Returns the slowest one's median time to draw. */
double remote_slowest_key(const struct remote *remote, const char *keys);
/* Ends the program, and returns its peak memory in MB. */
double remote_stop(const struct remote *remote);

#endif
