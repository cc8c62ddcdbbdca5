#include "gpu/speeds.h"

#include <math.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "gpu/device.h"
#include "gpu/record.h"
#include "wgsl.h"

enum {
    WORKGROUP = 64,            /* as in gauge.wgsl */
    STEP_MULTIPLICATIONS = 64, /* likewise */
    MANY_GROUPS = 1 << 11,
    MOST_STEPS = 1 << 22,
    MOST_GROWTH = 32, /* from one heat to the next, so that none is much too long */
    BUS_BYTES = 4 << 20
};

/* A heat must be several times as long as a wait, which in some browsers takes a tenth of a second.
 */
static const double SHORTEST_HEAT = 1.5e-3, LONGEST_HEAT = 0.2, WAITS_IN_HEAT = 4;

/* A card that was busy when it was measured looks slow, and `auto` would never open it again. So
 * its figures expire: soon at first, and later each time. These are in seconds. */
enum { FIRST_TERM = 60 * 60, TERM_GROWTH = 8, LONGEST_TERM = 7 * 24 * 60 * 60 };

/* The gauge in one tier. */
typedef struct {
    wz_variant variant;
    const char *header;
    double multiplications; /* of digits, in a product: twice the square of their number */
    /* Names in the record. The figures hold for `term` seconds from `date`, a Unix time. */
    const char *products, *chain, *date, *term;
} gauge;

static void write_header(wz_text *out, const wz_target *target, const void *argument)
{
    (void)target;
    wz_text_append(out, ((const gauge *)argument)->header);
}

static const wz_shader shader = {.name = "gauge", .source = wz_wgsl_gpu_gauge};

/* Indexed by whether the tier is wide. */
static const gauge gauges[2] = {
    {.variant = {.name = "portable", .write = write_header, .argument = &gauges[0]},
     .header = "alias Sum = u32;\nconst DIGIT_BITS = 14u;\nconst MASK = 0x3fffu;\n",
     .multiplications = 2 * 19 * 19,
     .products = "products.portable",
     .chain = "chain.portable",
     .date = "date.portable",
     .term = "term.portable"},
    {.variant = {.name = "wide", .write = write_header, .argument = &gauges[1]},
     .header = "alias Sum = u64;\nconst DIGIT_BITS = 29u;\nconst MASK = 0x1fffffffu;\n",
     .multiplications = 2 * 9 * 9,
     .products = "products.wide",
     .chain = "chain.wide",
     .date = "date.wide",
     .term = "term.wide"},
};

void wz_gpu_list_gauges(wz_catalogue *catalogue)
{
    catalogue->add(catalogue, &shader, &gauges[catalogue->target->wide].variant);
}

/* ---- Using the speeds ---- */

double wz_work_seconds(wz_work work, const wz_speeds *speeds)
{
    static const wz_speeds fastest = {
        .products = 6e10, .chain = 2.5e6, .bytes = 1e10, .waits = 5e3};
    if (speeds->products == 0) speeds = &fastest;
    return work.products / fmax(speeds->products, speeds->portable_products) +
           work.chain / speeds->chain + work.bytes / speeds->bytes + work.waits / speeds->waits;
}

const wz_speeds *wz_gpu_speeds(const wz_gpu *gpu)
{
    return &gpu->speeds;
}

uint64_t wz_gpu_lanes(const wz_gpu *gpu)
{
    const wz_speeds *speeds = &gpu->speeds;
    return speeds->products > 0 ? (uint64_t)fmin(ceil(speeds->products / speeds->chain), 1e9) : 0;
}

double wz_gpu_multiplication_rate(const wz_gpu *gpu)
{
    return gpu->speeds.products * gauges[gpu->facts.target.wide].multiplications;
}

/* ---- The record ---- */

static uint64_t value_or_zero(const wz_record *record, const char *name)
{
    const uint64_t *value = wz_record_find(record, name);
    return value ? *value : 0;
}

/* A date in the future wraps round to a great age. */
static bool has_expired(const wz_record *record, const gauge *g)
{
    uint64_t age = wz_date() - value_or_zero(record, g->date);
    return age >= value_or_zero(record, g->term);
}

static void start_term(wz_record *record, const gauge *g)
{
    uint64_t term = wz_max(TERM_GROWTH * value_or_zero(record, g->term), FIRST_TERM);
    wz_record_set(record, g->date, wz_date());
    wz_record_set(record, g->term, wz_min(term, LONGEST_TERM));
}

static wz_speeds read_speeds(const wz_record *record, bool wide)
{
    wz_speeds speeds;
    const char *names[] = {gauges[wide].products, gauges[wide].chain, gauges[0].products, "bytes",
                           "waits"};
    double *rates[] = {&speeds.products, &speeds.chain, &speeds.portable_products, &speeds.bytes,
                       &speeds.waits};
    for (size_t i = 0; i < WZ_COUNT(names); i++) {
        *rates[i] = (double)value_or_zero(record, names[i]);
        if (*rates[i] == 0) return (wz_speeds){0};
    }
    return speeds;
}

wz_speeds wz_recorded_speeds(const wezk_adapter *adapter, bool wide)
{
    wz_record record = {0};
    wz_record_load(&record, adapter);
    return has_expired(&record, &gauges[wide]) ? (wz_speeds){0} : read_speeds(&record, wide);
}

/* ---- Measuring ---- */

typedef struct {
    wz_gpu *gpu;
    wz_span memory;
    double wait; /* seconds */
    wz_record record;
    wezk_status status;
} track;

