/* The marks and bars of the screen, in UTF-8 or in ASCII as the locale allows. */
#ifndef TERMINAL_GLYPH_H
#define TERMINAL_GLYPH_H

#include "tui/terminal/pen.h"

/* Each is one column wide. */
enum glyph {
	GLYPH_FOLDED,
	GLYPH_UNFOLDED,
	GLYPH_DESCENDING,
	GLYPH_ASCENDING,
	GLYPH_CANCELS,
	GLYPH_MARK,
	GLYPH_EDGE,
	GLYPH_SHADE,
	GLYPH_VERTICAL,
	GLYPH_HORIZONTAL,
	GLYPH_CORNER,
	GLYPH_POINT,
	GLYPH_POINTS,
	GLYPH_FIT,
	GLYPH_CRITICAL,
};

const char *glyph(enum glyph which);

/* A column of a graph, filled from below to this fraction of the line. NAN is empty. */
const char *glyph_column(double fraction);
/* Fills `width` columns, the first `fraction` of them with a bar. */
void glyph_bar(struct pen *pen, enum style style, double fraction, int width);
/* The same, growing from the right. */
void glyph_bar_leftward(struct pen *pen, enum style style, double fraction, int width);
/* Two bars on one line, the first in its upper half. */
void glyph_bar_pair(struct pen *pen, enum style style, double upper, double lower, int width);

#endif
