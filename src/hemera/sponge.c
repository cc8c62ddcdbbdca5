/* The sponge and the tree's two kinds of node, one at a time. */
#include "base/memory.h"
#include "hemera/hemera.h"

enum { TAG_PLAIN, TAG_KEYED, TAG_CONTEXT, TAG_MATERIAL };

static void add_bytes(wz_sponge *sponge, const uint8_t *data, size_t length)
{
    uint8_t block[WZ_HEMERA_BLOCK + 1] = {0}; /* one spare, for the last lane's load */
    memcpy(block + sponge->length % WZ_HEMERA_BLOCK, data, length);
    uint64_t *lane = sponge->state.lane;
    for (unsigned i = 0; i < WZ_HEMERA_RATE; i++)
        lane[i] = wz_goldilocks_add(lane[i], wz_load64(block + 7 * i) & UINT64_MAX >> 8);
}

size_t wz_sponge_fill(wz_sponge *sponge, const uint8_t *data, size_t length)
{
    size_t taken = wz_min(length, WZ_HEMERA_BLOCK - sponge->length % WZ_HEMERA_BLOCK);
    add_bytes(sponge, data, taken);
    sponge->length += taken;
    return taken;
}

void wz_sponge_pad(wz_sponge *sponge)
{
    add_bytes(sponge, &(uint8_t){1}, 1);
    sponge->state.lane[WZ_LANE_LENGTH] = sponge->length;
}

void wz_sponge_absorb(const wezk_hemera *hemera, wz_sponge *sponge, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        done += wz_sponge_fill(sponge, (const uint8_t *)data + done, length - done);
        if (sponge->length % WZ_HEMERA_BLOCK == 0) wz_hemera_permute(hemera, &sponge->state);
    }
}

static wz_hemera_state final_state(const wezk_hemera *hemera, wz_sponge sponge)
{
    wz_sponge_pad(&sponge);
    wz_hemera_permute(hemera, &sponge.state);
    return sponge.state;
}

static wz_sponge tagged(uint64_t tag)
{
    return (wz_sponge){.state.lane[WZ_LANE_TAG] = tag};
}

static wz_sponge for_material(const wezk_hemera *hemera, const void *context_digest)
{
    wz_sponge sponge = tagged(TAG_MATERIAL);
    memcpy(sponge.state.lane, context_digest, hemera->digest_size);
    wz_hemera_permute(hemera, &sponge.state);
    return sponge;
}

static wezk_status check_key(const wezk_hemera *hemera, wezk_hemera_mode mode, const void *key,
                             size_t length)
{
    wz_error *error = &hemera->ctx->error;
    if ((unsigned)mode > WEZK_HEMERA_DERIVE_MATERIAL)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "there is no Hemera mode %d", (int)mode);
    bool keyless = mode == WEZK_HEMERA_PLAIN || mode == WEZK_HEMERA_CONTEXT;
    size_t wanted = mode == WEZK_HEMERA_DERIVE_KEY ? length : keyless ? 0 : hemera->digest_size;
    if (length != wanted)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the key must have %zu bytes, not %zu", wanted,
                       length);
    return key || !length ? WEZK_OK : wz_null_argument(error, "the key");
}

wezk_status wz_sponge_start(const wezk_hemera *hemera, wz_sponge *sponge, wezk_hemera_mode mode,
                            const void *key, size_t key_length)
{
    wezk_status status = check_key(hemera, mode, key, key_length);
    if (status != WEZK_OK) return status;
    if (mode == WEZK_HEMERA_DERIVE_MATERIAL) {
        *sponge = for_material(hemera, key);
        return WEZK_OK;
    }
    *sponge = tagged(mode == WEZK_HEMERA_PLAIN   ? TAG_PLAIN
                     : mode == WEZK_HEMERA_KEYED ? TAG_KEYED
                                                 : TAG_CONTEXT);
    wz_sponge_absorb(hemera, sponge, key, key_length);
    if (mode == WEZK_HEMERA_DERIVE_KEY) {
        wz_hemera_state context = final_state(hemera, *sponge);
        *sponge = for_material(hemera, context.lane);
    }
    return WEZK_OK;
}

