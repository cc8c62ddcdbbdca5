/* Multiply bytes in both towers' GF(2^8), and count the bits that two vectors share. */
#include <stdio.h>

#include <wezk/tower.h>

int main(void)
{
    const uint8_t a[] = {0x04, 0x10, 0x14, 0x1b}, b[] = {0x04, 0x10, 0x15, 0xa8};
    wezk_context *ctx;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;

    uint8_t kuro[4], binius[4];
    uint64_t shared;
    wezk_input x = wezk_from_host(a), y = wezk_from_host(b);
    wezk_status status =
        wezk_tower_mul(ctx, wezk_to_host(kuro), (wezk_tower){WEZK_TOWER_KURO, 8}, x, y, 4);
    if (status == WEZK_OK)
        status =
            wezk_tower_mul(ctx, wezk_to_host(binius), (wezk_tower){WEZK_TOWER_BINIUS, 8}, x, y, 4);
    if (status == WEZK_OK) status = wezk_packed_inner_product(ctx, &shared, x, y, 32);

    if (status == WEZK_OK) {
        for (int i = 0; i < 4; i++)
            printf("%02x * %02x = %02x in kuro, %02x in binius\n", a[i], b[i], kuro[i], binius[i]);
        printf("%u bits are set in both\n", (unsigned)shared);
    } else {
        fprintf(stderr, "%s\n", wezk_last_error(ctx));
    }
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
