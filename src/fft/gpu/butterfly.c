#include "fft/gpu/butterfly.h"

#include "base/bits.h"
#include "fft/numbers.h"

/* Results k and radix - k share their real and imaginary sums, which halves the products. */
static void write_odd_prime(wz_text *out, uint32_t radix)
{
    for (uint32_t k = 0; 2 * k < radix; k++) {
        wz_text_printf(out, "    let c%u = x[0]", k);
        for (uint32_t t = 1; 2 * t < radix; t++)
            wz_text_printf(out, " + %.9f * (x[%u] + x[%u])", wz_fft_root(t * k, radix).re, t,
                           radix - t);
        wz_text_append(out, ";\n");
        if (k == 0) continue;
        wz_text_printf(out, "    let s%u = times_minus_i(", k);
        for (uint32_t t = 1; 2 * t < radix; t++)
            wz_text_printf(out, "%s%.9f * (x[%u] - x[%u])", t > 1 ? " + " : "",
                           -wz_fft_root(t * k, radix).im, t, radix - t);
        wz_text_append(out, ");\n");
    }
    wz_text_append(out, "    return array(c0");
    for (uint32_t k = 1; k < radix; k++) {
        uint32_t pair = 2 * k < radix ? k : radix - k;
        wz_text_printf(out, ", c%u %c s%u", pair, pair == k ? '+' : '-', pair);
    }
    wz_text_append(out, ");\n");
}

static void write_twiddled(wz_text *out, uint32_t j, uint32_t k, uint32_t radix)
{
    wz_complex root = wz_fft_root(j * k, radix);
    if (j * k == 0)
        wz_text_printf(out, "a%u[%u], ", j, k);
    else if (4 * j * k == radix)
        wz_text_printf(out, "times_minus_i(a%u[%u]), ", j, k);
    else
        wz_text_printf(out, "multiply(a%u[%u], vec2f(%.9f, %.9f)), ", j, k, root.re, root.im);
}

/* Cooley and Tukey: `second` transforms of length `first`, twiddles, then the other way about. */
static void write_composite(wz_text *out, uint32_t first, uint32_t second)
{
    for (uint32_t j = 0; j < second; j++) {
        wz_text_printf(out, "    let a%u = dft%u(array(", j, first);
        for (uint32_t t = 0; t < first; t++) wz_text_printf(out, "x[%u], ", j + t * second);
        wz_text_append(out, "));\n");
    }
    for (uint32_t k = 0; k < first; k++) {
        wz_text_printf(out, "    let b%u = dft%u(array(", k, second);
        for (uint32_t j = 0; j < second; j++) write_twiddled(out, j, k, first * second);
        wz_text_append(out, "));\n");
    }
    wz_text_append(out, "    return array(");
    for (uint32_t k = 0; k < first * second; k++)
        wz_text_printf(out, "b%u[%u], ", k % first, k / first);
    wz_text_append(out, ");\n");
}

void wz_fft_write_butterfly(wz_text *out, uint64_t *written, uint32_t radix)
{
    if (*written >> radix & 1) return;
    *written |= wz_pow2(radix);
    uint32_t factors[2];
    bool composite = wz_fft_split(factors, 2, radix, radix - 1);
    for (unsigned i = 0; composite && i < 2; i++) wz_fft_write_butterfly(out, written, factors[i]);

    wz_text_printf(out, "fn dft%u(x: array<vec2f, %u>) -> array<vec2f, %u> {\n", radix, radix,
                   radix);
    if (composite)
        write_composite(out, factors[0], factors[1]);
    else if (radix == 2)
        wz_text_append(out, "    return array(x[0] + x[1], x[0] - x[1]);\n");
    else
        write_odd_prime(out, radix);
    wz_text_append(out, "}\n\n");
}
