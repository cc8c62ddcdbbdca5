// An MSM's buckets, as the totals of segmented/leftovers.wgsl.

alias Sum = Point;
alias Stored = array<FPacked, 4>; // as in a PackedPoint, but numbered
@group(0) @binding(3) var<storage, read_write> buckets: array<Stored>;

fn pack_sum(sum: Point) -> Stored {
    return Stored(f_pack(sum.x), f_pack(sum.y), f_pack(sum.zz), f_pack(sum.zzz));
}

fn unpack_sum(stored: Stored) -> Point {
    return point_unpack(PackedPoint(stored[0], stored[1], stored[2], stored[3]));
}

fn load_total(bucket: u32) -> Stored {
    return buckets[bucket];
}

fn store_total(bucket: u32, stored: Stored) {
    buckets[bucket] = stored;
}

fn load_coordinate(place: u32, coordinate: u32) -> FPacked {
    if place >= LEFTOVER {
        return leftovers[place - LEFTOVER][coordinate];
    }
    return buckets[place][coordinate];
}

fn store_coordinate(place: u32, coordinate: u32, value: FPacked) {
    if place >= LEFTOVER {
        leftovers[place - LEFTOVER][coordinate] = value;
    } else {
        buckets[place][coordinate] = value;
    }
}
