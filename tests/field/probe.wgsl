// Every operation of field.wgsl, on operands that the test places anywhere within the bounds.

struct Params {
    count: u32,
}
// An operand is `value` plus `multiple` times p.
struct Operand {
    value: Packed,
    multiple: vec4<u32>,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> cases: array<array<Operand, 4>>;
@group(0) @binding(2) var<storage, read_write> results: array<array<Packed, 8>>;

fn operand(i: u32, which: u32) -> Fp {
    var x = fp_unpack(cases[i][which].value);
    for (var k = 0u; k < cases[i][which].multiple.x; k++) {
        x = fp_add(x, FP_P);
    }
    return x;
}

// Subtracts p at most once, so that a result over its bound of 2 p stays wrong.
fn settle(x: Fp) -> Packed {
    return fp_pack(fp_canonical(x));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let a = operand(i, 0u);
    let b = operand(i, 1u);
    results[i][0] = settle(fp_mul(a, b));
    results[i][1] = settle(fp_sqr(a));
    results[i][2] = settle(fp_dot(a, b, operand(i, 2u), operand(i, 3u)));
    results[i][3] = settle(fp_reduce(a));
    results[i][4] = settle(fp_reduce(fp_add(a, b)));
    results[i][5] = settle(fp_reduce(fp_sub(a, b)));
    results[i][6] = settle(fp_reduce(fp_sub4(a, b)));
    var flags = Packed();
    flags[0].x = u32(fp_is_zero(a));
    flags[0].z = u32(fp_is_canonical(a));
    results[i][7] = flags;
}
