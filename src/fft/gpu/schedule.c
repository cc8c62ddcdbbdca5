#include "fft/gpu/schedule.h"

#include "base/bits.h"

enum {
    BANKS = 32,          /* of workgroup memory */
    MOST_POINTS = 16384, /* of a pass */
    USUAL_RADIX = 16,    /* the most values in an invocation, unless its row is a long one */
    THREE_STAGES = USUAL_RADIX * USUAL_RADIX * USUAL_RADIX,
    MOST_THREADS = 512, /* in a workgroup; more would leave each too few registers */
    LEAST_COLUMNS = 4   /* 32 bytes, the least that a GPU fetches from memory */
};

/* Such a row may take twice the usual registers, and cross the board in halves, since a second pass
 * over memory would cost more. Halves need every radix to be even. */
static bool is_long_row(const wz_fft_pass *pass)
{
    return pass->points == pass->size && !pass->convolve && wz_is_pow2(pass->size) &&
           pass->size >= THREE_STAGES;
}

static void choose_stages(wz_fft_pass *pass)
{
    uint32_t most = is_long_row(pass) && pass->size > THREE_STAGES ? 2 * USUAL_RADIX : USUAL_RADIX;
    /* With one stage an invocation would have a row to itself, and read memory in tiny pieces. */
    unsigned count = pass->points >= 16 ? 2 : 1;
    uint32_t radices[WZ_FFT_MAX_STAGES / 2];
    while (!wz_fft_split(radices, count, pass->points, most)) count++;

    /* In a long column an invocation takes as many butterflies as its registers hold. */
    uint32_t butterflies = count > 2 ? most / radices[0] : 1;
    pass->threads = (uint32_t)wz_div_up(pass->points / radices[0], butterflies);
    pass->stage_count = pass->convolve ? 2 * count : count;
    pass->twiddles = pass->done > 1 ? (radices[0] + pass->points / radices[0]) * pass->done : 0;
    bool transposes = pass->done == 1 || pass->convolve;
    for (uint32_t i = 0, done = 1; i < pass->stage_count; i++) {
        uint32_t radix = radices[i < count ? i : 2 * count - 1 - i];
        if (i == count) done = 1;
        /* Neighbouring invocations should touch neighbouring memory. That means going along a
         * column if it is a whole row, or in the last stage if it is stored as one run. */
        bool along =
            pass->points == pass->size || (transposes && done > 1 && i + 1 == pass->stage_count);
        pass->stages[i] =
            (wz_fft_stage){.radix = radix, .done = done, .table = pass->twiddles, .across = !along};
        pass->twiddles += radix * done;
        done *= radix;
    }
}

/* Lay out the board for the exchange before a stage, and return its size in cells. The cells that
 * neighbouring invocations touch should fall in different banks of workgroup memory. */
static uint32_t lay_out_board(wz_fft_stage *stage, const wz_fft_pass *pass)
{
    const wz_fft_stage *writer = stage - 1;
    uint32_t run = writer->done * (writer->across ? pass->columns : 1);
    stage->gap = run < BANKS && writer->radix % 2 == 0 ? writer->done : 0;
    uint32_t height = (pass->points + pass->points / stage->done * stage->gap) / pass->pieces;
    stage->column_step = writer->across ? 1 : height;
    stage->point_step = !writer->across ? 1 : stage->across ? pass->columns : pass->columns | 1;
    return height * (writer->across ? stage->point_step : pass->columns);
}

static bool fits(wz_fft_pass *pass, const wz_target *target)
{
    pass->cells = 1;
    for (unsigned i = 1; i < pass->stage_count; i++)
        if (pass->stages[i].done > 1)
            pass->cells = (uint32_t)wz_max(pass->cells, lay_out_board(&pass->stages[i], pass));
    /* Beside the board, each column has two words for its bands. */
    return (pass->cells + 2 * pass->columns) * sizeof(float) <= target->max_workgroup_bytes &&
           pass->columns * pass->threads <= wz_min(target->max_workgroup_size, MOST_THREADS);
}

static bool shape_pass(wz_fft_pass *pass, const wz_target *target)
{
    choose_stages(pass);
    bool whole_rows = pass->points == pass->size;
    uint32_t most_pieces = is_long_row(pass) ? 2 : 1;
    /* Small workgroups overlap each other's waits, and wide ones read longer runs. */
    pass->columns = (uint32_t)(whole_rows ? wz_max(128 / pass->threads, 1)
                                          : wz_max(256 / pass->threads, 2 * LEAST_COLUMNS));
    for (; pass->columns >= (whole_rows ? 1 : LEAST_COLUMNS); pass->columns /= 2)
        for (pass->pieces = 1; pass->pieces <= most_pieces; pass->pieces++)
            if (fits(pass, target)) return true;
    return false;
}

static bool try_passes(wz_fft_schedule *schedule, const wz_target *target, uint32_t size,
                       bool bluestein, unsigned count)
{
    uint32_t points[WZ_FFT_MAX_PASSES], tile_log = wz_tuned(target->tuning, &wz_knob_tile_log, 0);
    uint32_t most = tile_log ? 1U << wz_max(tile_log, 4) : MOST_POINTS;
    if (!wz_fft_split(points, count, size, most)) return false;

    schedule->count = count;
    for (unsigned i = count; bluestein && i > 1; i--) points[schedule->count++] = points[i - 2];

    for (uint32_t i = 0, done = 1; i < schedule->count; i++) {
        wz_fft_pass *pass = &schedule->passes[i];
        *pass = (wz_fft_pass){
            .size = size,
            .points = points[i],
            .done = done,
            .second = i == 1,
            .last = i + 1 == schedule->count,
            .chirp_in = bluestein && i == 0,
            .convolve = bluestein && i + 1 == count,
            .chirp_out = bluestein && i + 1 == schedule->count,
        };
        if (!shape_pass(pass, target)) return false;
        done = pass->convolve ? pass->points : done * pass->points;
    }
    return true;
}

void wz_fft_make_schedule(wz_fft_schedule *schedule, const wz_target *target, uint32_t size,
                          bool bluestein)
{
    /* Passes of at most 16 points fit any device, and no size needs over nine of those. */
    for (unsigned count = 1; !try_passes(schedule, target, size, bluestein, count);) count++;
}

/* A table whose entry k of line t is exp(-2 pi i t k / order). */
typedef struct {
    wz_complex *entries;
    uint32_t width, order;
} root_matrix;

static void fill_entries(void *user, size_t begin, size_t end)
{
    const root_matrix *matrix = user;
    for (size_t i = begin; i < end; i++)
        matrix->entries[i] = wz_fft_root(i / matrix->width * (i % matrix->width), matrix->order);
}

static void fill(wz_pool *pool, wz_complex *entries, uint32_t lines, uint32_t width, uint32_t order)
{
    root_matrix matrix = {.entries = entries, .width = width, .order = order};
    wz_parallel_ranges(pool, lines * width, 1 << 13, fill_entries, &matrix);
}

void wz_fft_fill_twiddles(wz_complex *table, wz_pool *pool, const wz_fft_pass *pass)
{
    /* Between passes, input t of the first stage's butterfly j takes the product of a twiddle for t
     * and one for j. A single table would be as large as the row. */
    uint32_t radix = pass->stages[0].radix, done = pass->done;
    if (done > 1) {
        fill(pool, table, radix, done, radix * done);
        fill(pool, table + radix * done, pass->points / radix, done, pass->points * done);
    }
    for (const wz_fft_stage *s = pass->stages; s < pass->stages + pass->stage_count; s++)
        fill(pool, table + s->table, s->radix, s->done, s->radix * s->done);
}
