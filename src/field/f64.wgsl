// The products of the f64 tier, from the functions on columns that wgsl_f64.c generates.

// What undoes the biases of a column that has lost `lows` low halves and gained `highs` high ones.
fn biases(lows: u64, highs: u64) -> u64 {
    return lows * LOW_BIAS - highs * HIGH_BIAS;
}

fn fp_mul(a: Fp, b: Fp) -> Fp {
    return fp_montgomery(fp_accumulate(FpColumns(), a, b));
}

fn fp_sqr(a: Fp) -> Fp {
    return fp_montgomery(fp_accumulate_square(FpColumns(), a));
}

fn fp_dot(a: Fp, b: Fp, c: Fp, d: Fp) -> Fp {
    return fp_montgomery(fp_accumulate(fp_accumulate(FpColumns(), a, b), c, d));
}
