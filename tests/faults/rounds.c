#include "faults/rounds.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { KEYS = 2, MAX_THREADS = 4 };

static const char *const folders[KEYS] = {TEST_DATA "multiplier-bn254", TEST_DATA "poly-bn254"};

static void one_round(wezk_context *ctx)
{
    test_prover prover =
        test_prover_load(ctx, folders[0], test_file(folders[0], "circuit.zkey"), NULL);
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);
}

void assert_flat_rounds(test_engine engine, unsigned rounds)
{
    wezk_context *ctx = test_context(engine);
    one_round(ctx);
    census first = faults_census();
    assert_true(first.bytes > 0 && (engine == TEST_CPU || first.gpu_bytes > 0));
    for (unsigned round = 1; round < rounds; round++) {
        one_round(ctx);
        assert_same_census(first, faults_census());
    }
    wezk_context_destroy(ctx);
}

/* ---- Side by side. Only the main thread may assert. ---- */

typedef struct {
    test_bytes zkey;
    test_prover reference; /* on the main thread's context, which is idle */
} shared_key;

typedef struct {
    wezk_context *ctx;
    const shared_key *keys;
    wezk_proof *proofs;
    unsigned wanted;
    wezk_status status;
} worker;

/* Every other pair of proofs goes in two halves, to be finished with the shared verifying key. */
static wezk_status prove(worker *w, unsigned number, wezk_key *key)
{
    const test_prover *reference = &w->keys[number % KEYS].reference;
    wezk_values witness = reference->witness;
    wezk_proof *proof = &w->proofs[number];
    if (number / KEYS % 2 == 0)
        return wezk_prove(w->ctx, proof, key, witness.scalars, witness.count);
    wezk_partial partial;
    wezk_status status =
        wezk_prove_partial(w->ctx, &partial, key, witness.scalars, witness.count, false);
    if (status != WEZK_OK) return status;
    return wezk_prove_finish(w->ctx, proof, reference->vkey, &partial, 1, witness.scalars + 1,
                             wezk_vkey_publics(reference->vkey));
}

static void *work(void *argument)
{
    worker *w = argument;
    wezk_key *keys[KEYS] = {0};
    for (size_t i = 0; i < KEYS && w->status == WEZK_OK; i++)
        w->status = wezk_key_load(w->ctx, &keys[i], test_source(w->keys[i].zkey), NULL);
    for (unsigned i = 0; i < w->wanted && w->status == WEZK_OK; i++)
        w->status = prove(w, i, keys[i % KEYS]);
    for (size_t i = 0; i < KEYS; i++) wezk_key_destroy(keys[i]);
    return NULL;
}

static void check_work(wezk_context *ctx, const worker *w)
{
    assert_ok(w->ctx, w->status);
    for (unsigned i = 0; i < w->wanted; i++) {
        const test_prover *reference = &w->keys[i % KEYS].reference;
        assert_ok(ctx,
                  wezk_verify(ctx, reference->vkey, &w->proofs[i], reference->witness.scalars + 1,
                              wezk_vkey_publics(reference->vkey)));
    }
}

void prove_on_threads(test_engine engine, unsigned threads, unsigned proofs_each)
{
    census before = faults_census();
    wezk_context *ctx = test_context(TEST_CPU);
    shared_key keys[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        keys[i].zkey = test_load(folders[i], "circuit.zkey");
        keys[i].reference = test_prover_load(ctx, folders[i], test_source(keys[i].zkey), NULL);
    }

    worker workers[MAX_THREADS];
    pthread_t handles[MAX_THREADS];
    assert_true(threads <= MAX_THREADS);
    for (unsigned i = 0; i < threads; i++) {
        workers[i] = (worker){test_context(engine), keys,
                              test_alloc(proofs_each, sizeof(wezk_proof)), proofs_each};
        assert_int_equal(pthread_create(&handles[i], NULL, work, &workers[i]), 0);
    }
    for (unsigned i = 0; i < threads; i++) pthread_join(handles[i], NULL);
    for (unsigned i = 0; i < threads; i++) {
        check_work(ctx, &workers[i]);
        wezk_context_destroy(workers[i].ctx);
        free(workers[i].proofs);
    }

    for (size_t i = 0; i < KEYS; i++) {
        test_prover_free(&keys[i].reference);
        free(keys[i].zkey.data);
    }
    wezk_context_destroy(ctx);
    assert_int_equal(faults_census().bytes, before.bytes);
}

/* ---- Ending ---- */

/* A thread that has been joined may be listed a moment longer. */
static int64_t threads_once_settled(int64_t expected)
{
    for (int waits = 0; waits < 10000 && faults_entries("/proc/self/task") > expected; waits++)
        usleep(1000);
    return faults_entries("/proc/self/task");
}

void assert_no_thread_is_left(test_engine engine)
{
    int64_t before = faults_entries("/proc/self/task");
    wezk_context *ctx = test_context(engine);
    if (engine == TEST_CPU)
        one_round(ctx);
    else
        test_gpu(ctx); /* This compiles, runs and reads back the known-answer test. */
    assert_true(faults_entries("/proc/self/task") > before);
    wezk_context_destroy(ctx);
    assert_true(threads_once_settled(before) <= before);
}
