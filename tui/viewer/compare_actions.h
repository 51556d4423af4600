/* The keys that choose what is compared with what. */
#ifndef VIEWER_COMPARE_ACTIONS_H
#define VIEWER_COMPARE_ACTIONS_H

#include "tui/viewer/browser.h"

/* Switches between comparing the paths and adding them up as one build. */
void compare_actions_toggle(struct browser *browser, struct action_request request);
/* For ACTION_SWAP and ACTION_HIDE_SMALL. */
void compare_actions_flip(struct browser *browser, struct action_request request);
/* For ACTION_NEXT_TRACE and ACTION_PREVIOUS_TRACE. */
void compare_actions_step(struct browser *browser, struct action_request request);
void compare_actions_mark(struct browser *browser, struct action_request request);

#endif
