/* The targets for a key's ceremony: the records in a .zkey, and bellman's exchange files. */
#include "sections.h"

enum { CURVES = 2 };

static const wezk_curve curves[CURVES] = {WEZK_BN254, WEZK_BLS12_381};
static const char *const folders[CURVES] = {"data/ceremony/bn254", "data/ceremony/bls12381"};

/* Either refusal may come first. */
static bool accepts(wezk_status status)
{
    return fuzz_accepts(status, status == WEZK_ERR_FORMAT ? status : WEZK_ERR_INVALID);
}

/* The progress callback stops a beacon that would take hours to hash. */
static bool is_short(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)done, (void)total;
    return strcmp(stage, "hash the beacon") != 0;
}

static bool verifies(size_t curve, test_bytes key)
{
    wezk_status status =
        wezk_zkey_verify_init(fuzz_ctx, NULL, test_file(folders[curve], "key0.zkey"),
                              test_file(folders[curve], "final.ptau"), test_source(key));
    return status != WEZK_ERR_CANCELLED && accepts(status);
}

/* ---- Records ---- */

static void start_records(void)
{
    wezk_set_progress(fuzz_ctx, is_short, NULL);
    fuzz_seed(test_load(folders[0], "key1.zkey"));
    for (size_t i = 0; i < CURVES; i++) fuzz_seed(test_load(folders[i], "key3.zkey"));
}

/* What verifies can be contributed to, and then still verifies. */
static void run_records(test_bytes input)
{
    enum { FQ_BYTES_AT = 40 };
    size_t curve = input.length > FQ_BYTES_AT && input.data[FQ_BYTES_AT] == 48;
    bool sound = verifies(curve, input);
    if (!fuzz_sometimes(input, 4)) return;
    test_bytes next = {0};
    bool made =
        accepts(wezk_zkey_contribute(fuzz_ctx, test_sink(&next), NULL, test_source(input), NULL));
    if (sound) assert_true(made && verifies(curve, next));
    free(next.data);
}

static void mutate_records(test_bytes *file, uint64_t *seed)
{
    enum { LAST_RECORD_BYTES = 128 };
    size_t tail = wz_min(file->length, LAST_RECORD_BYTES);
    if (fuzz_below(seed, 2))
        fuzz_mutate_sections(file, seed);
    else if (tail > 0)
        file->data[file->length - 1 - fuzz_below(seed, tail)] = (uint8_t)fuzz_below(seed, 40);
}

const fuzz_target fuzz_zkey_records = {"zkey-records", start_records, run_records, mutate_records};

/* ---- Exchange files ---- */

static void start_exchange(void)
{
    for (size_t i = 0; i < CURVES; i++) fuzz_seed(test_load(folders[i], "response.mpcparams"));
}

/* What can be imported can be answered, and gives a key that verifies. */
static void run_exchange(test_bytes input)
{
    for (size_t i = 0; i < CURVES; i++) {
        test_bytes key = {0}, next = {0};
        bool imported = accepts(wezk_zkey_import_bellman(fuzz_ctx, test_sink(&key), NULL,
                                                         test_file(folders[i], "key0.zkey"),
                                                         test_source(input), NULL));
        assert_int_equal(imported, key.length > 0);
        if (imported) assert_true(verifies(i, key));
        if (imported || fuzz_sometimes(input, 4))
            assert_true(accepts(wezk_zkey_respond(fuzz_ctx, test_sink(&next), NULL, curves[i],
                                                  test_source(input), NULL)) ||
                        !imported);
        free(key.data);
        free(next.data);
    }
}

const fuzz_target fuzz_mpcparams = {"mpcparams", start_exchange, run_exchange, NULL};
