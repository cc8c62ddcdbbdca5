/* The wires form independent lanes, interleaved, so that witnesses can be computed in parallel.
 * Each wire is a bit, or else the product of two sums that both hold its lane's previous product
 * or, at first, the public signal. Two wires that are always zero let each lane's last product into
 * both matrices. */
#include "circuit.h"

#include <stdlib.h>

enum { ONE, PUBLIC, ZERO, ANOTHER_ZERO, FIRST_LANE, PERIOD = 10, MAX_TERMS = 3 };

typedef struct {
    wezk_term terms[MAX_TERMS];
    size_t count;
} row_sum;

static size_t lane_count(const bench_circuit *shape)
{
    if (shape->log_n >= 18) return 64;
    return shape->log_n <= 12 ? 1 : (size_t)1 << (shape->log_n - 12);
}

size_t bench_circuit_constraints(const bench_circuit *shape)
{
    return ((size_t)1 << shape->log_n) - 2;
}

/* Every wire from FIRST_LANE on has a constraint, and each lane has two more. */
size_t bench_circuit_wires(const bench_circuit *shape)
{
    return FIRST_LANE + bench_circuit_constraints(shape) - 2 * lane_count(shape);
}

static uint32_t wire_at(const bench_circuit *shape, size_t lane, size_t step)
{
    return (uint32_t)(FIRST_LANE + step * lane_count(shape) + lane);
}

static size_t lane_length(const bench_circuit *shape, size_t lane)
{
    size_t lanes = lane_count(shape);
    return (bench_circuit_wires(shape) - FIRST_LANE - lane + lanes - 1) / lanes;
}

static bool is_bit(const bench_circuit *shape, size_t step)
{
    return shape->bits && step % PERIOD != 0;
}

/* The last product before `step`, or the public signal. */
static uint32_t previous_product(const bench_circuit *shape, size_t lane, size_t step)
{
    if (step == 0) return PUBLIC;
    return wire_at(shape, lane, shape->bits ? (step - 1) / PERIOD * PERIOD : step - 1);
}

/* One factor of the product at this step: the previous product, and one or two earlier wires. */
static row_sum factor(const bench_circuit *shape, size_t lane, size_t step, unsigned side)
{
    uint64_t seed = (uint64_t)(2 * wire_at(shape, lane, step) + side) << 20;
    row_sum sum = {{{previous_product(shape, lane, step), {{1}}}}, 1};
    size_t span = step > PERIOD ? (step - PERIOD) / 2 : 0; /* two ranges, apart from each other */
    size_t extra = span ? 1 + bench_random(&seed) % 2 : 1;
    for (size_t i = 0; i < extra; i++) {
        uint32_t wire = span ? wire_at(shape, lane, i * span + bench_random(&seed) % span) : ONE;
        sum.terms[sum.count++] = (wezk_term){wire, bench_random_scalar(&seed, shape->curve)};
    }
    return sum;
}

static row_sum pair(wezk_curve curve, uint32_t first, uint32_t second, int64_t times)
{
    return (row_sum){{{first, {{1}}}, {second, wezk_scalar_from_int(curve, times)}}, 2};
}

/* The sums name wires, and the builder wants its own names for them. */
static void enforce(wezk_builder *builder, const wezk_variable *variables, row_sum a, row_sum b,
                    row_sum c)
{
    row_sum *sums[] = {&a, &b, &c};
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < sums[i]->count; j++)
            sums[i]->terms[j].variable = variables[sums[i]->terms[j].variable];
    wezk_builder_enforce(builder, (wezk_sum){a.terms, a.count}, (wezk_sum){b.terms, b.count},
                         (wezk_sum){c.terms, c.count});
}

static void constrain(wezk_builder *builder, const wezk_variable *variables,
                      const bench_circuit *shape)
{
    wezk_curve curve = shape->curve;
    size_t lanes = lane_count(shape);
    const row_sum nothing = {0}, zeros = pair(curve, ZERO, ANOTHER_ZERO, 2);
    const row_sum minus_two = {{{ONE, wezk_scalar_from_int(curve, -2)}}, 1};
    for (uint32_t wire = FIRST_LANE; wire < bench_circuit_wires(shape); wire++) {
        size_t lane = (wire - FIRST_LANE) % lanes, step = (wire - FIRST_LANE) / lanes;
        if (is_bit(shape, step)) /* (b + 1)(b - 2) = -2 holds for 0 and 1 alone. */
            enforce(builder, variables, pair(curve, wire, ONE, 1), pair(curve, wire, ONE, -2),
                    minus_two);
        else
            enforce(builder, variables, factor(shape, lane, step, 0), factor(shape, lane, step, 1),
                    (row_sum){{{wire, {{1}}}}, 1});
    }
    for (size_t lane = 0; lane < lanes; lane++) {
        row_sum last = pair(curve, previous_product(shape, lane, lane_length(shape, lane)), ONE, 1);
        enforce(builder, variables, last, zeros, nothing);
        enforce(builder, variables, zeros, last, nothing);
    }
}

wezk_status bench_circuit_build(wezk_context *ctx, wezk_circuit **circuit,
                                const bench_circuit *shape)
{
    size_t wires = bench_circuit_wires(shape);
    wezk_variable *variables = calloc(wires, sizeof *variables);
    wezk_builder *builder = NULL;
    wezk_status status =
        variables ? wezk_builder_create(ctx, &builder, shape->curve) : WEZK_ERR_MEMORY;
    if (status == WEZK_OK) {
        const wezk_scalar any = {{0}};
        variables[ONE] = WEZK_ONE;
        variables[PUBLIC] = wezk_builder_public(builder, any);
        for (size_t wire = ZERO; wire < wires; wire++)
            variables[wire] = wezk_builder_private(builder, any);
        constrain(builder, variables, shape);
        status = wezk_builder_finish(ctx, circuit, NULL, builder);
    }
    wezk_builder_destroy(builder);
    free(variables);
    return status;
}

typedef struct {
    const bench_circuit *shape;
    wezk_scalar *witness;
    uint64_t seed;
} solving;

static wezk_scalar evaluate(const solving *job, row_sum sum)
{
    wezk_scalar value = job->witness[sum.terms[0].variable];
    for (size_t i = 1; i < sum.count; i++)
        value = wezk_scalar_mul_add(job->shape->curve, sum.terms[i].coefficient,
                                    job->witness[sum.terms[i].variable], value);
    return value;
}

static void solve_lane(void *user, size_t lane)
{
    const solving *job = user;
    const bench_circuit *shape = job->shape;
    uint64_t seed = (job->seed << 8 | lane) << 32;
    for (size_t step = 0; step < lane_length(shape, lane); step++) {
        wezk_scalar value = {{(uint8_t)(bench_random(&seed) & 1)}};
        if (!is_bit(shape, step))
            value = wezk_scalar_mul_add(shape->curve, evaluate(job, factor(shape, lane, step, 0)),
                                        evaluate(job, factor(shape, lane, step, 1)),
                                        (wezk_scalar){{0}});
        job->witness[wire_at(shape, lane, step)] = value;
    }
}

void bench_circuit_witness(wezk_scalar *witness, const bench_circuit *shape, uint64_t seed)
{
    solving job = {shape, witness, seed};
    witness[ONE] = (wezk_scalar){{1}};
    witness[PUBLIC] = bench_random_scalar(&seed, shape->curve);
    witness[ZERO] = witness[ANOTHER_ZERO] = (wezk_scalar){{0}};
    bench_parallel(lane_count(shape), solve_lane, &job);
}
