/* The viewer with no terminal: keys in, screen text out. All lasts until the test ends. */
#ifndef SCREEN_UI_H
#define SCREEN_UI_H

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/shell.h"
#include "tui/viewer/viewer.h"

struct ui {
	struct viewer_options options;
	struct traces *traces;
	struct browser *browser;
	struct canvas canvas;
	struct viewer_host host;
	const char *progress; /* the footer, when long work last showed itself */
};

/* Two small builds. The second has a slower `ira`, a new `sched2`, and a faster `parse`. */
extern const char before_text[], after_text[];

/* With the paths filled in, in a UTF-8 locale. */
struct ui *ui_open(struct viewer_options options, int width, int height);
struct ui *ui_open_with(const struct view_set *views, struct viewer_options options, int width,
			int height);
/* The tree of one fixture, or of two compared, at 80x24. */
struct ui *ui_of(const char *text);
struct ui *ui_of_pair(const char *a, const char *b);
void ui_resize(struct ui *ui, int width, int height);

/* Characters, and keys by their names in angle brackets: "jj<Enter>". */
void press(struct ui *ui, const char *keys);
void press_event(struct ui *ui, struct key_event event);
/* On the first place where `text` stands. */
void click(struct ui *ui, const char *text);

/* Lines end with a newline, and each run of spaces is one space. */
const char *screen(struct ui *ui);
/* With every space. */
const char *screen_exact(struct ui *ui);
/* The cells that are highlighted, as in `screen`. */
const char *selected(struct ui *ui);
enum style style_at(struct ui *ui, const char *text);
int column_of(struct ui *ui, const char *text);

#define assert_shows(ui, part) assert_contains(screen(ui), part)
#define assert_hides(ui, part) assert_lacks(screen(ui), part)
#define assert_selected(ui, part)                                                                  \
	cr_assert(strstr(selected(ui), part) != NULL,                                              \
		  "\"%s\" is not selected, but \"%s\", in:\n%s", part, selected(ui), screen(ui))
/* Both are on the screen, in this order. */
void assert_above(struct ui *ui, const char *upper, const char *lower);

#endif
