// The leftovers of sum.wgsl, at most one for each invocation. Those with the same key stand together.
//
// The file that describes the totals provides, from binding 3 on,
//     Sum, whose zero value is the empty sum, and Stored, its form in memory
//     pack_sum, unpack_sum, load_total(key) -> Stored, store_total(key, stored)

@group(0) @binding(1) var<storage, read_write> leftover_keys: array<u32>; // the first is NO_KEY
@group(0) @binding(2) var<storage, read_write> leftovers: array<Stored>;

const NO_KEY = 0xffffffffu;

// A place is the key of a total, or LEFTOVER plus the index of a leftover.
const LEFTOVER = 0x80000000u;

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