void wz_hemera_start_leaf(const wezk_hemera *hemera, wz_hemera_state *state, uint64_t counter,
                          unsigned flags)
{
    for (unsigned i = hemera->profile->digest_lanes; i < WZ_HEMERA_LANES; i++) state->lane[i] = 0;
    state->lane[WZ_LANE_COUNTER] = counter;
    state->lane[WZ_LANE_FLAGS] = flags;
}

void wz_hemera_leaf(const wezk_hemera *hemera, void *digest, const wz_sponge *message,
                    uint64_t counter, bool is_root)
{
    wz_hemera_state state = final_state(hemera, *message);
    wz_hemera_start_leaf(hemera, &state, counter, WZ_FLAG_CHUNK | is_root);
    wz_hemera_permute(hemera, &state);
    memcpy(digest, state.lane, hemera->digest_size);
}

void wz_hemera_add_children(const wezk_hemera *hemera, wz_hemera_state *state, const uint8_t *left,
                            const uint8_t *right, unsigned turn)
{
    for (unsigned i = 0; i < WZ_HEMERA_RATE; i++) {
        size_t at = (turn * WZ_HEMERA_RATE + i) * sizeof(uint64_t), size = hemera->digest_size;
        uint64_t child = wz_load64(at < size ? left + at : right + (at - size));
        state->lane[i] = wz_goldilocks_add(state->lane[i], child);
    }
}

void wz_hemera_node(const wezk_hemera *hemera, void *digest, const void *left, const void *right,
                    bool is_root)
{
    wz_hemera_state state = {.lane[WZ_LANE_FLAGS] = WZ_FLAG_PARENT | is_root};
    for (unsigned turn = 0; turn < wz_hemera_node_permutations(hemera); turn++) {
        wz_hemera_add_children(hemera, &state, left, right, turn);
        wz_hemera_permute(hemera, &state);
    }
    memcpy(digest, state.lane, hemera->digest_size);
}

/* ---- The public hasher ---- */

struct wezk_hemera_hasher {
    const wezk_hemera *hemera;
    wz_sponge sponge;
    bool reading;
    wz_hemera_state output; /* while reading */
    size_t used;            /* bytes of its digest */
};

wezk_status wezk_hemera_hasher_create(wezk_hemera *hemera, wezk_hemera_hasher **hasher,
                                      wezk_hemera_mode mode, const void *key, size_t key_length)
{
    *hasher = NULL;
    wezk_hemera_hasher *made = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&hemera->ctx->error, "a hasher");
    made->hemera = hemera;
    wezk_status status = wz_sponge_start(hemera, &made->sponge, mode, key, key_length);
    if (status == WEZK_OK)
        *hasher = made;
    else
        wezk_hemera_hasher_destroy(made);
    return status;
}

void wezk_hemera_hasher_destroy(wezk_hemera_hasher *hasher)
{
    wz_free_secret(hasher, 1, sizeof *hasher);
}

void wezk_hemera_hasher_update(wezk_hemera_hasher *hasher, const void *data, size_t length)
{
    wz_sponge_absorb(hasher->hemera, &hasher->sponge, data, length);
    hasher->reading = false;
}

void wezk_hemera_hasher_read(wezk_hemera_hasher *hasher, void *out, size_t length)
{
    const wezk_hemera *hemera = hasher->hemera;
    if (!hasher->reading) {
        hasher->output = final_state(hemera, hasher->sponge);
        hasher->used = 0;
        hasher->reading = true;
    }
    for (size_t done = 0; done < length;) {
        if (hasher->used == hemera->digest_size) {
            wz_hemera_permute(hemera, &hasher->output);
            hasher->used = 0;
        }
        size_t part = wz_min(length - done, hemera->digest_size - hasher->used);
        memcpy((uint8_t *)out + done, (const uint8_t *)&hasher->output + hasher->used, part);
        hasher->used += part;
        done += part;
    }
}

void wezk_hemera_hasher_state(const wezk_hemera_hasher *hasher, void *state)
{
    wz_hemera_state final = final_state(hasher->hemera, hasher->sponge);
    memcpy(state, &final, sizeof final);
}

void wezk_hemera_hasher_leaf(const wezk_hemera_hasher *hasher, void *digest, uint64_t counter,
                             bool is_root)
{
    wz_hemera_leaf(hasher->hemera, digest, &hasher->sponge, counter, is_root);
}
