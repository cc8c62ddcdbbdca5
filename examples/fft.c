/* The strongest harmonics of a square wave with 20 cycles in 1000 samples. */
#include <stdio.h>

#include <wezk/fft.h>

enum { LENGTH = 1000, PERIOD = 50 };

int main(void)
{
    float samples[LENGTH][2] = {{0}};
    for (int i = 0; i < LENGTH; i++) samples[i][0] = i % PERIOD < PERIOD / 2 ? 1 : -1;

    wezk_context *ctx;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;
    wezk_fft_plan *plan;
    wezk_status status = wezk_fft_plan_create(ctx, &plan, LENGTH, NULL);
    if (status == WEZK_OK)
        status = wezk_fft(ctx, wezk_to_host(samples), plan, WEZK_FFT_FORWARD,
                          wezk_from_host(samples), 1);
    if (status != WEZK_OK) fprintf(stderr, "%s\n", wezk_last_error(ctx));

    for (int k = 0; k < LENGTH / 2 && status == WEZK_OK; k++) {
        double re = samples[k][0], im = samples[k][1];
        double share = 2 * (re * re + im * im) / (double)(LENGTH * LENGTH);
        if (share > 0.01) printf("%3d cycles: %4.1f%% of the power\n", k, 100 * share);
    }
    wezk_fft_plan_destroy(plan);
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
