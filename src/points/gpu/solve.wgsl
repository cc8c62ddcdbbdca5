// Gives each point a y for its x, in the host's form. Where the curve has none, the y is wrong.

struct Params {
    count: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> points: array<PackedAffine>;

// a^((p - 3) / 4). As p is 3 modulo 4, its square is 1 / a if a is a square, and otherwise -1 / a.
// In: a < 8. Out: < 2.
fn fp_inverse_root(a: Fp) -> Fp {
    var modulus = fp_pack(FP_P);
    var power = FP_ONE;
    for (var bit = FP_BITS - 1u; bit >= 2u; bit--) {
        power = fp_sqr(power);
        if extractBits(modulus[bit >> 7u][(bit >> 5u) & 3u], bit & 31u, 1u) == 1u {
            power = fp_mul(power, a);
        }
    }
    return power;
}

// In Fp2, with n a root of the norm and t = a0 + n, (t + a1 u)^2 = 2t a. So the root is t + a1 u
// over a root of 2t, or if 2t has none, u times that over a root of -2t. In: a < 2.
fn f_root(a: F) -> F {
    let norm = f_norm(a);
    let n = fp_mul(norm, fp_inverse_root(norm));
    if DEGREE == 1u {
        return f_from_parts(n, n);
    }
    var t = fp_add(f_first_part(a), n); // < 4
    if fp_is_zero(t) {
        t = fp_sub(f_first_part(a), n);
    }
    let twice = fp_reduce(fp_add(t, t));
    let scale = fp_inverse_root(twice);
    var root = f_from_parts(t, f_last_part(a));
    if !fp_is_zero(fp_sub(fp_mul(fp_sqr(scale), twice), FP_ONE)) {
        root = f_from_parts(fp_sub(Fp(), f_last_part(a)), t);
    }
    return f_scale(root, scale);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let x = f_scale(f_unpack(points[i].x), FROM_HOST);
    points[i].y = f_to_host(f_root(f_reduce(f_add(f_mul(f_sqr(x), x), CURVE_B))));
}
