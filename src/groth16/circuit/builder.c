/* Building a circuit and its witness together. */
#include <inttypes.h>

#include "base/memory.h"
#include "groth16/circuit/witness.h"

/* A private variable's wire is known only when all public ones are; until then it has this bit. */
static const wezk_variable PRIVATE = 0x80000000;

typedef struct {
    wezk_scalar *values;
    uint32_t count;
    size_t capacity;
} value_list;

struct wezk_builder {
    const wz_curve *curve;
    wezk_circuit *circuit; /* NULL until the first constraint */
    value_list publics, privates;
    wezk_status status;
    wz_error error;
};

wezk_scalar wezk_scalar_from_int(wezk_curve curve, int64_t value)
{
    const wz_curve *known = wz_curve_find(curve);
    wezk_scalar bytes = {{0}};
    if (!known) return bytes;
    wz_scalar scalar = {{value < 0 ? -(uint64_t)value : (uint64_t)value}};
    if (value < 0) wz_fe_neg(known->fr, scalar.limb, scalar.limb);
    memcpy(&bytes, &scalar, sizeof bytes);
    return bytes;
}

wezk_status wezk_builder_create(wezk_context *ctx, wezk_builder **builder, wezk_curve curve)
{
    *builder = NULL;
    const wz_curve *known;
    wezk_status status = wz_known_curve(&ctx->error, &known, curve);
    if (status != WEZK_OK) return status;
    *builder = wz_alloc(1, sizeof **builder);
    if (!*builder) return wz_out_of_memory(&ctx->error, "a builder");
    (*builder)->curve = known;
    return WEZK_OK;
}

static void reset(wezk_builder *builder)
{
    wezk_circuit_destroy(builder->circuit);
    wz_free_secret(builder->publics.values, builder->publics.count, sizeof(wezk_scalar));
    wz_free_secret(builder->privates.values, builder->privates.count, sizeof(wezk_scalar));
    *builder = (wezk_builder){.curve = builder->curve};
}

void wezk_builder_destroy(wezk_builder *builder)
{
    if (builder) reset(builder);
    wz_free(builder);
}

static uint32_t wire_count(const wezk_builder *builder)
{
    return 1 + builder->publics.count + builder->privates.count;
}

/* ---- Variables ---- */

static wezk_status append(wezk_builder *builder, value_list *list, const wezk_scalar *value)
{
    wz_error *error = &builder->error;
    if (wire_count(builder) == WZ_MAX_WIRES)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "there are more than 2^31 - 1 variables");
    if (wz_fe_find_unreduced(builder->curve->fr, value, 1) == 0)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the value of %s %" PRIu32 " is not below r",
                       list == &builder->publics ? "public signal" : "private variable",
                       list->count);

    if (list->count == list->capacity) {
        /* Resizing in place could leave the old values behind. */
        size_t capacity = 2 * list->capacity + 64;
        wezk_scalar *values = wz_alloc(capacity, sizeof *values);
        if (!values) return wz_out_of_memory(error, "the witness");
        if (list->count) memcpy(values, list->values, list->count * sizeof *values);
        wz_free_secret(list->values, list->count, sizeof *values);
        *list = (value_list){.values = values, .count = list->count, .capacity = capacity};
    }
    list->values[list->count++] = *value;
    return WEZK_OK;
}

wezk_variable wezk_builder_public(wezk_builder *builder, wezk_scalar value)
{
    if (builder->status == WEZK_OK) builder->status = append(builder, &builder->publics, &value);
    return builder->publics.count;
}

wezk_variable wezk_builder_private(wezk_builder *builder, wezk_scalar value)
{
    wezk_variable variable = PRIVATE | builder->privates.count;
    if (builder->status == WEZK_OK) builder->status = append(builder, &builder->privates, &value);
    return variable;
}

/* NULL for a variable that this builder has not made. */
static const wezk_scalar *value_of(const wezk_builder *builder, wezk_variable variable)
{
    static const wezk_scalar one = {{1}};
    if (variable == WEZK_ONE) return &one;
    const value_list *list = variable & PRIVATE ? &builder->privates : &builder->publics;
    uint32_t index = variable & PRIVATE ? variable - PRIVATE : variable - 1;
    return index < list->count ? &list->values[index] : NULL;
}

/* ---- Constraints ---- */

static uint32_t constraint_count(const wezk_builder *builder)
{
    return builder->circuit ? builder->circuit->constraints : 0;
}

static const char *fault_of(const wezk_builder *builder, wezk_sum sum)
{
    if (sum.count && !sum.terms) return "has NULL for its terms";
    for (size_t i = 0; i < sum.count; i++) {
        if (!value_of(builder, sum.terms[i].variable)) return "uses an unknown variable";
        if (wz_fe_find_unreduced(builder->curve->fr, &sum.terms[i].coefficient, 1) == 0)
            return "has a coefficient that is not below r";
    }
    return NULL;
}

