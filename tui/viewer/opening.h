/* Chooses what the viewer opens on, where the user has not: the view, the clock and the row. */
#ifndef VIEWER_OPENING_H
#define VIEWER_OPENING_H

#include "tui/browser/browser.h"

/* Does nothing once a key has been pressed. A followed trace is looked at after each reload. */
void opening_choose(struct browser *browser);

#endif
