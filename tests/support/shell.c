#include "tests/support/shell.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/strings.h"

static struct strings kept;
static char *scratch_root; /* holds the scratch folder and the captured output */
static pid_t scratch_owner;

void *keep(void *memory)
{
	strings_take(&kept, memory);
	return memory;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where)
{
	(void)status, (void)type, (void)where;
	remove(path);
	return 0;
}

static void remove_scratch(void)
{
	if (getpid() == scratch_owner)
		nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *root_path(const char *name)
{
	if (scratch_root == NULL) {
		const char *temporary = getenv("TMPDIR");

		scratch_root =
			xasprintf("%s/ptview-test-XXXXXX", temporary != NULL ? temporary : "/tmp");
		cr_assert_not_null(mkdtemp(scratch_root));
		cr_assert_eq(mkdir(keep(xasprintf("%s/work", scratch_root)), 0700), 0);
		scratch_owner = getpid();
		atexit(remove_scratch);
	}
	return keep(xasprintf("%s/%s", scratch_root, name));
}

const char *scratch_path(const char *name)
{
	return root_path(keep(xasprintf("work/%s", name)));
}

static const char *required_variable(const char *name)
{
	const char *value = getenv(name);

	cr_assert_not_null(value, "%s is not set: run the tests through make", name);
	return value;
}

const char *data_path(const char *name)
{
	return keep(xasprintf("%s/tests/data/%s", required_variable("ROOT"), name));
}

const char *build_path(const char *name)
{
	return keep(xasprintf("%s/%s", required_variable("BUILD"), name));
}

const char *write_bytes(const char *name, const void *bytes, size_t length)
{
	const char *path = scratch_path(name);
	FILE *file = fopen(path, "w");

	cr_assert_not_null(file, "cannot write %s", path);
	cr_assert_eq(fwrite(bytes, 1, length, file), length);
	cr_assert_eq(fclose(file), 0);
	return path;
}

const char *write_file(const char *name, const char *text)
{
	return write_bytes(name, text, strlen(text));
}

char *read_file(const char *path, size_t *length)
{
	FILE *file = fopen(path, "r");
	struct stat status;

	cr_assert_not_null(file, "cannot read %s", path);
	cr_assert_eq(fstat(fileno(file), &status), 0);

	char *bytes = keep(xcalloc((size_t)status.st_size + 1, 1));
	const size_t got = fread(bytes, 1, (size_t)status.st_size, file);

	fclose(file);
	if (length != NULL)
		*length = got;
	return bytes;
}

static struct outcome run(const char *command)
{
	const char *out = root_path("out"), *err = root_path("err"), *folder = scratch_path("");
	const char *path =
		keep(xasprintf("%s:%s", required_variable("BUILD"), required_variable("PATH")));
	const char *data = data_path(".");
	int status;
	const pid_t child = fork();

	cr_assert_neq(child, -1);
	if (child == 0) {
		/* The make that runs the tests must not steer the builds that they run. */
		static const char *const inherited[] = { "MAKEFLAGS", "MAKELEVEL", "CFLAGS",
							 "CXXFLAGS",  "CPPFLAGS",  "LDFLAGS",
							 "PREFIX",    "DESTDIR" };

		for (size_t i = 0; i < COUNT_OF(inherited); i++)
			unsetenv(inherited[i]);
		setenv("PATH", path, 1);
		setenv("DATA", data, 1);
		setenv("XDG_CACHE_HOME", build_path("tests/cache"), 1);
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
		dup2(open(out, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDOUT_FILENO);
		dup2(open(err, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDERR_FILENO);
		if (chdir(folder) == 0)
			execl("/bin/sh", "sh", "-c", command, (char *)NULL);
		_exit(127);
	}
	cr_assert_eq(waitpid(child, &status, 0), child);
	return (struct outcome){
		.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
		.out = read_file(out, NULL),
		.err = read_file(err, NULL),
	};
}

struct outcome sh(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	const char *command = keep(xvasprintf(format, arguments));
	va_end(arguments);
	return run(command);
}

const char *sh_ok(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	const char *command = keep(xvasprintf(format, arguments));
	va_end(arguments);

	const struct outcome outcome = run(command);

	cr_assert_eq(outcome.status, 0, "status %d from: %s\n%s%s", outcome.status, command,
		     outcome.out, outcome.err);
	return outcome.out;
}
