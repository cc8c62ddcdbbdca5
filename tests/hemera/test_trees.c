/* Trees, streams and proofs of many shapes, against their definitions. */
#include "hemera/common.h"

/* ---- Trees and streams ---- */

static bool read_memory(void *data, void *out, uint64_t offset, size_t length)
{
    memcpy(out, (uint8_t *)data + offset, length);
    return true;
}

static void check_tree(subject *s, uint8_t *data, size_t length)
{
    digest expected, root;
    plain_root(s, expected, data, length);
    assert_ok(s->ctx, wezk_hemera_root_of_pipe(s->hemera, root, trickle, &(bytes){data, length}));
    assert_memory_equal(root, expected, s->size);

    bytes stream, back;
    assert_ok(s->ctx, wezk_hemera_encode(s->hemera, root, sink_into(&stream),
                                         wezk_source_callback(read_memory, data, length)));
    assert_memory_equal(root, expected, s->size);
    assert_ok(s->ctx, wezk_hemera_decode(s->hemera, sink_into(&back),
                                         wezk_source_memory(stream.data, stream.length), root));
    assert_int_equal(back.length, length);
    assert_memory_equal(back.data, data, length);
    free(stream.data);
    free(back.data);
}

/* A slice is 8 chunks here, and a group 64. */
static void tree_shapes(subject *s)
{
    static const size_t lengths[] = {0,          CHUNK,          8 * CHUNK,        8 * CHUNK + 1,
                                     64 * CHUNK, 64 * CHUNK + 1, 131 * CHUNK - 100};
    for (size_t i = 0; i < WZ_COUNT(lengths); i++)
        check_tree(s, random_bytes(s, lengths[i]), lengths[i]);
}

static void trees_span_slices_and_groups(void **state)
{
    with_tiny_slices(*state, tree_shapes);
}

typedef struct {
    uint64_t calls, done, total, allowed;
} watcher;

static bool watch(void *user, const char *stage, uint64_t done, uint64_t total)
{
    watcher *w = user;
    assert_non_null(stage);
    assert_true(done >= w->done && done <= total);
    w->done = done;
    w->total = total;
    return ++w->calls <= w->allowed;
}

static wezk_status watched_root(subject *s, watcher *w, void *root, const void *data, size_t length)
{
    wezk_set_progress(s->ctx, watch, w);
    wezk_status status = wezk_hemera_root(s->hemera, root, wezk_from_host(data), length);
    wezk_set_progress(s->ctx, NULL, NULL);
    return status;
}

static bool refuse(void *user, void *out, uint64_t offset, size_t length)
{
    return offset < 8 * CHUNK && read_memory(user, out, offset, length);
}

static void progress_and_failures(subject *s)
{
    enum { CHUNKS = 19, LENGTH = CHUNKS * CHUNK };
    uint8_t *data = random_bytes(s, LENGTH);
    digest root, expected;
    watcher silent = {0}, cancelling = {.allowed = 1}, patient = {.allowed = 100};
    assert_ok(s->ctx, watched_root(s, &silent, root, data, CHUNK));
    assert_fails(s->ctx, watched_root(s, &cancelling, root, data, LENGTH), WEZK_ERR_CANCELLED,
                 "the tree");
    assert_int_equal(cancelling.calls, 2);
    assert_fails(
        s->ctx,
        wezk_hemera_root_of_source(s->hemera, root, wezk_source_callback(refuse, data, LENGTH)),
        WEZK_ERR_IO, "read callback");

    assert_ok(s->ctx, watched_root(s, &patient, root, data, LENGTH));
    assert_int_equal(patient.done, 2 * CHUNKS - 1);
    assert_int_equal(patient.total, 2 * CHUNKS - 1);
    plain_root(s, expected, data, LENGTH);
    assert_memory_equal(root, expected, s->size);
}

static void roots_report_and_recover(void **state)
{
    with_tiny_slices(*state, progress_and_failures);
}

