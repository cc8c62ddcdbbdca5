/* Hemera: the Poseidon2 hash over Goldilocks, with its trees, streams and proofs. It is unaudited.
 *
 * Layouts
 *   - A digest has wezk_hemera_digest_bytes bytes, and an array of them has no gaps.
 *   - A state is 16 little-endian lanes of 8 bytes.
 *   - Lanes that we write are below p = 2^64 - 2^32 + 1; lanes that we read are taken modulo p.
 *     Roots are compared as bytes.
 *   - Proofs and claims go in arrays, so no release will add a member to them.
 *
 * A wezk_hemera stands in for its context: wezk_last_error of that context explains a failure, and
 * its progress callback can cancel a long call. Besides what each call names, one that returns a
 * status may return WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY, WEZK_ERR_DEVICE or WEZK_ERR_CANCELLED, and
 * one with a source or sink WEZK_ERR_IO. Destroy hashers and trees before their wezk_hemera.
 * Threads: as for the context, except that a hasher may be fed and read on a thread of its own. */
#ifndef WEZK_HEMERA_H
#define WEZK_HEMERA_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WEZK_HEMERA_MAX_DIGEST_BYTES = 64, /* in any profile */
    WEZK_HEMERA_STATE_BYTES = 128,
    WEZK_HEMERA_CHUNK_BYTES = 4096, /* under one leaf of a tree */
    WEZK_HEMERA_SPARSE_KEY_BYTES = 32,
    WEZK_HEMERA_MAX_PATH = 64,  /* siblings in an inclusion proof */
    WEZK_HEMERA_MAX_DEPTH = 256 /* of a sparse tree */
};

typedef enum {
    WEZK_HEMERA_64 = 0, /* 64-byte digests, as in cyber-hemera 0.2 */
    WEZK_HEMERA_32 = 1  /* 32-byte digests, as in cyber-hemera 0.3 */
} wezk_hemera_profile;

typedef struct wezk_hemera wezk_hemera;

/* Derive a profile's round constants, which takes about as long as hashing a kilobyte. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_create(wezk_context *ctx, wezk_hemera **hemera,
                                                      wezk_hemera_profile profile);

/* On a GPU this also wipes what is left there of the data. */
WEZK_API void wezk_hemera_destroy(wezk_hemera *hemera);

WEZK_API size_t wezk_hemera_digest_bytes(const wezk_hemera *hemera);

/* ---- One message, on the CPU ---- */

/* Each mode says what the `key` that goes with it is. */
typedef enum {
    WEZK_HEMERA_PLAIN = 0,      /* none: NULL and 0 */
    WEZK_HEMERA_KEYED = 1,      /* a secret as long as a digest */
    WEZK_HEMERA_DERIVE_KEY = 2, /* a context string of any length, without its terminator */
    /* Key derivation in two steps, for a context that is used often. */
    WEZK_HEMERA_CONTEXT = 3,        /* none; the message is the context string */
    WEZK_HEMERA_DERIVE_MATERIAL = 4 /* the digest that WEZK_HEMERA_CONTEXT gave */
} wezk_hemera_mode;

typedef struct wezk_hemera_hasher wezk_hemera_hasher;

/* Start an empty message. `key` is not kept, and the hasher is wiped when it is destroyed. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_hasher_create(wezk_hemera *hemera,
                                                             wezk_hemera_hasher **hasher,
                                                             wezk_hemera_mode mode, const void *key,
                                                             size_t key_length);
WEZK_API void wezk_hemera_hasher_destroy(wezk_hemera_hasher *hasher);

/* Extend the message. The next read starts at the beginning of the longer message's output. */
WEZK_API void wezk_hemera_hasher_update(wezk_hemera_hasher *hasher, const void *data,
                                        size_t length);

/* Take the next `length` bytes of the message's endless output, which starts with its digest. */
WEZK_API void wezk_hemera_hasher_read(wezk_hemera_hasher *hasher, void *out, size_t length);

/* The state that the output starts from, for wezk_hemera_squeeze. */
WEZK_API void wezk_hemera_hasher_state(const wezk_hemera_hasher *hasher, void *state);

/* The digest of the message as leaf number `counter` of a tree. The mode should be plain. */
WEZK_API void wezk_hemera_hasher_leaf(const wezk_hemera_hasher *hasher, void *digest,
                                      uint64_t counter, bool is_root);

