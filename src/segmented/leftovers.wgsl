// The leftovers of sum.wgsl, at most one for each invocation, and how they reach their totals.
//
// Leftovers with the same key stand together, and are merged as a binary tree: step s looks at
// every 2^s-th of them, and each invocation makes at most one addition. A kernel with no loop
// around the addition compiles in about half the time, and can serve other callers too.
//
// The file that describes the totals provides, from binding 3 on,
//     Sum, whose zero value is the empty sum, and Stored, its form in memory
//     pack_sum, unpack_sum, is_empty, add_sums, load_total(key) -> Stored, store_total(key, stored)

@group(0) @binding(1) var<storage, read_write> leftover_keys: array<u32>; // the first is NO_KEY
@group(0) @binding(2) var<storage, read_write> leftovers: array<Stored>;

const NO_KEY = 0xffffffffu;

// A place is the key of a total, or LEFTOVER plus the index of a leftover.
const LEFTOVER = 0x80000000u;
// Add what is in the place `term` to what is in the place `sum`.
struct Addition {
    sum: u32,
    term: u32,
}
const NO_ADDITION = Addition(NO_KEY, NO_KEY);

struct Merge {
    leftovers: u32,
    step: u32,
}

// An index below zero wraps around, and so is out of range too.
fn has_key(merge: Merge, i: u32, key: u32) -> bool {
    return i < merge.leftovers && leftover_keys[i] == key;
}

fn is_alone(merge: Merge, i: u32, distance: u32) -> bool {
    let key = leftover_keys[i];
    return !has_key(merge, i - distance, key) && !has_key(merge, i + distance, key);
}

// Of each pair of leftovers, the second joins the first if they have one key, and otherwise goes to
// its total. The first goes there as soon as no other of its segment is left, so most segments are
// done in two steps. In any step, only the first leftover of a segment writes its total.
fn merge_addition(merge: Merge, invocation: u32) -> Addition {
    let distance = 1u << merge.step;
    let i = invocation << merge.step;
    if i >= merge.leftovers || leftover_keys[i] == NO_KEY {
        return NO_ADDITION;
    }
    let key = leftover_keys[i];
    if merge.step > 0u && is_alone(merge, i, distance / 2u) {
        return NO_ADDITION; // An earlier step took it.
    }
    let second = (invocation & 1u) == 1u;
    if second && has_key(merge, i - distance, key) {
        return Addition(LEFTOVER + i - distance, LEFTOVER + i);
    }
    if second || is_alone(merge, i, distance) {
        return Addition(key, LEFTOVER + i);
    }
    return NO_ADDITION;
}

fn load_place(place: u32) -> Stored {
    if place >= LEFTOVER {
        return leftovers[place - LEFTOVER];
    }
    return load_total(place);
}

fn store_place(place: u32, stored: Stored) {
    if place >= LEFTOVER {
        leftovers[place - LEFTOVER] = stored;
    } else {
        store_total(place, stored);
    }
}

fn perform(addition: Addition) {
    if addition.sum == NO_KEY {
        return;
    }
    let term = unpack_sum(load_place(addition.term));
    if !is_empty(term) {
        store_place(addition.sum, pack_sum(add_sums(unpack_sum(load_place(addition.sum)), term)));
    }
}