static wezk_status decode_only(subject *s, size_t *written, bytes stream, const void *root)
{
    bytes out;
    wezk_status status = wezk_hemera_decode(s->hemera, sink_into(&out),
                                            wezk_source_memory(stream.data, stream.length), root);
    *written = out.length;
    free(out.data);
    return status;
}

static void stream_faults(subject *s)
{
    enum { LENGTH = 11 * CHUNK };
    digest root;
    bytes stream;
    size_t written;
    assert_ok(s->ctx, wezk_hemera_encode(s->hemera, root, sink_into(&stream),
                                         wezk_source_memory(random_bytes(s, LENGTH), LENGTH)));
    bytes cut = {stream.data, stream.length - 1};
    assert_fails(s->ctx, decode_only(s, &written, cut, root), WEZK_ERR_FORMAT, "truncated");

    /* Damage in the second window, before the cut. */
    stream.data[stream.length - CHUNK - 1] ^= 1;
    assert_fails(s->ctx, decode_only(s, &written, cut, root), WEZK_ERR_INVALID, "mismatch");
    assert_fails(s->ctx, decode_only(s, &written, stream, root), WEZK_ERR_INVALID, "mismatch");
    assert_int_equal(written, 8 * CHUNK);

    memset(stream.data, 0xff, 8);
    assert_fails(s->ctx, decode_only(s, &written, stream, root), WEZK_ERR_INVALID, "mismatch");
    assert_int_equal(written, 0);
    cut.length = 8;
    assert_fails(s->ctx, decode_only(s, &written, cut, root), WEZK_ERR_FORMAT, "truncated");
    free(stream.data);
}

static void the_first_fault_decides(void **state)
{
    with_tiny_slices(*state, stream_faults);
}

/* ---- Proofs ---- */

enum { FORGERIES = 8 };

static wezk_hemera_claim forge(subject *s, wezk_hemera_claim claim, unsigned how)
{
    size_t size = claim.proof.sibling_count * s->size;
    uint8_t *copy = keep(s, wz_max(claim.length, size) + 1);
    switch (how) {
    case 0: claim.proof.left_marks ^= 1; break;
    case 1: claim.proof.sibling_count++; break;
    case 2: claim.proof.chunks = 64; break;
    case 3: claim.length--; break;
    case 4: claim.root = random_bytes(s, s->size); break;
    case 5: claim.proof.end = claim.proof.start; break;
    case 6:
        claim.data = memcpy(copy, claim.data, claim.length);
        copy[test_random(&s->seed) % claim.length] ^= 4;
        break;
    default:
        claim.proof.siblings = memcpy(copy, claim.proof.siblings, size);
        if (size) copy[test_random(&s->seed) % size] ^= 4;
        if (!size) claim.length = 0;
    }
    return claim;
}

/* Every node of a tree, each beside a forgery, in one call. */
SLICED_TEST(claims_are_judged_together)
{
    enum { CHUNKS = 13, LENGTH = CHUNKS * CHUNK - 1000, CLAIMS = 2 * (2 * CHUNKS - 1) };
    uint8_t *data = random_bytes(s, LENGTH);
    wezk_hemera_tree *tree;
    assert_ok(s->ctx, wezk_hemera_tree_create(s->hemera, &tree, wezk_source_memory(data, LENGTH)));
    wezk_hemera_claim claims[CLAIMS];
    unsigned count = 0;
    for (size_t start = 0; start < CHUNKS; start++) {
        for (size_t end = start + 1; end <= CHUNKS; end++) {
            if (!wezk_hemera_tree_node(tree, start, end)) continue;
            wezk_hemera_claim claim = {.root = wezk_hemera_tree_node(tree, 0, CHUNKS),
                                       .data = data + start * CHUNK,
                                       .length = wz_min(end * CHUNK, LENGTH) - start * CHUNK};
            assert_ok(s->ctx,
                      wezk_hemera_tree_prove(tree, &claim.proof,
                                             keep(s, WEZK_HEMERA_MAX_PATH * s->size), start, end));
            claims[count] = claim;
            claims[count + 1] = forge(s, claim, count / 2 % FORGERIES);
            count += 2;
        }
    }
    assert_int_equal(count, CLAIMS);
    bool verdicts[CLAIMS];
    assert_fails(s->ctx, wezk_hemera_verify(s->hemera, verdicts, claims, CLAIMS), WEZK_ERR_INVALID,
                 "claim 1 does not hold");
    for (size_t i = 0; i < CLAIMS; i++) assert_int_equal(verdicts[i], i % 2 == 0);
    wezk_hemera_tree_destroy(tree);
}

