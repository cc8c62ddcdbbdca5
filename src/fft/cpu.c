/* Stockham's transform on the CPU, one sweep per radix. Threads take whole rows when those are
 * short, and share each sweep when they are long. */
#include "base/bits.h"
#include "base/memory.h"
#include "fft/fft.h"

enum {
    GRAIN = 1 << 13,    /* butterflies or samples in a task */
    LONG_ROW = 1 << 17, /* samples */
    ROUND = 1 << 23     /* samples between reports of progress */
};

/* One trip over a row, which combines every `radix` transforms of length `done` into one. */
typedef struct {
    const wz_complex *roots, *from;
    wz_complex *to;
    uint32_t size, radix, done;
} sweep;

static inline wz_complex add(wz_complex a, wz_complex b)
{
    return (wz_complex){a.re + b.re, a.im + b.im};
}

static inline wz_complex subtract(wz_complex a, wz_complex b)
{
    return (wz_complex){a.re - b.re, a.im - b.im};
}

/* A butterfly reads x at steps of `apart` and writes y at steps of `done`. Input t is first
 * multiplied by its twiddle, roots[t * step]. */
static inline void butterfly4(const sweep *s, wz_complex *y, const wz_complex *x, size_t apart,
                              size_t step)
{
    wz_complex a = x[0], b = wz_complex_mul(x[apart], s->roots[step]);
    wz_complex c = wz_complex_mul(x[2 * apart], s->roots[2 * step]);
    wz_complex d = wz_complex_mul(x[3 * apart], s->roots[3 * step]);
    wz_complex even = add(a, c), odd = add(b, d), a_less_c = subtract(a, c);
    wz_complex b_less_d = {b.im - d.im, d.re - b.re}; /* times -i */
    y[0] = add(even, odd);
    y[s->done] = add(a_less_c, b_less_d);
    y[2 * s->done] = subtract(even, odd);
    y[3 * s->done] = subtract(a_less_c, b_less_d);
}

static inline void butterfly_prime(const sweep *s, wz_complex *y, const wz_complex *x, size_t apart,
                                   size_t step)
{
    wz_complex twiddled[WZ_FFT_MAX_PRIME];
    for (size_t t = 1; t < s->radix; t++)
        twiddled[t] = wz_complex_mul(x[t * apart], s->roots[t * step]);
    for (size_t k = 0; k < s->radix; k++) {
        wz_complex sum = x[0];
        for (size_t t = 1, power = 0; t < s->radix; t++) {
            power += power + k < s->radix ? k : k - s->radix;
            sum = add(sum, wz_complex_mul(twiddled[t], s->roots[power * apart]));
        }
        y[k * s->done] = sum;
    }
}

static void sweep_range(void *user, size_t begin, size_t end)
{
    const sweep s = *(const sweep *)user;
    size_t apart = s.size / s.radix, step = apart / s.done, k = begin % s.done;
    for (size_t j = begin; j < end; j++, k = k + 1 < s.done ? k + 1 : 0) {
        wz_complex *y = s.to + (j - k) * s.radix + k;
        if (s.radix == 4)
            butterfly4(&s, y, s.from + j, apart, k * step);
        else
            butterfly_prime(&s, y, s.from + j, apart, k * step);
    }
}

/* Two arrays of plan->size samples, which change places after each sweep. */
typedef struct {
    wz_complex *data, *spare;
} workspace;

static void transform(const wezk_fft_plan *plan, wz_pool *pool, workspace *work)
{
    for (uint32_t done = 1; done < plan->size;) {
        uint32_t left = plan->size / done, radix = left % 4 == 0 ? 4 : wz_fft_least_prime(left);
        sweep s = {.roots = plan->roots,
                   .from = work->data,
                   .to = work->spare,
                   .size = plan->size,
                   .radix = radix,
                   .done = done};
        wz_parallel_ranges(pool, plan->size / radix, GRAIN, sweep_range, &s);
        *work = (workspace){.data = work->spare, .spare = work->data};
        done *= radix;
    }
}

static void scale(wz_complex *samples, size_t count, wz_complex factors)
{
    if (factors.re == 1 && factors.im == 1) return;
    for (size_t i = 0; i < count; i++) {
        samples[i].re *= factors.re;
        samples[i].im *= factors.im;
    }
}

static void convolve(const wezk_fft_plan *plan, wz_pool *pool, workspace *work)
{
    for (size_t i = 0; i < plan->length; i++)
        work->data[i] = wz_complex_mul(work->data[i], plan->chirp[i]);
    memset(work->data + plan->length, 0, (plan->size - plan->length) * sizeof *work->data);
    transform(plan, pool, work);
    for (size_t i = 0; i < plan->size; i++)
        work->data[i] = wz_conjugate(wz_complex_mul(work->data[i], plan->response[i]));
    transform(plan, pool, work);
    for (size_t i = 0; i < plan->length; i++)
        work->data[i] = wz_complex_mul(wz_conjugate(work->data[i]), plan->chirp[i]);
}

