#include "recorder/llvm/clang/arguments.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/format/layout.h"
#include "recorder/llvm/cxx_string.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/job.h"

#define LEAST_CAPACITY 128 /* that the driver and the compiler give their vectors of arguments */
#define MOST_CAPACITY (1 << 22)
#define MOST_STACK (1 << 20) /* bytes between the hook and main */

/* llvm::SmallVector<const char *> */
struct vector {
	const char **items;
	uint32_t size, capacity;
};

/* Options that name a file or folder in the next word. */
static const char *const with_file[] = { "-o",
					 "-I",
					 "-MT",
					 "-isystem",
					 "-isysroot",
					 "-iquote",
					 "-idirafter",
					 "-main-file-name",
					 "-dependency-file",
					 "-dumpdir",
					 "-resource-dir",
					 "-internal-isystem",
					 "-internal-externc-isystem",
					 "-split-dwarf-file",
					 "-split-dwarf-output",
					 "-record-command-line",
					 "-dwarf-debug-flags",
					 "-load" };
static const char *const not_flags[] = { "-cc1",
					 "-I",
					 "-cuid=",
					 "-ftime-trace",
					 "-fdebug-compilation-dir=",
					 "-fcoverage-compilation-dir=",
					 "-coverage-notes-file=",
					 "-coverage-data-file=" };

/* Copies through a pipe, so that a bad address is an error and no crash. */
static bool copy_safely(const int channel[2], void *to, const void *from, size_t size)
{
	const ssize_t written = write(channel[1], from, size);

	return written > 0 && read(channel[0], to, (size_t)written) == (ssize_t)size;
}

static bool holds_arguments(const int channel[2], const struct vector *vector)
{
	const char *second = NULL;
	char text[sizeof("-cc1")];

	return vector->size > 2 && vector->size <= vector->capacity &&
	       vector->capacity >= LEAST_CAPACITY && vector->capacity <= MOST_CAPACITY &&
	       copy_safely(channel, &second, vector->items + 1, sizeof(second)) &&
	       copy_safely(channel, text, second, sizeof(text)) &&
	       memcmp(text, "-cc1", sizeof(text)) == 0;
}

/*
 * A driver with one job runs the compiler itself, and no function gives a plugin its arguments.
 * They are in a vector on the stack, with response files expanded. The outermost one is taken: it
 * is certain to be in use.
 */
static struct words search_stack(void)
{
	const char *low = __builtin_frame_address(0), *high = (const char *)getauxval(AT_RANDOM);
	struct words words = { 0 };
	int channel[2];

	if (high < low || high - low > MOST_STACK || pipe(channel) == -1)
		return words;
	high -= (uintptr_t)high % sizeof(void *) + sizeof(struct vector);
	for (; high > low && words.count == 0; high -= sizeof(void *)) {
		struct vector vector;

		memcpy(&vector, high, sizeof(vector));
		if (holds_arguments(channel, &vector))
			for (uint32_t i = 0; i < vector.size && vector.items[i] != NULL; i++)
				words_add(&words, vector.items[i]);
	}
	close(channel[0]);
	close(channel[1]);
	return words;
}

static bool parent_is_driver(void)
{
	char path[sizeof("/proc/2147483647/exe")];
	struct stat own, parents;

	snprintf(path, sizeof(path), "/proc/%d/exe", (int)getppid());
	return stat("/proc/self/exe", &own) == 0 && stat(path, &parents) == 0 &&
	       own.st_dev == parents.st_dev && own.st_ino == parents.st_ino;
}

bool arguments_find(struct arguments *arguments)
{
	const struct words compiler = search_stack();

	if (compiler.count == 0 || compiler.incomplete)
		return false;
	*arguments =
		(struct arguments){ .compiler = compiler, .command = words_of_process(getpid()) };

	const struct words expanded = words_expand(&arguments->command);
	const char *resources = words_after(&compiler, "-resource-dir");

	if (expanded.count < 2 || strcmp(expanded.items[1], "-cc1") == 0)
		arguments->launch = parent_is_driver() ? LAUNCH_BY_DRIVER : LAUNCH_DIRECT;
	if (arguments->launch == LAUNCH_BY_DRIVER)
		arguments->command = words_of_process(getppid());
	free(expanded.items);
	/* The driver ends the arguments with -x LANGUAGE SOURCE, and then a few for HIP. */
	arguments->source = compiler.items[compiler.count - 1];
	for (size_t i = 1; i + 2 < compiler.count; i++)
		if (strcmp(compiler.items[i], "-x") == 0)
			arguments->source = compiler.items[i + 2];
	if (resources != NULL)
		arguments->major_version = (unsigned)strtoul(basename(resources), NULL, 10);
	return true;
}

bool arguments_compile(const struct arguments *arguments)
{
	return !words_have(&arguments->compiler, "-E") &&
	       !words_have(&arguments->compiler, "-Eonly");
}

struct words arguments_without_hook(const struct arguments *arguments)
{
	const char *const *items = arguments->compiler.items;
	struct words kept = { 0 };

	for (size_t i = 0; i < arguments->compiler.count; i++) {
		if (strcmp(items[i], "-load") == 0 && i + 1 < arguments->compiler.count &&
		    strcmp(basename(items[i + 1]), JOB_HOOK) == 0)
			i++;
		else
			words_add(&kept, items[i]);
	}
	return kept;
}

/* How many words, starting with this one, to leave out of the flags: 0, 1 or 2. */
static size_t words_to_skip(const struct arguments *arguments, const char *word)
{
	for (size_t i = 0; i < COUNT_OF(with_file); i++)
		if (strcmp(word, with_file[i]) == 0)
			return 2;
	for (size_t i = 0; i < COUNT_OF(not_flags); i++)
		if (slice_starts_with(slice_of(word), not_flags[i]))
			return 1;
	return word == arguments->source;
}

static const char *flags_of(const struct arguments *arguments)
{
	struct words flags = { 0 };

	for (size_t i = 1; i < arguments->compiler.count;) {
		const size_t skip = words_to_skip(arguments, arguments->compiler.items[i]);

		if (skip == 0)
			words_add(&flags, arguments->compiler.items[i]);
		i += skip > 0 ? skip : 1;
	}

	const char *text = words_join(&flags);

	free(flags.items);
	return text;
}

/* "Clang 19.1.7", from "Debian clang version 19.1.7 (3~deb12u1)". */
static const char *compiler_of(const struct arguments *arguments)
{
	static char text[64] = "Clang";
	void (*full_version)(struct cxx_string * version);
	struct cxx_string version = { 0 };

	if (host_find(&(struct host_symbol)HOST_SYMBOL("_ZN5clang19getClangFullVersionB5cxx11Ev",
						       NULL, &full_version),
		      1))
		full_version(&version);

	const char *number = version.text != NULL ? strstr(version.text, "version ") : NULL;

	if (number != NULL) {
		number += strlen("version ");
		snprintf(text, sizeof(text), "Clang %.*s", (int)strspn(number, "0123456789."),
			 number);
	} else if (arguments->major_version != 0) {
		snprintf(text, sizeof(text), "Clang %u", arguments->major_version);
	}
	cxx_string_free(&version);
	return text;
}

struct words arguments_describe(const struct arguments *arguments)
{
	struct words meta = { 0 };

	words_add(&meta, PT_META_COMPILER);
	words_add(&meta, compiler_of(arguments));
	words_add(&meta, PT_META_COMMAND);
	words_add(&meta, words_join(&arguments->command));
	words_add(&meta, PT_META_FLAGS);
	words_add(&meta, flags_of(arguments));
	return meta;
}
