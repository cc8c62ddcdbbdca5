/* Making programs of a module's templates.
 *
 * Each template is run once, on inputs that are only names. What does not depend on them is done
 * there and then, and the rest is recorded. A branch on the inputs is followed both ways, and the
 * two outcomes are merged by selects. A function that has such a branch, loop or index is left as a
 * call into the machine. A template that has such a loop or index gets no program, and neither do
 * those that contain it; the machine runs them, and hands their other components to programs. */
#ifndef WZ_WITNESS_SPECIALISE_SPECIALISE_H
#define WZ_WITNESS_SPECIALISE_SPECIALISE_H

#include "witness/calculator.h"

/* Give a native calculator its programs. Returns WEZK_OK, WEZK_ERR_MEMORY or WEZK_ERR_CANCELLED. */
wezk_status wz_specialise(wezk_context *ctx, wezk_calculator *calculator);

void wz_programs_free(wezk_calculator *calculator);

#endif
