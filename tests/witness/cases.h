/* Circuits, inputs and outcomes for the tests of witness calculators. */
#ifndef TESTS_WITNESS_CASES_H
#define TESTS_WITNESS_CASES_H

#include <jansson.h>

#include "base/text.h"
#include "support/groth16.h"
#include "witness/calculator.h"

#define OPERATORS "data/witness/operators-2.2.3-bn128-O1"
#define PATHS "data/witness/paths-2.2.3-bn128-O1"
#define LOOPS "data/witness/loops-2.2.3-bn128-O1"
#define OLD_LOOPS "data/witness/loops-2.0.3-bn128-O0"
#define RANDOM "data/witness/random-2.2.3-bn128-O0"
#define BUSES "data/witness/buses-2.2.3-bls12381-O1"

enum { MAX_SIGNALS = 16 };

/* The names belong to the JSON that they came from. */
typedef struct {
    wezk_signal signals[MAX_SIGNALS];
    size_t count;
} inputs;

/* From an object of whole numbers that are not negative, in strings and arrays or not. */
inputs inputs_from_json(json_t *object);
void inputs_free(inputs *given);

/* The values of one signal, to be changed. */
wezk_scalar *input_named(inputs *given, const char *name);

/* A folder's calculator, and the cases that circom's own has answered. */
typedef struct {
    wezk_calculator *calculator;
    json_t *cases;
    wz_text log; /* the lines of the latest witness */
} circuit;

/* `options` may be NULL. Its log is replaced, and the circuit must not move. */
void circuit_open(wezk_context *ctx, circuit *opened, const char *folder,
                  const wezk_calculator_options *options);
void circuit_close(circuit *opened);

/* Those of the first case that has a witness. */
inputs good_inputs(const circuit *opened);

/* All that a caller sees of a computation, as text: the log, then the witness's digest or the
 * error. Empty if the method gives up. */
typedef struct {
    char text[4096];
} outcome;

/* In the place of a method, for wezk_witness_compute. */
enum { ANY_METHOD = -1 };

outcome outcome_of(wezk_context *ctx, circuit *opened, const inputs *given, int method);

/* Whether it is what circom's calculator gave in that case. */
void assert_answer(const outcome *got, const json_t *recorded);

/* NULL if it has none. */
const wz_program *program_of_main(const wezk_calculator *calculator);

/* The byte of a module's file that its memory starts with at that address. */
uint8_t *data_at(wezk_context *ctx, test_bytes file, uint32_t address);

#endif
