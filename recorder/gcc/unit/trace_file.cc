#include "recorder/gcc/unit/trace_file.h"

#include <options.h>

#include "recorder/gcc/base/warning.h"
#include "recorder/gcc/unit/command_line.h"
#include "recorder/gcc/unit/driver.h"
#include "recorder/guest/peak.h"

/* Written for C, where a partial initialiser is no slip. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#include "common/format/layout.h"
#pragma GCC diagnostic pop

static char *trace_path;

static void cut_suffix(char *text, const char *suffix)
{
	const size_t length = strlen(text), suffix_length = strlen(suffix);

	if (length > suffix_length && strcmp(text + length - suffix_length, suffix) == 0)
		text[length - suffix_length] = '\0';
}

/* The inputs of lto1 have random names. Its dumps are named after the program: prog.ltrans0. */
static char *unit_name()
{
	if (!in_lto_p)
		return xstrdup(main_input_filename[0] != '\0' ? main_input_filename : "<stdin>");
	const char *base = dump_base_name != nullptr ? dump_base_name : "lto";
	char *name = xstrdup(base + (strncmp(base, "./", 2) == 0 ? 2 : 0));

	cut_suffix(name, ".ltrans");
	cut_suffix(name, ".o");
	return name;
}

static char *path_beside_object(const char *unit)
{
	const char *base = in_lto_p || aux_base_name == nullptr ? unit : aux_base_name;

	return concat(strcmp(base, "-") == 0 ? "stdin" : base, ".pt", nullptr);
}

enum contents {
	REPLACEABLE,
	OF_THIS_COMMAND,
	FOREIGN,
};

/* One gcc command may run many compilers. The first replaces the file, and the others add to it. */
static contents look_into(const char *path, const char *identity)
{
	static char head[256 * 1024];
	struct stat status;

	if (stat(path, &status) == -1 || !S_ISREG(status.st_mode))
		return REPLACEABLE;
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd == -1)
		return REPLACEABLE;
	const ssize_t length = read(fd, head, sizeof(head));

	close(fd);
	if (length <= 0)
		return REPLACEABLE;
	if (memcmp(head, PT_MAGIC, MIN(static_cast<size_t>(length), PT_MAGIC_SIZE)) != 0)
		return FOREIGN;
	return memmem(head, static_cast<size_t>(length), identity, strlen(identity)) != nullptr
		       ? OF_THIS_COMMAND
		       : REPLACEABLE;
}

static bool open_trace(bool named_by_user, const char *identity)
{
	const contents found = look_into(trace_path, identity);

	/* model.pt beside model.c may well be PyTorch's. */
	if (found == FOREIGN && !named_by_user) {
		warning_print("%s is not a trace, and is left alone; name another file with out=",
			      trace_path);
		return false;
	}
	if (ptrec_open_with(trace_path, found == OF_THIS_COMMAND ? PTREC_OPEN_APPEND : 0) == -1) {
		warning_print("cannot write %s: %s", trace_path, xstrerror(errno));
		return false;
	}
	return true;
}

static void describe(const driver_process &driver, const char *gcc_version)
{
	char *compiler = concat("GCC ", gcc_version, nullptr);
	char *flags = command_line_flags();
	char *directory = getcwd(nullptr, 0);

	ptrec_meta(PT_META_INVOCATION, driver.identity);
	ptrec_meta(PT_META_COMPILER, compiler);
	ptrec_meta(PT_META_FLAGS, flags);
	if (driver.command != nullptr)
		ptrec_meta(PT_META_COMMAND, driver.command);
	if (directory != nullptr)
		ptrec_meta(PT_META_DIRECTORY, directory);
	free(compiler);
	free(flags);
	free(directory);
}

bool trace_file_open(const char *path, const char *gcc_version)
{
	const driver_process driver = driver_find();
	char *unit = unit_name();

	if (path == nullptr)
		path = getenv("PTREC_OUT");
	const bool named_by_user = path != nullptr && path[0] != '\0';

	trace_path = named_by_user ? xstrdup(path) : path_beside_object(unit);
	const bool opened = open_trace(named_by_user, driver.identity);

	if (opened) {
		describe(driver, gcc_version);
		ptrec_unit_begin(unit);
	}
	free(unit);
	free(driver.identity);
	free(driver.command);
	return opened;
}

void trace_file_close()
{
	ptrec_unwind(0);
	peak_record();
	ptrec_unit_end();
	if (ptrec_close() == -1)
		warning_print("cannot write %s: %s", trace_path, xstrerror(errno));
}