/* Whether the builder has not failed, before or because of these sums. */
static bool accept_sums(wezk_builder *builder, const wezk_sum *sums, size_t count)
{
    for (size_t i = 0; i < count && builder->status == WEZK_OK; i++) {
        const char *fault = fault_of(builder, sums[i]);
        if (fault)
            builder->status =
                wz_fail(&builder->error, WEZK_ERR_ARGUMENT, "constraint %" PRIu32 " %s",
                        constraint_count(builder), fault);
    }
    return builder->status == WEZK_OK;
}

static wezk_status need_circuit(wezk_builder *builder)
{
    if (!builder->circuit) builder->circuit = wz_alloc(1, sizeof *builder->circuit);
    return builder->circuit ? WEZK_OK : wz_out_of_memory(&builder->error, "a circuit");
}

static wezk_status add_constraint(wezk_builder *builder, const wezk_sum sums[WZ_MATRICES])
{
    if (constraint_count(builder) == WZ_MAX_CONSTRAINTS)
        return wz_fail(&builder->error, WEZK_ERR_ARGUMENT,
                       "there are more than 2^31 - 1 constraints");
    wezk_status status = need_circuit(builder);
    for (int m = 0; m < WZ_MATRICES && status == WEZK_OK; m++) {
        wezk_term *terms;
        size_t count = sums[m].count;
        status = wz_matrix_add_row(&builder->circuit->matrices[m], &builder->error, &terms, count);
        if (status == WEZK_OK && count) memcpy(terms, sums[m].terms, count * sizeof *terms);
    }
    if (status == WEZK_OK) builder->circuit->constraints++;
    return status;
}

void wezk_builder_enforce(wezk_builder *builder, wezk_sum a, wezk_sum b, wezk_sum c)
{
    const wezk_sum sums[] = {a, b, c};
    if (accept_sums(builder, sums, WZ_COUNT(sums))) builder->status = add_constraint(builder, sums);
}

wezk_scalar wezk_builder_evaluate(wezk_builder *builder, wezk_sum a, wezk_sum b)
{
    const wezk_sum sums[] = {a, b};
    wezk_scalar value = {{0}};
    if (!accept_sums(builder, sums, WZ_COUNT(sums))) return value;

    wz_scalar totals[WZ_COUNT(sums)] = {0};
    for (size_t i = 0; i < WZ_COUNT(sums); i++)
        for (size_t k = 0; k < sums[i].count; k++)
            wz_accumulate(builder->curve->fr, &totals[i], &sums[i].terms[k].coefficient,
                          value_of(builder, sums[i].terms[k].variable));
    wz_scalar product = wz_product_of_totals(builder->curve->fr, &totals[0], &totals[1]);
    memcpy(&value, &product, sizeof value);
    return value;
}

/* ---- Finishing ---- */

static uint32_t wire_of(const wezk_builder *builder, wezk_variable variable)
{
    return variable & PRIVATE ? 1 + builder->publics.count + (variable - PRIVATE) : variable;
}

static wezk_status make_witness(wz_error *error, wezk_values *witness, const wezk_builder *builder)
{
    wezk_scalar *values = wz_alloc(wire_count(builder), sizeof *values);
    if (!values) return wz_out_of_memory(error, "the witness");
    for (wezk_variable wire = WEZK_ONE; wire <= builder->publics.count; wire++)
        values[wire] = *value_of(builder, wire);
    for (uint32_t i = 0; i < builder->privates.count; i++)
        values[wire_of(builder, PRIVATE | i)] = builder->privates.values[i];
    *witness = (wezk_values){.scalars = values, .count = wire_count(builder)};
    return WEZK_OK;
}

static wezk_status finish_circuit(wezk_context *ctx, const wezk_builder *builder)
{
    wezk_circuit *circuit = builder->circuit;
    circuit->curve = builder->curve;
    circuit->wires = wire_count(builder);
    circuit->publics = builder->publics.count;
    for (wz_matrix *matrix = circuit->matrices; matrix < circuit->matrices + WZ_MATRICES; matrix++)
        for (uint32_t i = 0; i < wz_term_count(matrix); i++)
            matrix->terms[i].variable = wire_of(builder, matrix->terms[i].variable);
    return wz_circuit_finish(ctx, circuit);
}

wezk_status wezk_builder_finish(wezk_context *ctx, wezk_circuit **circuit, wezk_values *witness,
                                wezk_builder *builder)
{
    if (circuit) *circuit = NULL;
    if (witness) *witness = (wezk_values){0};
    if (!builder) return wz_null_argument(&ctx->error, "the builder");
    wezk_status status = builder->status == WEZK_OK ? need_circuit(builder) : builder->status;
    if (status != WEZK_OK) ctx->error = builder->error;

    if (status == WEZK_OK && circuit) status = finish_circuit(ctx, builder);
    if (status == WEZK_OK && witness) status = make_witness(&ctx->error, witness, builder);
    if (status == WEZK_OK && circuit) {
        *circuit = builder->circuit;
        builder->circuit = NULL;
    }
    reset(builder);
    return status;
}
