// An MSM's buckets, as the totals of segmented/leftovers.wgsl.

alias Sum = Point;
alias Stored = PackedPoint;
@group(0) @binding(3) var<storage, read_write> buckets: array<PackedPoint>;

fn pack_sum(sum: Point) -> PackedPoint {
    return point_pack(sum);
}

fn unpack_sum(stored: PackedPoint) -> Point {
    return point_unpack(stored);
}

fn is_empty(sum: Point) -> bool {
    return f_is_blank(sum.zz);
}

fn add_sums(a: Point, b: Point) -> Point {
    return point_add(a, b);
}

fn load_total(bucket: u32) -> PackedPoint {
    return buckets[bucket];
}

fn store_total(bucket: u32, stored: PackedPoint) {
    buckets[bucket] = stored;
}
