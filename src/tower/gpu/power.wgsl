// Square and multiply, through one call of product(), since every call is inlined and slow to
// compile.
fn power(a: vec4u) -> vec4u {
    var result = ONE;
    for (var step = 2u * params.exponent_bits; step > 0u; step--) {
        let bit = (step - 1u) / 2u;
        let squaring = step % 2u == 0u;
        if squaring || ((params.exponent[bit / 32u] >> (bit % 32u)) & 1u) == 1u {
            result = product(result, select(a, result, squaring));
        }
    }
    return result;
}
