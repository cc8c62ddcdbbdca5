/* Upstream's answers, on each engine. */
#include "hemera/common.h"

static void assert_digest(subject *s, const void *got, const json_t *c, const char *field)
{
    assert_memory_equal(got, bytes_in(s, c, field), s->size);
}

PROFILE_TEST(round_constants)
{
    size_t count = json_array_size(cases(s, "round_constants"));
    const wz_hemera_profile *profile = s->hemera->profile;
    assert_int_equal(count, 16 * profile->full_rounds + profile->partial_rounds);
    assert_memory_equal(s->hemera->constants, lanes_in(s, s->file, "round_constants"), 8 * count);
}

/* Every run of neighbouring cases, so that each meets each vector width in each position. One of
 * them has a zero at an inverse S-box. */
PROFILE_TEST(permutations)
{
    json_t *list = cases(s, "permute"), *c;
    size_t count = json_array_size(list);
    uint8_t *in = keep(s, count * STATE), *out = keep(s, count * STATE);
    for (EACH(c, list)) {
        memcpy(in + c_index * STATE, lanes_in(s, c, "in"), STATE);
        memcpy(out + c_index * STATE, lanes_in(s, c, "out"), STATE);
    }
    for (size_t first = 0; first < count; first++) {
        for (size_t n = 1; first + n <= count; n++) {
            uint8_t *got = keep(s, n * STATE);
            assert_ok(s->ctx, wezk_hemera_permute(s->hemera, wezk_to_host(got),
                                                  wezk_from_host(in + first * STATE), n));
            assert_memory_equal(got, out + first * STATE, n * STATE);
        }
    }
}

static void permutations_in_plain_c(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "plain-cpu", 1);
    for_each_profile(ctx, permutations_body);
    wezk_context_destroy(ctx);
}

/* Through the hasher and as a batch. A batch has no empty piece, so that goes to the engine. */
static void check_mode(subject *s, const json_t *c, wezk_hemera_mode mode, const void *key,
                       size_t key_length)
{
    size_t length = number_in(c, "len");
    uint8_t *data = pattern(s, length);
    digest streamed, batched;
    hash_with(s, streamed, s->size, mode, key, key_length, data, length);
    assert_digest(s, streamed, c, "out");

    if (length > 0) {
        assert_ok(s->ctx,
                  wezk_hemera_hash_pieces(s->hemera, wezk_to_host(batched), wezk_from_host(data),
                                          length, length, mode, key, key_length));
    } else {
        wz_hemera_job job = wz_hemera_leaf_job(s->hemera, 0, 1, 0, false);
        job.leaf_flags = 0;
        job.out.host = batched;
        assert_ok(s->ctx, wz_sponge_start(s->hemera, &job.start, mode, key, key_length));
        run_job(s, &job);
    }
    assert_digest(s, batched, c, "out");
}

PROFILE_TEST(sponge_modes)
{
    json_t *c;
    for (EACH(c, cases(s, "hash"))) check_mode(s, c, WEZK_HEMERA_PLAIN, NULL, 0);
    for (EACH(c, cases(s, "keyed_hash")))
        check_mode(s, c, WEZK_HEMERA_KEYED, bytes_in(s, c, "key"), s->size);
    for (EACH(c, cases(s, "derive_material")))
        check_mode(s, c, WEZK_HEMERA_DERIVE_MATERIAL, bytes_in(s, c, "digest"), s->size);
    for (EACH(c, cases(s, "derive_key"))) {
        const char *context = text_in(c, "context");
        check_mode(s, c, WEZK_HEMERA_DERIVE_KEY, context, strlen(context));
        digest got;
        hash_with(s, got, s->size, WEZK_HEMERA_CONTEXT, NULL, 0, context, strlen(context));
        assert_digest(s, got, c, "context_digest");
    }
}

