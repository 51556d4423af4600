#include "tui/widgets/scroll.h"

#include <sys/param.h>

#define WHEEL_LINES 3

static size_t less(size_t line, size_t lines)
{
	return line > lines ? line - lines : 0;
}

void scroll_fit(struct scroll *scroll, size_t height)
{
	scroll->height = height > 0 ? height : 1;
	scroll->cursor = MIN(scroll->cursor, less(scroll->count, 1));
	scroll->top = MIN(scroll->top, less(scroll->count, scroll->height));
	scroll->top = MIN(scroll->top, scroll->cursor);
	if (scroll->cursor >= scroll->top + scroll->height)
		scroll->top = scroll->cursor - scroll->height + 1;
}

static void shift(struct scroll *scroll, bool down, size_t lines)
{
	scroll->cursor = down ? scroll->cursor + lines : less(scroll->cursor, lines);
	scroll->top = down ? scroll->top + lines : less(scroll->top, lines);
}

bool scroll_act(struct scroll *scroll, enum action action)
{
	if (action == ACTION_UP)
		scroll->cursor = less(scroll->cursor, 1);
	else if (action == ACTION_DOWN)
		scroll->cursor++;
	else if (action == ACTION_FIRST)
		scroll->cursor = 0;
	else if (action == ACTION_LAST)
		scroll->cursor = scroll->count;
	else if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
		shift(scroll, action == ACTION_PAGE_DOWN, scroll->height);
	else if (action == ACTION_SCROLL_UP || action == ACTION_SCROLL_DOWN)
		shift(scroll, action == ACTION_SCROLL_DOWN, WHEEL_LINES);
	else
		return false;
	scroll_fit(scroll, scroll->height);
	return true;
}
