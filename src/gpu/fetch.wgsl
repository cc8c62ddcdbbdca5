// Copies pieces of an upload out of their staging buffers, which are in host memory. Unlike a copy
// command, a dispatch can run beside another. A few workgroups are enough to fill the bus.

struct Params {
    count: u32, // of 16-byte items, in all
    per_piece: u32,
    groups_per_piece: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> items: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read> piece0: array<vec4<u32>>;
@group(0) @binding(3) var<storage, read> piece1: array<vec4<u32>>;
@group(0) @binding(4) var<storage, read> piece2: array<vec4<u32>>;
@group(0) @binding(5) var<storage, read> piece3: array<vec4<u32>>;
@group(0) @binding(6) var<storage, read> piece4: array<vec4<u32>>;
@group(0) @binding(7) var<storage, read> piece5: array<vec4<u32>>;
@group(0) @binding(8) var<storage, read> piece6: array<vec4<u32>>;

const WORKGROUP = 256u;

fn staged_item(piece: u32, i: u32) -> vec4<u32> {
    switch piece {
        case 0u: { return piece0[i]; }
        case 1u: { return piece1[i]; }
        case 2u: { return piece2[i]; }
        case 3u: { return piece3[i]; }
        case 4u: { return piece4[i]; }
        case 5u: { return piece5[i]; }
        default: { return piece6[i]; }
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let piece = group_index(id) / params.groups_per_piece;
    let start = piece * params.per_piece;
    let count = min(params.per_piece, params.count - start);
    let first = (group_index(id) % params.groups_per_piece) * WORKGROUP + lane;
    for (var i = first; i < count; i += params.groups_per_piece * WORKGROUP) {
        items[start + i] = staged_item(piece, i);
    }
}
