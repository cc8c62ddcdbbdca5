/* A profile ready for use, its permutation, and the sponge for one message. */
#ifndef WZ_HEMERA_HEMERA_H
#define WZ_HEMERA_HEMERA_H

#include "base/bits.h"
#include "context/context.h"
#include "hemera/profile.h"

struct wezk_hemera {
    wezk_context *ctx;
    wezk_hemera_profile id;
    const wz_hemera_profile *profile;
    size_t digest_size;
    uint64_t constants[WZ_HEMERA_CONSTANTS]; /* the full rounds', then the partial rounds' */
    wz_span gpu_constants;                   /* once a job has run on the GPU */
    wz_workspace workspace;
    bool used_gpu; /* even for a job that failed */

    /* The digests of empty sparse subtrees that have been needed so far, by level. */
    unsigned sentinel_count;
    uint8_t sentinels[WEZK_HEMERA_MAX_DEPTH][WEZK_HEMERA_MAX_DIGEST_BYTES];
};

/* ---- The permutation ---- */

/* Lanes may hold any value going in, and are below p coming out. */
typedef struct {
    uint64_t lane[WZ_HEMERA_LANES];
} wz_hemera_state;

enum { WZ_LANE_COUNTER = 8, WZ_LANE_FLAGS, WZ_LANE_LENGTH, WZ_LANE_TAG, WZ_LANE_LOW, WZ_LANE_HIGH };
enum { WZ_FLAG_ROOT = 1, WZ_FLAG_PARENT = 2, WZ_FLAG_CHUNK = 4 };

void wz_hemera_permute(const wezk_hemera *hemera, wz_hemera_state *state);

/* Several at once, in vector lanes where the processor has them. */
void wz_hemera_permute_many(const wezk_hemera *hemera, wz_hemera_state *const *states,
                            size_t count);

#ifdef __x86_64__
void wz_hemera_permute_avx2(const wezk_hemera *hemera, wz_hemera_state *const *states,
                            size_t count); /* at most 4 */
void wz_hemera_permute_avx512(const wezk_hemera *hemera, wz_hemera_state *const *states,
                              size_t count); /* at most 8 */
#elif defined(__aarch64__)
void wz_hemera_permute_aarch64(const wezk_hemera *hemera, wz_hemera_state *state);
#endif

/* a + b modulo p, not necessarily reduced, for any a and b. */
static inline uint64_t wz_goldilocks_add(uint64_t a, uint64_t b)
{
    b -= b >= WZ_GOLDILOCKS ? WZ_GOLDILOCKS : 0;
    return a + b - (a + b < b ? WZ_GOLDILOCKS : 0);
}

/* ---- The sponge ---- */

/* The bytes of an unfinished block have already been added to the state. */
typedef struct {
    wz_hemera_state state;
    uint64_t length;
} wz_sponge;

wezk_status wz_sponge_start(const wezk_hemera *hemera, wz_sponge *sponge, wezk_hemera_mode mode,
                            const void *key, size_t key_length);
void wz_sponge_absorb(const wezk_hemera *hemera, wz_sponge *sponge, const void *data,
                      size_t length);

/* The steps of a sponge without its permutations, for code that permutes several states at once.
 * The first adds as many bytes as the block has room for, and returns how many that was. */
size_t wz_sponge_fill(wz_sponge *sponge, const uint8_t *data, size_t length);
void wz_sponge_pad(wz_sponge *sponge);

/* Make a final state into the one whose permutation is the message's leaf. */
void wz_hemera_start_leaf(const wezk_hemera *hemera, wz_hemera_state *state, uint64_t counter,
                          unsigned flags);

/* The permutations that make a parent. Before each, wz_hemera_add_children adds the next rate's
 * worth of the children's lanes; `turn` counts from 0. */
static inline unsigned wz_hemera_node_permutations(const wezk_hemera *hemera)
{
    return 2 * hemera->profile->digest_lanes / WZ_HEMERA_RATE;
}
void wz_hemera_add_children(const wezk_hemera *hemera, wz_hemera_state *state, const uint8_t *left,
                            const uint8_t *right, unsigned turn);

/* ---- Single digests. The output may be one of the inputs. ---- */

void wz_hemera_leaf(const wezk_hemera *hemera, void *digest, const wz_sponge *message,
                    uint64_t counter, bool is_root);
void wz_hemera_node(const wezk_hemera *hemera, void *digest, const void *left, const void *right,
                    bool is_root);

#endif
