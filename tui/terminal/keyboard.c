#include "tui/terminal/keyboard.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define ESCAPE_DELAY_MS 25

/*
 * Each key also lists the escape sequences that terminals send for it whatever TERM says, without
 * their first two bytes.
 */
static const struct {
	int code, key;
	const char *sequences[3];
} special_keys[] = {
	{ KEY_UP, PRESS_UP, { "A" } },
	{ KEY_DOWN, PRESS_DOWN, { "B" } },
	{ KEY_RIGHT, PRESS_RIGHT, { "C" } },
	{ KEY_LEFT, PRESS_LEFT, { "D" } },
	{ KEY_PPAGE, PRESS_PAGE_UP, { "5~" } },
	{ KEY_NPAGE, PRESS_PAGE_DOWN, { "6~" } },
	{ KEY_HOME, PRESS_HOME, { "H", "1~", "7~" } },
	{ KEY_END, PRESS_END, { "F", "4~", "8~" } },
	{ KEY_BTAB, PRESS_BACK_TAB, { "Z" } },
	{ KEY_ENTER, PRESS_ENTER, { NULL } },
	{ KEY_BACKSPACE, PRESS_BACKSPACE, { NULL } },
};

void keyboard_start(void)
{
	cbreak();
	noecho();
	nonl();
	nodelay(stdscr, TRUE);
	keypad(stdscr, TRUE);
	typeahead(-1);
	if (getenv("ESCDELAY") == NULL)
		set_escdelay(ESCAPE_DELAY_MS);
	mouseinterval(0);
	mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
}

static int key_of_code(int code)
{
	for (size_t i = 0; i < COUNT_OF(special_keys); i++)
		if (special_keys[i].code == code)
			return special_keys[i].key;
	return 0;
}

static int key_of_sequence(const char *sequence)
{
	for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
		const char *const *known = special_keys[i].sequences;

		for (size_t k = 0; k < COUNT_OF(special_keys[i].sequences) && known[k] != NULL; k++)
			if (strcmp(known[k], sequence) == 0)
				return special_keys[i].key;
	}
	return 0;
}

/* An escape sequence that terminfo lacks must not be read as Esc followed by commands. */
static int read_after_escape(void)
{
	char sequence[16] = "";
	int byte = getch();

	if (byte != '[' && byte != 'O') {
		if (byte != ERR)
			ungetch(byte);
		return PRESS_ESCAPE;
	}
	for (size_t length = 0; (byte = getch()) != ERR;) {
		if (length < sizeof(sequence) - 1)
			sequence[length++] = (char)byte;
		if (byte >= '@')
			break;
	}
	return key_of_sequence(sequence);
}

static struct key_event read_mouse(void)
{
	MEVENT mouse;

	if (getmouse(&mouse) != OK)
		return (struct key_event){ 0 };
	if (mouse.bstate & BUTTON4_PRESSED)
		return (struct key_event){ .key = PRESS_WHEEL_UP };
	if (mouse.bstate & BUTTON5_PRESSED)
		return (struct key_event){ .key = PRESS_WHEEL_DOWN };
	if (mouse.bstate & BUTTON1_PRESSED)
		return (struct key_event){ PRESS_CLICK, mouse.x, mouse.y };
	return (struct key_event){ 0 };
}

bool keyboard_read(struct key_event *event)
{
	wint_t character = 0;
	const int kind = get_wch(&character);

	if (kind == ERR)
		return false;
	*event = (struct key_event){ .key = (int)character };
	if (kind == KEY_CODE_YES && character == KEY_MOUSE)
		*event = read_mouse();
	else if (kind == KEY_CODE_YES)
		event->key = key_of_code((int)character);
	else if (character == PRESS_ESCAPE)
		event->key = read_after_escape();
	else if (character == '\r')
		event->key = PRESS_ENTER;
	else if (character == '\b')
		event->key = PRESS_BACKSPACE;
	return true;
}
