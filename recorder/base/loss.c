#include "recorder/base/loss.h"

#include <errno.h>
#include <stdatomic.h>

#include "recorder/ptrec.h"

#define TEXT_OF(number) #number
#define NUMBER(macro) TEXT_OF(macro)

static const char *const texts[LOSS_KINDS] = {
	[LOSS_IDLE_STOP] = "stops of a timer that was not running, ignored",
	[LOSS_IDLE_END] = "ends of a function, header or template that was not open, ignored",
	[LOSS_IDLE_LOCATE] = "locations given with no subject just begun, ignored",
	[LOSS_IDLE_UNIT_END] = "unit ends on a thread with no unit, ignored",
	[LOSS_NESTED_UNIT] = "units ended by the beginning of another on their thread",
	[LOSS_UNENDED_UNIT] = "units still open when their thread or the recording ended",
	[LOSS_LEFT_OPEN] =
		"timers and subjects still open when their unit, thread or recording ended",
	[LOSS_TOO_DEEP] = ("starts past a depth of " NUMBER(PTREC_MAX_DEPTH) ", skipped"),
	[LOSS_BAD_HANDLE] = "calls with an unknown handle or an impossible value, ignored",
	[LOSS_NULL_NAME] = "names that were NULL",
	[LOSS_LONG_NAME] = ("names cut at " NUMBER(PTREC_MAX_NAME) " bytes"),
	[LOSS_TOO_MANY_NAMES] = "names past the recorder's limit, skipped",
	[LOSS_NO_MEMORY] = "times the recorder ran out of memory, and may have dropped figures",
	[LOSS_STUCK_THREAD] = "threads stuck inside the recorder, whose last figures are missing",
};

static _Atomic uint64_t counts[LOSS_KINDS];
static atomic_int first_error;

void loss_count(enum loss loss, uint64_t count)
{
	atomic_fetch_add_explicit(&counts[loss], count, memory_order_relaxed);
	if (loss == LOSS_NO_MEMORY)
		loss_fail(ENOMEM);
}

void loss_put(struct pt_buffer *buffer)
{
	for (size_t i = 0; i < LOSS_KINDS && !buffer->failed; i++) {
		const uint64_t count = atomic_load_explicit(&counts[i], memory_order_relaxed);

		if (count == 0)
			continue;
		pt_put_loss(buffer, 0, count, texts[i]);
		atomic_fetch_sub_explicit(&counts[i], count, memory_order_relaxed);
	}
}

void loss_forget(void)
{
	for (size_t i = 0; i < LOSS_KINDS; i++)
		atomic_store_explicit(&counts[i], 0, memory_order_relaxed);
}

void loss_fail(int error)
{
	int none = 0;

	atomic_compare_exchange_strong(&first_error, &none, error);
}

int loss_take_error(void)
{
	return atomic_exchange(&first_error, 0);
}
