#include "cli/tools/trials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/system.h"

/* One engine's go at a problem. It makes at most one of the objects, in its first run. */
typedef struct {
    wezk_context *ctx;
    void *out;
    wezk_key *key;
    wezk_bases *bases;
    wezk_ntt_plan *ntt;
    wezk_hemera *hemera;
    wezk_fft_plan *fft;
} attempt;

struct trial_kind {
    wezk_status (*make_data)(wezk_context *cpu, trial_problem *p); /* may be NULL */
    wezk_status (*run)(attempt *a, const trial_problem *p);
    bool is_approximate; /* its answer is floats */
};

/* ---- A proof, which the library verifies ---- */

static bool append_to_data(void *problem, const void *bytes, size_t length)
{
    trial_problem *p = problem;
    char *data = realloc(p->data, p->data_bytes + length + 1);
    if (!data) return false;
    memcpy(data + p->data_bytes, bytes, length);
    p->data = data;
    p->data_bytes += length;
    return true;
}

/* Each value is the one before times its successor. A few rows are left for the public signals. */
static wezk_status make_key(wezk_context *cpu, trial_problem *p)
{
    wezk_builder *builder;
    wezk_circuit *circuit = NULL;
    wezk_status status = wezk_builder_create(cpu, &builder, p->trial->curve);
    if (status != WEZK_OK) return status;
    wezk_scalar one = wezk_scalar_from_int(p->trial->curve, 1);
    wezk_term x = {.variable = wezk_builder_public(builder, p->scalars[0]), .coefficient = one};
    for (size_t row = 4; row < p->count; row++) {
        const wezk_term terms[] = {x, {.variable = 0, .coefficient = one}};
        wezk_sum a = {.terms = terms, .count = 2}, b = {.terms = terms, .count = 1};
        x.variable = wezk_builder_private(builder, wezk_builder_evaluate(builder, a, b));
        wezk_builder_enforce(builder, a, b, (wezk_sum){.terms = &x, .count = 1});
    }
    status = wezk_builder_finish(cpu, &circuit, &p->witness, builder);
    if (status == WEZK_OK)
        status = wezk_setup_insecure(cpu, wezk_sink_callback(append_to_data, p), circuit);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    return status;
}

static wezk_status prove(attempt *a, const trial_problem *p)
{
    wezk_proof proof;
    wezk_source key = wezk_source_memory(p->data, p->data_bytes);
    wezk_status status = a->key ? WEZK_OK : wezk_key_load(a->ctx, &a->key, key, NULL);
    if (status != WEZK_OK) return status;
    return wezk_prove(a->ctx, &proof, a->key, p->witness.scalars, p->witness.count);
}

/* ---- The rest, which must give the CPU's answer ---- */

static wezk_status make_points(wezk_context *cpu, trial_problem *p)
{
    p->data = calloc(p->count, WEZK_MAX_G2_BYTES);
    if (!p->data) return WEZK_ERR_MEMORY;
    return wezk_generator_multiples(cpu, p->data, p->trial->curve, p->trial->group, p->scalars,
                                    p->count);
}

static wezk_status sum(attempt *a, const trial_problem *p)
{
    const wezk_bases_options options = {.size = sizeof options, .sums = 2};
    wezk_status status = a->bases ? WEZK_OK
                                  : wezk_bases_create(a->ctx, &a->bases, p->trial->curve,
                                                      p->trial->group, p->data, p->count, &options);
    if (status != WEZK_OK) return status;
    return wezk_msm(a->ctx, a->out, a->bases, wezk_from_host(p->scalars), p->count);
}

static wezk_status transform(attempt *a, const trial_problem *p)
{
    wezk_status status =
        a->ntt ? WEZK_OK : wezk_ntt_plan_create(a->ctx, &a->ntt, p->trial->curve, p->log_n, NULL);
    if (status != WEZK_OK) return status;
    return wezk_ntt(a->ctx, wezk_to_host(a->out), a->ntt, WEZK_NTT_FORWARD,
                    wezk_from_host(p->scalars), 1);
}

static wezk_status hash(attempt *a, const trial_problem *p)
{
    wezk_status status =
        a->hemera ? WEZK_OK : wezk_hemera_create(a->ctx, &a->hemera, WEZK_HEMERA_64);
    if (status != WEZK_OK) return status;
    return wezk_hemera_root(a->hemera, a->out, wezk_from_host(p->scalars),
                            p->count * sizeof *p->scalars);
}

static wezk_status multiply(attempt *a, const trial_problem *p)
{
    wezk_tower field = {.basis = WEZK_TOWER_BINIUS, .bits = 128};
    return wezk_tower_mul(a->ctx, wezk_to_host(a->out), field, wezk_from_host(p->scalars),
                          wezk_from_host(p->scalars + p->count / 2), p->count);
}

