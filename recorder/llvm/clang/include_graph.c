/*
 * Clang tells a list of PPCallbacks objects about each directive, and exports no way to join it.
 * So Clang is asked to add the object behind -dependency-dot, which then gets other methods.
 */
#include "recorder/llvm/clang/include_graph.h"

#include <limits.h>
#include <stdint.h>

#include "common/base/alloc.h"
#include "common/base/path.h"
#include "recorder/llvm/clang/parser.h"
#include "recorder/llvm/host.h"

#define VTABLE_HEADER 2 /* words before the one that an object points to */
#define DESTRUCTORS 2
#define METHODS 64	       /* more than PPCallbacks has */
#define PREPROCESSOR_WORDS 256 /* fewer than a Preprocessor has */

struct callbacks {
	const void *const *methods;
	struct callbacks *first; /* only in a chain of two */
};

struct source_range {
	uint32_t begin, end;
	bool is_token_range;
};

static const void *const *no_methods, *const *chain_methods, *const *record_methods;
static const void *sources;
static include_listener *own_listener = includes_add;

void include_graph_listen(include_listener *listener)
{
	own_listener = listener;
}

/* The two are shorter than PATH_MAX together. */
static void join(char *result, struct slice folder, struct slice name)
{
	if (folder.length > 0)
		result = stpcpy(mempcpy(result, folder.text, folder.length), "/");
	*(char *)mempcpy(result, name.text, name.length) = '\0';
}

/* PPCallbacks::InclusionDirective, without its last arguments. */
static void on_directive(void *self, uint32_t location, const void *token, struct slice name,
			 bool angled, struct source_range range, const void *file,
			 struct slice folder, struct slice in_folder)
{
	static char includer[PATH_MAX + PATH_NORMALISE_ROOM], path[sizeof(includer) + 1],
		written[PATH_MAX + 1];
	static const char *last_includer; /* Clang keeps one name for each file */
	const struct ast_place place = ast_place_in_file(sources, location);

	(void)self, (void)token, (void)range;
	if (file == NULL || place.file == NULL || strlen(place.file) >= PATH_MAX ||
	    folder.length + in_folder.length >= PATH_MAX || name.length >= PATH_MAX)
		return;
	if (place.file != last_includer)
		path_normalise_into(includer, place.file);
	last_includer = place.file;
	join(written, folder, in_folder);
	path_normalise_into(path, written);
	join(written, slice_of(""), name);

	const struct include_directive directive = {
		.includer = place.is_included ? includer : NULL,
		.line = strcmp(place.file, "<built-in>") != 0 ? place.line : 0,
		.name = written,
		.angled = angled,
		.in_system_header = ast_is_in_system_header(sources, location),
	};

	own_listener(&directive, path);
}

/* InclusionDirective is the first method that both it and a PreprocessingRecord override. */
static void take_over(struct callbacks *added)
{
	static const void *vtable[VTABLE_HEADER + METHODS];
	const void **methods = vtable + VTABLE_HEADER;

	memcpy(vtable, no_methods, sizeof(vtable));
	memcpy(methods, added->methods, DESTRUCTORS * sizeof(*methods));
	for (size_t i = DESTRUCTORS; i < METHODS; i++) {
		if (added->methods[i] != methods[i] &&
		    record_methods[VTABLE_HEADER + i] != methods[i]) {
			methods[i] = (const void *)(uintptr_t)on_directive;
			break;
		}
	}
	added->methods = methods;
}

void include_graph_attach(void)
{
	static void (*add_callbacks)(void *const *preprocessor, struct slice output,
				     struct slice root);
	static const struct host_symbol needed[] = {
		HOST_SYMBOL(
			"_ZN5clang24AttachDependencyGraphGenERNS_12PreprocessorEN4llvm9StringRef"
			"ES3_",
			NULL, &add_callbacks),
		HOST_SYMBOL("_ZTVN5clang11PPCallbacksE", NULL, &no_methods),
		HOST_SYMBOL("_ZTVN5clang18PPChainedCallbacksE", NULL, &chain_methods),
		HOST_SYMBOL("_ZTVN5clang19PreprocessingRecordE", NULL, &record_methods),
	};

	if (!host_find(needed, COUNT_OF(needed)))
		return;

	void *const *preprocessor = parser_preprocessor();
	void *before[PREPROCESSOR_WORDS];

	sources = parser_sources();
	memcpy(before, preprocessor, sizeof(before));
	add_callbacks(preprocessor, slice_of("/dev/null"), slice_of(""));
	for (size_t i = 0; i < PREPROCESSOR_WORDS; i++) {
		struct callbacks *head = preprocessor[i];

		if (head != before[i])
			take_over(head->methods == chain_methods + VTABLE_HEADER ? head->first
										 : head);
	}
}
