/* bellman's proofs: three points, each compressed to its x and a bit for y. */
#include "formats/bellman/bellman.h"
#include "formats/bellman/points.h"
#include "groth16/point_checks.h"

bool wz_bellman_is_proof(const uint8_t *head, uint64_t total)
{
    return total == WZ_BELLMAN_PROOF_BYTES &&
           (head[0] & (WZ_BELLMAN_COMPRESSED | WZ_BELLMAN_INFINITE)) == WZ_BELLMAN_COMPRESSED;
}

/* Big-endian bytes compare as bellman orders numbers, in Fq2 too. */
static bool y_is_greater(const wz_group *g, const uint64_t *affine)
{
    uint8_t point[WEZK_MAX_G2_BYTES], opposite[WEZK_MAX_G2_BYTES];
    wz_affine negated;
    wz_affine_neg(g, negated.word, affine);
    wz_affine_to_big_endian(g, point, affine);
    wz_affine_to_big_endian(g, opposite, negated.word);
    return memcmp(point, opposite, wz_affine_bytes(g)) > 0;
}

/* NULL, or what is wrong with the point. */
static const char *decompress(const wz_group *g, uint8_t *plain, const uint8_t *bytes)
{
    if (!(bytes[0] & WZ_BELLMAN_COMPRESSED)) return "is not marked as compressed";
    if (bytes[0] & WZ_BELLMAN_INFINITE) return "is the point at infinity";

    size_t width = wz_affine_bytes(g) / 2;
    wz_affine point = {{0}};
    uint8_t *x = (uint8_t *)point.word;
    memcpy(x, bytes, width);
    x[0] &= WZ_BELLMAN_GREATER_Y - 1;
    wz_reverse_bytes(x, width);
    if (!wz_bellman_import(g, &point, 1)) return wz_point_fault_text(WZ_POINT_UNREDUCED);

    if (!wz_affine_solve_y(g, point.word)) return wz_point_fault_text(WZ_POINT_OFF_CURVE);
    if (y_is_greater(g, point.word) != ((bytes[0] & WZ_BELLMAN_GREATER_Y) != 0))
        wz_affine_neg(g, point.word, point.word);
    wz_affine_to_plain(g, plain, point.word);
    return NULL;
}

wezk_status wz_bellman_read_proof(wz_error *error, wezk_proof *proof, const wz_source *source)
{
    uint8_t all[WZ_BELLMAN_PROOF_BYTES], *bytes = all;
    wezk_status status = wz_source_read(source, error, all, 0, sizeof all);
    if (status != WEZK_OK) return status;
    *proof = (wezk_proof){.curve = WEZK_BLS12_381};
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        const wz_group *g = wz_proof_group(&wz_bls12_381, i);
        const char *fault = decompress(g, (uint8_t *)proof + wz_proof_offset(i), bytes);
        if (fault) return wz_fail(error, WEZK_ERR_FORMAT, "%s %s", wz_proof_name(i), fault);
        bytes += wz_affine_bytes(g) / 2;
    }
    return WEZK_OK;
}

wezk_status wz_bellman_encode_proof(wz_error *error, uint8_t *bytes, const wezk_proof *proof)
{
    for (int i = 0; i < WZ_PROOF_POINTS; i++) {
        const wz_group *g = wz_proof_group(&wz_bls12_381, i);
        wz_affine point;
        if (wz_proof_point(error, &wz_bls12_381, &point, proof, i) != WEZK_OK)
            return WEZK_ERR_ARGUMENT;

        uint8_t whole[WEZK_MAX_G2_BYTES];
        wz_affine_to_big_endian(g, whole, point.word);
        whole[0] |= WZ_BELLMAN_COMPRESSED;
        if (y_is_greater(g, point.word)) whole[0] |= WZ_BELLMAN_GREATER_Y;
        memcpy(bytes, whole, wz_affine_bytes(g) / 2);
        bytes += wz_affine_bytes(g) / 2;
    }
    return WEZK_OK;
}