static wezk_status make_samples(wezk_context *cpu, trial_problem *p)
{
    (void)cpu;
    float *parts = p->data = calloc(2 * p->count, sizeof *parts);
    if (!parts) return WEZK_ERR_MEMORY;
    const uint8_t *bytes = (const uint8_t *)p->scalars;
    for (size_t i = 0; i < 2 * p->count; i++) parts[i] = (float)bytes[i] - 127;
    return WEZK_OK;
}

static wezk_status transform_samples(attempt *a, const trial_problem *p)
{
    wezk_status status = a->fft ? WEZK_OK : wezk_fft_plan_create(a->ctx, &a->fft, p->count, NULL);
    if (status != WEZK_OK) return status;
    return wezk_fft(a->ctx, wezk_to_host(a->out), a->fft, WEZK_FFT_FORWARD, wezk_from_host(p->data),
                    1);
}

static const trial_kind proof = {.make_data = make_key, .run = prove};
static const trial_kind msm = {.make_data = make_points, .run = sum};
static const trial_kind ntt = {.run = transform}, tree = {.run = hash}, tower = {.run = multiply};
static const trial_kind fft = {
    .make_data = make_samples, .run = transform_samples, .is_approximate = true};

const trial trials[] = {
    {.name = "proof, bn254", .kind = &proof, .curve = WEZK_BN254, .has_f64 = true},
    {.name = "proof, bls12-381", .kind = &proof, .curve = WEZK_BLS12_381},
    {.name = "MSM, bn254 G1", .kind = &msm, .curve = WEZK_BN254, .group = WEZK_G1, .has_f64 = true},
    {.name = "MSM, bn254 G2", .kind = &msm, .curve = WEZK_BN254, .group = WEZK_G2, .has_f64 = true},
    {.name = "NTT, bn254", .kind = &ntt, .curve = WEZK_BN254, .has_f64 = true},
    {.name = "Hemera tree", .kind = &tree},
    {.name = "tower products", .kind = &tower},
    {.name = "complex FFT", .kind = &fft},
    {0},
};

/* ---- Running one ---- */

static wezk_status solve(wezk_context *ctx, void *out, double *seconds, const trial_problem *p)
{
    attempt a = {.ctx = ctx, .out = out};
    wezk_status status = WEZK_OK;
    for (unsigned run = 0; run < 2 && status == WEZK_OK; run++) {
        double start = wz_now();
        status = p->trial->kind->run(&a, p);
        *seconds = wz_now() - start;
    }
    wezk_key_destroy(a.key);
    wezk_bases_destroy(a.bases);
    wezk_ntt_plan_destroy(a.ntt);
    wezk_hemera_destroy(a.hemera);
    wezk_fft_plan_destroy(a.fft);
    return status;
}

wezk_status trial_pose(wezk_context *cpu, trial_problem *problem, const trial *of, unsigned log_n)
{
    size_t count = (size_t)1 << log_n;
    *problem = (trial_problem){.trial = of,
                               .log_n = log_n,
                               .count = count,
                               .scalars = calloc(count, sizeof(wezk_scalar)),
                               .answer = calloc(count, sizeof(wezk_scalar))};
    if (!problem->scalars || !problem->answer) return WEZK_ERR_MEMORY;
    /* The same on every machine, so that a fault can be repeated. The top bytes stay 0. */
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte + 1 < WEZK_SCALAR_BYTES; byte++) {
            state = state * 0xd1342543de82ef95 + 1;
            problem->scalars[i].bytes[byte] = (uint8_t)(state >> 56);
        }
    }
    wezk_status status = of->kind->make_data ? of->kind->make_data(cpu, problem) : WEZK_OK;
    return status == WEZK_OK ? solve(cpu, problem->answer, &problem->cpu_seconds, problem) : status;
}

void trial_problem_destroy(trial_problem *problem)
{
    free(problem->scalars);
    free(problem->data);
    free(problem->answer);
    wezk_values_destroy(&problem->witness);
}

/* Each engine's relative error is below 5e-7. */
static bool is_near(const float *got, const float *answer, size_t count)
{
    double error = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        error += pow((double)got[i] - answer[i], 2);
        size += pow(answer[i], 2);
    }
    return sqrt(error / size) <= 1e-6;
}

wezk_status trial_attempt(wezk_context *ctx, double *seconds, const trial_problem *problem)
{
    void *out = calloc(problem->count, sizeof(wezk_scalar));
    if (!out) return WEZK_ERR_MEMORY;
    wezk_status status = solve(ctx, out, seconds, problem);
    bool right = problem->trial->kind->is_approximate
                     ? is_near(out, problem->answer, 2 * problem->count)
                     : memcmp(out, problem->answer, problem->count * sizeof(wezk_scalar)) == 0;
    free(out);
    return status == WEZK_OK && !right ? WEZK_ERR_INVALID : status;
}
