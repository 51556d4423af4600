/* What a key does when the view on the screen has no use for it. */
#ifndef VIEWER_ACTIONS_H
#define VIEWER_ACTIONS_H

#include "tui/browser/browser.h"

void actions_perform(struct browser *browser, struct action_request request);

#endif
