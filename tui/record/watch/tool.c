#include "tui/record/watch/tool.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/path.h"

#define BLANKS " \t\r\n"
#define MAX_RESPONSE_BYTES (16 << 20)
#define MAX_RESPONSE_FILES 64
#define LONGEST_WORD 40 /* that can be a subject without being a file */

/* Each list has a space before and after every word. */
static const struct known_tool {
	const char *names;
	enum step_kind kind;
	enum tool_role role;
} known_tools[] = {
	{ " cc1 cc1plus cc1obj cc1objplus f951 lto1 gnat1 d21 go1 cc1gm2 crab1 cobol1 ",
	  STEP_COMPILE, TOOL_GCC_COMPILER },
	{ " cc c++ gcc g++ gfortran clang clang++ clang-cl c89 c99 ", STEP_OTHER, TOOL_DRIVER },
	{ " rustc javac kotlinc swift-frontend compile ghc ocamlopt ldc2 dmd flang cicc llc opt "
	  "tcc ",
	  STEP_COMPILE, TOOL_UNKNOWN },
	{ " as gas nasm yasm asm llvm-mc ptxas ", STEP_ASSEMBLE, TOOL_UNKNOWN },
	{ " ld ld.bfd ld.gold ld.lld ld.mold ld64.lld lld lld-link wasm-ld mold link nvlink ",
	  STEP_LINK, TOOL_UNKNOWN },
	{ " ar ranlib llvm-lib ", STEP_ARCHIVE, TOOL_UNKNOWN },
	{ " collect2 ", STEP_OTHER, TOOL_UNKNOWN },
};

static const char options_with_value[] =
	" -I -D -U -L -B -x -MF -MT -MQ -MJ -include -imacros -isystem -iquote -idirafter -isysroot"
	" -iprefix -imultiarch -imultilib -dumpbase -dumpbase-ext -dumpdir -auxbase -auxbase-strip"
	" -main-file-name -dependency-file -internal-isystem -internal-externc-isystem"
	" -resource-dir -include-pch -Xclang -Xlinker -Xassembler -mllvm -triple -target -load"
	" -plugin -dynamic-linker -soname -rpath -rpath-link -z -m --plugin --param --extern --cfg"
	" --crate-name --out-dir -cp -classpath -d ";
static const char source_suffixes[] =
	" .c .i .cc .cp .cxx .cpp .c++ .C .CPP .ii .cppm .ccm .m .mm .cu .hip"
	" .f .for .f90 .f95 .f03 .f08 .F .F90 .adb .ads .d .go .rs .java ";
static const char no_compile_options[] = " -E -Eonly -M -MM --version --help -### ";

static bool is_listed(const char *list, const char *word, size_t length)
{
	for (const char *at = list;
	     length > 0 && (at = memmem(at + 1, strlen(at + 1), word, length));)
		if (at[-1] == ' ' && at[length] == ' ')
			return memchr(word, ' ', length) == NULL;
	return false;
}

static bool word_is_listed(const char *list, const char *word)
{
	return is_listed(list, word, strlen(word));
}

/* "x86_64-linux-gnu-gcc-12" is "gcc". */
static const struct known_tool *look_up(const char *program)
{
	const char *dash = strrchr(program, '-');
	const char *end =
		dash != NULL && isdigit((unsigned char)dash[1]) ? dash : strchr(program, '\0');

	for (const char *name = program; name != NULL;) {
		for (size_t i = 0; i < COUNT_OF(known_tools); i++)
			if (is_listed(known_tools[i].names, name, (size_t)(end - name)))
				return &known_tools[i];
		name = memchr(name, '-', (size_t)(end - name));
		name += name != NULL;
	}
	return NULL;
}

static char *absolute(const char *directory, const char *path)
{
	char *joined = path[0] == '/' || directory[0] == '\0' ? xstrdup(path)
							      : xasprintf("%s/%s", directory, path);
	char *normal = path_normalise(joined);

	free(joined);
	return normal;
}

/* As GCC reads a response file: by blanks, with quotes and backslashes. It works in place. */
static void split_words(char *text, struct strings *words)
{
	for (char *at = text; *(at += strspn(at, BLANKS)) != '\0';) {
		char *end = text, quote = '\0';

		for (; *at != '\0' && (quote != '\0' || strchr(BLANKS, *at) == NULL); at++) {
			if (*at == '\\' && at[1] != '\0')
				*end++ = *++at;
			else if (*at == quote)
				quote = '\0';
			else if (quote == '\0' && (*at == '"' || *at == '\''))
				quote = *at;
			else
				*end++ = *at;
		}
		strings_take(words, xstrndup(text, (size_t)(end - text)));
	}
}

/* Never a pipe, from which the tool itself must read. */
static void read_response_file(const char *directory, const char *name, struct strings *words)
{
	char *path = absolute(directory, name);
	struct stat status;
	const int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
				       status.st_size <= MAX_RESPONSE_BYTES
			       ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
			       : -1;

	free(path);
	if (fd == -1)
		return;

	char *text = xcalloc((size_t)status.st_size + 1, 1);

	file_read_at(fd, text, (size_t)status.st_size, 0);
	close(fd);
	split_words(text, words);
	free(text);
}

/* The words of a response file go to the end, which keeps each option beside its value. */
static struct strings expand_arguments(const struct strings *words, const char *directory)
{
	struct strings all = { 0 };
	size_t files = 0;

	for (size_t i = 1; i < words->count; i++)
		strings_take(&all, xstrdup(words->items[i]));
	for (size_t i = 0; i < all.count && files < MAX_RESPONSE_FILES; i++) {
		if (all.items[i][0] == '@') {
			read_response_file(directory, all.items[i] + 1, &all);
			files++;
		}
	}
	return all;
}

