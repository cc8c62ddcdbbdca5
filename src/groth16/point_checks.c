#include "groth16/point_checks.h"

const char *wz_proof_name(int point)
{
    static const char *const names[] = {"pi_a", "pi_b", "pi_c"};
    return names[point];
}

size_t wz_proof_offset(int point)
{
    static const size_t offsets[] = {offsetof(wezk_proof, a), offsetof(wezk_proof, b),
                                     offsetof(wezk_proof, c)};
    return offsets[point];
}

/* Solidity and bellman put c1 before c0, and points copied from them often stay that way. */
static bool halves_are_swapped(const wz_group *g, const uint64_t *affine)
{
    if (g->degree != 2) return false;
    wz_affine swapped;
    for (unsigned i = 0; i < 4; i++)
        wz_fe_copy(g->fq, swapped.word + i * g->fq->limbs, affine + (i ^ 1) * g->fq->limbs);
    return wz_affine_on_curve(g, swapped.word);
}

static wezk_status refuse(wz_error *error, wezk_status status, const wz_group *g,
                          const uint64_t *affine, const char *name, wz_point_fault fault)
{
    bool swapped = fault == WZ_POINT_OFF_CURVE && halves_are_swapped(g, affine);
    return wz_fail(error, status, "%s %s%s", name, wz_point_fault_text(fault),
                   swapped ? ": the halves of its coordinates are swapped, as in Solidity calldata"
                           : "");
}

wezk_status wz_check_point(wz_error *error, const wz_group *g, const uint64_t *affine,
                           const char *name)
{
    wz_point_fault fault = wz_affine_check(g, affine, true);
    return fault ? refuse(error, WEZK_ERR_FORMAT, g, affine, name, fault) : WEZK_OK;
}

wezk_status wz_proof_point(wz_error *error, const wz_curve *curve, wz_affine *out,
                           const wezk_proof *proof, int point)
{
    const wz_group *g = wz_proof_group(curve, point);
    const uint8_t *bytes = (const uint8_t *)proof + wz_proof_offset(point);
    wz_point_fault fault = wz_affine_from_plain(g, out->word, bytes, true);
    if (fault) return refuse(error, WEZK_ERR_INVALID, g, out->word, wz_proof_name(point), fault);
    if (!wz_affine_is_infinity(g, out->word)) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID, "%s is the point at infinity", wz_proof_name(point));
}
