/* The keys and prompts that find and filter rows. */
#ifndef SCREEN_FINDING_H
#define SCREEN_FINDING_H

#include "tui/screen/listing.h"

extern const struct prompt_ops finding_filter_prompt;

/* False if the request is for neither. */
bool finding_act(struct browser *browser, struct listing *listing, struct request request);

#endif