static wezk_hemera_hasher *hasher_for(subject *s, const json_t *c)
{
    const char *mode = text_in(c, "mode");
    wezk_hemera_hasher *hasher;
    wezk_status status;
    if (strcmp(mode, "keyed") == 0)
        status = wezk_hemera_hasher_create(s->hemera, &hasher, WEZK_HEMERA_KEYED,
                                           bytes_in(s, c, "key"), s->size);
    else if (strcmp(mode, "derive") == 0)
        status = wezk_hemera_hasher_create(s->hemera, &hasher, WEZK_HEMERA_DERIVE_KEY,
                                           text_in(c, "context"), strlen(text_in(c, "context")));
    else
        status = wezk_hemera_hasher_create(s->hemera, &hasher, WEZK_HEMERA_PLAIN, NULL, 0);
    assert_ok(s->ctx, status);
    return hasher;
}

PROFILE_TEST(extendable_output)
{
    json_t *c;
    for (EACH(c, cases(s, "xof"))) {
        size_t length = strlen(text_in(c, "out")) / 2, steps = wz_div_up(length, s->size);
        uint8_t *streamed = keep(s, length), *squeezed = keep(s, steps * s->size), state[STATE];
        wezk_hemera_hasher *hasher = hasher_for(s, c);
        wezk_hemera_hasher_update(hasher, pattern(s, number_in(c, "len")), number_in(c, "len"));
        wezk_hemera_hasher_read(hasher, streamed, length);
        wezk_hemera_hasher_state(hasher, state);
        wezk_hemera_hasher_destroy(hasher);
        assert_memory_equal(streamed, bytes_in(s, c, "out"), length);
        assert_memory_equal(state, lanes_in(s, c, "final_state"), STATE);
        assert_ok(s->ctx, wezk_hemera_squeeze(s->hemera, wezk_to_host(squeezed),
                                              wezk_from_host(state), 1, steps));
        assert_memory_equal(squeezed, streamed, length);
    }
}

PROFILE_TEST(leaves)
{
    json_t *c;
    for (EACH(c, cases(s, "leaf"))) {
        uint64_t length = number_in(c, "len"), counter = lane_in(c, "counter");
        bool is_root = flag_in(c, "is_root");
        uint8_t *data = pattern(s, length);
        digest streamed, batched;
        leaf_of(s, streamed, data, length, counter, is_root);
        assert_digest(s, streamed, c, "out");

        wz_hemera_job empty = wz_hemera_leaf_job(s->hemera, 0, 1, counter, is_root);
        empty.out.host = batched;
        if (length == 0) run_job(s, &empty);
        assert_ok(s->ctx, wezk_hemera_leaves(s->hemera, wezk_to_host(batched), wezk_from_host(data),
                                             length, wz_max(length, 1), counter, is_root));
        assert_digest(s, batched, c, "out");
    }
}

static wezk_input pair_in(subject *s, const json_t *c)
{
    uint8_t *pair = keep(s, 2 * s->size);
    memcpy(pair, bytes_in(s, c, "left"), s->size);
    memcpy(pair + s->size, bytes_in(s, c, "right"), s->size);
    return wezk_from_host(pair);
}

PROFILE_TEST(parents)
{
    json_t *c;
    digest got;
    for (EACH(c, cases(s, "node"))) {
        bool is_root = flag_in(c, "is_root");
        assert_ok(s->ctx,
                  wezk_hemera_nodes(s->hemera, wezk_to_host(got), pair_in(s, c), 1, is_root));
        assert_digest(s, got, c, "out");
        wz_hemera_node(s->hemera, got, bytes_in(s, c, "left"), bytes_in(s, c, "right"), is_root);
        assert_digest(s, got, c, "out");
    }
    for (EACH(c, cases(s, "nmt"))) {
        assert_ok(s->ctx, wezk_hemera_namespace_nodes(s->hemera, wezk_to_host(got), pair_in(s, c),
                                                      1, lane_in(c, "lo"), lane_in(c, "hi"),
                                                      flag_in(c, "is_root")));
        assert_digest(s, got, c, "out");
    }
}

/* A software adapter takes seconds over each of the few cases of 16 MiB. */
static bool is_left_for_large_run(const subject *s, const json_t *c)
{
    return number_in(c, "len") >= 16 << 20 && s->ctx->options.device == WEZK_DEVICE_GPU &&
           !testing_large();
}

