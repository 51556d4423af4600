/* The keys that choose what is compared with what. */
#ifndef VIEWER_COMPARE_ACTIONS_H
#define VIEWER_COMPARE_ACTIONS_H

#include "tui/viewer/browser.h"

/* Between side by side and one build. */
void comparing_toggle(struct browser *browser, struct request request);
/* For ACTION_SWAP and ACTION_HIDE_SMALL. */
void comparing_flip(struct browser *browser, struct request request);
/* For ACTION_NEXT_TRACE and ACTION_PREVIOUS_TRACE. */
void comparing_step(struct browser *browser, struct request request);
void comparing_mark(struct browser *browser, struct request request);

#endif
