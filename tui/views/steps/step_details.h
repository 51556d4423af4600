/* All that is known about one step, as text. */
#ifndef VIEWS_STEP_DETAILS_H
#define VIEWS_STEP_DETAILS_H

#include "common/steps/build.h"
#include "tui/widgets/text_box.h"

/* Its name, its clocks, its memory, and the steps that started it. */
void step_details_add_figures(struct text_box *box, const struct build *build,
			      const struct step *step);
/* What it ran, on which files, and how that ended. */
void step_details_add_command(struct text_box *box, const struct step *step);

#endif
