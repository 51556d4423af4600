/* The keys that choose what is compared with what. */
#ifndef VIEWER_COMPARE_ACTIONS_H
#define VIEWER_COMPARE_ACTIONS_H

#include "tui/browser/browser.h"

/* False if the action is not one of them. */
bool compare_actions_act(struct browser *browser, enum action action);

#endif
