/* prove KEY WITNESS...: load a key once, then print a proof and its public signals for each
 * witness. */
#include <stdio.h>
#include <wezk/groth16.h>

static bool print(void *user, const void *data, size_t length)
{
    return fwrite(data, 1, length, user) == length;
}

static wezk_status prove(wezk_context *ctx, wezk_key *key, const char *witness_path)
{
    const wezk_vkey *vkey = wezk_key_vkey(key);
    wezk_sink out = wezk_sink_callback(print, stdout);
    wezk_values witness;
    wezk_proof proof;

    wezk_status status =
        wezk_witness_load(ctx, &witness, wezk_vkey_curve(vkey), wezk_source_file(witness_path));
    if (status == WEZK_OK) status = wezk_prove(ctx, &proof, key, witness.scalars, witness.count);
    if (status == WEZK_OK)
        status = wezk_proof_write(ctx, out, out, WEZK_FORMAT_JSON, &proof, witness.scalars + 1,
                                  wezk_vkey_publics(vkey));
    if (status == WEZK_OK) putchar('\n');
    wezk_values_destroy(&witness);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: prove KEY WITNESS...\n", stderr);
        return 2;
    }
    wezk_context *ctx;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;

    wezk_key *key;
    wezk_key_options options = {.size = sizeof options, .proofs = (uint32_t)argc - 2};
    wezk_status status = wezk_key_load(ctx, &key, wezk_source_file(argv[1]), &options);
    for (int i = 2; i < argc && status == WEZK_OK; i++) status = prove(ctx, key, argv[i]);
    if (status != WEZK_OK) fprintf(stderr, "prove: %s\n", wezk_last_error(ctx));

    wezk_key_destroy(key);
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
