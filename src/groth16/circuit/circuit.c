#include "groth16/circuit/circuit.h"

#include <inttypes.h>

#include "base/memory.h"

enum { ROW_GRAIN = 4096 };

wezk_status wz_known_curve(wz_error *error, const wz_curve **curve, wezk_curve id)
{
    *curve = wz_curve_find(id);
    return *curve ? WEZK_OK : wz_fail(error, WEZK_ERR_ARGUMENT, "%d is not a curve", (int)id);
}

void wezk_circuit_destroy(wezk_circuit *circuit)
{
    if (!circuit) return;
    for (int m = 0; m < WZ_MATRICES; m++) {
        wz_free(circuit->matrices[m].terms);
        wz_free(circuit->matrices[m].ends);
    }
    wz_free(circuit);
}

wezk_curve wezk_circuit_curve(const wezk_circuit *circuit)
{
    return circuit->curve->id;
}

/* ---- Putting one together ---- */

/* The block with room for more than `needed` items, or NULL. */
static void *grow(void *block, size_t *capacity, uint64_t needed, size_t size)
{
    if (needed < *capacity) return block;
    uint64_t larger = needed + needed / 2 + 64;
    block = wz_resize(block, larger, size);
    if (block) *capacity = (size_t)larger;
    return block;
}

wezk_status wz_matrix_add_row(wz_matrix *matrix, wz_error *error, wezk_term **terms, size_t count)
{
    uint32_t start = wz_term_count(matrix);
    if (count > UINT32_MAX - start)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "a matrix has more than 2^32 - 1 terms");

    uint32_t *ends = grow(matrix->ends, &matrix->row_capacity, matrix->rows, sizeof *ends);
    if (!ends) return wz_out_of_memory(error, "the constraints");
    matrix->ends = ends;
    wezk_term *all = grow(matrix->terms, &matrix->term_capacity, start + count, sizeof *all);
    if (!all) return wz_out_of_memory(error, "the constraints");
    matrix->terms = all;

    ends[matrix->rows++] = start + (uint32_t)count;
    *terms = all + start;
    return WEZK_OK;
}

static wezk_status check_sum(wz_error *error, const wezk_circuit *circuit, wezk_sum sum, size_t row)
{
    for (size_t i = 0; i < sum.count; i++) {
        const wezk_term *term = &sum.terms[i];
        if (term->variable >= circuit->wires)
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "constraint %zu uses wire %" PRIu32 ", but there are %" PRIu32, row,
                           term->variable, circuit->wires);
        if (wz_fe_find_unreduced(circuit->curve->fr, &term->coefficient, 1) == 0)
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "constraint %zu has a coefficient that is not below r", row);
    }
    return WEZK_OK;
}

static wezk_status check_terms(void *user, wz_error *error, size_t begin, size_t end)
{
    const wezk_circuit *circuit = user;
    wezk_status status = WEZK_OK;
    for (size_t row = begin; row < end && status == WEZK_OK; row++)
        for (int m = 0; m < WZ_MATRICES && status == WEZK_OK; m++)
            status = check_sum(error, circuit, wz_row(&circuit->matrices[m], (uint32_t)row), row);
    return status;
}

wezk_status wz_circuit_finish(wezk_context *ctx, wezk_circuit *circuit)
{
    wezk_status status = wz_parallel_try(ctx->pool, &ctx->error, circuit->constraints, ROW_GRAIN,
                                         check_terms, circuit);
    for (uint32_t wire = 0; wire <= circuit->publics && status == WEZK_OK; wire++) {
        for (int m = 0; m < WZ_MATRICES && status == WEZK_OK; m++) {
            wezk_term *term;
            status = wz_matrix_add_row(&circuit->matrices[m], &ctx->error, &term, m == WZ_A);
            if (status == WEZK_OK && m == WZ_A)
                *term = (wezk_term){.variable = wire, .coefficient = {{1}}};
        }
    }
    return status;
}

/* ---- A and B as a prover takes them ---- */

static uint64_t terms_before(const wezk_circuit *circuit, uint32_t row)
{
    return (uint64_t)wz_row_start(&circuit->matrices[WZ_A], row) +
           wz_row_start(&circuit->matrices[WZ_B], row);
}

static uint32_t row_of_term(const wezk_circuit *circuit, uint64_t index)
{
    uint32_t low = 0, high = circuit->matrices[WZ_A].rows;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(terms_before(circuit, middle) <= index ? &low : &high) = middle;
    }
    return low;
}

static wezk_status read_terms(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                              size_t length)
{
    (void)error;
    const wezk_circuit *circuit = source->state;
    const wz_field *fr = circuit->curve->fr;
    wz_scalar r_cubed;
    wz_fe_from_plain(fr, r_cubed.limb, fr->r_squared);

    uint64_t index = offset / sizeof(wz_term);
    uint32_t row = row_of_term(circuit, index);
    for (size_t done = 0; done < length; done += sizeof(wz_term), index++) {
        while (terms_before(circuit, row + 1) <= index) row++;
        size_t at = (size_t)(index - terms_before(circuit, row));
        wezk_sum a = wz_row(&circuit->matrices[WZ_A], row);
        wezk_sum b = wz_row(&circuit->matrices[WZ_B], row);
        const wezk_term *given = at < a.count ? &a.terms[at] : &b.terms[at - a.count];

        wz_term term = {.matrix = at < a.count ? WZ_A : WZ_B, .row = row, .wire = given->variable};
        wz_scalar coefficient = wz_scalar_load(&given->coefficient);
        wz_fe_mul(fr, coefficient.limb, coefficient.limb, r_cubed.limb);
        memcpy(term.coefficient, &coefficient, sizeof coefficient);
        memcpy((char *)out + done, &term, sizeof term);
    }
    return WEZK_OK;
}

wz_source wz_circuit_terms(const wezk_circuit *circuit)
{
    uint64_t count = terms_before(circuit, circuit->matrices[WZ_A].rows);
    return (wz_source){.read = read_terms,
                       .state = circuit,
                       .length = count * sizeof(wz_term),
                       .concurrent = true};
}
