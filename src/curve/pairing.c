#include "curve/pairing.h"

#include "curve/coordinate.h"
#include "curve/digits.h"

/* ---- The Miller loop ---- */

/* Each step doubles the running point, or adds to it one of these images of Q. */
typedef enum { ADD_Q, ADD_MINUS_Q, ADD_PSI_Q, ADD_MINUS_PSI2_Q, DOUBLE } step;

/* The steps that lead to (6z + 2) Q + psi(Q) - psi^2(Q) on a BN curve, and to z Q on a BLS12 curve.
 * Where z is negative they start from -Q, and otherwise from Q. */
static unsigned plan_steps(const wz_curve *curve, step steps[WZ_MAX_LINES])
{
    bool bn = curve->family == WZ_FAMILY_BN;
    int sign = curve->z_is_negative ? -1 : 1, digits[WZ_MAX_DIGITS];
    wz_u128 magnitude = bn ? (wz_u128)curve->z * 6 + 2 * sign : curve->z;
    unsigned length = wz_signed_digits(digits, magnitude, 1), count = 0;
    for (unsigned i = length; i-- > 1;) {
        steps[count++] = DOUBLE;
        if (digits[i - 1] != 0) steps[count++] = digits[i - 1] == sign ? ADD_Q : ADD_MINUS_Q;
    }
    if (bn) {
        steps[count++] = ADD_PSI_Q;
        steps[count++] = ADD_MINUS_PSI2_Q;
    }
    return count;
}

/* The running point (x/z, y/z), and the affine points that steps add to it. */
typedef struct {
    wz_fq2 x, y, z;
    wz_affine addend[DOUBLE];
} walk;

static void start_walk(const wz_group *g, walk *t, const uint64_t *q)
{
    co_copy(g, t->x, q);
    co_copy(g, t->y, q + co_words(g));
    if (g->curve->z_is_negative) co_neg(g, t->y, t->y);
    co_set_one(g, t->z);

    /* The endomorphism keeps ZZ and ZZZ at one. */
    wz_point image;
    wz_point_from_affine(g, &image, q);
    memcpy(t->addend[ADD_Q].word, q, wz_affine_bytes(g));
    wz_affine_neg(g, t->addend[ADD_MINUS_Q].word, q);
    wz_point_endomorphism(g, &image, &image);
    memcpy(t->addend[ADD_PSI_Q].word, image.word, wz_affine_bytes(g));
    wz_point_endomorphism(g, &image, &image);
    wz_affine_neg(g, t->addend[ADD_MINUS_PSI2_Q].word, image.word);
}

/* Both steps follow Costello, Lange and Naehrig (2010). With e = 3b z^2, the double is
 * (2xy (y^2 - 3e), (y^2 + 3e)^2 - 12e^2, 8y^3 z). */
static void step_double(const wz_group *g, walk *t, wz_line *tangent)
{
    wz_fq2 yy, e, e3, s;
    co_square(g, yy, t->y);
    co_square(g, e, t->z);
    co_mul(g, e, e, g->b);
    co_triple(g, e, e);
    co_triple(g, e3, e);
    co_mul(g, t->z, t->z, t->y);
    co_add(g, t->z, t->z, t->z);

    co_square(g, tangent->x, t->x);
    co_triple(g, tangent->x, tangent->x);
    co_neg(g, tangent->y, t->z);
    co_sub(g, tangent->k, e, yy);

    co_mul(g, t->x, t->x, t->y);
    co_add(g, t->x, t->x, t->x);
    co_sub(g, s, yy, e3);
    co_mul(g, t->x, t->x, s);
    co_add(g, s, yy, e3);
    co_square(g, t->y, s);
    co_add(g, e, e, e);
    co_square(g, e, e);
    co_triple(g, e, e);
    co_sub(g, t->y, t->y, e);
    co_mul(g, t->z, t->z, yy);
    co_add(g, t->z, t->z, t->z);
    co_add(g, t->z, t->z, t->z);
}

