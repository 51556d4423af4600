#include "common/names/loosen.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/path.h"
#include "common/base/slice.h"
#include "common/base/strings.h"
#include "common/format/clone_suffix.h"
#include "common/names/demangle.h"

#define DIGITS "0123456789"
#define HEXADECIMAL DIGITS "abcdef"
#define ALPHANUMERIC DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define GCC_RANDOM_LENGTH 6 /* of the ccXXXXXX in its temporary files */

/* Takes over `name`. */
static label_id respelled(label_id label, char *name)
{
	const label_id owner =
		label_is_subject(label) ? label_local_file(label) : label_group(label);
	const label_id result = label_intern(label_kind(label), owner, name, strlen(name));

	free(name);
	return result;
}

static void erase(char *start, const char *end)
{
	memmove(start, end, strlen(end) + 1);
}

static bool is_clone_word(const char *word, size_t length)
{
	return clone_suffix_is_known(word, length) ||
	       (length > 0 && strspn(word, DIGITS) >= length);
}

label_id loosen_drop_clone(label_id label)
{
	const char *name = label_name(label);
	const char *demangled_suffix = strstr(name, " [clone .");
	const size_t whole = strlen(name);
	size_t length = demangled_suffix ? (size_t)(demangled_suffix - name) : whole;
	const char *dot;

	while ((dot = memrchr(name, '.', length)) && dot != name &&
	       is_clone_word(dot + 1, length - (size_t)(dot + 1 - name)))
		length = (size_t)(dot - name);
	return length == whole ? label : respelled(label, xstrndup(name, length));
}

/* Points into Clang's "(lambda at FILE:LINE:COLUMN)": at FILE, its colon, and the bracket. */
struct lambda_position {
	char *file, *position, *end;
};

static char *skip_position(char *text)
{
	for (int part = 0; part < 2; part++) {
		const size_t digits = *text == ':' ? strspn(text + 1, DIGITS) : 0;

		if (digits == 0)
			return NULL;
		text += 1 + digits;
	}
	return *text == ')' ? text : NULL;
}

static bool find_lambda_position(char *text, struct lambda_position *found)
{
	char *at = strstr(text, " at ");

	if (!at)
		return false;
	found->file = at + strlen(" at ");
	for (char *colon = strchr(found->file, ':'); colon; colon = strchr(colon + 1, ':')) {
		found->position = colon;
		found->end = skip_position(colon);
		if (found->end)
			return true;
	}
	return false;
}

label_id loosen_drop_folders(label_id label)
{
	struct lambda_position found;

	if (!strstr(label_name(label), " at "))
		return label;

	char *name = xstrdup(label_name(label));

	for (char *rest = name; find_lambda_position(rest, &found); rest = found.file) {
		const char *slash = memrchr(found.file, '/', (size_t)(found.position - found.file));

		if (slash)
			erase(found.file, slash + 1);
	}
	return respelled(label, name);
}

/* Erases the digits after each `mark`, together with the last `also` characters of the mark. */
static void erase_numbers(char *name, const char *mark, size_t also)
{
	for (char *rest = name; (rest = strstr(rest, mark));) {
		char *number = rest + strlen(mark);
		const size_t digits = strspn(number, DIGITS);

		if (digits > 0)
			erase(number - also, number + digits);
		rest = digits > 0 ? number - also : number;
	}
}

/* A quick test that avoids demangling most symbols. Ul and Ut begin mangled unnamed types. */
static bool may_be_numbered(const char *name)
{
	static const char *const signs[] = { "Ul", "Ut", "$_", "#", "'lambda", " at " };

	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (strstr(name, signs[i]))
			return true;
	return false;
}

label_id loosen_drop_numbering(label_id label)
{
	struct lambda_position found;

	if (!may_be_numbered(label_name(label)))
		return label;

	char *name = xstrdup(label_display(loosen_drop_folders(label)));

	erase_numbers(name, "#", 1);
	erase_numbers(name, "$_", 0);
	erase_numbers(name, "'lambda", 0);
	for (char *rest = name; find_lambda_position(rest, &found); rest = found.position)
		erase(found.position, found.end);
	if (strcmp(name, label_display(label)) != 0)
		return respelled(label, name);
	free(name);
	return label;
}

label_id loosen_drop_parameters(label_id label)
{
	char *name = demangle(label_name(label), false);

	return name ? respelled(label, name) : label;
}

label_id loosen_drop_partition(label_id label)
{
	const char *path = label_name(label);
	const char *slash = strrchr(path, '/');
	const char *file = slash ? slash + 1 : path;
	const char *ending = file + strspn(file, ALPHANUMERIC);
	const bool partition = strstr(file, ".ltrans") != NULL;
	const bool temporary = starts_with(file, "cc") && ending - file == 2 + GCC_RANDOM_LENGTH &&
			       (partition || starts_with(ending, ".wpa") ||
				strcmp(ending, ".res") == 0 || ends_with(ending, ".o"));

	if (!partition && !temporary)
		return label;

	char *name = temporary ? xasprintf("cc*%s", ending) : xstrdup(path);

	erase_numbers(name, ".ltrans", 0);
	return respelled(label, name);
}

/* The length of the random part of a temporary name that follows the text up to `at`, or 0. */
static size_t random_length(const char *start, const char *at)
{
	/* Of GCC, CMake, mktemp, Python and rustc; then the hashes of Clang and Cargo. */
	static const struct {
		const char *before, *alphabet;
		size_t length;
	} forms[] = {
		{ "cc", ALPHANUMERIC, GCC_RANDOM_LENGTH },
		{ "cmTC_", HEXADECIMAL, 5 },
		{ "TryCompile-", ALPHANUMERIC, 6 },
		{ "tmp.", ALPHANUMERIC, 10 },
		{ "tmp", ALPHANUMERIC "_", 8 },
		{ "rustc", ALPHANUMERIC, 6 },
		{ "-", HEXADECIMAL, 6 },
		{ "-", HEXADECIMAL, 16 },
	};

	for (size_t i = 0; i < COUNT_OF(forms); i++)
		if (slice_ends_with((struct slice){ start, (size_t)(at - start) },
				    forms[i].before) &&
		    strspn(at, forms[i].alphabet) == forms[i].length &&
		    strchr("./ ", at[forms[i].length]) != NULL)
			return forms[i].length;
	return 0;
}

label_id loosen_drop_temporary(label_id label)
{
	char *name = xstrdup(label_name(label));

	for (char *at = name; *at != '\0'; at++) {
		const size_t length = random_length(name, at);

		if (length > 0) {
			*at = '*';
			erase(at + 1, at + length);
		}
	}
	return respelled(label, name);
}

label_id loosen_drop_program(label_id label)
{
	if (strstr(label_name(label), ".ltrans"))
		return label_get(LABEL_UNIT, "*.ltrans");
	return ends_with(label_name(label), ".wpa") ? label_get(LABEL_UNIT, "*.wpa") : label;
}

label_id loosen_drop_namespace(label_id label)
{
	char *name = xstrdup(label_name(label));

	for (char *rest = name; (rest = strstr(rest, "llvm::"));)
		erase(rest, rest + strlen("llvm::"));
	return respelled(label, name);
}

label_id loosen_drop_group(label_id label)
{
	return label_timer(NULL, label_name(label));
}

label_id loosen_drop_file(label_id label)
{
	return label_in_file(label, LABEL_NONE);
}

label_id loosen_drop_spelling(label_id label)
{
	const label_id file = label_local_file(label);

	return respelled(label, path_normalise(label_name(file != LABEL_NONE ? file : label)));
}
