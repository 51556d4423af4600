#include "common/names/llvm_demangler.h"

#include <bsd/unistd.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "common/base/alloc.h"

#define NEWEST_LLVM 40
#define OLDEST_LLVM 14
#define SYMBOL_CPU_MICROSECONDS 200000 /* a real symbol takes about 5 */
#define MOST_STARTS 10		       /* a symbol that kills the server costs one */
#define SERVER_FD 3
/* Leave out the access, the calling convention, the return type, and "static" or "virtual". */
#define MICROSOFT_FLAGS 0x1e

#define STRING_VIEW "St17basic_string_viewIcSt11char_traitsIcEE"

/* As libstdc++ lays it out. */
struct string_view {
	size_t length;
	const char *text;
};

/* Each is NULL if the library lacks it. LLVM 18 brought both the new manglings and `itanium`. */
struct demanglers {
	char *(*itanium)(struct string_view symbol, bool parameters);
	char *(*microsoft)(struct string_view symbol, size_t *read, int *status, int flags);
	char *(*microsoft_before_17)(const char *symbol, size_t *read, char *buffer, size_t *size,
				     int *status, int flags);
};

/* The symbol follows. */
struct request {
	size_t length, limit, parameters;
};

/* The name follows, unless its length is 0. */
struct reply {
	size_t length, no_demangler;
};

static struct {
	pthread_mutex_t lock;
	int socket; /* while the process runs */
	pid_t process;
	unsigned starts;
} server = { .lock = PTHREAD_MUTEX_INITIALIZER };
static atomic_bool missed[2]; /* Itanium's, Microsoft's */

static bool send_all(int fd, const void *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		const ssize_t sent =
			send(fd, (const char *)bytes + done, length - done, MSG_NOSIGNAL);

		if (sent == -1 && errno != EINTR)
			return false;
		done += sent > 0 ? (size_t)sent : 0;
	}
	return true;
}

static bool receive_all(int fd, void *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		const ssize_t got = recv(fd, (char *)bytes + done, length - done, 0);

		if (got == 0 || (got == -1 && errno != EINTR))
			return false;
		done += got > 0 ? (size_t)got : 0;
	}
	return true;
}

/* In one piece, so that the other process wakes once. */
static bool send_message(int fd, const void *head, size_t head_size, const char *text,
			 size_t length)
{
	char *message = xmalloc(head_size + length);

	memcpy(mempcpy(message, head, head_size), text, length);

	const bool sent = send_all(fd, message, head_size + length);

	free(message);
	return sent;
}

/* NULL if the other process is gone. */
static char *receive_text(int fd, size_t length)
{
	char *text = xcalloc(length + 1, 1);

	if (receive_all(fd, text, length))
		return text;
	free(text);
	return NULL;
}

/* Returns whether the search can stop. */
static bool try_library(struct demanglers *found, const char *path)
{
	void *library = dlopen(path, RTLD_LAZY);

	if (library == NULL)
		return false;
	*(void **)&found->itanium = dlsym(library, "_ZN4llvm15itaniumDemangleE" STRING_VIEW "b");
	*(void **)&found->microsoft = dlsym(library, "_ZN4llvm17microsoftDemangleE" STRING_VIEW
						     "PmPiNS_15MSDemangleFlagsE");
	*(void **)&found->microsoft_before_17 =
		dlsym(library, "_ZN4llvm17microsoftDemangleEPKcPmPcS2_PiNS_15MSDemangleFlagsE");
	return true;
}

/* Such as conda's, or one that was unpacked from an archive. */
static bool try_beside_path(struct demanglers *found, const char *name)
{
	char *path = xstrdup(getenv("PATH") != NULL ? getenv("PATH") : ""), *rest = path;
	bool loaded = false;

	for (const char *folder; !loaded && (folder = strsep(&rest, ":")) != NULL;) {
		char *library = xasprintf("%s/../lib/%s", folder, name);

		loaded = folder[0] == '/' && try_library(found, library);
		free(library);
	}
	free(path);
	return loaded;
}

