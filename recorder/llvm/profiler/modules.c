#include "recorder/llvm/profiler/modules.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>

#include "common/base/path.h"
#include "recorder/llvm/thread_local.h"

#define RANDOM_DIGITS 6

static bool enabled;
static atomic_bool seen;
static THREAD_LOCAL ptrec_subject *module;

void modules_enable(void)
{
	enabled = true;
}

bool modules_were_seen(void)
{
	return seen;
}

/* Drops what changes from link to link: "/tmp/a-9a2699.o" is "a.o", "l.a(b.o at 8)" "l.a(b.o)". */
static const char *steady_name(char *name)
{
	char *offset = strstr(name, " at "), *dash = strrchr(name, '-');

	if (offset != NULL && slice_ends_with(slice_of(name), ")")) {
		memcpy(offset, ")", sizeof(")"));
	} else if (name[0] == '/' && dash != NULL &&
		   strspn(dash + 1, "0123456789abcdef") == RANDOM_DIGITS &&
		   strcmp(dash + 1 + RANDOM_DIGITS, ".o") == 0) {
		memcpy(dash, ".o", sizeof(".o"));
		return strrchr(name, '/') + 1;
	}
	return name;
}

__attribute__((noinline)) static void name_module(struct slice path)
{
	char given[PATH_MAX], name[PATH_MAX + PATH_NORMALISE_ROOM];

	snprintf(given, sizeof(given), "%.*s", (int)path.length, path.text);
	path_normalise_into(name, given);
	ptrec_subject_rename(module, steady_name(name));
}

bool modules_see(const struct event_type *type, struct slice detail)
{
	const enum detail_kind kind = type->detail_kind;

	if (!enabled || (kind != DETAIL_MODULE && kind != DETAIL_PASS && kind != DETAIL_ANALYSIS))
		return false;
	if (module == NULL) {
		seen = true;
		module = ptrec_subject_new(PTREC_KIND_HEADER, "unnamed module");
		ptrec_subject_enter_at_mark(module);
	}
	if (kind == DETAIL_MODULE)
		name_module(detail);
	return kind == DETAIL_MODULE;
}

void modules_leave(void)
{
	ptrec_subject_leave_at_mark(module);
	ptrec_subject_free(module);
	module = NULL;
}
