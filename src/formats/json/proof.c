/* Proofs and their public signals. */
#include "base/memory.h"
#include "formats/json/groth16.h"
#include "formats/json/json.h"
#include "groth16/point_checks.h"

static wezk_status get_proof(wz_error *error, wezk_proof *proof, const wz_curve *usual,
                             json_t *root)
{
    const wz_curve *curve;
    wezk_status status = wz_json_get_scheme(error, &curve, root);
    if (status == WEZK_OK) status = wz_json_require(error, root, wz_proof_name(WZ_PI_A));
    if (!curve) curve = usual;
    *proof = (wezk_proof){.curve = curve->id};
    for (int i = 0; i < WZ_PROOF_POINTS && status == WEZK_OK; i++)
        status = wz_json_get_point(error, wz_proof_group(curve, i),
                                   (uint8_t *)proof + wz_proof_offset(i),
                                   json_object_get(root, wz_proof_name(i)), wz_proof_name(i));
    return status;
}

wezk_status wz_json_read_proof(wz_error *error, wezk_proof *proof, const wz_curve *usual,
                               const wz_source *source)
{
    json_t *root;
    wezk_status status = wz_json_parse(error, &root, source, (wz_json_limits){.what = "a proof"});
    if (status == WEZK_OK) status = get_proof(error, proof, usual, root);
    json_decref(root);
    return status;
}

static wezk_status get_publics(wz_error *error, wezk_values *publics, const json_t *array)
{
    size_t count = json_array_size(array);
    *publics = (wezk_values){.scalars = wz_alloc(count, sizeof(wezk_scalar)), .count = count};
    if (!publics->scalars) return wz_out_of_memory(error, "the public signals");
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        char name[40];
        snprintf(name, sizeof name, "public signal %zu", i);
        status = wz_json_get_number(error, publics->scalars[i].bytes, WEZK_SCALAR_BYTES,
                                    json_array_get(array, i), name);
    }
    return status;
}

wezk_status wz_json_read_publics(wz_error *error, wezk_values *publics, uint64_t most,
                                 const wz_source *source)
{
    json_t *root;
    wz_json_limits limits = {
        .what = "the public signals", .most_items = most, .item_values = 1, .shortest_item = 1};
    wezk_status status = wz_json_parse(error, &root, source, limits);
    if (status == WEZK_OK) status = get_publics(error, publics, root);
    json_decref(root);
    return status;
}

void wz_json_print_proof(wz_text *text, const wz_curve *curve, const wezk_proof *proof)
{
    json_t *root = json_object();
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        const uint8_t *point = (const uint8_t *)proof + wz_proof_offset(i);
        root = wz_json_set(root, wz_proof_name(i), wz_json_point(wz_proof_group(curve, i), point));
    }
    root = wz_json_set(root, "protocol", json_string("groth16"));
    wz_json_print(text, wz_json_set(root, "curve", json_string(curve->snarkjs_name)));
}

void wz_json_print_publics(wz_text *text, const wezk_scalar *publics, size_t count)
{
    wz_json_print(text, wz_json_numbers((const uint8_t *)publics, sizeof *publics, count));
}
