/* Shows the metadata of units, in the details of a trace and of a unit. */
#ifndef VIEWS_ABOUT_H
#define VIEWS_ABOUT_H

#include "common/trace/trace.h"
#include "tui/widgets/text_box.h"

/* Each key with its values, of the units named `only`, or of all if that is LABEL_NONE. */
void about_add_metadata(struct text_box *box, const struct trace *trace, label_id only);

#endif
