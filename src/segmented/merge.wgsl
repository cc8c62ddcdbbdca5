// One level of merging leftovers into their totals.
//
// A workgroup takes a block of leftovers, and adds up each segment's as a binary tree. The tree's
// root is the total, if the segment's leftovers begin in this block. Otherwise it is the block's
// first leftover, and the next level looks only at those. So one workgroup writes each total.
//
// The kernel includes leftovers.wgsl, and provides
//     ADDERS, the additions that a workgroup makes at once; lane i works on number i % ADDERS
//     add_places(sum, term, wanted, lane), which adds what is in the place `term` to the place `sum`

struct Params {
    count: u32, // of all the leftovers
    stride: u32, // between those of this level
    reach: u32, // one is left for this level if the one so far before it has the same key
}
@group(0) @binding(0) var<uniform> params: Params;

const BLOCK_BITS = 7u;
const BLOCK = 1u << BLOCK_BITS;
const NEVER = BLOCK_BITS + 1u;

struct Addition {
    sum: u32,
    term: u32,
}
// The additions of the steps so far. Listing them lets all the adders work, wherever they fall.
var<workgroup> queue: array<Addition, BLOCK>;
var<workgroup> queued: atomic<u32>;
var<workgroup> queue_end: u32;

fn key_at(item: u32) -> u32 {
    let i = item * params.stride;
    if i >= params.count || i < params.reach || leftover_keys[i - params.reach] != leftover_keys[i] {
        return NO_KEY;
    }
    return leftover_keys[i];
}

// How many of the `most` items just before this one have its key.
fn earlier_items(item: u32, key: u32, most: u32) -> u32 {
    var found = 0u;
    for (var step = BLOCK; step > 0u; step >>= 1u) {
        if found + step <= most && key_at(item - found - step) == key {
            found += step;
        }
    }
    return found;
}

@compute @workgroup_size(BLOCK)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let item = group_index(id) * BLOCK + lane;
    let key = key_at(item);

    // The root is node 0 of its tree. At step s, each node that is an odd multiple of 2^s joins the
    // one that is 2^s before it.
    var my_step = NEVER;
    var mine: Addition;
    if key != NO_KEY {
        let earlier = earlier_items(item, key, min(item, lane + 1u));
        let begins_here = earlier <= lane;
        let node = select(lane, earlier + 1u, begins_here);
        if node > 0u {
            my_step = countTrailingZeros(node);
            let distance = 1u << my_step;
            let before = LEFTOVER + (item - distance) * params.stride;
            mine = Addition(select(before, key, begins_here && node == distance),
                            LEFTOVER + item * params.stride);
        }
    }
    if lane == 0u {
        atomicStore(&queued, 0u);
    }
    workgroupBarrier();

    var done = 0u;
    for (var step = 0u; step < NEVER; step++) {
        if my_step == step {
            queue[atomicAdd(&queued, 1u)] = mine;
        }
        workgroupBarrier();
        if lane == 0u {
            queue_end = atomicLoad(&queued);
        }
        let end = workgroupUniformLoad(&queue_end);
        if end == done {
            break; // No tree is this high.
        }
        for (var first = done; first < end; first += ADDERS) {
            let i = first + lane % ADDERS;
            let addition = queue[min(i, end - 1u)];
            add_places(addition.sum, addition.term, i < end, lane);
        }
        done = end;
        storageBarrier();
    }
}
