/* How a transform is cut into passes over memory, and each pass into stages in registers.
 *
 * A pass is one Stockham step of a large radix, `points`. It sees a row as a matrix whose columns
 * have that many points. A workgroup transforms a few neighbouring columns, so that memory is read
 * and written in runs. Within a column the same scheme repeats in stages, whose radices fit in
 * registers. Between stages the invocations trade values through the board, which is an array of
 * floats (cells) in workgroup memory.
 *
 * In Bluestein's convolution the second transform takes the passes in the opposite order. Its first
 * pass then has the same columns as the first transform's last, so one kernel does both. */
#ifndef WZ_FFT_GPU_SCHEDULE_H
#define WZ_FFT_GPU_SCHEDULE_H

#include "fft/numbers.h"
#include "gpu/shader/shader.h"

enum { WZ_FFT_MAX_STAGES = 12, WZ_FFT_MAX_PASSES = 15 };

typedef struct {
    uint32_t radix;
    uint32_t done;  /* the product of the earlier radices of this column transform */
    uint32_t table; /* where its radix * done twiddles start */
    bool across;    /* neighbouring invocations take neighbouring columns, not butterflies */

    /* Where the stage before leaves its results, if done > 1. With `gap` cells left free after each
     * `done` points, point i of column c is at c * column_step + i * point_step. */
    uint32_t gap, column_step, point_step;
} wz_fft_stage;

typedef struct {
    uint32_t size, points;
    uint32_t done;     /* the product of the earlier passes' points */
    bool second, last; /* in the schedule; the first has done = 1 */
    /* Bluestein's steps: the chirp before and after, and the product between the two transforms. */
    bool chirp_in, convolve, chirp_out;

    uint32_t columns, threads; /* columns in a workgroup, and invocations for each */
    uint32_t cells;            /* on the board */
    uint32_t pieces;           /* in which a column crosses the board: 1, or 2 halves */
    uint32_t twiddles;         /* in the pass's table */
    unsigned stage_count;
    wz_fft_stage stages[WZ_FFT_MAX_STAGES];
} wz_fft_pass;

typedef struct {
    unsigned count;
    wz_fft_pass passes[WZ_FFT_MAX_PASSES];
} wz_fft_schedule;

/* The fewest passes that fit the target. `size` <= 2^24 has only small prime factors. */
void wz_fft_make_schedule(wz_fft_schedule *schedule, const wz_target *target, uint32_t size,
                          bool bluestein);

/* Write the pass's table of twiddles. */
void wz_fft_fill_twiddles(wz_complex *table, wz_pool *pool, const wz_fft_pass *pass);

#endif