/* Wait for the work that was queued since `began`. A browser's clock may not have moved at all. */
static double seconds_since(track *t, double began)
{
    t->status = wz_gpu_finish(t->gpu, t->status);
    return fmax(wz_now() - began, 1e-5);
}

/* Other work only ever slows a card, so the best figure so far is the truest. */
static void note(track *t, const char *name, double rate)
{
    wz_record_set(&t->record, name, wz_max((uint64_t)ceil(rate), value_or_zero(&t->record, name)));
}

/* The best time for sending bytes there and back. The first trip also makes the staging buffers. */
static double time_trips(track *t, void *data, size_t bytes)
{
    double best = INFINITY;
    for (unsigned trip = 0; trip < 3; trip++) {
        double began = wz_now();
        wz_gpu_write(t->gpu, t->memory, data, bytes);
        wz_gpu_download(t->gpu, data, bytes, t->memory);
        best = fmin(best, seconds_since(t, began));
    }
    return best;
}

static double less_a_wait(const track *t, double seconds)
{
    return fmax(seconds - t->wait, seconds / 4);
}

static double run_heat(track *t, const gauge *g, uint64_t groups, uint32_t steps)
{
    struct {
        uint32_t steps, never;
    } params = {.steps = steps, .never = UINT32_MAX};
    double began = wz_now();
    wz_gpu_run(t->gpu, wz_gpu_kernel(t->gpu, &shader, &g->variant), groups, WZ_PARAMS(params),
               {t->memory});
    return seconds_since(t, began);
}

/* Steps a second. The chains grow until two heats in a row are long enough. */
static double time_heats(track *t, uint32_t *steps, const gauge *g, uint64_t groups)
{
    double enough = fmin(fmax(WAITS_IN_HEAT * t->wait, SHORTEST_HEAT), LONGEST_HEAT), best = 0;
    for (unsigned long_heats = 0; long_heats < 2 && t->status == WEZK_OK;) {
        double seconds = run_heat(t, g, groups, *steps), working = less_a_wait(t, seconds);
        if (seconds >= enough || *steps == MOST_STEPS) {
            best = fmax(best, *steps / working);
            long_heats++;
        } else {
            double growth = fmin(ceil(1.25 * enough / working), MOST_GROWTH);
            *steps = (uint32_t)fmin(*steps * growth, MOST_STEPS);
            long_heats = 0;
        }
    }
    return best;
}

/* Products a second in each invocation. Compiling, or a busy host, can make heats long that have
 * almost no work. Then twice the steps take little longer, and the heats go on from there. */
static double time_gauge(track *t, const gauge *g, uint64_t groups)
{
    uint32_t steps = groups == 1 ? 64 : 1;
    double rate = time_heats(t, &steps, g, groups);
    while (t->status == WEZK_OK && steps <= MOST_STEPS / 2 && steps < LONGEST_HEAT * rate) {
        steps *= 2;
        if (steps / less_a_wait(t, run_heat(t, g, groups, steps)) < 1.5 * rate) break;
        rate = time_heats(t, &steps, g, groups);
    }
    return rate * (double)STEP_MULTIPLICATIONS / g->multiplications;
}

static void run_gauges(track *t, void *data)
{
    bool wide = t->gpu->facts.target.wide;
    t->wait = time_trips(t, data, 4);
    note(t, "waits", 1 / t->wait);
    note(t, "bytes", 2 * BUS_BYTES / less_a_wait(t, time_trips(t, data, BUS_BYTES)));
    for (const gauge *g = gauges; g <= gauges + wide; g++) {
        note(t, g->products, MANY_GROUPS * WORKGROUP * time_gauge(t, g, MANY_GROUPS));
        note(t, g->chain, time_gauge(t, g, 1));
        start_term(&t->record, g);
    }
}

static wezk_status measure(wz_gpu *gpu, bool afresh)
{
    void *data = wz_alloc(BUS_BYTES, 1);
    if (!data) return wz_out_of_memory(gpu->options.error, "measuring the GPU");
    /* This belongs to no job, so it counts against no budget. */
    uint64_t budget = gpu->options.budget, peak = gpu->peak;
    gpu->options.budget = 0;
    track t = {.gpu = gpu, .memory = wz_gpu_alloc(gpu, BUS_BYTES, "measuring the GPU")};
    if (!afresh) wz_record_load(&t.record, &gpu->facts.adapter);
    run_gauges(&t, data);
    wz_gpu_free(gpu, &t.memory);
    wezk_status status = wz_gpu_finish(gpu, t.status);
    gpu->options.budget = budget;
    gpu->peak = peak;
    wz_free(data);
    if (status != WEZK_OK) return status;

    gpu->speeds = read_speeds(&t.record, gpu->facts.target.wide);
    if (afresh)
        wz_record_replace(&t.record, &gpu->facts.adapter);
    else
        wz_record_save(&t.record, &gpu->facts.adapter);
    return WEZK_OK;
}

wezk_status wz_gpu_measure_again(wz_gpu *gpu)
{
    return measure(gpu, true);
}

bool wz_gpu_recall_speeds(wz_gpu *gpu)
{
    const wz_target *target = &gpu->facts.target;
    if (target->software) return true;
    gpu->speeds = wz_recorded_speeds(&gpu->facts.adapter, target->wide);
    if (gpu->speeds.products > 0) return true;
    for (const gauge *g = gauges; g <= gauges + target->wide; g++)
        wz_gpu_kernel(gpu, &shader, &g->variant);
    return false;
}

wezk_status wz_gpu_measure(wz_gpu *gpu)
{
    wezk_status status = measure(gpu, false);
    return wz_gpu_lost(gpu) ? status : WEZK_OK;
}
