/* The History view: headlines, a plot of the selected row, and each row as a sparkline. */
#ifndef HISTORY_HISTORY_VIEW_H
#define HISTORY_HISTORY_VIEW_H

#include "common/history/series.h"
#include "tui/browser/view.h"

#define HISTORY_VIEW_HINTS "Enter compare  h/l point  [/] change  m mark  I points"

extern const struct view_ops history_view_ops;

/* Of a pane that has been prepared. */
const struct series *history_view_series(const struct pane *pane);

#endif
