/* Multi-scalar multiplication on BN254: 2 G + 3 G = 5 G, with resident bases and without. */
#include <stdio.h>
#include <string.h>

#include <wezk/msm.h>

enum { POINT_BYTES = 64 };

int main(void)
{
    /* The generator is (1, 2). Coordinates and scalars are little-endian. */
    const uint8_t points[2][POINT_BYTES] = {{[0] = 1, [32] = 2}, {[0] = 1, [32] = 2}};
    const wezk_scalar two_and_three[] = {{{2}}, {{3}}}, five = {{5}};
    uint8_t sum[POINT_BYTES], product[POINT_BYTES];

    wezk_context *ctx;
    wezk_bases *bases = NULL;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;
    wezk_status status = wezk_bases_create(ctx, &bases, WEZK_BN254, WEZK_G1, points, 2, NULL);
    if (status == WEZK_OK) status = wezk_msm(ctx, sum, bases, wezk_from_host(two_and_three), 2);
    if (status == WEZK_OK)
        status = wezk_msm_once(ctx, product, WEZK_BN254, WEZK_G1, points, wezk_from_host(&five), 1,
                               NULL);
    if (status != WEZK_OK) fprintf(stderr, "%s\n", wezk_last_error(ctx));
    wezk_bases_destroy(bases);
    wezk_context_destroy(ctx);
    if (status != WEZK_OK || memcmp(sum, product, sizeof sum) != 0) return 1;

    printf("x of 5 G is 0x");
    for (int i = 31; i >= 0; i--) printf("%02x", sum[i]);
    putchar('\n');
    return 0;
}
