// Tables of start * ratio^j, with j in natural or bit-reversed order.
//
// With `twiddles` set, the table is that of a transform on the points start * ratio^j instead. The
// stage with 2^k twiddles works on the 2^(log_n - 1 - k)th powers of those points, and has the
// first 2^k of them from entry 2^k on. So a coset costs a transform nothing.

struct Params {
    log_n: u32,
    reversed: u32,
    twiddles: u32,
    start: Packed,
    ratio: Packed,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> table: array<Packed>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= (1u << params.log_n) {
        return;
    }
    var bits = params.log_n;
    var squarings = 0u;
    if params.twiddles == 1u && i > 0u {
        bits = firstLeadingBit(i);
        squarings = params.log_n - 1u - bits;
    }
    var exponent = extractBits(i, 0u, bits);
    if params.reversed == 1u {
        exponent = extractBits(reverseBits(i), 32u - bits, bits);
    }

    var value = fp_unpack(params.start);
    var power = fp_unpack(params.ratio);
    for (; exponent > 0u; exponent >>= 1u) {
        if (exponent & 1u) == 1u {
            value = fp_mul(value, power);
        }
        power = fp_sqr(power);
    }
    for (; squarings > 0u; squarings--) {
        value = fp_sqr(value);
    }
    table[i] = fp_pack(fp_canonical(value));
}
