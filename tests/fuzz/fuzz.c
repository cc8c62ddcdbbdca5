#include "fuzz.h"

#include <stdio.h>

void fuzz_save(const char *path, test_bytes bytes)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.length, file), bytes.length);
    assert_int_equal(fclose(file), 0);
}

void fuzz_seed(test_bytes input)
{
    static unsigned count;
    char path[32];
    snprintf(path, sizeof path, "seeds/%02u", count++);
    fuzz_save(path, input);
    free(input.data);
}

bool fuzz_accepts(wezk_status status, wezk_status refusal)
{
    if (status != WEZK_OK) {
        assert_fails(fuzz_ctx, status, refusal, NULL);
        const char *message = wezk_last_error(fuzz_ctx);
        assert_true(*message);
        for (const char *c = message; *c; c++)
            if (*c < ' ' || *c > '~') fail_msg("the message is not printable: %s", message);
    }
    fuzz_ctx->error.message[0] = '\0';
    return status == WEZK_OK;
}

bool fuzz_sometimes(test_bytes input, unsigned rarity)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < input.length; i++) sum += input.data[i];
    return test_random(&sum) % rarity == 0;
}

void fuzz_assert_same(test_bytes a, test_bytes b)
{
    assert_int_equal(a.length, b.length);
    assert_true(a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}
