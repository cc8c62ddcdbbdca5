#include "groth16/circuit/witness.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "field/values.h"

enum { ROW_GRAIN = 1024 };

void wezk_values_destroy(wezk_values *values)
{
    if (!values) return;
    wz_free_secret(values->scalars, values->count, sizeof *values->scalars);
    *values = (wezk_values){0};
}

wezk_status wz_check_witness(wz_error *error, uint32_t wires, const wezk_scalar *witness,
                             size_t count)
{
    static const wezk_scalar one = {{1}};
    /* Scripts look for these words, which are those of snarkjs and rapidsnark. */
    if (count != wires)
        return wz_fail(error, WEZK_ERR_ARGUMENT,
                       "Invalid witness length. Circuit: %" PRIu32 ", witness: %zu", wires, count);
    if (!witness) return wz_null_argument(error, "the witness");
    if (memcmp(witness, &one, sizeof one) != 0)
        return wz_fail(error, WEZK_ERR_FORMAT, "witness value 0 is not the constant 1");
    return WEZK_OK;
}

void wz_accumulate(const wz_field *fr, wz_scalar *total, const wezk_scalar *coefficient,
                   const wezk_scalar *value)
{
    wz_scalar factor = wz_scalar_load(coefficient), product = wz_scalar_load(value);
    wz_fe_mul(fr, product.limb, product.limb, factor.limb);
    wz_fe_add(fr, total->limb, total->limb, product.limb);
}

wz_scalar wz_product_of_totals(const wz_field *fr, const wz_scalar *a, const wz_scalar *b)
{
    /* Each total is divided by R and so is their Montgomery product, which makes three in all. */
    wz_scalar product;
    wz_fe_mul(fr, product.limb, a->limb, b->limb);
    for (int i = 0; i < 3; i++) wz_fe_from_plain(fr, product.limb, product.limb);
    return product;
}

typedef struct {
    const wezk_circuit *circuit;
    const wezk_scalar *witness;
    _Atomic uint32_t broken; /* the lowest such row so far */
} check_job;

static wezk_status check_rows(void *user, wz_error *error, size_t begin, size_t end)
{
    check_job *job = user;
    const wz_field *fr = job->circuit->curve->fr;
    for (size_t row = begin; row < end; row++) {
        wz_scalar totals[WZ_MATRICES] = {0};
        for (int m = 0; m < WZ_MATRICES; m++) {
            wezk_sum sum = wz_row(&job->circuit->matrices[m], (uint32_t)row);
            for (const wezk_term *term = sum.terms; term < sum.terms + sum.count; term++)
                wz_accumulate(fr, &totals[m], &term->coefficient, &job->witness[term->variable]);
        }
        wz_scalar product = wz_product_of_totals(fr, &totals[WZ_A], &totals[WZ_B]);
        wz_fe_from_plain(fr, totals[WZ_C].limb, totals[WZ_C].limb);
        if (wz_fe_equal(fr, product.limb, totals[WZ_C].limb)) continue;
        uint32_t lowest = job->broken;
        while (row < lowest &&
               !atomic_compare_exchange_weak(&job->broken, &lowest, (uint32_t)row)) {
        }
        return wz_fail(error, WEZK_ERR_INVALID,
                       "the witness breaks constraint %zu (counting from 0)", row);
    }
    return WEZK_OK;
}

wezk_status wz_circuit_check(wezk_context *ctx, uint32_t *broken, const wezk_circuit *circuit,
                             const wezk_scalar *witness, size_t count)
{
    if (!circuit) return wz_null_argument(&ctx->error, "the circuit");
    wezk_status status = wz_check_witness(&ctx->error, circuit->wires, witness, count);
    wz_values values = {
        .field = circuit->curve->fr, .what = "witness", .data = witness, .count = count};
    if (status == WEZK_OK) status = wz_values_check(&values, &ctx->error, 0, count);
    if (status != WEZK_OK) return status;
    check_job job = {.circuit = circuit, .witness = witness, .broken = UINT32_MAX};
    status =
        wz_parallel_try(ctx->pool, &ctx->error, circuit->constraints, ROW_GRAIN, check_rows, &job);
    *broken = job.broken;
    return status;
}

wezk_status wezk_circuit_check(wezk_context *ctx, const wezk_circuit *circuit,
                               const wezk_scalar *witness, size_t count)
{
    uint32_t broken;
    return wz_circuit_check(ctx, &broken, circuit, witness, count);
}
