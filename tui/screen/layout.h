/* Shares the width of the screen among figures, bars and names. */
#ifndef SCREEN_LAYOUT_H
#define SCREEN_LAYOUT_H

#include "tui/screen/digest.h"
#include "tui/screen/grid.h"

#define EXPONENT_WIDTH 5

struct grid layout_grid(const struct digest *digest, int width);

#endif