/* The last chunk but one of the largest tree that can be named. */
PROFILE_TEST(the_deepest_path_is_followed)
{
    uint8_t *siblings = random_bytes(s, 64 * s->size), *chunk = random_bytes(s, CHUNK);
    uint64_t index = UINT64_MAX - 2;
    digest root;
    leaf_of(s, root, chunk, CHUNK, index, false);
    wz_hemera_node(s->hemera, root, siblings + 63 * s->size, root, false);
    wz_hemera_node(s->hemera, root, root, siblings + 62 * s->size, false);
    for (size_t i = 62; i-- > 0;)
        wz_hemera_node(s->hemera, root, siblings + i * s->size, root, i == 0);
    wezk_hemera_claim claim = {
        {index, index + 1, UINT64_MAX, ~wz_pow2(62), siblings, 64}, root, chunk, CHUNK};
    assert_ok(s->ctx, wezk_hemera_verify(s->hemera, NULL, &claim, 1));
    claim.proof.left_marks = 0;
    assert_fails(s->ctx, wezk_hemera_verify(s->hemera, NULL, &claim, 1), WEZK_ERR_INVALID,
                 "claim 0");
}

SLICED_TEST(batch_proofs_of_any_chunks)
{
    enum { CHUNKS = 21, LENGTH = CHUNKS * CHUNK - 5 };
    uint8_t *data = random_bytes(s, LENGTH), *siblings = keep(s, CHUNKS * s->size);
    wezk_hemera_tree *tree;
    wezk_hemera_batch_proof proof;
    assert_ok(s->ctx, wezk_hemera_tree_create(s->hemera, &tree, wezk_source_memory(data, LENGTH)));
    const void *root = wezk_hemera_tree_node(tree, 0, CHUNKS);
    for (uint64_t sparseness = 1; sparseness < 8; sparseness *= 2) {
        uint64_t indices[CHUNKS];
        size_t count = 0;
        for (size_t i = 0; i < CHUNKS; i++)
            if (i == 9 || test_random(&s->seed) % sparseness == 0) indices[count++] = i;
        assert_ok(s->ctx,
                  wezk_hemera_tree_prove_batch(tree, &proof, siblings, CHUNKS, indices, count));
        assert_ok(s->ctx, verify_chunks(s, &proof, data, LENGTH, root));
        data[9 * CHUNK] ^= 1;
        assert_fails(s->ctx, verify_chunks(s, &proof, data, LENGTH, root), WEZK_ERR_INVALID,
                     "another root");
        data[9 * CHUNK] ^= 1;
    }

    const uint64_t indices[] = {4, 3, CHUNKS};
    const wezk_status bad = WEZK_ERR_ARGUMENT;
    assert_fails(s->ctx, wezk_hemera_tree_prove_batch(tree, &proof, siblings, 1, indices, 1), bad,
                 "room for 1");
    assert_fails(s->ctx, wezk_hemera_tree_prove_batch(tree, &proof, NULL, 0, indices, 0), bad,
                 "no chunk indices");
    assert_fails(s->ctx, wezk_hemera_tree_prove_batch(tree, &proof, NULL, 0, indices, 2), bad,
                 "out of order");
    assert_fails(s->ctx, wezk_hemera_tree_prove_batch(tree, &proof, NULL, 0, indices + 1, 2), bad,
                 "no chunk 21");
    wezk_hemera_tree_destroy(tree);
}

/* ---- Sparse trees, against a full one ---- */

enum { DEPTH = 8, SLOTS = 1 << DEPTH };