PROFILE_TEST(tree_roots)
{
    json_t *c;
    for (EACH(c, cases(s, "tree_root"))) {
        if (is_left_for_large_run(s, c)) continue;
        size_t length = number_in(c, "len");
        digest root;
        assert_ok(s->ctx,
                  wezk_hemera_root(s->hemera, root, wezk_from_host(pattern(s, length)), length));
        assert_digest(s, root, c, "out");
    }
}

static bytes encoding_of(subject *s, void *root, wezk_source data, bool combined)
{
    bytes out;
    assert_ok(s->ctx, (combined ? wezk_hemera_encode
                                : wezk_hemera_outboard)(s->hemera, root, sink_into(&out), data));
    return out;
}

static wezk_status check_encoding(subject *s, bytes encoding, wezk_source data, const void *root,
                                  bool combined)
{
    wezk_source source = wezk_source_memory(encoding.data, encoding.length);
    if (!combined) return wezk_hemera_check_outboard(s->hemera, data, source, root);
    bytes out;
    wezk_status status = wezk_hemera_decode(s->hemera, sink_into(&out), source, root);
    if (status == WEZK_OK) assert_int_equal(out.length, data.length);
    assert_true(out.length <= data.length);
    assert_memory_equal(out.data, data.data, out.length);
    free(out.data);
    return status;
}

PROFILE_TEST(streams)
{
    json_t *c;
    for (EACH(c, cases(s, "stream"))) {
        if (is_left_for_large_run(s, c)) continue;
        wezk_source data = input_of(s, c);
        for (int combined = 0; combined < 2; combined++) {
            digest root, sum;
            bytes out = encoding_of(s, root, data, combined);
            assert_digest(s, root, c, "root");
            assert_int_equal(out.length, number_in(c, combined ? "stream_len" : "outboard_len"));
            sha256(sum, out.data, out.length);
            assert_memory_equal(sum, bytes_in(s, c, combined ? "stream_sha256" : "outboard_sha256"),
                                32);
            if (data.length < 1 << 20 || testing_large())
                assert_ok(s->ctx, check_encoding(s, out, data, root, combined));
            free(out.data);
        }
    }
}

PROFILE_TEST(damaged_streams)
{
    json_t *c;
    for (EACH(c, cases(s, "stream_damaged"))) {
        bool combined = strcmp(text_in(c, "format"), "combined") == 0;
        wezk_source data = input_of(s, c);
        digest root;
        bytes out = encoding_of(s, root, data, combined);
        if (json_object_get(c, "flip")) out.data[number_in(c, "flip")] ^= 1;
        if (json_object_get(c, "keep")) out.length = number_in(c, "keep");
        if (json_object_get(c, "append"))
            append_bytes(&out, bytes_in(s, c, "append"), strlen(text_in(c, "append")) / 2);

        const char *result = text_in(c, "result");
        wezk_status status = check_encoding(s, out, data, root, combined);
        free(out.data);
        if (strcmp(result, "ok") == 0)
            assert_ok(s->ctx, status);
        else
            assert_fails(s->ctx, status, *result == 't' ? WEZK_ERR_FORMAT : WEZK_ERR_INVALID,
                         result);
    }
}

static void check_proof(subject *s, const json_t *c, wezk_hemera_proof proof, wezk_source data)
{
    json_t *siblings = json_object_get(c, "siblings"), *sibling;
    assert_int_equal(proof.sibling_count, json_array_size(siblings));
    assert_memory_equal(proof.siblings, bytes_in(s, c, "siblings"), proof.sibling_count * s->size);
    for (EACH(sibling, siblings))
        assert_int_equal(proof.left_marks >> sibling_index & 1, *json_string_value(sibling) == 'L');

    size_t start = proof.start * CHUNK, end = wz_min(proof.end * CHUNK, data.length);
    const wezk_hemera_claim claims[] = {
        {proof, bytes_in(s, c, "root"), (const uint8_t *)data.data + start, end - start},
        {proof, bytes_in(s, c, "root"), .digest = bytes_in(s, c, "span")},
    };
    bool verdicts[2];
    assert_ok(s->ctx, wezk_hemera_verify(s->hemera, verdicts, claims, 2));
    assert_true(verdicts[0] && verdicts[1]);
}

