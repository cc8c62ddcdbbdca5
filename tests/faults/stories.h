/* Small uses of each part of the library, for sweep.h. */
#ifndef TESTS_STORIES_H
#define TESTS_STORIES_H

#include "faults/sweep.h"

/* Load a key and a witness, prove, and write the proof. */
story prove_story;

/* The same for a key of a hundred wires that comes through fault_source, and for bellman's. */
story larger_proof_story, bellman_story;

/* The GPU memory budget under which larger_proof_story streams the most of its key. */
uint64_t least_budget(void);

/* Read a verifying key, a proof and signals from JSON; verify; write them all again. */
story verify_story;

/* Build a circuit, write it, and make both kinds of key for it. */
story setup_story;

/* Contribute to powers of tau, directly and by a response; prepare and verify the result. */
story powers_story;

/* Export a key and import it again, contribute to it, and verify the result. */
story key_story;

/* Load a calculator, and compute witnesses by programs, by the machine and instruction by
 * instruction. */
story witness_story;

story msm_story, ntt_story, fft_story, hemera_story, tower_story;

/* An NTT in place, whose result comes back in more pieces than can be under way at once. */
story sliced_ntt_story;

/* Write a device buffer and read it back, with a trace. */
story buffer_story;

#endif
