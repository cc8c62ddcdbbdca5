// Multiples of one point, from a table of them. The results are affine, in the host's form.

struct Params {
    count: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> scalars: array<u32>;
// Entry 256 i + d is the point times d * 256^i.
@group(0) @binding(2) var<storage, read> table: array<PackedAffine>;
@group(0) @binding(3) var<storage, read_write> points: array<PackedAffine>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    var sum = Point();
    for (var place = 0u; place < 32u; place++) {
        let digit = extractBits(scalars[8u * i + (place >> 2u)], 8u * (place & 3u), 8u);
        sum = point_add_affine(sum, affine_unpack(table[256u * place + digit]), false);
    }
    // 1 / ZZ = (ZZ / ZZZ)^2. Infinity comes out as zeros, since inverting 0 gives 0.
    let inverse = f_invert(sum.zzz);
    let x = f_mul(sum.x, f_sqr(f_mul(sum.zz, inverse)));
    points[i] = PackedAffine(f_to_host(x), f_to_host(f_mul(sum.y, inverse)));
}