PROFILE_TEST(inclusion_proofs)
{
    json_t *c;
    for (EACH(c, cases(s, "proof"))) {
        wezk_source data = input_of(s, c);
        uint64_t start = number_in(c, "start"), end = number_in(c, "end");
        wezk_hemera_tree *tree;
        wezk_hemera_proof proof;
        assert_ok(s->ctx, wezk_hemera_tree_create(s->hemera, &tree, data));
        wezk_status status = wezk_hemera_tree_prove(
            tree, &proof, keep(s, WEZK_HEMERA_MAX_PATH * s->size), start, end);
        if (json_is_null(json_object_get(c, "siblings"))) {
            assert_fails(s->ctx, status, WEZK_ERR_ARGUMENT, "is not a node");
            assert_null(wezk_hemera_tree_node(tree, start, end));
        } else {
            assert_ok(s->ctx, status);
            assert_digest(s, wezk_hemera_tree_node(tree, start, end), c, "span");
            check_proof(s, c, proof, data);
        }
        wezk_hemera_tree_destroy(tree);
    }
}

static wezk_hemera_batch_proof batch_proof_in(subject *s, const json_t *c, uint64_t chunks)
{
    json_t *list = json_object_get(c, "indices"), *index;
    uint64_t *indices = keep(s, json_array_size(list) * sizeof *indices);
    for (EACH(index, list)) indices[index_index] = (uint64_t)json_integer_value(index);
    return (wezk_hemera_batch_proof){chunks, indices, json_array_size(list),
                                     bytes_in(s, c, "siblings"),
                                     json_array_size(json_object_get(c, "siblings"))};
}

static wezk_status verify_batch(subject *s, const json_t *c, const wezk_hemera_batch_proof *proof)
{
    wezk_source data = input_of(s, c);
    return verify_chunks(s, proof, data.data, data.length, bytes_in(s, c, "root"));
}

PROFILE_TEST(batch_proofs)
{
    json_t *c;
    for (EACH(c, cases(s, "batch_proof"))) {
        wezk_hemera_tree *tree;
        assert_ok(s->ctx, wezk_hemera_tree_create(s->hemera, &tree, input_of(s, c)));
        wezk_hemera_batch_proof got, want = batch_proof_in(s, c, wezk_hemera_tree_chunks(tree));
        size_t size = want.sibling_count * s->size;
        assert_ok(s->ctx,
                  wezk_hemera_tree_prove_batch(tree, &got, keep(s, size), want.sibling_count,
                                               want.indices, want.index_count));
        wezk_hemera_tree_destroy(tree);
        assert_int_equal(got.sibling_count, want.sibling_count);
        assert_memory_equal(got.siblings, want.siblings, size);
        assert_ok(s->ctx, verify_batch(s, c, &got));
    }
    for (EACH(c, cases(s, "batch_verify"))) {
        wezk_hemera_batch_proof proof = batch_proof_in(s, c, number_in(c, "num_chunks"));
        assert_int_equal(verify_batch(s, c, &proof),
                         flag_in(c, "valid") ? WEZK_OK : WEZK_ERR_INVALID);
    }
}

/* ---- Sparse trees ---- */

static bool sparse_verdict(subject *s, const json_t *c, const json_t *length, uint64_t depth)
{
    size_t size = (size_t)json_integer_value(length);
    wezk_hemera_sparse_claim claim = {
        .proof = {.siblings = bytes_in(s, c, "siblings"),
                  .sibling_count = json_array_size(json_object_get(c, "siblings"))},
        .root = bytes_in(s, c, "root"),
        .present = json_is_integer(length),
        .value = pattern(s, size),
        .length = size,
    };
    memcpy(claim.proof.key, bytes_in(s, c, "key"), sizeof claim.proof.key);
    memcpy(claim.proof.mask, bytes_in(s, c, "mask"), sizeof claim.proof.mask);
    bool verdict;
    wezk_status status = wezk_hemera_sparse_verify(s->hemera, &verdict, &claim, 1, (uint32_t)depth);
    assert_int_equal(status, verdict ? WEZK_OK : WEZK_ERR_INVALID);
    return verdict;
}

