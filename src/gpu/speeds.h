/* How fast a device is. This decides whether `auto` uses it, how many invocations a sum has, and
 * how much work makes a submission. A device is measured when it first opens, in about thirty
 * short waits, and its record keeps the result for a time. A software adapter is not measured.
 *
 * The unit of arithmetic is the *product*: a multiplication in a field of four 64-bit limbs. */
#ifndef WZ_GPU_SPEEDS_H
#define WZ_GPU_SPEEDS_H

#include "gpu/gpu.h"

/* Each is so many a second. All are 0 if the device has not been measured. */
typedef struct {
    double products;          /* on the whole device, in its widest integer tier */
    double chain;             /* the same in one invocation, each needing the one before */
    double portable_products; /* on the whole device, in the portable tier */
    double bytes;             /* to or from the host */
    double waits;             /* submitting next to nothing, and waiting for it */
} wz_speeds;

/* What a job asks of a GPU, in the same units. */
typedef struct {
    double products, chain, bytes, waits;
} wz_work;

/* A device that has not been measured is taken to be as fast as any, so that it gets its chance. */
double wz_work_seconds(wz_work work, const wz_speeds *speeds);

const wz_speeds *wz_gpu_speeds(const wz_gpu *gpu);

/* What the record says of an adapter that need not be open, with the wide tier or without it.
 * Figures that have expired count as none. */
wz_speeds wz_recorded_speeds(const wezk_adapter *adapter, bool wide);

/* Between jobs: measure the device, even a software one, and start its record afresh. */
wezk_status wz_gpu_measure_again(wz_gpu *gpu);

/* About how many invocations the device works on at the same instant; 0 if that is not known. */
uint64_t wz_gpu_lanes(const wz_gpu *gpu);

#endif
