/* Leads from a step to the tree of the unit that it compiled. */
#ifndef VIEWS_STEP_UNIT_H
#define VIEWS_STEP_UNIT_H

#include "common/steps/build.h"
#include "tui/browser/browser.h"

/* `side` is that of the present pane which has the step. False if it has no unit for the step. */
bool step_unit_open(struct browser *browser, enum side side, const struct step *step);

#endif