static void full_root(subject *s, void *root, const wezk_hemera_sparse_claim *slots)
{
    digest *level = keep(s, SLOTS * sizeof(digest));
    for (size_t i = 0; i < SLOTS; i++) {
        uint8_t *entry = keep(s, WEZK_HEMERA_SPARSE_KEY_BYTES + slots[i].length);
        memcpy(entry, slots[i].proof.key, WEZK_HEMERA_SPARSE_KEY_BYTES);
        if (slots[i].present)
            memcpy(entry + WEZK_HEMERA_SPARSE_KEY_BYTES, slots[i].value, slots[i].length);
        leaf_of(s, level[i], entry,
                slots[i].present ? WEZK_HEMERA_SPARSE_KEY_BYTES + slots[i].length : 0, 0, false);
    }
    for (size_t count = SLOTS / 2; count > 0; count /= 2)
        for (size_t i = 0; i < count; i++)
            wz_hemera_node(s->hemera, level[i], level[2 * i], level[2 * i + 1], count == 1);
    memcpy(root, level[0], s->size);
}

static void change_slot(subject *s, wezk_hemera_sparse *tree, wezk_hemera_sparse_claim *slot,
                        size_t length)
{
    uint8_t *key = slot->proof.key;
    if (test_random(&s->seed) % 3 == 0 && length < 100) {
        key[31] ^= 1; /* Another key for the same slot deletes nothing. */
        assert_false(wezk_hemera_sparse_delete(tree, key));
        key[31] ^= 1;
        assert_int_equal(wezk_hemera_sparse_delete(tree, key), slot->present);
        slot->present = false;
        return;
    }
    test_random_bytes(&s->seed, key + 1, WEZK_HEMERA_SPARSE_KEY_BYTES - 1);
    slot->present = true;
    slot->value = random_bytes(s, length);
    slot->length = length;
    assert_ok(s->ctx, wezk_hemera_sparse_insert(tree, key, slot->value, length));
}

SLICED_TEST(sparse_trees_follow_changes)
{
    wezk_hemera_sparse *tree;
    assert_ok(s->ctx, wezk_hemera_sparse_create(s->hemera, &tree, DEPTH));
    wezk_hemera_sparse_claim *slots = keep(s, SLOTS * sizeof *slots);
    digest root, expected;
    for (size_t i = 0; i < SLOTS; i++) slots[i] = (wezk_hemera_sparse_claim){{{(uint8_t)i}}, root};

    for (size_t changes = 1; changes < 1000; changes *= 7) {
        for (size_t i = 0; i < changes; i++)
            change_slot(s, tree, &slots[test_random(&s->seed) % SLOTS], i % 60);
        /* The longest value that a list of leaves takes, and the shortest that it does not. */
        change_slot(s, tree, &slots[changes % 2 + 5], 256 * 56 - 33);
        change_slot(s, tree, &slots[200], 256 * 56 - 32);
        assert_ok(s->ctx, wezk_hemera_sparse_root(tree, root));
        full_root(s, expected, slots);
        assert_memory_equal(root, expected, s->size);
    }

    for (size_t i = 0; i < SLOTS; i++) {
        assert_ok(s->ctx, wezk_hemera_sparse_prove(tree, &slots[i].proof, keep(s, DEPTH * s->size),
                                                   slots[i].proof.key));
        slots[i].present ^= i % 7 == 0;
    }
    bool verdicts[SLOTS];
    assert_fails(s->ctx, wezk_hemera_sparse_verify(s->hemera, verdicts, slots, SLOTS, DEPTH),
                 WEZK_ERR_INVALID, "claim 0 does not hold");
    for (size_t i = 0; i < SLOTS; i++) assert_int_equal(verdicts[i], i % 7 != 0);
    wezk_hemera_sparse_destroy(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(trees_span_slices_and_groups), ON_ALL(roots_report_and_recover),
        ON_ALL(the_first_fault_decides),      ON_ALL(claims_are_judged_together),
        ON_ALL(the_deepest_path_is_followed), ON_ALL(batch_proofs_of_any_chunks),
        ON_ALL(sparse_trees_follow_changes),
    };
    return RUN_TESTS(tests);
}
