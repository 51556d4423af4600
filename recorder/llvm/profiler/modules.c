#include "recorder/llvm/profiler/modules.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>

#include "common/base/path.h"
#include "recorder/llvm/thread_local.h"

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

__attribute__((noinline)) static void name_module(struct slice path)
{
	char given[PATH_MAX], name[PATH_MAX + PATH_NORMALISE_ROOM];

	snprintf(given, sizeof(given), "%.*s", (int)path.length, path.text);
	path_normalise_into(name, given);
	ptrec_subject_rename(module, llvm_detail_module(name));
}

bool modules_see(const struct event_type *type, struct slice detail)
{
	const enum detail_kind kind = type->detail_kind;

	if (kind != DETAIL_MODULE && kind != DETAIL_PASS && kind != DETAIL_ANALYSIS)
		return false;
	if (!seen)
		seen = true;
	if (!enabled)
		return false;
	if (module == NULL) {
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
