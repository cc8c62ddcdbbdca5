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

/* Combines each `radix` transforms of length `done` into one. */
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

/* A butterfly reads x at steps of `apart` and writes y at steps of `done`. Input t is first turned
 * by root number t * turn. */
static inline void butterfly4(const sweep *s, wz_complex *y, const wz_complex *x, size_t apart,
                              size_t turn)
{
    wz_complex a = x[0], b = wz_complex_mul(x[apart], s->roots[turn]);
    wz_complex c = wz_complex_mul(x[2 * apart], s->roots[2 * turn]);
    wz_complex d = wz_complex_mul(x[3 * apart], s->roots[3 * turn]);
    wz_complex even = add(a, c), odd = add(b, d), near = subtract(a, c);
    wz_complex far = {b.im - d.im, d.re - b.re};
    y[0] = add(even, odd);
    y[s->done] = add(near, far);
    y[2 * s->done] = subtract(even, odd);
    y[3 * s->done] = subtract(near, far);
}

static inline void butterfly_prime(const sweep *s, wz_complex *y, const wz_complex *x, size_t apart,
                                   size_t turn)
{
    wz_complex turned[WZ_FFT_MAX_PRIME];
    for (size_t t = 1; t < s->radix; t++)
        turned[t] = wz_complex_mul(x[t * apart], s->roots[t * turn]);
    for (size_t k = 0; k < s->radix; k++) {
        wz_complex sum = x[0];
        for (size_t t = 1, power = 0; t < s->radix; t++) {
            power += power + k < s->radix ? k : k - s->radix;
            sum = add(sum, wz_complex_mul(turned[t], s->roots[power * apart]));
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
        sweep s = {plan->roots, work->data, work->spare, plan->size, radix, done};
        wz_parallel_ranges(pool, plan->size / radix, GRAIN, sweep_range, &s);
        *work = (workspace){work->spare, work->data};
        done *= radix;
    }
}

static wz_complex scaled(wz_complex a, wz_complex scale)
{
    return (wz_complex){a.re * scale.re, a.im * scale.im};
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
    workspace work = {memory, memory + plan->size};
    memcpy(work.data, job->in + row * bytes, bytes);
    for (size_t i = 0; i < plan->length; i++) work.data[i] = scaled(work.data[i], job->load_scale);
    if (plan->chirp)
        convolve(plan, pool, &work);
    else
        transform(plan, pool, &work);
    for (size_t i = 0; i < plan->length; i++) work.data[i] = scaled(work.data[i], job->store_scale);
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
    /* The gap keeps workers out of each other's cache lines. */
    batch b = {job, share_rows ? ctx->pool : NULL, NULL, 2 * size + 16, wz_div_up(GRAIN, size)};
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
    workspace work = {samples, spare};
    transform(plan, plan->ctx->pool, &work);
    if (work.data == spare) memcpy(samples, spare, plan->size * sizeof *samples);
    wz_free(spare);
    return WEZK_OK;
}