static bool is_source(const char *word)
{
	const char *dot = strrchr(word, '.');

	return dot != NULL && word_is_listed(source_suffixes, dot);
}

static bool looks_like_file(const char *word)
{
	const char *dot = strrchr(basename(word), '.');

	return strpbrk(word, "\n=;|\"'") == NULL &&
	       (strchr(word, '/') != NULL || (dot != NULL && isalpha((unsigned char)dot[1])));
}

/* As "build" in "cargo build". */
static bool looks_like_name(const char *word)
{
	return isalpha((unsigned char)word[0]) && strlen(word) <= LONGEST_WORD &&
	       strpbrk(word, " \t\n=;|\"'") == NULL;
}

static void take_operand(struct tool *tool, const char *word, const char *directory)
{
	const bool is_file = looks_like_file(word);

	if (is_file)
		strings_take(tool->kind == STEP_ARCHIVE && tool->outputs.count == 0 ? &tool->outputs
										    : &tool->inputs,
			     absolute(directory, word));
	if (tool->source == NULL &&
	    (is_source(word) || (tool->role > TOOL_DRIVER && (is_file || strcmp(word, "-") == 0))))
		tool->source = xstrdup(word);
	if (tool->subject == NULL && (is_file || looks_like_name(word)))
		tool->subject = is_file ? absolute(directory, word) : xstrdup(word);
}

static bool takes_value(const struct tool *tool, const char *option)
{
	/* GCC's driver gives these two the name of the file. */
	return word_is_listed(options_with_value, option) ||
	       (tool->role == TOOL_GCC_COMPILER && word_is_listed(" -MD -MMD ", option));
}

static void read_arguments(struct tool *tool, const struct strings *words, const char *directory)
{
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i],
			   *next = i + 1 < words->count ? words->items[i + 1] : "";

		if (*next != '\0' && (strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0))
			strings_take(&tool->outputs, absolute(directory, words->items[++i]));
		else if (strcmp(word, "-c") == 0 && tool->role == TOOL_UNKNOWN &&
			 tool->kind == STEP_OTHER && strpbrk(next, " (") != NULL)
			return; /* a program for a shell or an interpreter, and no file */
		else if (word[0] == '-' && word[1] != '\0')
			i += takes_value(tool, word);
		else if (word[0] != '@')
			take_operand(tool, word, directory);
	}
}

static void settle_role(struct tool *tool, const struct strings *arguments)
{
	const char *first = arguments->count > 0 ? arguments->items[0] : "";

	if (tool->role == TOOL_DRIVER && starts_with(first, "-cc1")) {
		tool->kind = strcmp(first, "-cc1") == 0 ? STEP_COMPILE : STEP_ASSEMBLE;
		tool->role = tool->kind == STEP_COMPILE ? TOOL_CLANG_COMPILER : TOOL_UNKNOWN;
	}
	for (size_t i = 0; i < arguments->count && tool->role != TOOL_UNKNOWN; i++)
		if (arguments->items[i][0] == '-' &&
		    word_is_listed(no_compile_options, arguments->items[i]))
			tool->role = TOOL_UNKNOWN;
}

/* A compiler is known by its source, and any other tool that we know by its output. */
static void settle_subject(struct tool *tool, const char *directory, bool known)
{
	char *better = NULL;

	if (known && tool->source != NULL && strcmp(tool->source, "-") != 0)
		better = absolute(directory, tool->source);
	else if (tool->outputs.count > 0 && (known || tool->subject == NULL))
		better = xstrdup(tool->outputs.items[0]);
	if (better != NULL) {
		free(tool->subject);
		tool->subject = better;
	}
	if (tool->role == TOOL_DRIVER && tool->source == NULL)
		tool->role = TOOL_UNKNOWN;
}

/* The driver ends with -x LANGUAGE SOURCE, but HIP and the hook put options after that. */
static const char *source_of_clang(const struct strings *arguments)
{
	const char *source = arguments->items[arguments->count - 1];

	for (size_t i = 0; i + 2 < arguments->count; i++) {
		const char *word = arguments->items[i + 2];

		if (strcmp(arguments->items[i], "-x") == 0 && (word[0] != '-' || word[1] == '\0'))
			source = word;
	}
	return source;
}

struct tool tool_recognise(const struct strings *words, const char *directory)
{
	struct tool tool = { .program = xstrdup(basename(words->items[0])) };
	const struct known_tool *known = look_up(tool.program);
	struct strings arguments = expand_arguments(words, directory);

	if (known != NULL) {
		tool.kind = known->kind;
		tool.role = known->role;
		tool.is_lld = tool.kind == STEP_LINK && strstr(tool.program, "lld") != NULL;
	}
	settle_role(&tool, &arguments);
	read_arguments(&tool, &arguments, directory);
	/* Before the source, Clang has options whose values look like files. */
	if (tool.role == TOOL_CLANG_COMPILER && arguments.count > 1) {
		free(tool.source);
		tool.source = xstrdup(source_of_clang(&arguments));
	}
	settle_subject(&tool, directory, known != NULL);
	strings_free(&arguments);
	return tool;
}

struct tool tool_of_ptview(const struct strings *words)
{
	return (struct tool){ .program = xstrdup("ptview"),
			      .subject =
				      xasprintf("(its own run of %s)", basename(words->items[0])) };
}

void tool_free(struct tool *tool)
{
	free(tool->program);
	free(tool->source);
	free(tool->subject);
	strings_free(&tool->inputs);
	strings_free(&tool->outputs);
}
