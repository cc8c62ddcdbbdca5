/* wezk hemera keyed-hash, derive-key and sparse hash-leaf: one sponge over a whole file. */
#include <string.h>

#include "cli/hemera/hemera.h"

static wezk_hemera_hasher *start_sponge(hemera_run *run, wezk_hemera_mode mode, const void *key,
                                        size_t key_length)
{
    if (run->cli->options.device == WEZK_DEVICE_GPU)
        cli_note(run->cli, "note: one sponge is a single chain, so it runs on the CPU");
    wezk_hemera_hasher *hasher;
    cli_report(run->cli, wezk_hemera_hasher_create(run->hemera, &hasher, mode, key, key_length));
    return hasher;
}

static bool absorb_file(hemera_run *run, wezk_hemera_hasher *hasher, const char *path)
{
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    uint8_t bytes[1 << 16];
    while (!feof(file) && !ferror(file))
        wezk_hemera_hasher_update(hasher, bytes, fread(bytes, 1, sizeof bytes, file));
    return hemera_close(run, file, path);
}

static int sum_with_key(hemera_run *run, wezk_hemera_mode mode, const void *key, size_t key_length)
{
    const char *path = run->operands[1];
    wezk_hemera_hasher *hasher = start_sponge(run, mode, key, key_length);
    bool done = hasher && absorb_file(run, hasher, path);
    if (done) {
        hemera_digest digest;
        wezk_hemera_hasher_read(hasher, digest, run->digest_size);
        hemera_print_name(run, stdout, digest, path, "");
    }
    wezk_hemera_hasher_destroy(hasher);
    return done ? CLI_OK : CLI_FAILED;
}

int hemera_keyed_hash(hemera_run *run)
{
    hemera_digest key;
    if (!hemera_hex_operand(run, key, run->digest_size, run->operands[0], "the key"))
        return CLI_FAILED;
    return sum_with_key(run, WEZK_HEMERA_KEYED, key, run->digest_size);
}

int hemera_derive_key(hemera_run *run)
{
    const char *context = run->operands[0];
    return sum_with_key(run, WEZK_HEMERA_DERIVE_KEY, context, strlen(context));
}

int hemera_sparse_leaf(hemera_run *run)
{
    uint8_t key[WEZK_HEMERA_SPARSE_KEY_BYTES];
    if (!hemera_hex_operand(run, key, sizeof key, run->operands[0], "the key")) return CLI_FAILED;
    wezk_hemera_hasher *hasher = start_sponge(run, WEZK_HEMERA_PLAIN, NULL, 0);
    if (!hasher) return CLI_FAILED;
    wezk_hemera_hasher_update(hasher, key, sizeof key);
    bool done = absorb_file(run, hasher, run->operands[1]);
    if (done) {
        hemera_digest digest;
        wezk_hemera_hasher_leaf(hasher, digest, 0, false);
        hemera_print_hex(stdout, digest, run->digest_size);
        putchar('\n');
    }
    wezk_hemera_hasher_destroy(hasher);
    return done ? CLI_OK : CLI_FAILED;
}
