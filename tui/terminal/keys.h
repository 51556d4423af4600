/* Which key asks for which action. The help screen is made from the same table. */
#ifndef TERMINAL_KEYS_H
#define TERMINAL_KEYS_H

#include <stddef.h>
#include <stdint.h>

#define CONTROL(letter) ((letter)&0x1f)

/* A key is a Unicode character, or one of these. */
enum {
	PRESS_TAB = '\t',
	PRESS_ENTER = '\n',
	PRESS_ESCAPE = 0x1b,
	PRESS_BACKSPACE = 0x7f,
	PRESS_UP = 0x110000,
	PRESS_DOWN,
	PRESS_LEFT,
	PRESS_RIGHT,
	PRESS_PAGE_UP,
	PRESS_PAGE_DOWN,
	PRESS_HOME,
	PRESS_END,
	PRESS_BACK_TAB,
	PRESS_WHEEL_UP,
	PRESS_WHEEL_DOWN,
	PRESS_CLICK,
};

struct key_event {
	int key;
	int x, y; /* of a click */
};

enum action {
	ACTION_NONE,
	ACTION_UP,
	ACTION_DOWN,
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_PAGE_UP,
	ACTION_PAGE_DOWN,
	ACTION_FIRST,
	ACTION_LAST,
	ACTION_SCROLL_UP,
	ACTION_SCROLL_DOWN,
	ACTION_EXPAND_ALL,
	ACTION_COLLAPSE_ALL,
	ACTION_ENTER,
	ACTION_BACK,
	ACTION_ESCAPE,
	ACTION_HEAVIEST_PATH,
	ACTION_TAB, /* argument: the key */
	ACTION_NEXT_TAB,
	ACTION_PREVIOUS_TAB,
	ACTION_STEPS,
	ACTION_PEAKS,
	ACTION_ZOOM_IN,
	ACTION_ZOOM_OUT,
	ACTION_IDLE_CORES,
	ACTION_NEXT_BUILD,
	ACTION_PREVIOUS_BUILD,
	ACTION_DETAILS,
	ACTION_ABOUT,
	ACTION_CALLERS,
	ACTION_GROWTH,
	ACTION_FAMILIES,
	ACTION_SCAFFOLDING,
	ACTION_WHOLE_NAMES,
	ACTION_SORT_METRIC, /* argument: the enum metric */
	ACTION_SORT_KEY,    /* argument: the enum sort_key */
	ACTION_SORT_EXPONENT,
	ACTION_SORT_LEFT,
	ACTION_SORT_RIGHT,
	ACTION_SELF,
	ACTION_FIND,
	ACTION_FIND_NEXT,
	ACTION_FIND_PREVIOUS,
	ACTION_FILTER,
	ACTION_COMPARE,
	ACTION_SWAP,
	ACTION_COMMON,
	ACTION_HIDE_SMALL,
	ACTION_MARK,
	ACTION_NEXT_TRACE,
	ACTION_PREVIOUS_TRACE,
	ACTION_EDIT,
	ACTION_SAVE,
	ACTION_RELOAD,
	ACTION_FOLLOW,
	ACTION_REDRAW,
	ACTION_HELP,
	ACTION_QUIT,
	/* Only clicks ask for these. Whoever drew the clicked zone gave the argument. */
	ACTION_SELECT_TAB,
	ACTION_SELECT,
	ACTION_TOGGLE,
	ACTION_SORT_COLUMN,
	ACTION_COUNT,
};

struct action_request {
	enum action action;
	uint32_t argument;
};

#define BINDING_MAX_KEYS 9

struct binding {
	const char *section; /* the heading in the help, if a new section begins; else NULL */
	int keys[BINDING_MAX_KEYS]; /* unused ones are 0 */
	struct action_request request;
	const char *help;
};

extern const struct binding keys_bindings[];
extern const size_t keys_binding_count;

struct action_request keys_request(int key);

struct key_name {
	char text[16];
};

/* "j", "Enter", "Ctrl-L" */
struct key_name keys_name(int key);

#endif
