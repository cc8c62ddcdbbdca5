// The butterflies between two slices, for a stage whose pairs lie further apart than a slice.

struct Params {
    count: u32,
    has_table: u32,
    twiddle: Packed, // times table[i], if there is one
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> lower: array<Packed>;
@group(0) @binding(2) var<storage, read_write> upper: array<Packed>;
@group(0) @binding(3) var<storage, read> table: array<Packed>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let a = fp_unpack(lower[i]);
    var b = fp_mul(fp_unpack(upper[i]), fp_unpack(params.twiddle));
    if params.has_table == 1u {
        b = fp_mul(b, fp_unpack(table[i]));
    }
    lower[i] = fp_pack(fp_canonical(fp_reduce(fp_add(a, b))));
    upper[i] = fp_pack(fp_canonical(fp_reduce(fp_sub(a, b))));
}
