// One level of merging leftovers into their totals.
//
// A workgroup takes a block of leftovers, and adds up each segment's as a binary tree. The tree's
// root is the total, if the segment's leftovers begin in this block. Otherwise it is the block's
// first leftover, and the next level looks only at those. So one workgroup writes each total.
//
// The kernel includes leftovers.wgsl, and has BLOCK lanes. It calls plan_merge, and then list_step for
// one step after another, making each step's additions before the next, until a step has none.

struct Merge {
    count: u32, // of all the leftovers
    stride: u32, // between those of this level
    reach: u32, // one is left for this level if the one so far before it has the same key
}

const BLOCK = 128u;

// Add what is in the place `term` to what is in the place `sum`.
struct Addition {
    sum: u32,
    term: u32,
}

// A leftover is the term of at most one addition.
struct Planned {
    step: u32,
    addition: Addition,
}
const UNPLANNED = Planned(0xffffffffu, Addition());

// The additions of one step. Listing them keeps neighbouring lanes busy, wherever they fall.
var<workgroup> listed: array<Addition, BLOCK>;
var<workgroup> listing: atomic<u32>;
var<workgroup> listed_count: u32;

fn key_at(merge: Merge, item: u32) -> u32 {
    let i = item * merge.stride;
    if i >= merge.count || i < merge.reach || leftover_keys[i - merge.reach] != leftover_keys[i] {
        return NO_KEY;
    }
    return leftover_keys[i];
}

// How many of the `most` items just before this one have its key.
fn earlier_items(merge: Merge, item: u32, key: u32, most: u32) -> u32 {
    var found = 0u;
    for (var step = BLOCK; step > 0u; step >>= 1u) {
        if found + step <= most && key_at(merge, item - found - step) == key {
            found += step;
        }
    }
    return found;
}

// The root is node 0 of its tree. At step s, each node that is an odd multiple of 2^s joins the one
// that is 2^s before it.
fn plan_merge(merge: Merge, group: u32, lane: u32) -> Planned {
    let item = group * BLOCK + lane;
    let key = key_at(merge, item);
    if key == NO_KEY {
        return UNPLANNED;
    }
    let earlier = earlier_items(merge, item, key, min(item, lane + 1u));
    let begins_here = earlier <= lane;
    let node = select(lane, earlier + 1u, begins_here);
    if node == 0u {
        return UNPLANNED;
    }
    let step = countTrailingZeros(node);
    let distance = 1u << step;
    let before = LEFTOVER + (item - distance) * merge.stride;
    let sum = select(before, key, begins_here && node == distance);
    return Planned(step, Addition(sum, LEFTOVER + item * merge.stride));
}

// Fill `listed`, and return how many it has. Every lane must call this.
fn list_step(mine: Planned, step: u32, lane: u32) -> u32 {
    if lane == 0u {
        atomicStore(&listing, 0u);
    }
    workgroupBarrier();
    if mine.step == step {
        listed[atomicAdd(&listing, 1u)] = mine.addition;
    }
    workgroupBarrier();
    if lane == 0u {
        listed_count = atomicLoad(&listing);
    }
    return workgroupUniformLoad(&listed_count);
}
