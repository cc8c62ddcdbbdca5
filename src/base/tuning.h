/* The overrides of wezk_tune. Zero leaves a choice to the library. */
#ifndef WZ_BASE_TUNING_H
#define WZ_BASE_TUNING_H

#include "base/error.h"

typedef struct {
    uint32_t slice_log;      /* a slice of a large array holds at most 2^slice_log items */
    uint32_t window_bits;    /* of an MSM's digits */
    uint32_t msm_threads;    /* invocations that share an MSM's additions */
    uint32_t glv;            /* 1 never, 2 always */
    uint32_t limb_bits;      /* of field elements in kernels */
    uint32_t unroll;         /* rows of a field product written out in each turn of its loop */
    uint32_t workgroup_size; /* of the curve kernels */
    uint32_t tile_log;       /* an NTT workgroup holds 2^tile_log elements */
    uint32_t plain_cpu;      /* 1 keeps to portable C, whatever instructions the processor has */
} wz_tuning;

wezk_status wz_tuning_set(wz_tuning *tuning, wz_error *error, const char *name, uint32_t value);

#endif