PROFILE_TEST(sentinels)
{
    json_t *c;
    for (EACH(c, cases(s, "sentinel"))) {
        uint64_t depth = number_in(c, "depth"), level = number_in(c, "level");
        wezk_hemera_sparse *tree;
        digest root;
        assert_ok(s->ctx, wezk_hemera_sparse_create(s->hemera, &tree, (uint32_t)depth));
        assert_ok(s->ctx, wezk_hemera_sparse_root(tree, root));
        wezk_hemera_sparse_destroy(tree);
        assert_digest(s, level == depth ? root : s->hemera->sentinels[level], c, "out");
    }
}

static void check_sparse_proof(subject *s, wezk_hemera_sparse *tree, const json_t *step)
{
    wezk_hemera_sparse_proof proof;
    assert_ok(s->ctx,
              wezk_hemera_sparse_prove(tree, &proof, keep(s, WEZK_HEMERA_MAX_DEPTH * s->size),
                                       bytes_in(s, step, "key")));
    assert_memory_equal(proof.mask, bytes_in(s, step, "mask"), sizeof proof.mask);
    assert_int_equal(proof.sibling_count, json_array_size(json_object_get(step, "siblings")));
    assert_memory_equal(proof.siblings, bytes_in(s, step, "siblings"),
                        proof.sibling_count * s->size);
}

/* `lengths` has the length of the value under each key. */
static void take_step(subject *s, wezk_hemera_sparse *tree, uint64_t depth, json_t *lengths,
                      const json_t *step)
{
    const char *op = text_in(step, "op"), *name = text_in(step, "key");
    if (strcmp(op, "insert") == 0) {
        size_t length = number_in(step, "len");
        assert_ok(s->ctx, wezk_hemera_sparse_insert(tree, bytes_in(s, step, "key"),
                                                    pattern(s, length), length));
        json_object_set(lengths, name, json_object_get(step, "len"));
    } else if (strcmp(op, "delete") == 0) {
        wezk_hemera_sparse_delete(tree, bytes_in(s, step, "key"));
        json_object_del(lengths, name);
    } else {
        check_sparse_proof(s, tree, step);
        assert_int_equal(sparse_verdict(s, step, json_object_get(lengths, name), depth),
                         flag_in(step, "valid"));
    }
    digest root;
    assert_ok(s->ctx, wezk_hemera_sparse_root(tree, root));
    assert_digest(s, root, step, "root");
}

PROFILE_TEST(sparse_trees)
{
    json_t *c, *step;
    for (EACH(c, cases(s, "sparse"))) {
        uint64_t depth = number_in(c, "depth");
        json_t *lengths = json_object();
        wezk_hemera_sparse *tree;
        assert_ok(s->ctx, wezk_hemera_sparse_create(s->hemera, &tree, (uint32_t)depth));
        for (EACH(step, json_object_get(c, "steps"))) take_step(s, tree, depth, lengths, step);
        wezk_hemera_sparse_destroy(tree);
        json_decref(lengths);
    }
    for (EACH(c, cases(s, "sparse_verify")))
        assert_int_equal(sparse_verdict(s, c, json_object_get(c, "len"), number_in(c, "depth")),
                         flag_in(c, "valid"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(round_constants), ON_ALL(permutations),      ON_CPU(permutations_in_plain_c),
        ON_ALL(sponge_modes),    ON_ALL(extendable_output), ON_ALL(leaves),
        ON_ALL(parents),         ON_ALL(tree_roots),        ON_ALL(streams),
        ON_ALL(damaged_streams), ON_ALL(inclusion_proofs),  ON_ALL(batch_proofs),
        ON_CPU(sentinels),       ON_ALL(sparse_trees),
    };
    return RUN_TESTS(tests);
}
