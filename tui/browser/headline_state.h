/* Keeps the headline of one trace up to date, without making the user wait for it. */
#ifndef BROWSER_HEADLINE_STATE_H
#define BROWSER_HEADLINE_STATE_H

#include "tui/browser/browser.h"

/* NULL in a comparison, and in a scope that the user drilled into. */
const struct known_hotspot *headline_state(const struct browser *browser);

/* After any change. A small trace gets its headline at once, and a large one's becomes pending. */
void headline_state_update(struct browser *browser);
/* Works on a pending one until a key is pressed. True if it is then done. */
bool headline_state_idle(struct browser *browser);
/* With its subject, however long that takes. False if cancelled. */
bool headline_state_complete(struct browser *browser);

#endif
