/* The arithmetic benchmark behind wezk_run_chains. */
#ifndef WZ_MEASURE_CHAIN_H
#define WZ_MEASURE_CHAIN_H

#include "gpu/shader/shader.h"

void wz_chain_list_kernels(wz_catalogue *catalogue);

#endif
