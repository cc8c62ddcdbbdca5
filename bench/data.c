/* Making a benchmark's data. */
#include <stdatomic.h>
#include <string.h>

#include "base/os/thread.h"
#include "bench.h"

/* SplitMix64 */
uint64_t bench_random(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void bench_random_bytes(uint64_t *state, void *out, size_t length)
{
    for (size_t done = 0; done < length; done += 8) {
        uint64_t word = bench_random(state);
        if (length - done >= 8)
            memcpy((char *)out + done, &word, 8);
        else
            memcpy((char *)out + done, &word, length - done);
    }
}

wezk_scalar bench_random_scalar(uint64_t *state, wezk_curve curve)
{
    /* Below r's leading 64 bits, which leaves out a negligible part of the field. */
    uint64_t limit = curve == WEZK_BN254 ? 0x30644e72e131a029 : 0x73eda753299d7d48;
    uint64_t words[4];
    bench_random_bytes(state, words, sizeof words);
    while (words[3] >> 1 >= limit) words[3] = bench_random(state);
    words[3] >>= 1;
    wezk_scalar scalar;
    memcpy(&scalar, words, sizeof scalar);
    return scalar;
}

typedef struct {
    size_t count;
    void (*task)(void *user, size_t index);
    void *user;
    atomic_size_t next;
} shared_work;

static void *work(void *argument)
{
    shared_work *shared = argument;
    for (size_t i; (i = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        shared->task(shared->user, i);
    return NULL;
}

void bench_parallel(size_t count, void (*task)(void *user, size_t index), void *user)
{
    enum { MAX_HELPERS = 63 };
    shared_work shared = {.count = count, .task = task, .user = user};
    wz_thread helpers[MAX_HELPERS];
    unsigned started = 0, wanted = wz_processor_count() - 1;
    while (started < wanted && started < MAX_HELPERS &&
           wz_thread_start(&helpers[started], work, &shared))
        started++;
    work(&shared);
    while (started > 0) wz_thread_join(helpers[--started]);
}
