#include "tui/record/base/program_output.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/string_builder.h"
#include "common/base/strings.h"
#include "recorder/llvm/job.h"

static char *read_to_end(int fd)
{
	struct string_builder text = { 0 };
	char block[BUFSIZ];

	for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(fd, block, sizeof(block)))) > 0;)
		string_builder_add_bytes(&text, block, (size_t)count);
	return string_builder_finish(&text);
}

char *program_output(const char *const *argv)
{
	posix_spawn_file_actions_t actions;
	struct strings environment = { 0 };
	int output[2];
	pid_t child;

	if (pipe2(output, O_CLOEXEC) == -1)
		return xstrdup("");
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
	posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDERR_FILENO);
	strings_add(&environment, JOB_OWN_VARIABLE "=1");
	for (char **entry = environ; entry != NULL && *entry != NULL; entry++)
		strings_add(&environment, "%s", *entry);

	const bool started = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv,
					  environment.items) == 0;

	strings_free(&environment);
	posix_spawn_file_actions_destroy(&actions);
	close(output[1]);

	char *text = read_to_end(output[0]);

	close(output[0]);
	if (started)
		waitpid(child, NULL, 0);
	return text;
}
