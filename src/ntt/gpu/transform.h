/* Transforms on the GPU. These calls queue work, as in gpu/gpu.h. Arrays hold 256-bit integers,
 * which are taken modulo r, and results are reduced. */
#ifndef WZ_NTT_GPU_TRANSFORM_H
#define WZ_NTT_GPU_TRANSFORM_H

#include "gpu/array.h"
#include "ntt/ntt.h"

/* A domain with its tables, each made when first needed. Start with the rest zeroed. */
typedef struct {
    wz_domain domain;
    wz_array twiddles[2]
                     [2]; /* by direction (inverse is 1), then by whether the input is reversed */
    wz_array unshift[2];  /* powers of 1/shift, in natural and in reversed order */
} wz_gpu_ntt;

/* Free the tables. Also needed after any failure, which may have left one unfilled. */
void wz_gpu_ntt_reset(wz_gpu *gpu, wz_gpu_ntt *ntt);

/* The shape that an array of `count` elements must have. */
wz_shape wz_ntt_shape(const wz_gpu *gpu, uint64_t count);

/* Transform each 2^log_n elements of `data`, in place. transform->domain is ntt's. */
void wz_gpu_transform(wz_gpu *gpu, wz_gpu_ntt *ntt, const wz_transform *transform,
                      const wz_array *data);

/* The H polynomial of wz_quotient, on ntt's coset. */
typedef struct {
    const wz_array *a, *b, *c; /* all overwritten; the result replaces c */
    wz_scalar scale;           /* they hold their values times this field element */
    bool multiply;             /* c holds nothing yet, and stands for a * b */
    bool divide;
} wz_gpu_quotient;

/* Start compiling what a quotient needs, with `multiply` set. */
void wz_gpu_quotient_prepare(wz_gpu *gpu, const wz_quotient *quotient);

/* Make the tables that a quotient needs now, rather than on first use; and their size. */
void wz_gpu_quotient_tables(wz_gpu *gpu, wz_gpu_ntt *ntt, bool divide);
uint64_t wz_gpu_quotient_table_bytes(const wz_gpu *gpu, const wz_quotient *quotient);

void wz_gpu_quotient_queue(wz_gpu *gpu, wz_gpu_ntt *ntt, const wz_gpu_quotient *job);

#endif
