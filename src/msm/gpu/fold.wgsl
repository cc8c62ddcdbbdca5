// One step of merging leftovers into buckets, or of reducing the buckets in place. The two share a
// kernel because nearly all its code, and all its time in the compiler, is the addition of points.
//
// A window's value is the sum of (b + 1) * bucket[b]. That is the sum of all its buckets, plus 2^j
// times the sum of those whose index has bit j set, for each j. Adding the upper half of the
// buckets onto the lower halves the problem, and the upper half, left as it was, is exactly the set
// for the top bit. Each later step halves the lower part again and also every set split off so far.
// In the end bucket[0] is the whole sum and bucket[2^j] the sum for bit j: two additions for each
// bucket, as with a running sum, but only as many in sequence as there are bits.

struct Params {
    leftovers: u32,
    step: u32,
    additions: u32, // of folding; 0 to merge
    bucket_bits: u32,
}
@group(0) @binding(0) var<uniform> params: Params;

fn fold_addition(step: u32, i: u32) -> Addition {
    let half_bits = params.bucket_bits - step - 1u;
    let half = 1u << half_bits;
    let window = (i >> half_bits) / (step + 1u);
    let part = (i >> half_bits) - window * (step + 1u);
    let start = select(half << part, 0u, part == 0u);
    let at = (window << params.bucket_bits) + start + (i & (half - 1u));
    return Addition(at, at + half);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    var addition = NO_ADDITION;
    if params.additions == 0u {
        addition = merge_addition(Merge(params.leftovers, params.step), i);
    } else if i < params.additions {
        addition = fold_addition(params.step, i);
    }
    perform(addition);
}
