/* The groups G1 and G2 of each curve on the CPU: y^2 = x^3 + b over Fq or over Fq2 = Fq[u]/(u^2+1).
 *
 * Coordinates are in Montgomery form and packed one after another from word 0, c0 before c1, so the
 * first wz_affine_bytes of a wz_affine are a point of a zkey. Arrays of affine points are packed
 * with that stride and passed as uint64_t *. Outputs may alias inputs. */
#ifndef WZ_CURVE_CURVE_H
#define WZ_CURVE_CURVE_H

#include <wezk/curve.h>

#include "curve/glv.h"
#include "field/fq2.h"

/* x, y. All zero is infinity. */
typedef struct {
    uint64_t word[2 * 2 * WZ_MAX_LIMBS];
} wz_affine;

/* X, Y, ZZ, ZZZ with x = X/ZZ, y = Y/ZZZ and ZZ^3 = ZZZ^2. ZZ = 0 is infinity. */
typedef struct {
    uint64_t word[4 * 2 * WZ_MAX_LIMBS];
} wz_point;

typedef struct wz_curve wz_curve;

typedef struct {
    const char *name; /* "bn254-g1" */
    const wz_curve *curve;
    const wz_field *fq, *fr;
    unsigned degree; /* of the coordinates' field over Fq: 1 or 2 */
    uint64_t b[2 * WZ_MAX_LIMBS];
    wz_affine generator;
    wz_fq2 endo_x, endo_y; /* see wz_point_endomorphism */
    uint64_t cofactor[8];  /* the number of points on the curve, over r */
} wz_group;

/* The polynomials in z that give q and r: those of Barreto and Naehrig, or Barreto, Lynn and Scott.
 */
typedef enum { WZ_FAMILY_BN, WZ_FAMILY_BLS12 } wz_family;

/* G2's b is G1's divided by xi + u on a D-type twist, and multiplied by it on an M-type twist. */
typedef enum { WZ_TWIST_D, WZ_TWIST_M } wz_twist;

/* All that tells one curve from another. docs/architecture.md says how to add one. */
struct wz_curve {
    wezk_curve id;
    const char *name;         /* ours: "bn254" */
    const char *snarkjs_name; /* what JSON files are written with: "bn128" */
    /* What they may be read with, in lower case and without punctuation. NULL ends the list. */
    const char *spellings[4];
    const wz_field *fq, *fr;
    const wz_group *g1, *g2;
    wz_family family;
    wz_twist twist;
    uint64_t z; /* the magnitude of the family's parameter */
    bool z_is_negative;
    unsigned xi;         /* the twist and Fq6 are built on xi + u */
    wz_fq2 frobenius[5]; /* (xi + u)^(i * (q - 1) / 6) for i from 1 to 5 */
    wz_glv glv;
};

extern const wz_curve wz_bn254, wz_bls12_381;

/* Every curve that the library has. NULL ends the table. */
extern const wz_curve *const wz_curves[];

/* The names of all of them, ours or snarkjs's, for a message: "bn128 or bls12381". */
enum { WZ_CURVE_NAMES_BYTES = 128 };
const char *wz_curve_names(char out[WZ_CURVE_NAMES_BYTES], bool snarkjs, const char *separator);

/* Whether `text` is the lower-case `name` as snarkjs compares them: without case or punctuation. */
bool wz_spells(const char *text, const char *name);

/* NULL for an unknown curve or group. */
const wz_curve *wz_curve_spelt(const char *text);
const wz_curve *wz_curve_find(wezk_curve id);
const wz_group *wz_group_find(wezk_curve curve, wezk_group group);

/* A copy of a group with its own copy of the field, so that it can be kept to portable C. */
typedef struct {
    wz_group group;
    wz_field fq;
} wz_group_room;

static inline const wz_group *wz_group_copy(wz_group_room *room, const wz_group *g, bool portable)
{
    *room = (wz_group_room){.group = *g, .fq = wz_field_copy(g->fq, portable)};
    room->group.fq = &room->fq;
    return &room->group;
}

