// The cases of a probe: four operands each, which the test places anywhere within the bounds.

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
@group(0) @binding(2) var<storage, read_write> results: array<array<Packed, RESULTS>>;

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
    if i < params.count {
        probe(i);
    }
}
