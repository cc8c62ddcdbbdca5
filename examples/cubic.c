/* Define, set up, prove and verify a circuit with no files: "I know an x with x^3 + x + 5 = 35". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wezk/groth16.h>

#define CURVE WEZK_BLS12_381

static wezk_term times(int64_t coefficient, wezk_variable variable)
{
    return (wezk_term){variable, wezk_scalar_from_int(CURVE, coefficient)};
}

/* A new private variable, constrained to be a * b. */
static wezk_variable multiply(wezk_builder *builder, wezk_term a, wezk_term b)
{
    wezk_sum left = {&a, 1}, right = {&b, 1};
    wezk_term product =
        times(1, wezk_builder_private(builder, wezk_builder_evaluate(builder, left, right)));
    wezk_builder_enforce(builder, left, right, (wezk_sum){&product, 1});
    return product.variable;
}

static void define(wezk_builder *builder, int64_t secret, wezk_scalar result)
{
    wezk_variable x = wezk_builder_private(builder, wezk_scalar_from_int(CURVE, secret));
    wezk_variable square = multiply(builder, times(1, x), times(1, x));
    wezk_variable cube = multiply(builder, times(1, square), times(1, x));

    wezk_term sum[] = {times(1, cube), times(1, x), times(5, WEZK_ONE)};
    wezk_term one = times(1, WEZK_ONE), out = times(1, wezk_builder_public(builder, result));
    wezk_builder_enforce(builder, (wezk_sum){sum, 3}, (wezk_sum){&one, 1}, (wezk_sum){&out, 1});
}

typedef struct {
    char *data;
    size_t length;
} bytes;

static bool append(void *user, const void *data, size_t length)
{
    bytes *so_far = user;
    char *larger = realloc(so_far->data, so_far->length + length);
    if (!larger) return false;
    memcpy(larger + so_far->length, data, length);
    *so_far = (bytes){larger, so_far->length + length};
    return true;
}

int main(void)
{
    wezk_context *ctx;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;
    wezk_builder *builder = NULL;
    wezk_circuit *circuit = NULL;
    wezk_values witness = {NULL, 0};
    wezk_key *key = NULL;
    bytes zkey = {NULL, 0};
    wezk_proof proof;
    wezk_scalar result = wezk_scalar_from_int(CURVE, 35);

    wezk_status status = wezk_builder_create(ctx, &builder, CURVE);
    if (status != WEZK_OK) goto done;
    define(builder, 3, result);
    status = wezk_builder_finish(ctx, &circuit, &witness, builder);
    if (status != WEZK_OK) goto done;

    status = wezk_setup_insecure(ctx, wezk_sink_callback(append, &zkey), circuit);
    if (status != WEZK_OK) goto done;
    wezk_key_options options = {.size = sizeof options, .proofs = 1};
    status = wezk_key_load(ctx, &key, wezk_source_memory(zkey.data, zkey.length), &options);
    if (status != WEZK_OK) goto done;
    status = wezk_prove(ctx, &proof, key, witness.scalars, witness.count);
    if (status != WEZK_OK) goto done;

    /* The verifier sees the result, and nothing of x. */
    status = wezk_verify(ctx, wezk_key_vkey(key), &proof, &result, 1);

done:
    puts(status == WEZK_OK ? "OK" : wezk_last_error(ctx));
    wezk_key_destroy(key);
    free(zkey.data);
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
