/* Draws the whole screen: the header, the view, and the footer. */
#ifndef VIEWER_FRAME_H
#define VIEWER_FRAME_H

#include "tui/browser/browser.h"

void frame_draw(struct browser *browser);

#endif
