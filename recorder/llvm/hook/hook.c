/*
 * The hook for Clang and other programs that use LLVM: see ptrec-llvm(7). Clang loads it as a
 * plugin, and the others through $LD_PRELOAD. It is built without LLVM, and so fits every version.
 */
#include <errno.h>

#include "recorder/llvm/clang/clang.h"
#include "recorder/llvm/hook/tool.h"
#include "recorder/llvm/job_file.h"
#include "recorder/llvm/profiler/process_unit.h"

__attribute__((constructor)) static void hook_begin(void)
{
	const int saved_errno = errno;

	if (process_unit_is_wanted() && !clang_start())
		tool_start();
	errno = saved_errno;
}

/* libptrec's own destructor has a priority, and so runs after this one. */
__attribute__((destructor)) static void hook_end(void)
{
	clang_finish();
	tool_finish();
	job_file_end();
}
