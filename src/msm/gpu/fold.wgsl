// One level of merging leftovers into buckets, or some steps of reducing the buckets in place. The two
// share a kernel because nearly all its code, and its time in the compiler, is the addition of points.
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
    merge_count: u32, // these three are a Merge
    merge_stride: u32,
    merge_reach: u32,
    first_step: u32,
    end_step: u32, // of folding; 0 to merge
    tile_bits: u32, // at least end_step
}
@group(0) @binding(0) var<uniform> params: Params;

fn fold_addition(tile: u32, step: u32, i: u32) -> Addition {
    let pair_bits = params.tile_bits - step - 1u;
    let part = i >> pair_bits; // 0 for the whole sum, and j + 1 for the set of bit j
    let pair = i - (part << pair_bits);
    let sum = (tile << params.tile_bits) + (pair << (step + 1u)) + ((1u << part) >> 1u);
    return Addition(sum, sum + (1u << step));
}

@compute @workgroup_size(TEAM_LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let merging = params.end_step == 0u;
    let merge = Merge(params.merge_count, params.merge_stride, params.merge_reach);
    let mine = plan_merge(merge, group_index(id), lane);
    for (var step = params.first_step; ; step++) {
        var additions = 0u;
        if merging {
            additions = list_step(mine, step, lane);
        } else if step < params.end_step {
            additions = (step + 1u) << (params.tile_bits - step - 1u);
        }
        if additions == 0u {
            break;
        }
        for (var first = 0u; first < additions; first += TEAMS) {
            let i = first + lane % TEAMS;
            var addition: Addition;
            if merging {
                addition = listed[i];
            } else {
                addition = fold_addition(group_index(id), step, i);
            }
            add_places(addition.sum, addition.term, i < additions, lane);
        }
        storageBarrier();
    }
}
