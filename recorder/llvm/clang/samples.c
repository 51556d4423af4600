#include "recorder/llvm/clang/samples.h"

#include "common/base/alloc.h"
#include "recorder/llvm/clang/ast.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/thread_local.h"

#define PERIOD 128 /* in a constant's loop, about a tenth of a millisecond */

static THREAD_LOCAL void (*own_listener)(void);
static THREAD_LOCAL unsigned operations;

static int (*real_compare)(const void *left, const void *right);
static int (*real_compare_signed)(const void *left, const void *right);
static void *(*real_increment)(void *number);

static void count(void)
{
	/* Printing a name may compare integers, and the hook is then in the middle of a change. */
	if (__builtin_expect(++operations % PERIOD == 0, 0) && own_listener != NULL &&
	    !ast_is_naming())
		own_listener();
}

static int hooked_compare(const void *left, const void *right)
{
	count();
	return real_compare(left, right);
}

static int hooked_compare_signed(const void *left, const void *right)
{
	count();
	return real_compare_signed(left, right);
}

static void *hooked_increment(void *number)
{
	count();
	return real_increment(number);
}

void samples_listen(void (*listener)(void))
{
	static const struct host_symbol calls[] = {
		HOST_SYMBOL("_ZNK4llvm5APInt7compareERKS0_", hooked_compare, &real_compare),
		HOST_SYMBOL("_ZNK4llvm5APInt13compareSignedERKS0_", hooked_compare_signed,
			    &real_compare_signed),
		HOST_SYMBOL("_ZN4llvm5APIntppEv", hooked_increment, &real_increment),
	};

	own_listener = listener;
	if (listener != NULL)
		host_redirect(ast_library(), calls, COUNT_OF(calls));
}
