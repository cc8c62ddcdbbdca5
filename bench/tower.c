/* wezk bench tower: field arithmetic and the packed inner product over whole arrays. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

typedef enum { MUL, SQUARE, INVERT, COPY, INNER_PRODUCT } operation;

typedef struct {
    bench_run *bench;
    wezk_context *oracle; /* the CPU engine */
    wezk_tower field;
    size_t count, bytes;
    uint8_t *a, *b, *expected, *result;
    wezk_buffer *buffers[3]; /* a, b and the result; NULL on the CPU */
} trial;

typedef struct {
    wezk_output out;
    wezk_input a, b;
    uint8_t *total; /* where the inner product goes, always on the host */
} arguments;

static wezk_status apply(wezk_context *ctx, const trial *t, operation op, arguments x)
{
    uint64_t total = 0, bits = 8 * (uint64_t)t->bytes;
    switch (op) {
    case MUL: return wezk_tower_mul(ctx, x.out, t->field, x.a, x.b, t->count);
    case SQUARE: return wezk_tower_square(ctx, x.out, t->field, x.a, t->count);
    case INVERT: return wezk_tower_invert(ctx, x.out, t->field, x.a, t->count);
    /* A conversion that changes nothing is a plain copy kernel. */
    case COPY: return wezk_tower_convert(ctx, x.out, t->field, t->field.basis, x.a, t->count);
    default: break;
    }
    wezk_status status = wezk_packed_inner_product(ctx, &total, x.a, x.b, bits);
    memcpy(x.total, &total, sizeof total);
    return status;
}

static arguments on_host(const trial *t, uint8_t *out)
{
    return (arguments){wezk_to_host(out), wezk_from_host(t->a), wezk_from_host(t->b), out};
}

/* Sums warm the GPU up, and leave nothing of the last result. */
static wezk_status run_once(trial *t, double *seconds, operation op, bool first)
{
    wezk_context *ctx = t->bench->ctx;
    wezk_buffer *const *on = t->buffers;
    arguments x = on[0] ? (arguments){wezk_to_buffer(on[2], 0), wezk_from_buffer(on[0], 0),
                                      wezk_from_buffer(on[1], 0), t->result}
                        : on_host(t, t->result);
    wezk_status status = WEZK_OK;
    for (bench_warm_up w = {.bench = t->bench, .first = first};
         status == WEZK_OK && bench_warming(&w);)
        status = wezk_tower_add(ctx, x.out, t->field, x.a, x.b, t->count);
    if (status != WEZK_OK) return status;
    if (on[0]) wezk_trace_start(ctx);
    double start = wz_now();
    status = apply(ctx, t, op, x);
    *seconds = wz_now() - start;
    if (status == WEZK_OK && on[0]) status = bench_gpu_seconds(t->bench, seconds);
    if (status != WEZK_OK || !on[0] || op == INNER_PRODUCT) return status;
    return wezk_buffer_read(ctx, t->result, t->bytes, on[2], 0);
}

/* Report the median time of an operation, and how many billion of `units` it does in a second. */
static int measure(trial *t, operation op, const char *name, const char *unit, size_t units)
{
    cli_session *cli = t->bench->cli;
    if (apply(t->oracle, t, op, on_host(t, t->expected)) != WEZK_OK)
        return cli_fail(cli, "%s", wezk_last_error(t->oracle));
    double seconds[1 + BENCH_RUNS] = {0}; /* The first run builds the kernel. */
    for (unsigned i = 0; i <= BENCH_RUNS; i++) {
        wezk_status status = run_once(t, &seconds[i], op, i == 1);
        if (status != WEZK_OK) return cli_report(cli, status);
        if (memcmp(t->result, t->expected, op == INNER_PRODUCT ? sizeof(uint64_t) : t->bytes) != 0)
            return cli_fail(cli, "wrong result while timing %s", name);
    }
    char key[64];
    double median = bench_median(seconds + 1, BENCH_RUNS);
    snprintf(key, sizeof key, "%s_ms", name);
    bench_number(t->bench, key, 1e3 * median);
    snprintf(key, sizeof key, "%s_%s_per_s", name, unit);
    if (median > 0) bench_number(t->bench, key, 1e-9 * (double)units / median);
    return CLI_OK;
}

