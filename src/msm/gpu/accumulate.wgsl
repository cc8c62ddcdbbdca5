// Adds each sorted entry's base to its bucket. A proof spends most of its time here.

struct Params {
    threads: u32,
    least_quota: u32,
    fresh: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(4) var<storage, read> counters: array<u32>; // word 0 counts the entries
@group(0) @binding(5) var<storage, read> entries: array<vec2<u32>>; // from digits.wgsl
@group(0) @binding(6) var<storage, read> bases: array<PackedAffine>;

fn item_key(i: u32) -> u32 {
    return entries[i].x - 1u; // A zeroed entry has NO_KEY.
}

fn add_item(sum: Point, i: u32) -> Point {
    let base = entries[i].y;
    return point_add_affine(sum, affine_unpack(bases[base & 0x7fffffffu]), i32(base) < 0);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    sum_segments(group_index(id), lane, counters[0], params.least_quota, params.fresh == 1u);
}
