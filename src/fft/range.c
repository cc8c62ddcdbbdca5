#include "fft/range.h"

#include <float.h>
#include <math.h>

#include "base/bits.h"

/* The bits of 2^power as a float. Floats that are not negative are in the order of their bits. */
static uint32_t bits_of_power(int power)
{
    return (uint32_t)(power + 127) << 23;
}

wz_fft_bands wz_fft_band_of(const wz_complex *row, size_t length)
{
    uint32_t peak = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t re = wz_load32(&row[i].re) & INT32_MAX, im = wz_load32(&row[i].im) & INT32_MAX;
        uint32_t larger = re > im ? re : im;
        if (larger > peak) peak = larger;
    }
    if (peak == 0) return 0;
    if (peak < bits_of_power(-64)) return WZ_FFT_TINY;
    if (peak < bits_of_power(64)) return WZ_FFT_ORDINARY;
    return peak < bits_of_power(128) ? WZ_FFT_HUGE : WZ_FFT_NOT_FINITE;
}

float wz_fft_band_factor(wz_fft_bands bands)
{
    return bands == WZ_FFT_TINY ? 0x1p96F : bands >= WZ_FFT_HUGE ? 0x1p-96F : 1;
}

/* Floats this small are 2^-149 apart, so rounding both parts moves a sample by up to 1e-45. That
 * may be at most half the stated error, which is 5e-7 for powers of two and 2e-6 otherwise. */
double wz_fft_least_rms(size_t length)
{
    return wz_is_pow2(length) ? 4e-39 : 1e-39;
}

/* The sum of the squares. In double precision it is finite unless a part is not. */
static double energy(const char *row, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++) {
        wz_complex z;
        memcpy(&z, row + i * sizeof z, sizeof z);
        sum += (double)z.re * z.re + (double)z.im * z.im;
    }
    return sum;
}

bool wz_fft_is_large_enough(const void *row, size_t length)
{
    return !(sqrt(energy(row, length) / (double)length) < wz_fft_least_rms(length));
}

wezk_status wz_fft_check_results(wz_error *error, const void *results, const wz_fft_bands *bands,
                                 size_t length, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *row = (const char *)results + i * length * sizeof(wz_complex);
        bool huge = bands[i] >= WZ_FFT_HUGE && bands[i] < WZ_FFT_NOT_FINITE;
        if (huge && !isfinite(energy(row, length)))
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "the transform of row %zu is too large for single precision, which "
                           "ends at %.2g; scale the row down",
                           i, FLT_MAX);
        if (bands[i] == WZ_FFT_TINY && !wz_fft_is_large_enough(row, length))
            return wz_fail(error, WEZK_ERR_FORMAT,
                           "the transform of row %zu is too small for single precision, with a "
                           "root mean square below %g; scale the row up, or set it to zero",
                           i, wz_fft_least_rms(length));
    }
    return WEZK_OK;
}