/* On the CPU the oracle is the engine being timed, so it must also pass a test of its own: each
 * a^2 / a gives a again. */
static bool oracle_is_sound(const trial *t)
{
    wezk_input squares = wezk_from_host(t->expected), inverses = wezk_from_host(t->result);
    return apply(t->oracle, t, SQUARE, on_host(t, t->expected)) == WEZK_OK &&
           apply(t->oracle, t, INVERT, on_host(t, t->result)) == WEZK_OK &&
           apply(t->oracle, t, MUL, (arguments){wezk_to_host(t->result), squares, inverses}) ==
               WEZK_OK &&
           memcmp(t->result, t->a, t->bytes) == 0;
}

static int prepare(trial *t)
{
    cli_session *cli = t->bench->cli;
    t->oracle = bench_oracle();
    t->a = calloc(4, t->bytes);
    if (!t->a || !t->oracle) {
        cli_fail(cli, "out of memory for the arrays");
        return CLI_FAILED;
    }
    t->b = t->a + t->bytes;
    t->expected = t->b + t->bytes;
    t->result = t->expected + t->bytes;
    uint64_t seed = 1;
    bench_random_bytes(&seed, t->a, 2 * t->bytes);
    for (size_t i = 0; t->field.bits < 8 && i < t->bytes; i++)
        t->a[i] = (uint8_t)(t->a[i] >> (8 - t->field.bits));
    if (!oracle_is_sound(t)) return cli_fail(cli, "the CPU's arithmetic is wrong");

    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < 3 && bench_on_gpu(t->bench) && status == WEZK_OK; i++) {
        status = wezk_buffer_create(t->bench->ctx, &t->buffers[i], t->bytes);
        if (status == WEZK_OK && i < 2)
            status = wezk_buffer_write(t->bench->ctx, t->buffers[i], 0, i ? t->b : t->a, t->bytes);
    }
    return cli_report(cli, status);
}

static const cli_option size_option = BENCH_LOG_N(3, 26);
static const cli_option bits_option = {.name = "--bits",
                                       .value = "128|64|32|16|8|4|2|1",
                                       .is_choice = true,
                                       .help = "the tower field's width"};
static const cli_option basis_option = {
    .name = "--basis", .value = "kuro|binius", .is_choice = true, .help = "the tower's basis"};

static int run(bench_run *bench)
{
    static const char *const bases[] = {"kuro", "binius"};
    trial t = {.bench = bench};
    t.field.basis = (wezk_tower_basis)cli_choice(bench->args, &basis_option);
    t.field.bits = 128U >> cli_choice(bench->args, &bits_option);
    uint64_t log_n = cli_number(bench->args, &size_option, 0);
    if (!bench_begin(bench)) return CLI_FAILED;
    if (log_n == 0) log_n = bench_on_hardware(bench) ? 24 : 20;
    t.count = (size_t)1 << log_n;
    t.bytes = t.count * ((t.field.bits + 7) / 8);
    bench_text(bench, "basis", bases[t.field.basis]);
    bench_number(bench, "bits", t.field.bits);
    bench_number(bench, "count", (double)t.count);

    /* Bandwidth counts the bytes read and the bytes written. */
    bool done = prepare(&t) == CLI_OK && measure(&t, MUL, "mul", "billion", t.count) == CLI_OK &&
                measure(&t, SQUARE, "square", "billion", t.count) == CLI_OK &&
                measure(&t, INVERT, "invert", "billion", t.count) == CLI_OK &&
                measure(&t, COPY, "copy", "gb", 2 * t.bytes) == CLI_OK &&
                measure(&t, INNER_PRODUCT, "inner_product", "gb", 2 * t.bytes) == CLI_OK;
    for (size_t i = 0; i < 3; i++) wezk_buffer_destroy(t.buffers[i]);
    wezk_context_destroy(t.oracle);
    free(t.a);
    return done ? CLI_OK : CLI_FAILED;
}

const cli_form bench_tower = {
    .words = "tower",
    .options = CLI_LIST(cli_option, &size_option, &bits_option, &basis_option),
    .summary = "products, squares, inverses and the packed inner product of 2^N elements",
    BENCH_WORKLOAD(run),
};
