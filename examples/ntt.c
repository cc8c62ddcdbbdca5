/* Multiplying polynomials with the NTT: (1 + 2x)(3 + 4x), evaluated and interpolated. */
#include <stdio.h>

#include <wezk/ntt.h>

enum { LOG_N = 2, N = 1 << LOG_N };

static wezk_status multiply(wezk_context *ctx, wezk_scalar polynomials[3][N], wezk_ntt_plan *plain,
                            wezk_ntt_plan *coset)
{
    /* One batch takes both factors to their values. The third polynomial stays zero. */
    wezk_status status = wezk_ntt(ctx, wezk_to_host(polynomials), plain, WEZK_NTT_FORWARD,
                                  wezk_from_host(polynomials), 2);
    /* a * b - c on the coset, which is Groth16's step. */
    wezk_input a = wezk_from_host(polynomials[0]), b = wezk_from_host(polynomials[1]);
    wezk_output first = wezk_to_host(polynomials[0]);
    if (status == WEZK_OK)
        status = wezk_h_polynomial(ctx, first, coset, WEZK_H_VALUES, a, b,
                                   wezk_from_host(polynomials[2]));
    return status == WEZK_OK ? wezk_ntt(ctx, first, coset, WEZK_NTT_INVERSE, a, 1) : status;
}

int main(void)
{
    wezk_scalar polynomials[3][N] = {{{{1}}, {{2}}}, {{{3}}, {{4}}}};
    const wezk_scalar shift = {{7}};
    const wezk_ntt_options shifted = {.size = sizeof shifted, .shift = &shift};

    wezk_context *ctx;
    wezk_ntt_plan *plain = NULL, *coset = NULL;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;
    wezk_status status = wezk_ntt_plan_create(ctx, &plain, WEZK_BLS12_381, LOG_N, NULL);
    if (status == WEZK_OK)
        status = wezk_ntt_plan_create(ctx, &coset, WEZK_BLS12_381, LOG_N, &shifted);
    if (status == WEZK_OK) status = multiply(ctx, polynomials, plain, coset);

    const wezk_scalar *product = polynomials[0];
    if (status == WEZK_OK)
        printf("%d + %dx + %dx^2\n", product[0].bytes[0], product[1].bytes[0], product[2].bytes[0]);
    else
        fprintf(stderr, "%s\n", wezk_last_error(ctx));
    wezk_ntt_plan_destroy(coset);
    wezk_ntt_plan_destroy(plain);
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