static struct demanglers find_demanglers(void)
{
	struct demanglers found = { 0 };
	char name[sizeof("libLLVM.so.-2147483648.1")];

	if (getenv("PTVIEW_LLVM") != NULL) {
		try_library(&found, getenv("PTVIEW_LLVM"));
		return found;
	}
	for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--) {
		snprintf(name, sizeof(name), version >= 18 ? "libLLVM.so.%d.1" : "libLLVM-%d.so",
			 version);
		if (try_library(&found, name) || try_beside_path(&found, name))
			break;
		snprintf(name, sizeof(name), "libLLVM-%d.so", version);
		if (try_library(&found, name))
			break;
	}
	return found;
}

static void answer(const struct demanglers *llvm, const struct request *request, const char *symbol)
{
	const struct string_view view = { request->length, symbol };
	struct reply reply = { 0 };
	char *name = NULL;
	int status;

	setitimer(ITIMER_PROF, &(struct itimerval){ .it_value.tv_usec = SYMBOL_CPU_MICROSECONDS },
		  NULL);
	if (*symbol != '?' && llvm->itanium != NULL)
		name = llvm->itanium(view, request->parameters);
	else if (*symbol == '?' && llvm->microsoft != NULL)
		name = llvm->microsoft(view, NULL, &status, MICROSOFT_FLAGS);
	else if (*symbol == '?' && llvm->microsoft_before_17 != NULL)
		name = llvm->microsoft_before_17(symbol, NULL, NULL, NULL, &status,
						 MICROSOFT_FLAGS);
	else
		reply.no_demangler = true;
	if (name != NULL && strlen(name) <= request->limit)
		reply.length = strlen(name);
	send_message(SERVER_FD, &reply, sizeof(reply), name != NULL ? name : "", reply.length);
	free(name);
}

/* It shares no file, terminal or signal handler with the program, and ends with its socket. */
static _Noreturn void serve(int socket)
{
	struct request request;
	sigset_t none;
	char *symbol;

	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	dup2(socket, SERVER_FD);
	for (int fd = 0; fd < SERVER_FD; fd++)
		close(fd);
	closefrom(SERVER_FD + 1);

	const struct demanglers llvm = find_demanglers();

	while (receive_all(SERVER_FD, &request, sizeof(request)) &&
	       (symbol = receive_text(SERVER_FD, request.length)) != NULL) {
		answer(&llvm, &request, symbol);
		free(symbol);
	}
	_exit(0);
}

static void stop_server(void)
{
	if (server.process == 0)
		return;
	close(server.socket);
	kill(server.process, SIGKILL);
	waitpid(server.process, NULL, 0);
	server.process = 0;
}

static bool start_server(void)
{
	int sockets[2];

	if (server.starts == MOST_STARTS ||
	    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == -1)
		return false;
	if (server.starts++ == 0)
		atexit(stop_server);

	const pid_t child = fork();

	if (child == 0)
		serve(sockets[1]);
	close(sockets[1]);
	if (child == -1) {
		close(sockets[0]);
		return false;
	}
	server.socket = sockets[0];
	server.process = child;
	return true;
}

static char *ask_server(const struct request *request, const char *symbol)
{
	struct reply reply;

	if (!send_message(server.socket, request, sizeof(*request), symbol, request->length) ||
	    !receive_all(server.socket, &reply, sizeof(reply))) {
		stop_server();
		return NULL;
	}
	if (reply.no_demangler)
		missed[*symbol == '?'] = true;
	return reply.length > 0 ? receive_text(server.socket, reply.length) : NULL;
}

char *llvm_demangler_run(const char *symbol, bool parameters, size_t limit)
{
	const struct request request = { strlen(symbol), limit, parameters };
	char *name = NULL;

	if (missed[*symbol == '?'])
		return NULL;
	pthread_mutex_lock(&server.lock);
	if (server.process != 0 || start_server())
		name = ask_server(&request, symbol);
	pthread_mutex_unlock(&server.lock);
	return name;
}

bool llvm_demangler_was_missed(void)
{
	return missed[0] || missed[1];
}
