/* The keys and prompts that find and filter rows. */
#ifndef VIEWER_SEARCH_H
#define VIEWER_SEARCH_H

#include "tui/viewer/table_view.h"

extern const struct prompt_ops finding_filter_prompt;

/* False if the request is for neither. */
bool finding_act(struct browser *browser, struct listing *listing, struct request request);

#endif
