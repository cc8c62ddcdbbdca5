/* Verifying keys. */
#include "base/bits.h"
#include "base/memory.h"
#include "formats/json/groth16.h"
#include "formats/json/json.h"

static const int json_points[] = {WZ_ALPHA_1, WZ_BETA_2, WZ_GAMMA_2, WZ_DELTA_2};

/* Other faults are left for wz_vkey_create to name. */
static wezk_status get_affine(wz_error *error, const wz_group *g, uint64_t *affine,
                              const json_t *value, const char *name)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wezk_status status = wz_json_get_point(error, g, bytes, value, name);
    if (status != WEZK_OK || wz_affine_from_plain(g, affine, bytes, false) != WZ_POINT_UNREDUCED)
        return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "%s %s", name, wz_point_fault_text(WZ_POINT_UNREDUCED));
}

static wezk_status get_counts(wz_error *error, wz_key_parts *parts, json_t *root)
{
    wezk_status status = wz_json_get_scheme(error, &parts->curve, root);
    if (status == WEZK_OK && json_object_get(root, "vk_alfa_1"))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it is a Groth16 key in the layout of snarkjs 0.1; rename vk_alfa_1 to "
                       "vk_alpha_1, and add \"curve\": \"bn128\"");
    if (status == WEZK_OK) status = wz_json_require(error, root, wz_fixed_name(WZ_ALPHA_1));
    if (status != WEZK_OK) return status;
    if (!parts->curve) return wz_fail(error, WEZK_ERR_FORMAT, "curve is missing");

    size_t points = json_array_size(json_object_get(root, "IC"));
    if (points == 0) return wz_fail(error, WEZK_ERR_FORMAT, "IC is missing or empty");
    parts->publics = (uint32_t)points - 1;

    const json_t *stated = json_object_get(root, "nPublic");
    if (!stated) return WEZK_OK;
    uint8_t count[sizeof parts->publics];
    status = wz_json_get_number(error, count, sizeof count, stated, "nPublic");
    if (status != WEZK_OK || wz_load32(count) == parts->publics) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "nPublic is not one less than the length of IC, %zu",
                   points);
}

static wezk_status get_key(wz_error *error, wz_key_data *key, uint64_t **ic, json_t *root)
{
    wezk_status status = get_counts(error, &key->parts, root);
    for (size_t i = 0; i < WZ_COUNT(json_points) && status == WEZK_OK; i++) {
        const char *name = wz_fixed_name(json_points[i]);
        status = get_affine(error, wz_fixed_group(key->parts.curve, json_points[i]),
                            key->fixed[json_points[i]].word, json_object_get(root, name), name);
    }
    if (status != WEZK_OK) return status;

    const wz_group *g1 = key->parts.curve->g1;
    size_t count = (size_t)key->parts.publics + 1;
    *ic = wz_alloc(count, wz_affine_bytes(g1));
    if (!*ic) return wz_out_of_memory(error, "a verifying key");
    key->ic = wz_source_memory(*ic, count * wz_affine_bytes(g1));
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        char name[32];
        snprintf(name, sizeof name, "IC[%zu]", i);
        status = get_affine(error, g1, *ic + i * wz_affine_words(g1),
                            json_array_get(json_object_get(root, "IC"), i), name);
    }
    return status;
}

wezk_status wz_json_read_vkey(wz_error *error, wz_key_data *key, uint64_t **ic,
                              const wz_source *source)
{
    /* A point is an array of three numbers, two of which have 64 digits or more. */
    static const wz_json_limits limits = {.what = "a verifying key",
                                          .list = "IC",
                                          .most_items = WZ_JSON_MOST_PUBLICS,
                                          .item_values = 4,
                                          .shortest_item = 100};
    *key = (wz_key_data){0};
    *ic = NULL;
    json_t *root;
    wezk_status status = wz_json_parse(error, &root, source, limits);
    if (status == WEZK_OK) status = get_key(error, key, ic, root);
    json_decref(root);
    return status;
}

static json_t *affine_json(const wz_group *g, const uint64_t *affine)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_affine_to_plain(g, bytes, affine);
    return wz_json_point(g, bytes);
}

static json_t *alpha_beta_json(const wezk_vkey *vkey)
{
    uint8_t bytes[12 * sizeof(wz_fe)];
    size_t width = 8 * vkey->curve->fq->limbs;
    wz_fq12_to_plain(vkey->curve, bytes, &vkey->alpha_beta);
    json_t *outer = json_array();
    for (size_t i = 0; i < 2; i++) {
        json_t *inner = json_array();
        for (size_t k = 0; k < 3; k++)
            inner =
                wz_json_append(inner, wz_json_numbers(bytes + 2 * (3 * i + k) * width, width, 2));
        outer = wz_json_append(outer, inner);
    }
    return outer;
}

void wz_json_print_vkey(wz_text *text, const wezk_vkey *vkey)
{
    const wz_curve *curve = vkey->curve;
    json_t *root = json_pack("{ss ss sI}", "protocol", "groth16", "curve", curve->snarkjs_name,
                             "nPublic", (json_int_t)vkey->publics);
    for (size_t i = 0; i < WZ_COUNT(json_points); i++) {
        int point = json_points[i];
        root = wz_json_set(root, wz_fixed_name(point),
                           affine_json(wz_fixed_group(curve, point), vkey->fixed[point].word));
    }
    root = wz_json_set(root, "vk_alphabeta_12", alpha_beta_json(vkey));

    json_t *ic = json_array();
    for (size_t i = 0; i <= vkey->publics; i++)
        ic = wz_json_append(ic, affine_json(curve->g1, vkey->ic + i * wz_affine_words(curve->g1)));
    wz_json_print(text, wz_json_set(root, "IC", ic));
}
