/*
 * Reads a file as importers want it: decompressed from gzip or zstd, and in UTF-8 with no byte-
 * order mark. Text that begins with UTF-16's mark is converted.
 */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include <stddef.h>
#include <stdint.h>

/* Limits on the decompressed size. The ratio applies only to sizes above INPUT_RATIO_FROM. */
#define INPUT_MAX_UNPACKED (UINT64_C(16) << 30)
#define INPUT_RATIO_FROM (UINT64_C(256) << 20)
#define INPUT_MAX_RATIO 200
#define INPUT_MAX_WINDOW_LOG 30 /* as in zstd --long=30, which needs 1 GiB to unpack */

struct input;

/* `fd` is borrowed, and must allow pread. */
struct input *input_open(int fd);
/* `bytes` is borrowed. */
struct input *input_open_memory(const void *bytes, size_t length);
void input_close(struct input *input);

/* Fills `buffer` unless the input ends or fails first. Returns the number of bytes. */
size_t input_read(struct input *input, void *buffer, size_t size);
/* Back to the first byte, for the next importer to try. */
void input_rewind(struct input *input);

enum input_state {
	INPUT_SOUND,
	INPUT_DAMAGED, /* cut short or unreadable from some point: what came before is good */
	INPUT_REFUSED, /* past a limit on the decompressed size */
};

enum input_state input_state(const struct input *input);
/* The cause and its offset, unless the input is sound. */
const char *input_problem(const struct input *input);

#endif
