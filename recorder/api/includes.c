#include "recorder/api/includes.h"

#include "common/base/slice.h"
#include "recorder/api/subjects.h"
#include "recorder/thread/thread.h"

static uint8_t written_parts(const char *name, const char *path)
{
	struct slice folder = slice_of(path);
	unsigned parts = 1;

	if (!slice_drop(&folder, name) || (folder.length > 0 && !slice_ends_with(folder, "/")))
		return 0;
	for (const char *at = name; *at != '\0'; at++)
		parts += *at == '/';
	return parts <= PT_MAX_WRITTEN_PARTS ? (uint8_t)parts : 0;
}

void includes_add(const struct include_directive *directive, const char *path)
{
	struct thread *thread = thread_enter_locked();

	if (thread == NULL)
		return;

	const struct pt_include include = {
		.includer = directive->includer != NULL
				    ? subjects_header_id(thread, directive->includer)
				    : 0,
		.header = subjects_header_id(thread, path),
		.line = directive->line,
		.written_parts = written_parts(directive->name, path),
		.angled = directive->angled,
		.in_system_header = directive->in_system_header,
	};

	if (include.header != 0)
		pt_put_include(&thread->unit->includes, &thread->unit->last_include, &include);
	lock_release();
}
