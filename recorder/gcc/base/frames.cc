#include "recorder/gcc/base/frames.h"

vec<frame> frames;

static void close_frame(const frame &open)
{
	if (open.kind == FRAME_TIMER)
		ptrec_stop_at_mark(open.timer);
	else
		subject_leave(open.entered);
}

void frames_push(const frame &opened)
{
	frames.safe_push(opened);
	if (opened.kind == FRAME_TIMER)
		ptrec_start_at_mark(opened.timer);
	else
		subject_enter(opened.entered);
}

void frames_pop_to(unsigned count)
{
	while (frames.length() > count)
		close_frame(frames.pop());
}

void frames_suspend()
{
	for (unsigned i = frames.length(); i > 0; i--)
		close_frame(frames[i - 1]);
}

void frames_resume()
{
	for (const frame &open : frames) {
		if (open.kind == FRAME_TIMER)
			ptrec_resume_at_mark(open.timer);
		else
			subject_enter(open.entered);
	}
}
