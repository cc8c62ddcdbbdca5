/* Checking the input signals, and giving them to a module. */
#ifndef WZ_WITNESS_INPUTS_H
#define WZ_WITNESS_INPUTS_H

#include "witness/machine/machine.h"

/* Refuse signals that are not exactly the circuit's inputs, as far as can be told without them. */
wezk_status wz_check_inputs(wz_run *run, const wezk_signal *signals, size_t count);

/* Give the module checked signals. The last value makes it run the circuit. */
wezk_status wz_set_inputs(wz_run *run, const wezk_signal *signals, size_t count);

#endif
