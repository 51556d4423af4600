/* The whole screen: the lines above the view, the view, and the footer. */
#ifndef VIEWER_FRAME_H
#define VIEWER_FRAME_H

#include "tui/viewer/browser.h"

void frame_draw(struct browser *browser);

/* These two run beside a query, and so redraw only the footer. */
void frame_draw_progress(struct canvas *canvas, const char *activity, size_t done, size_t total);
void frame_draw_typing(struct browser *browser);

#endif
