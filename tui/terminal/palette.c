#include "tui/terminal/palette.h"

#include <stdlib.h>

#define OWN (-1) /* the terminal's own foreground or background */

struct colours {
	short text, ground;
};

/*
 * Text on the terminal's own background is never yellow, blue, black or white, as each of those is
 * unreadable on either a light or a dark one. A style that sets the background also sets the text.
 */
static const struct {
	attr_t without_colour, with_colour;
	struct colours of_8, of_256;
} styles[STYLE_COUNT] = {
	[STYLE_PLAIN] = { A_NORMAL, A_NORMAL, { OWN, OWN }, { OWN, OWN } },
	[STYLE_STRONG] = { A_BOLD, A_BOLD, { OWN, OWN }, { OWN, OWN } },
	[STYLE_FAINT] = { A_NORMAL, A_NORMAL, { OWN, OWN }, { 244, OWN } },
	[STYLE_BANNER] = { A_REVERSE, A_REVERSE, { OWN, OWN }, { OWN, OWN } },
	[STYLE_CURRENT] = { A_BOLD | A_UNDERLINE,
			    A_BOLD | A_UNDERLINE,
			    { OWN, OWN },
			    { OWN, OWN } },
	[STYLE_SELECTED] = { A_REVERSE, A_NORMAL, { COLOR_BLACK, COLOR_CYAN }, { 16, 116 } },
	[STYLE_SELECTED_BAR] = { A_NORMAL, A_NORMAL, { COLOR_BLACK, COLOR_CYAN }, { 24, 116 } },
	[STYLE_BAR] = { A_NORMAL, A_NORMAL, { COLOR_CYAN, OWN }, { 31, OWN } },
	[STYLE_WORSE] = { A_NORMAL, A_NORMAL, { COLOR_RED, OWN }, { 167, OWN } },
	[STYLE_BETTER] = { A_NORMAL, A_NORMAL, { COLOR_GREEN, OWN }, { 29, OWN } },
	[STYLE_WARNING] = { A_BOLD, A_BOLD, { COLOR_MAGENTA, OWN }, { 166, OWN } },
	[STYLE_FLAME_1] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_YELLOW }, { 16, 222 } },
	[STYLE_FLAME_2] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_WHITE }, { 16, 215 } },
	[STYLE_FLAME_3] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_YELLOW }, { 16, 180 } },
	[STYLE_FLAME_SAME] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_WHITE }, { 16, 251 } },
	[STYLE_FLAME_WORSE] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_YELLOW }, { 16, 217 } },
	[STYLE_FLAME_MUCH_WORSE] = { A_UNDERLINE | A_BOLD,
				     A_NORMAL,
				     { COLOR_WHITE, COLOR_RED },
				     { 16, 203 } },
	[STYLE_FLAME_BETTER] = { A_UNDERLINE, A_NORMAL, { COLOR_BLACK, COLOR_GREEN }, { 16, 151 } },
	[STYLE_FLAME_MUCH_BETTER] = { A_UNDERLINE | A_BOLD,
				      A_NORMAL,
				      { COLOR_BLACK, COLOR_GREEN },
				      { 16, 71 } },
};

static bool start_colours(void)
{
	const char *refusal = getenv("NO_COLOR");

	if (refusal != NULL && refusal[0] != '\0')
		return false;
	return has_colors() && start_color() == OK && use_default_colors() == OK && COLORS >= 8 &&
	       COLOR_PAIRS > STYLE_COUNT;
}

void palette_choose(struct look looks[STYLE_COUNT])
{
	const bool coloured = start_colours();

	for (int style = 0; style < STYLE_COUNT; style++) {
		/* With more than 256 colours, the numbers are RGB values and not the palette. */
		const struct colours colours =
			COLORS == 256 ? styles[style].of_256 : styles[style].of_8;

		looks[style] = (struct look){ .attributes = styles[style].without_colour };
		if (coloured && colours.text != OWN) {
			init_pair((short)style, colours.text, colours.ground);
			looks[style] = (struct look){ styles[style].with_colour, (short)style };
		}
	}
}
