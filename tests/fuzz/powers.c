/* What the commands of a ceremony's first phase read: a .ptau with its records, a challenge and a
 * response. */
#include "fuzz.h"
#include "sections.h"

static const wezk_curve curves[] = {WEZK_BN254, WEZK_BLS12_381};
static const wezk_contribution_options beacon = {.size = sizeof beacon,
                                                 .name = "name",
                                                 .beacon = "b",
                                                 .beacon_length = 1,
                                                 .beacon_exponent = 10};

/* For each curve, a new file of power 1. */
static test_bytes new_files[2];

/* A record may ask for days of hashing. */
static bool is_no_long_beacon(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)done, (void)total;
    return strcmp(stage, "hash the beacon") != 0;
}

static void start(void)
{
    wezk_set_progress(fuzz_ctx, is_no_long_beacon, NULL);
    for (size_t i = 0; i < WZ_COUNT(curves); i++)
        assert_ok(fuzz_ctx, wezk_ptau_new(fuzz_ctx, test_sink(&new_files[i]), NULL, curves[i], 1));
}

/* Any other status, such as a self-check's, would be a finding. */
static bool accepts(wezk_status status)
{
    bool is_refusal = status == WEZK_ERR_INVALID || status == WEZK_ERR_CANCELLED;
    return fuzz_accepts(status, is_refusal ? status : WEZK_ERR_FORMAT);
}

static bool verifies(test_bytes file)
{
    return accepts(wezk_ptau_verify(fuzz_ctx, NULL, test_source(file)));
}

/* ---- A .ptau ---- */

static void start_powers(void)
{
    start();
    for (size_t i = 0; i < WZ_COUNT(curves); i++) {
        test_bytes file = {0}, prepared = {0};
        assert_ok(fuzz_ctx, wezk_ptau_contribute(fuzz_ctx, test_sink(&file), NULL,
                                                 test_source(new_files[i]), &beacon));
        assert_ok(fuzz_ctx, wezk_ptau_prepare(fuzz_ctx, test_sink(&prepared), test_source(file)));
        fuzz_seed(file);
        fuzz_seed(prepared);
        fuzz_seed(fuzz_copy(new_files[i].data, new_files[i].length));
    }
}

/* Whatever is made of a file that verifies must verify too. */
static void run_powers(test_bytes input)
{
    bool sound = verifies(input);
    test_bytes out = {0};
    wezk_source in = test_source(input);
    if (fuzz_sometimes(input, 5))
        (void)accepts(wezk_ptau_export_challenge(fuzz_ctx, test_sink(&out), NULL, in));
    if (fuzz_sometimes(input, 7) && accepts(wezk_ptau_convert(fuzz_ctx, test_sink(&out), in)) &&
        sound)
        assert_true(verifies(out));
    if (fuzz_sometimes(input, 9) &&
        accepts(wezk_ptau_contribute(fuzz_ctx, test_sink(&out), NULL, in, NULL)) && sound)
        assert_true(verifies(out));
    free(out.data);
}

/* The tail of the last record is a few bytes among thousands, so it gets half of the turns. */
static void mutate_powers(test_bytes *file, uint64_t *seed)
{
    enum { TAIL_BYTES = 24 };
    if (file->length < TAIL_BYTES || fuzz_below(seed, 2))
        fuzz_mutate_sections(file, seed);
    else
        file->data[file->length - 1 - fuzz_below(seed, TAIL_BYTES)] =
            (uint8_t)fuzz_below(seed, fuzz_below(seed, 2) ? 12 : 256);
}

const fuzz_target fuzz_powers = {"powers", start_powers, run_powers, mutate_powers};

/* ---- Challenges and responses ---- */

static void start_exchange(void)
{
    start();
    for (size_t i = 0; i < WZ_COUNT(curves); i++) {
        test_bytes challenge = {0}, response = {0};
        assert_ok(fuzz_ctx, wezk_ptau_export_challenge(fuzz_ctx, test_sink(&challenge), NULL,
                                                       test_source(new_files[i])));
        assert_ok(fuzz_ctx, wezk_ptau_respond(fuzz_ctx, test_sink(&response), NULL, curves[i],
                                              test_source(challenge), NULL));
        fuzz_seed(challenge);
        fuzz_seed(response);
    }
}

static void run_exchange(test_bytes input)
{
    test_bytes out = {0};
    wezk_source in = test_source(input);
    for (size_t i = 0; i < WZ_COUNT(curves); i++) {
        (void)accepts(wezk_ptau_respond(fuzz_ctx, test_sink(&out), NULL, curves[i], in, NULL));
        if (accepts(wezk_ptau_import_response(fuzz_ctx, test_sink(&out), NULL,
                                              test_source(new_files[i]), in, NULL)))
            assert_true(verifies(out));
    }
    free(out.data);
}

/* These files must keep their size, and a coordinate's flags are in its first byte. */
static void mutate_exchange(test_bytes *file, uint64_t *seed)
{
    enum { ALIGNMENT = 16 };
    if (file->length >= ALIGNMENT && fuzz_below(seed, 2))
        file->data[ALIGNMENT * fuzz_below(seed, file->length / ALIGNMENT)] ^=
            (uint8_t)(1 << fuzz_below(seed, 8));
    else
        fuzz_mutate_item(*file, ALIGNMENT * (2 + fuzz_below(seed, 5)), seed);
}

const fuzz_target fuzz_powers_exchange = {"powers-exchange", start_exchange, run_exchange,
                                          mutate_exchange};
