// Hash one parent in each invocation. Its children are neighbours in `pairs`, or a list names them
// among the digests.

// Offsets count digests, or for a list, its entries.
struct Params {
    start: PackedState,
    count: u32,
    listed: u32,
    in_offset: u32,
    out_offset: u32,
}

struct Node {
    left: u32,
    right: u32,
    flags: u32,
    out: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(2) var<storage, read> pairs: array<Quad>;
@group(0) @binding(3) var<storage, read_write> digests: array<Quad>;
@group(0) @binding(4) var<storage, read> list: array<Node>;

// Quad i of the left child followed by the right.
fn child_quad(node: Node, i: u32) -> Quad {
    let at = select(node.left, node.right, i >= DIGEST_QUADS) * DIGEST_QUADS + i % DIGEST_QUADS;
    if params.listed != 0u {
        return canonical_quad(digests[at]);
    }
    return canonical_quad(pairs[at]);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) local: u32) {
    let item = group_index(id) * WORKGROUP + local;
    if item >= params.count {
        return;
    }
    var s = unpack_state(params.start);
    let left = params.in_offset + 2u * item;
    var node = Node(left, left + 1u, s[2][1].x, params.out_offset + item);
    if params.listed != 0u {
        node = list[params.in_offset + item];
    }
    s[2][1].x = node.flags;

    for (var turn = 0u; turn < DIGEST_QUADS; turn++) {
        s[0] = add_quad(s[0], child_quad(node, 2u * turn));
        s[1] = add_quad(s[1], child_quad(node, 2u * turn + 1u));
        s = permute(s);
    }
    digests[node.out * DIGEST_QUADS] = canonical_quad(s[0]);
    if DIGEST_QUADS == 2u {
        digests[node.out * DIGEST_QUADS + 1u] = canonical_quad(s[1]);
    }
}