static inline size_t wz_affine_words(const wz_group *g)
{
    return (size_t)2 * g->degree * g->fq->limbs;
}

static inline size_t wz_affine_bytes(const wz_group *g)
{
    return 8 * wz_affine_words(g);
}

bool wz_affine_is_infinity(const wz_group *g, const uint64_t *affine);
bool wz_point_is_infinity(const wz_group *g, const wz_point *a);
void wz_affine_neg(const wz_group *g, uint64_t *out, const uint64_t *affine);

/* These handle infinite, equal and opposite operands, in time that depends on them. */
void wz_point_from_affine(const wz_group *g, wz_point *out, const uint64_t *affine);
void wz_point_to_affine(const wz_group *g, uint64_t *affine, const wz_point *a);
void wz_point_add(const wz_group *g, wz_point *out, const wz_point *a, const wz_point *b);
void wz_point_add_affine(const wz_group *g, wz_point *out, const wz_point *a, const uint64_t *b);
void wz_point_double(const wz_group *g, wz_point *out, const wz_point *a);
void wz_point_neg(const wz_group *g, wz_point *out, const wz_point *a);
bool wz_point_equal(const wz_group *g, const wz_point *a, const wz_point *b);

/* k * a for any plain 256-bit k, in time that depends on k. */
void wz_point_mul(const wz_group *g, wz_point *out, const wz_point *a, const wz_scalar *k);

/* Many points to packed affine ones, which do not overlap them, sharing one inversion. */
void wz_points_to_affine(const wz_group *g, uint64_t *affine, const wz_point *points, size_t count);

/* (endo_x * x^q, endo_y * y^q). On the subgroup that is a multiplication: by a cube root of unity
 * in G1, and by q in G2. */
void wz_point_endomorphism(const wz_group *g, wz_point *out, const wz_point *a);

/* ---- For secrets ---- */

/* The sum and the multiple in constant time, for all points on the curve and any plain 256-bit k.
 * wz_point_to_affine and wz_point_neg take constant time too. */
void wz_point_add_secret(const wz_group *g, wz_point *out, const wz_point *a, const wz_point *b);
void wz_point_mul_secret(const wz_group *g, wz_point *out, const wz_point *a, const wz_scalar *k);

/* ---- Points from outside ---- */

/* Whether an affine point with coordinates below q lies on the curve, and for one that does,
 * whether it lies in the subgroup of order r. Infinity does both. */
bool wz_affine_on_curve(const wz_group *g, const uint64_t *affine);
bool wz_affine_in_subgroup(const wz_group *g, const uint64_t *affine);

typedef enum {
    WZ_POINT_VALID,
    WZ_POINT_UNREDUCED,
    WZ_POINT_OFF_CURVE,
    WZ_POINT_OUTSIDE_SUBGROUP
} wz_point_fault;

/* What follows a point's name in a message: "is not on the curve". */
const char *wz_point_fault_text(wz_point_fault fault);

/* The first fault of any words that claim to be a point. The last test is made if `subgroup`. */
wz_point_fault wz_affine_check(const wz_group *g, const uint64_t *affine, bool subgroup);

/* To and from the plain bytes of wezk/curve.h, at any alignment, with the same checks. */
wz_point_fault wz_affine_from_plain(const wz_group *g, uint64_t *affine, const void *bytes,
                                    bool subgroup);
void wz_affine_to_plain(const wz_group *g, void *bytes, const uint64_t *affine);
void wz_point_to_plain(const wz_group *g, void *bytes, const wz_point *a);

/* Given x in the first half of `affine`, fill in either y. False if the curve has no such point. */
bool wz_affine_solve_y(const wz_group *g, uint64_t *affine);

/* Whether y is above (q - 1) / 2. In Fq2 that is asked of c1, or of c0 when c1 is zero. */
bool wz_y_is_high(const wz_group *g, const uint64_t *affine);

#endif
