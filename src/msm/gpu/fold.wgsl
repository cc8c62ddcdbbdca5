// Some steps of reducing the buckets in place.
//
// A window's value is the sum of (b + 1) * bucket[b]. That is the sum of all its buckets, plus 2^j
// times the sum of those whose index has bit j set, for each j. Adding each odd bucket to the even
// one before it halves the problem, and the odd ones, left as they were, are exactly the set for bit
// 0. Each later step does the same to what remains, and also halves every set split off so far.
// In the end bucket[0] is the whole sum and bucket[2^j] the sum for bit j: two additions for each
// bucket, as with a running sum, but only as many in sequence as there are bits.
//
// Step s adds buckets that are 2^s apart, so a workgroup with a tile of 2^end_step or more needs no other.

struct Params {
    first_step: u32,
    end_step: u32,
    tile_bits: u32, // at least end_step
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> buckets: array<array<FPacked, 4>>;

fn load_coordinate(bucket: u32, coordinate: u32) -> FPacked {
    return buckets[bucket][coordinate];
}

fn store_coordinate(bucket: u32, coordinate: u32, value: FPacked) {
    buckets[bucket][coordinate] = value;
}

@compute @workgroup_size(TEAM_LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let start = group_index(id) << params.tile_bits;
    for (var step = params.first_step; step < params.end_step; step++) {
        let pair_bits = params.tile_bits - step - 1u;
        let additions = (step + 1u) << pair_bits;
        for (var first = 0u; first < additions; first += ADDERS) {
            let i = first + lane % ADDERS;
            let part = i >> pair_bits; // 0 for the whole sum, and j + 1 for the set of bit j
            let pair = i - (part << pair_bits);
            let sum = start + (pair << (step + 1u)) + ((1u << part) >> 1u);
            add_places(sum, sum + (1u << step), i < additions, lane);
        }
        storageBarrier();
    }
}
