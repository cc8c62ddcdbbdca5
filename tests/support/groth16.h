/* Files, blinding and known answers for the tests of proving. */
#ifndef TESTS_GROTH16_H
#define TESTS_GROTH16_H

#include "support/support.h"

#define TEST_DATA "data/groth16/"

/* Folders with a circuit, its key, a witness, snarkjs's proof and a known answer. NULL ends it. */
extern const char *const test_circuits[];

/* "folder/name", valid until this has been called sixteen more times. */
const char *test_path(const char *folder, const char *name);

static inline wezk_source test_file(const char *folder, const char *name)
{
    return wezk_source_file(test_path(folder, name));
}

/* Bytes in memory, for free(bytes.data). A NUL follows them. */
typedef struct {
    uint8_t *data;
    size_t length;
} test_bytes;

test_bytes test_load(const char *folder, const char *name);

/* Empties `bytes`, which must be zeroed or valid, and appends what is written. */
wezk_sink test_sink(test_bytes *bytes);

static inline wezk_source test_source(test_bytes bytes)
{
    return wezk_source_memory(bytes.data, bytes.length);
}

void test_assert_file(test_bytes bytes, const char *folder, const char *name);

/* The payload of a section of a .zkey, .wtns, .r1cs or .ptau file. */
test_bytes test_section(test_bytes file, uint32_t id);

/* Make the next proof on ctx use r = 2^200 + 1 and s = 2^201 + 3, as the known answers do. The
 * system's generator comes back after that. */
void test_fix_blinding(wezk_context *ctx);

/* A key with the witness from its folder. */
typedef struct {
    wezk_key *key;
    const wezk_vkey *vkey;
    wezk_values witness;
} test_prover;

test_prover test_prover_load(wezk_context *ctx, const char *folder, wezk_source key,
                             const wezk_key_options *options);

/* `proof` may be NULL. */
wezk_status test_prove(wezk_context *ctx, wezk_proof *proof, const test_prover *prover);
void test_prover_free(test_prover *prover);

/* The key does not fit the context's GPU memory budget. Returns the one that the refusal names. */
uint64_t test_least_budget(wezk_context *ctx, wezk_source key, const wezk_key_options *options);

/* The folder's circuit.zkey gives the proof in its known_answer.json. */
void test_known_answer(wezk_context *ctx, const char *folder);

/* bellman's parameters in the folder, with its circuit and witness, give its proof.bin. */
void test_bellman_answer(wezk_context *ctx, const char *folder, const char *parameters);

#endif
