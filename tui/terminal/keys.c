#include "tui/terminal/keys.h"

#include <stdio.h>

#include "common/base/alloc.h"
#include "common/query/table.h"

const struct binding keys_bindings[] = {
	{ "Moving", { PRESS_UP, 'k' }, { ACTION_UP, 0 }, "up" },
	{ NULL, { PRESS_DOWN, 'j' }, { ACTION_DOWN, 0 }, "down" },
	{ NULL, { PRESS_LEFT, 'h' }, { ACTION_LEFT, 0 }, "fold, or go to the parent" },
	{ NULL, { PRESS_RIGHT, 'l' }, { ACTION_RIGHT, 0 }, "unfold, or go to the first child" },
	{ NULL, { PRESS_PAGE_UP, CONTROL('B') }, { ACTION_PAGE_UP, 0 }, "a screen up" },
	{ NULL, { PRESS_PAGE_DOWN, CONTROL('F'), ' ' }, { ACTION_PAGE_DOWN, 0 }, "a screen down" },
	{ NULL, { PRESS_HOME, 'g' }, { ACTION_FIRST, 0 }, "first row" },
	{ NULL, { PRESS_END, 'G' }, { ACTION_LAST, 0 }, "last row" },
	{ NULL, { 'E' }, { ACTION_EXPAND_ALL, 0 }, "expand all" },
	{ NULL, { 'C' }, { ACTION_COLLAPSE_ALL, 0 }, "collapse all" },
	{ NULL, { PRESS_ENTER }, { ACTION_ENTER, 0 }, "drill in; in Flame, zoom" },
	{ NULL, { PRESS_BACKSPACE }, { ACTION_BACK, 0 }, "back" },
	{ NULL,
	  { PRESS_ESCAPE },
	  { ACTION_ESCAPE, 0 },
	  "cancel, drop the filter or mark, or back" },
	{ NULL,
	  { 'w' },
	  { ACTION_HEAVIEST_PATH, 0 },
	  "follow the headline, or the costliest path" },

	{ "Views",
	  { '1', '2', '3', '4', '5', '6', '7', '8', '9' },
	  { ACTION_TAB, 0 },
	  "that view" },
	{ NULL, { PRESS_TAB }, { ACTION_NEXT_TAB, 0 }, "next view" },
	{ NULL, { PRESS_BACK_TAB }, { ACTION_PREVIOUS_TAB, 0 }, "previous view" },
	{ NULL, { 'O' }, { ACTION_TAB, 0 }, "Source: what in the code is slow" },
	{ NULL, { 'H' }, { ACTION_TAB, 0 }, "Phases" },
	{ NULL, { '0' }, { ACTION_TAB, 0 }, "Build: the steps on a timeline" },
	{ NULL, { 'X' }, { ACTION_TAB, 0 }, "Advice: what to change, and what it saves" },
	{ NULL, { 'L' }, { ACTION_STEPS, 0 }, "Steps, by their share of the wall time" },
	{ NULL, { 'K' }, { ACTION_PEAKS, 0 }, "what needed the most memory" },
	{ NULL, { 'D' }, { ACTION_TAB, 0 }, "Directories" },
	{ NULL, { 'i' }, { ACTION_DETAILS, 0 }, "details of the row" },
	{ NULL, { 'I' }, { ACTION_ABOUT, 0 }, "details of the trace, and its warnings" },
	{ NULL, { 'b' }, { ACTION_CALLERS, 0 }, "callers, or a header's include chains" },
	{ NULL, { 'p' }, { ACTION_GROWTH, 0 }, "plot a timer against function size" },
	{ NULL, { 'f' }, { ACTION_FAMILIES, 0 }, "families of templates and functions" },
	{ NULL, { 'Z' }, { ACTION_SCAFFOLDING, 0 }, "show or fold pass managers and recursion" },
	{ NULL, { 'W' }, { ACTION_WHOLE_NAMES, 0 }, "whole names" },

	{ "Sorting (again to reverse)",
	  { 'e' },
	  { ACTION_SORT_METRIC, METRIC_ELAPSED },
	  "by elapsed time" },
	{ NULL, { 'u' }, { ACTION_SORT_METRIC, METRIC_USER }, "by user time" },
	{ NULL, { 's' }, { ACTION_SORT_METRIC, METRIC_SYSTEM }, "by system time" },
	{ NULL, { 'U' }, { ACTION_SORT_METRIC, METRIC_CPU }, "by CPU time" },
	{ NULL, { '#' }, { ACTION_SORT_METRIC, METRIC_CALLS }, "by calls" },
	{ NULL, { 'M' }, { ACTION_SORT_METRIC, METRIC_MEMORY }, "by memory" },
	{ NULL, { 'a' }, { ACTION_SORT_KEY, SORT_NAME }, "by name" },
	{ NULL, { 'P' }, { ACTION_SORT_EXPONENT, 0 }, "by growth exponent, in Timers" },
	{ NULL, { '<' }, { ACTION_SORT_LEFT, 0 }, "by the column to the left; in Build, scroll" },
	{ NULL, { '>' }, { ACTION_SORT_RIGHT, 0 }, "by the column to the right; likewise" },
	{ NULL, { 'S' }, { ACTION_SELF, 0 }, "self or total" },

	{ "Searching", { '/' }, { ACTION_FIND, 0 }, "find text or a regular expression" },
	{ NULL, { 'n' }, { ACTION_FIND_NEXT, 0 }, "next match" },
	{ NULL, { 'N' }, { ACTION_FIND_PREVIOUS, 0 }, "previous match" },
	{ NULL, { '\\' }, { ACTION_FILTER, 0 }, "filter" },

	{ "In Build", { '+', '=' }, { ACTION_ZOOM_IN, 0 }, "zoom in; E fits the step" },
	{ NULL, { '-' }, { ACTION_ZOOM_OUT, 0 }, "zoom out; C fits the build" },
	{ NULL, { 'v' }, { ACTION_IDLE_CORES, 0 }, "the steps during which cores stood idle" },
	{ NULL, { ']' }, { ACTION_NEXT_BUILD, 0 }, "next run or build; in History, change" },
	{ NULL, { '[' }, { ACTION_PREVIOUS_BUILD, 0 }, "previous run or build; likewise" },

	{ "Comparing", { 'c' }, { ACTION_COMPARE, 0 }, "compare or combine the traces" },
	{ NULL, { 'm' }, { ACTION_MARK, 0 }, "mark a row; a second mark compares the two" },
	{ NULL, { 'x' }, { ACTION_SWAP, 0 }, "swap the sides" },
	{ NULL, { '&' }, { ACTION_COMMON, 0 }, "only the units that both sides have" },
	{ NULL, { 'z' }, { ACTION_HIDE_SMALL, 0 }, "hide small changes" },
	{ NULL, { 'd' }, { ACTION_SORT_KEY, SORT_AMOUNT }, "sort by change" },
	{ NULL, { '%' }, { ACTION_SORT_KEY, SORT_PERCENT }, "sort by percentage" },
	{ NULL, { 'A' }, { ACTION_SORT_KEY, SORT_A }, "sort by side A" },
	{ NULL, { 'B' }, { ACTION_SORT_KEY, SORT_B }, "sort by side B" },
	{ NULL, { 't' }, { ACTION_NEXT_TRACE, 0 }, "next trace against the baseline" },
	{ NULL, { 'T' }, { ACTION_PREVIOUS_TRACE, 0 }, "previous trace" },

	{ "Other", { 'o' }, { ACTION_SAVE, 0 }, "save the view to a file" },
	{ NULL, { 'V' }, { ACTION_EDIT, 0 }, "edit the row's source, in $VISUAL or $EDITOR" },
	{ NULL, { 'r' }, { ACTION_RELOAD, 0 }, "reload" },
	{ NULL, { 'F' }, { ACTION_FOLLOW, 0 }, "start or stop following" },
	{ NULL, { CONTROL('L') }, { ACTION_REDRAW, 0 }, "redraw" },
	{ NULL, { '?' }, { ACTION_HELP, 0 }, "this help" },
	{ NULL, { 'q' }, { ACTION_QUIT, 0 }, "quit, or close help or details" },
};

