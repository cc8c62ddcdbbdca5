/* What the fuzz targets share. A broken property is a failed assertion, which libFuzzer reports. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdlib.h>

#include "base/bits.h"
#include "support/groth16.h"

/* libFuzzer has no header for C. It calls the first three, and provides the last. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t length, size_t capacity);

typedef struct {
    const char *name;
    void (*start)(void); /* makes what `run` needs, and calls fuzz_seed */
    void (*run)(test_bytes input);
    /* Optional. Makes a change that keeps the file's structure, which random bytes seldom do. */
    void (*mutate)(test_bytes *file, uint64_t *seed);
} fuzz_target;

extern const fuzz_target fuzz_zkey, fuzz_wtns, fuzz_r1cs, fuzz_ptau, fuzz_bellman, fuzz_json;
extern const fuzz_target fuzz_powers, fuzz_powers_exchange;
extern const fuzz_target fuzz_npy, fuzz_hemera_stream, fuzz_hemera_text, fuzz_calculator;
extern const fuzz_target fuzz_zkey_records, fuzz_mpcparams;

/* On the CPU, with one thread and a generator that repeats, so that a run can be repeated. */
extern wezk_context *fuzz_ctx;

void fuzz_save(const char *path, test_bytes bytes);

/* Save an input to start from, and free it. */
void fuzz_seed(test_bytes input);

/* Whether the status is WEZK_OK. Any other must be `refusal`, with a message of its own that is one
 * printable line. */
bool fuzz_accepts(wezk_status status, wezk_status refusal);

/* True for one input in `rarity`, and always for the same ones. It gates slow checks. */
bool fuzz_sometimes(test_bytes input, unsigned rarity);

void fuzz_assert_same(test_bytes a, test_bytes b);

/* The commands call this for wezk_hemera_root_of_pipe. That parses nothing, and under ASan its
 * 64 MiB buffer would take most of the time. */
wezk_status fuzz_root_of_pipe(wezk_hemera *hemera, void *root, wezk_hemera_pipe_fn next,
                              void *user);

/* ---- Editing, in mutate.c. Files grow as needed. ---- */

enum { FUZZ_MOST_BYTES = 1 << 15 }; /* that an edit makes of one part */

static inline size_t fuzz_below(uint64_t *seed, size_t bound)
{
    return bound ? test_random(seed) % bound : 0;
}

test_bytes fuzz_copy(const void *data, size_t length);

/* Put `with`, which may lie in the file, in the place of `length` bytes. */
void fuzz_splice(test_bytes *file, size_t at, size_t length, test_bytes with);

/* Cut a range short, or lengthen it by repeating it. */
void fuzz_stretch(test_bytes *file, size_t at, size_t length, size_t wanted);

/* Let libFuzzer change a range. Returns its new length. */
size_t fuzz_mutate_range(test_bytes *file, size_t at, size_t length);

/* Zero an item of `size` bytes, or overwrite it with another. Points stay on their curve. */
void fuzz_mutate_item(test_bytes items, size_t size, uint64_t *seed);

/* ---- Checks of what several formats hold, in groth16.c ---- */

/* Whether the file can be described. */
bool fuzz_describe(test_bytes input);

/* If the input is one, it must come back the same from each format that can hold it. */
void fuzz_vkey(test_bytes input);
void fuzz_proof(test_bytes input);

/* 1, 33, 3, 11 and then zeros, which satisfies the multiplier circuit. For free(). */
wezk_scalar *fuzz_witness(size_t wires);

wezk_circuit *fuzz_multiplier(wezk_curve curve);

#endif
