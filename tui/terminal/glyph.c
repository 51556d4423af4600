#include "tui/terminal/glyph.h"

#include "tui/text/printable.h"

static const struct {
	const char *utf8, *ascii;
} glyphs[] = {
	[GLYPH_FOLDED] = { "▸", "+" },	   [GLYPH_UNFOLDED] = { "▾", "-" },
	[GLYPH_DESCENDING] = { "▼", "v" }, [GLYPH_ASCENDING] = { "▲", "^" },
	[GLYPH_CANCELS] = { "±", "=" },	   [GLYPH_MARK] = { "●", "*" },
	[GLYPH_EDGE] = { "▏", "|" },	   [GLYPH_VERTICAL] = { "│", "|" },
	[GLYPH_HORIZONTAL] = { "─", "-" }, [GLYPH_CORNER] = { "└", "+" },
	[GLYPH_POINT] = { "∘", "o" },	   [GLYPH_POINTS] = { "●", "O" },
	[GLYPH_SHADE] = { "░", ":" },	   [GLYPH_FIT] = { "·", "." },
	[GLYPH_CRITICAL] = { "═", "=" },
};

const char *glyph(enum glyph which)
{
	return printable_utf8() ? glyphs[which].utf8 : glyphs[which].ascii;
}

/* How many of `steps` parts of one column a bar covers. */
static int cover(double fraction, int width, int column, int steps)
{
	const double part = fraction * width - column;

	return part >= 1 ? steps : part > 0 ? (int)(part * steps + 0.5) : 0;
}

const char *glyph_column(double fraction)
{
	static const char *const eighths[] = { " ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
	static const char *const thirds[] = { " ", ".", ":", "#" };

	return printable_utf8() ? eighths[cover(fraction, 1, 0, 8)]
				: thirds[cover(fraction, 1, 0, 3)];
}

void glyph_bar(struct pen *pen, enum style style, double fraction, int width)
{
	static const char *const eighths[] = { " ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█" };
	const bool utf8 = printable_utf8();

	for (int column = 0; column < width; column++) {
		if (utf8)
			pen_write(pen, style, eighths[cover(fraction, width, column, 8)]);
		else
			pen_write(pen, style, cover(fraction, width, column, 1) ? "#" : " ");
	}
}

void glyph_bar_leftward(struct pen *pen, enum style style, double fraction, int width)
{
	static const char *const halves[] = { " ", "▐", "█" };
	const bool utf8 = printable_utf8();

	for (int column = width - 1; column >= 0; column--) {
		if (utf8)
			pen_write(pen, style, halves[cover(fraction, width, column, 2)]);
		else
			pen_write(pen, style, cover(fraction, width, column, 1) ? "#" : " ");
	}
}

void glyph_bar_pair(struct pen *pen, enum style style, double upper, double lower, int width)
{
	static const char *const blocks[] = { " ", "▀", "▄", "█" };
	static const char *const letters[] = { " ", "a", "b", "#" };
	const char *const *shapes = printable_utf8() ? blocks : letters;

	for (int column = 0; column < width; column++)
		pen_write(pen, style,
			  shapes[cover(upper, width, column, 1) +
				 2 * cover(lower, width, column, 1)]);
}
