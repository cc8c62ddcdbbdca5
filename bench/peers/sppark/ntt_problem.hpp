/* An NTT with a known answer. For input x[j] = ratio^j and a root w of order n, output k is a
 * geometric sum: X[k] * (1 - ratio * w^k) = 1 - ratio^n. */
#pragma once

#include <atomic>

#include "harness.hpp"

inline fr_t power(fr_t base, size_t exponent)
{
    fr_t result = fr_t::one();
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1) result *= base;
    return result;
}

inline size_t reverse_bits(size_t index, int bits)
{
    size_t reversed = 0;
    for (; bits--; index >>= 1) reversed = reversed << 1 | (index & 1);
    return reversed;
}

inline void fill_with_powers(std::vector<fr_t> &values, const fr_t &ratio)
{
    for_chunks(values.size(), [&](size_t begin, size_t end) {
        fr_t value = power(ratio, begin);
        for (size_t j = begin; j < end; j++, value *= ratio) values[j] = value;
    });
}

/* Checks all 2^log_n outputs, which stand in bit-reversed order. */
inline bool is_transform(const std::vector<fr_t> &output, int log_n, const fr_t &ratio,
                         const fr_t &root)
{
    const fr_t one = fr_t::one(), product = one - power(ratio, output.size());
    std::atomic<bool> right(true);
    for_chunks(output.size(), [&](size_t begin, size_t end) {
        fr_t term = ratio * power(root, begin);
        for (size_t k = begin; k < end; k++, term *= root)
            if (output[reverse_bits(k, log_n)] * (one - term) != product) right = false;
    });
    return right;
}