static void step_add(const wz_group *g, walk *t, wz_line *chord, const uint64_t *q)
{
    const uint64_t *qx = q, *qy = q + co_words(g);
    wz_fq2 dx, dy, dx3, s, h;
    co_mul(g, dx, qx, t->z);
    co_sub(g, dx, t->x, dx);
    co_mul(g, dy, qy, t->z);
    co_sub(g, dy, t->y, dy);

    co_neg(g, chord->x, dy);
    co_copy(g, chord->y, dx);
    co_mul(g, chord->k, dy, qx);
    co_mul(g, s, dx, qy);
    co_sub(g, chord->k, chord->k, s);

    co_square(g, s, dx);
    co_mul(g, dx3, s, dx);
    co_mul(g, s, s, t->x);
    co_square(g, h, dy);
    co_mul(g, h, h, t->z);
    co_add(g, h, h, dx3);
    co_sub(g, h, h, s);
    co_sub(g, h, h, s);
    co_mul(g, t->x, dx, h);
    co_sub(g, s, s, h);
    co_mul(g, s, s, dy);
    co_mul(g, t->y, t->y, dx3);
    co_sub(g, t->y, s, t->y);
    co_mul(g, t->z, t->z, dx3);
}

static void take_step(const wz_group *g, walk *t, wz_line *line, step s)
{
    if (s == DOUBLE)
        step_double(g, t, line);
    else
        step_add(g, t, line, t->addend[s].word);
}

void wz_lines_prepare(const wz_curve *curve, wz_lines *lines, const uint64_t *g2)
{
    lines->infinite = wz_affine_is_infinity(curve->g2, g2);
    step steps[WZ_MAX_LINES];
    unsigned count = plan_steps(curve, steps);
    walk t;
    start_walk(curve->g2, &t, g2);
    for (unsigned i = 0; i < count; i++) take_step(curve->g2, &t, &lines->line[i], steps[i]);
}

static bool is_trivial(const wz_curve *curve, const wz_pair *pair)
{
    return wz_affine_is_infinity(curve->g1, pair->g1) ||
           (pair->lines ? pair->lines->infinite : wz_affine_is_infinity(curve->g2, pair->g2));
}

static void mul_by_line_at(const wz_curve *curve, wz_fq12 *f, const wz_line *line,
                           const uint64_t *g1)
{
    wz_fq2 x, y;
    wz_fq2_scale(curve->fq, x, line->x, g1);
    wz_fq2_scale(curve->fq, y, line->y, g1 + curve->fq->limbs);
    wz_fq12_mul_line(curve, f, x, y, line->k);
}

void wz_miller_loop(const wz_curve *curve, wz_fq12 *f, const wz_pair *pairs, size_t count)
{
    wz_pair live[WZ_PAIRS_AT_ONCE];
    walk walks[WZ_PAIRS_AT_ONCE];
    size_t live_count = 0;
    for (size_t j = 0; j < count; j++) {
        if (is_trivial(curve, &pairs[j])) continue;
        if (!pairs[j].lines) start_walk(curve->g2, &walks[live_count], pairs[j].g2);
        live[live_count++] = pairs[j];
    }

    step steps[WZ_MAX_LINES];
    unsigned length = plan_steps(curve, steps);
    wz_fq12_set_one(curve, f);
    for (unsigned i = 0; i < length; i++) {
        if (steps[i] == DOUBLE && i > 0) wz_fq12_square(curve, f, f);
        for (size_t j = 0; j < live_count; j++) {
            wz_line line;
            if (!live[j].lines) take_step(curve->g2, &walks[j], &line, steps[i]);
            mul_by_line_at(curve, f, live[j].lines ? &live[j].lines->line[i] : &line, live[j].g1);
        }
    }
}

/* ---- Whole pairings ---- */

void wz_pairing(const wz_curve *curve, wz_fq12 *out, const wz_pair *pairs, size_t count)
{
    wz_miller_loop(curve, out, pairs, count);
    wz_fq12_final_power(curve, out);
}

bool wz_pairing_is_one(const wz_curve *curve, const wz_pair *pairs, size_t count)
{
    wz_fq12 value, one;
    wz_fq12_set_one(curve, &one);
    wz_pairing(curve, &value, pairs, count);
    return wz_fq12_equal(curve, &value, &one);
}
