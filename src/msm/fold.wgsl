// One step of bucket reduction, in place.
//
// A window's value is the sum of (b + 1) * bucket[b]. That is the sum of all its buckets, plus 2^j
// times the sum of those whose index has bit j set, for each j. Adding the upper half of the
// buckets onto the lower halves the problem, and the upper half, left as it was, is exactly the set
// for the top bit. Each later step halves the lower part again and also every set split off so far.
// In the end bucket[0] is the whole sum and bucket[2^j] the sum for bit j: two additions for each
// bucket, as with a running sum, but only as many in sequence as there are bits.

struct Params {
    additions: u32,
    bucket_bits: u32,
    step: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> buckets: array<PackedPoint>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.additions {
        return;
    }
    let half_bits = params.bucket_bits - params.step - 1u;
    let half = 1u << half_bits;
    let window = (i >> half_bits) / (params.step + 1u);
    let part = (i >> half_bits) - window * (params.step + 1u);
    let start = select(half << part, 0u, part == 0u);
    let at = (window << params.bucket_bits) + start + (i & (half - 1u));

    let upper = point_unpack(buckets[at + half]);
    if !f_is_blank(upper.zz) {
        buckets[at] = point_pack(point_add(point_unpack(buckets[at]), upper));
    }
}