/* ---- Batches ----
 *
 * Any count and length will do, 0 included. The output may not overlap the input, except that
 * wezk_hemera_permute works in place too. After a failure the output is undefined. */

WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_permute(wezk_hemera *hemera, wezk_output out,
                                                       wezk_input states, size_t count);

/* For each final state in turn, the first `steps` digests' worth of its endless output. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_squeeze(wezk_hemera *hemera, wezk_output out,
                                                       wezk_input states, size_t count,
                                                       size_t steps);

/* Cut the data every `piece_size` >= 1 bytes, and give a digest for each piece. The last piece may
 * be shorter, and empty data has none. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_hash_pieces(wezk_hemera *hemera, wezk_output digests,
                                                           wezk_input data, uint64_t length,
                                                           uint64_t piece_size,
                                                           wezk_hemera_mode mode, const void *key,
                                                           size_t key_length);

/* The same pieces as leaves, numbered from `first_counter`. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_leaves(wezk_hemera *hemera, wezk_output digests,
                                                      wezk_input data, uint64_t length,
                                                      uint64_t piece_size, uint64_t first_counter,
                                                      bool is_root);

/* The parent of each of `count` pairs of digests, left child first. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_nodes(wezk_hemera *hemera, wezk_output digests,
                                                     wezk_input pairs, size_t count, bool is_root);

/* The same for parents that all commit to one range of namespaces. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_namespace_nodes(wezk_hemera *hemera,
                                                               wezk_output digests,
                                                               wezk_input pairs, size_t count,
                                                               uint64_t low, uint64_t high,
                                                               bool is_root);

/* ---- Tree roots ----
 *
 * These work in bounded memory. Empty data is one empty chunk. When the length is known and there
 * are n > 1 chunks, progress counts up to the 2n - 1 leaves and parents. */

WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_root(wezk_hemera *hemera, void *root,
                                                    wezk_input data, uint64_t length);

/* A path that names a pipe is read into memory first; wezk_hemera_root_of_pipe avoids that. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_root_of_source(wezk_hemera *hemera, void *root,
                                                              wezk_source data);

/* Put the next bytes, at most `capacity` of them, in `out`, set `*length` and return true.
 * A length of 0 ends the data. */
typedef bool (*wezk_hemera_pipe_fn)(void *user, void *out, size_t capacity, size_t *length);
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_root_of_pipe(wezk_hemera *hemera, void *root,
                                                            wezk_hemera_pipe_fn next, void *user);

/* ---- Verified streams ---- */

/* Write the tree's parents alone, or with the data between them, and give the root. Both hold the
 * tree in memory, as wezk_hemera_tree_create does. Encoding reads the data twice. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_outboard(wezk_hemera *hemera, void *root,
                                                        wezk_sink outboard, wezk_source data);
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_encode(wezk_hemera *hemera, void *root,
                                                      wezk_sink stream, wezk_source data);

/* Check a stream, or data and its outboard, against a root, in bounded memory. The first fault
 * decides the status: WEZK_ERR_FORMAT if bytes are missing, WEZK_ERR_INVALID if they are wrong.
 * A callback sink is given only checked bytes, but may get some before a later fault is found. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_decode(wezk_hemera *hemera, wezk_sink data,
                                                      wezk_source stream, const void *root);
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_check_outboard(wezk_hemera *hemera, wezk_source data,
                                                              wezk_source outboard,
                                                              const void *root);

/* ---- Inclusion proofs ---- */

/* Every digest of a tree, in host memory: two for each chunk. It does not keep the data. */
typedef struct wezk_hemera_tree wezk_hemera_tree;

WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_tree_create(wezk_hemera *hemera,
                                                           wezk_hemera_tree **tree,
                                                           wezk_source data);
WEZK_API void wezk_hemera_tree_destroy(wezk_hemera_tree *tree);

WEZK_API uint64_t wezk_hemera_tree_length(const wezk_hemera_tree *tree);
WEZK_API uint64_t wezk_hemera_tree_chunks(const wezk_hemera_tree *tree);

/* The digest of the node over chunks `start` to `end` - 1, valid as long as the tree; the root for
 * all of them. NULL if no node covers exactly that span. */
WEZK_API const void *wezk_hemera_tree_node(const wezk_hemera_tree *tree, uint64_t start,
                                           uint64_t end);

