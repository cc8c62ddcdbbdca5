/* Committing to two polynomials that are given by their values. An inverse NTT leaves their
 * coefficients in a device buffer, and two MSMs take them from there. It needs a GPU. */
#include <stdio.h>

#include <wezk/msm.h>
#include <wezk/ntt.h>

/* Eight scalars are 256 bytes, as offsets into a buffer must be. */
enum { LOG_N = 3, N = 1 << LOG_N, POLYNOMIALS = 2, POINT_BYTES = 64 };

static wezk_status commit(wezk_context *ctx, uint8_t sums[POLYNOMIALS][POINT_BYTES],
                          const wezk_bases *bases, wezk_input values)
{
    const uint64_t bytes = N * sizeof(wezk_scalar);
    wezk_ntt_plan *plan = NULL;
    wezk_buffer *buffer = NULL;
    wezk_status status = wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, LOG_N, NULL);
    if (status == WEZK_OK) status = wezk_buffer_create(ctx, &buffer, POLYNOMIALS * bytes);
    if (status == WEZK_OK)
        status =
            wezk_ntt(ctx, wezk_to_buffer(buffer, 0), plan, WEZK_NTT_INVERSE, values, POLYNOMIALS);

    const wezk_msm_job jobs[POLYNOMIALS] = {{sums[0], bases, wezk_from_buffer(buffer, 0), N},
                                            {sums[1], bases, wezk_from_buffer(buffer, bytes), N}};
    if (status == WEZK_OK) status = wezk_msm_many(ctx, jobs, POLYNOMIALS);
    wezk_buffer_destroy(buffer);
    wezk_ntt_plan_destroy(plan);
    return status;
}

int main(void)
{
    /* Real bases are s^i G for a secret s. With s = 1, a commitment is the first value times G. */
    uint8_t points[N][POINT_BYTES] = {{0}}, sums[POLYNOMIALS][POINT_BYTES];
    wezk_scalar values[POLYNOMIALS][N] = {{{{0}}}};
    for (int i = 0; i < N; i++) {
        points[i][0] = 1;
        points[i][32] = 2;
        values[0][i].bytes[0] = (uint8_t)(1 + i);
        values[1][i].bytes[0] = (uint8_t)(5 + i * i);
    }

    wezk_context *ctx;
    wezk_bases *bases;
    const wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_GPU};
    if (wezk_context_create(&ctx, &options) != WEZK_OK) return 1;
    wezk_status status = wezk_bases_create(ctx, &bases, WEZK_BN254, WEZK_G1, points, N, NULL);
    if (status == WEZK_OK) status = commit(ctx, sums, bases, wezk_from_host(values));
    if (status != WEZK_OK) fprintf(stderr, "%s\n", wezk_last_error(ctx));
    wezk_bases_destroy(bases);
    wezk_context_destroy(ctx);

    for (int p = 0; p < POLYNOMIALS && status == WEZK_OK; p++) {
        printf("x of commitment %d is 0x", p);
        for (int i = 31; i >= 0; i--) printf("%02x", sums[p][i]);
        putchar('\n');
    }
    return status != WEZK_OK;
}
