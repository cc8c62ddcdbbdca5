/* A key whose sections all start past 4 GiB, behind one that no reader knows. */
#include <stdlib.h>
#include <string.h>

#include "support/groth16.h"

enum { HEADER = 12 }; /* bytes, of the file and of a section */

static const uint64_t gap = (uint64_t)5 << 30;

typedef struct {
    uint8_t start[2 * HEADER];
    test_bytes zkey;
} padded_key;

static bool read_padded(void *user, void *out, uint64_t offset, size_t length)
{
    const padded_key *key = user;
    for (uint8_t *byte = out; length > 0; length--, offset++)
        *byte++ = offset < sizeof key->start         ? key->start[offset]
                  : offset < sizeof key->start + gap ? 0xff
                                                     : key->zkey.data[offset - gap - HEADER];
    return true;
}

static void a_key_is_read_past_4_gib(void **state)
{
    const char *folder = TEST_DATA "poly-bn254";
    wezk_context *ctx = *state;
    padded_key key = {.zkey = test_load(folder, "circuit.zkey")};
    memcpy(key.start, key.zkey.data, HEADER);
    key.start[8]++;         /* one more section, */
    key.start[HEADER] = 99; /* with this number */
    memcpy(key.start + HEADER + 4, &gap, sizeof gap);

    wezk_source source = wezk_source_callback(read_padded, &key, key.zkey.length + HEADER + gap);
    test_prover prover = test_prover_load(ctx, folder, source, NULL);
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);
    free(key.zkey.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_CPU(a_key_is_read_past_4_gib)};
    return RUN_TESTS(tests);
}