const size_t keys_binding_count = COUNT_OF(keys_bindings);

struct action_request keys_request(int key)
{
	if (key == PRESS_WHEEL_UP)
		return (struct action_request){ .action = ACTION_SCROLL_UP };
	if (key == PRESS_WHEEL_DOWN)
		return (struct action_request){ .action = ACTION_SCROLL_DOWN };
	for (size_t i = 0; i < keys_binding_count; i++) {
		const struct binding *binding = &keys_bindings[i];

		for (uint32_t k = 0; k < BINDING_MAX_KEYS && binding->keys[k] != 0; k++) {
			if (binding->keys[k] != key)
				continue;
			if (binding->request.action == ACTION_TAB)
				return (struct action_request){ ACTION_TAB, (uint32_t)key };
			return binding->request;
		}
	}
	return (struct action_request){ .action = ACTION_NONE };
}

struct key_name keys_name(int key)
{
	static const struct {
		int key;
		struct key_name name;
	} names[] = {
		{ PRESS_TAB, { "Tab" } },      { PRESS_BACK_TAB, { "Shift-Tab" } },
		{ PRESS_ENTER, { "Enter" } },  { PRESS_BACKSPACE, { "Backspace" } },
		{ PRESS_ESCAPE, { "Esc" } },   { ' ', { "Space" } },
		{ PRESS_UP, { "Up" } },	       { PRESS_DOWN, { "Down" } },
		{ PRESS_LEFT, { "Left" } },    { PRESS_RIGHT, { "Right" } },
		{ PRESS_PAGE_UP, { "PgUp" } }, { PRESS_PAGE_DOWN, { "PgDn" } },
		{ PRESS_HOME, { "Home" } },    { PRESS_END, { "End" } },
	};
	struct key_name name = { { (char)key } };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (names[i].key == key)
			return names[i].name;
	if (key < ' ')
		snprintf(name.text, sizeof(name.text), "Ctrl-%c", key + '@');
	return name;
}
