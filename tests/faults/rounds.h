/* Many proofs, one after another and side by side. */
#ifndef TESTS_ROUNDS_H
#define TESTS_ROUNDS_H

#include "faults/faults.h"
#include "support/groth16.h"

/* Load, prove and free so many times in one context, which must hold the same after each. */
void assert_flat_rounds(test_engine engine, unsigned rounds);

/* Each thread has a context of its own, and proves with each of two keys in turn. The threads share
 * what the headers let them: the bytes of the keys, the witnesses and the verifying keys. */
void prove_on_threads(test_engine engine, unsigned threads, unsigned proofs_each);

/* A context is used and freed, and then the process has no more threads than before. */
void assert_no_thread_is_left(test_engine engine);

#endif