typedef struct {
    uint64_t start, end;  /* the span: one chunk, a subtree or the whole */
    uint64_t chunks;      /* in the whole tree; a root does not pin this down */
    uint64_t left_marks;  /* bit i is set if sibling i is a left child */
    const void *siblings; /* root first */
    size_t sibling_count;
} wezk_hemera_proof;

/* Prove a node. `siblings` has room for WEZK_HEMERA_MAX_PATH digests, and `proof` points to it. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_tree_prove(const wezk_hemera_tree *tree,
                                                          wezk_hemera_proof *proof, void *siblings,
                                                          uint64_t start, uint64_t end);

typedef struct {
    wezk_hemera_proof proof;
    const void *root;
    const void *data; /* the bytes of the span */
    size_t length;
    const void *digest; /* if not NULL, the span's digest, which is used instead of its bytes */
} wezk_hemera_claim;

/* Only WEZK_OK means that every claim holds; WEZK_ERR_INVALID names the first that does not. A
 * claim is false too if its marks, its number of siblings or its length do not fit its span.
 * `verdicts` may be NULL, or gets one for each claim. After any other status all are false. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_verify(wezk_hemera *hemera, bool *verdicts,
                                                      const wezk_hemera_claim *claims,
                                                      size_t count);

/* One proof for several chunks. */
typedef struct {
    uint64_t chunks;         /* in the whole tree */
    const uint64_t *indices; /* at least one, strictly increasing */
    size_t index_count;
    const void *siblings; /* in the order of a walk from the root */
    size_t sibling_count;
} wezk_hemera_batch_proof;

/* `proof` points to `indices` and to `siblings`, which has room for `capacity` digests. With NULL
 * for `siblings`, this only counts them. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_tree_prove_batch(const wezk_hemera_tree *tree,
                                                                wezk_hemera_batch_proof *proof,
                                                                void *siblings, size_t capacity,
                                                                const uint64_t *indices,
                                                                size_t index_count);

/* `data` is the proof's chunks, one after another. Returns WEZK_ERR_INVALID if it does not hold. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_verify_batch(wezk_hemera *hemera,
                                                            const wezk_hemera_batch_proof *proof,
                                                            const void *data, size_t length,
                                                            const void *root);

/* ---- Sparse Merkle trees ---- */

/* It keeps keys and digests, not values. Changes are hashed together when a root or a proof is
 * next asked for. Keys that agree in their first `depth` bits share a slot. */
typedef struct wezk_hemera_sparse wezk_hemera_sparse;

/* An empty tree with `depth` from 1 to WEZK_HEMERA_MAX_DEPTH. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_sparse_create(wezk_hemera *hemera,
                                                             wezk_hemera_sparse **tree,
                                                             uint32_t depth);
WEZK_API void wezk_hemera_sparse_destroy(wezk_hemera_sparse *tree);

/* Fill or overwrite the key's slot. An empty value is not the same as none. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_sparse_insert(wezk_hemera_sparse *tree,
                                                             const void *key, const void *value,
                                                             size_t length);

/* Returns whether the key was there. */
WEZK_API bool wezk_hemera_sparse_delete(wezk_hemera_sparse *tree, const void *key);

WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_sparse_root(wezk_hemera_sparse *tree, void *root);

typedef struct {
    uint8_t key[WEZK_HEMERA_SPARSE_KEY_BYTES];
    uint8_t mask[WEZK_HEMERA_MAX_DEPTH / 8]; /* bit l % 8 of byte l / 8: level l has a sibling */
    const void *siblings;                    /* slot level first */
    size_t sibling_count;
} wezk_hemera_sparse_proof;

/* Prove what the key's slot holds. `siblings` has room for `depth` digests, and `proof` points to
 * it. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_sparse_prove(wezk_hemera_sparse *tree,
                                                            wezk_hemera_sparse_proof *proof,
                                                            void *siblings, const void *key);

typedef struct {
    wezk_hemera_sparse_proof proof;
    const void *root;
    bool present; /* the key has this value; if false, its slot is empty */
    const void *value;
    size_t length;
} wezk_hemera_sparse_claim;

/* The status and the verdicts are as for wezk_hemera_verify. */
WEZK_API WEZK_MUST_USE wezk_status wezk_hemera_sparse_verify(wezk_hemera *hemera, bool *verdicts,
                                                             const wezk_hemera_sparse_claim *claims,
                                                             size_t count, uint32_t depth);

#ifdef __cplusplus
}
#endif

#endif