static void transform_row(const wz_fft_job *job, wz_pool *pool, wz_complex *memory, size_t row)
{
    const wezk_fft_plan *plan = job->plan;
    size_t bytes = plan->length * sizeof *memory;
    workspace work = {.data = memory, .spare = memory + plan->size};
    memcpy(work.data, job->in + row * bytes, bytes);
    job->bands[row] = wz_fft_band_of(work.data, plan->length);
    float factor = wz_fft_band_factor(job->bands[row]);
    wz_complex load = job->load_scale, store = job->store_scale;
    scale(work.data, plan->length, (wz_complex){load.re * factor, load.im * factor});
    if (plan->chirp)
        convolve(plan, pool, &work);
    else
        transform(plan, pool, &work);
    scale(work.data, plan->length, (wz_complex){store.re / factor, store.im / factor});
    memcpy(job->out + row * bytes, work.data, bytes);
}

typedef struct {
    const wz_fft_job *job;
    wz_pool *row_pool;  /* the threads that share a row, or NULL */
    wz_complex *memory; /* `stride` samples for each worker */
    size_t stride, rows_per_task, first, end;
} batch;

static void transform_rows(void *user, size_t task, unsigned worker)
{
    const batch *b = user;
    size_t begin = b->first + task * b->rows_per_task;
    for (size_t row = begin; row < wz_min(begin + b->rows_per_task, b->end); row++)
        transform_row(b->job, b->row_pool, b->memory + worker * b->stride, row);
}

/* Room for `samples`, once the plan has its roots. NULL when memory runs out. */
static wz_complex *prepare(wezk_fft_plan *plan, uint64_t samples)
{
    if (!plan->roots) plan->roots = wz_fft_roots(plan->ctx->pool, plan->size);
    return plan->roots ? wz_alloc(samples, sizeof(wz_complex)) : NULL;
}

wezk_status wz_fft_cpu(const wz_fft_job *job)
{
    wezk_context *ctx = job->plan->ctx;
    size_t size = job->plan->size, round = wz_div_up(ROUND, size);
    bool share_rows = size >= LONG_ROW || job->count == 1;
    wz_pool *batch_pool = share_rows ? NULL : ctx->pool;
    batch b = {
        .job = job,
        .row_pool = share_rows ? ctx->pool : NULL,
        .stride = 2 * size + 16, /* The gap keeps workers out of each other's cache lines. */
        .rows_per_task = wz_div_up(GRAIN, size),
    };
    b.memory = prepare(job->plan, (uint64_t)b.stride * wz_pool_threads(batch_pool));
    if (!b.memory) return wz_out_of_memory(&ctx->error, "the FFT");

    wezk_status status = WEZK_OK;
    for (; b.first < job->count && status == WEZK_OK; b.first = b.end) {
        b.end = wz_min(b.first + round, job->count);
        wz_parallel(batch_pool, wz_div_up(b.end - b.first, b.rows_per_task), transform_rows, &b);
        status = wz_progress(ctx, "FFT", b.end, job->count);
    }
    wz_free(b.memory);
    return status;
}

wezk_status wz_fft_cpu_in_place(wezk_fft_plan *plan, wz_complex *samples)
{
    wz_complex *spare = prepare(plan, plan->size);
    if (!spare) return wz_out_of_memory(&plan->ctx->error, "the FFT");
    workspace work = {.data = samples, .spare = spare};
    transform(plan, plan->ctx->pool, &work);
    if (work.data == spare) memcpy(samples, spare, plan->size * sizeof *samples);
    wz_free(spare);
    return WEZK_OK;
}

enum { GAUGE_SAMPLES = 1024 }; /* A sweep of radix 4 has as many butterflies of radix 2. */

static void sweep_once(const void *unused)
{
    (void)unused;
    wz_complex from[GAUGE_SAMPLES] = {0}, to[GAUGE_SAMPLES];
    sweep s = {
        .roots = from, .from = from, .to = to, .size = GAUGE_SAMPLES, .radix = 4, .done = 16};
    wz_parallel_ranges(NULL, GAUGE_SAMPLES / 4, GRAIN, sweep_range, &s);
}

/* Real rows are also copied and scaled, and seldom stay in the nearest cache. */
double wz_fft_butterfly_seconds(wezk_context *ctx)
{
    return 1.5 * wz_gauge_cpu(ctx, sweep_once, NULL) / (double)GAUGE_SAMPLES;
}
