// Hash one message in each invocation, and perhaps make a leaf of it. The messages are evenly
// spaced pieces or come from a list. A piece with more than MAX_CHAIN blocks takes several dispatches.

struct Params {
    start: PackedState,
    length: Lane,      // for lane 10
    last_length: Lane, // the same for the last piece
    counter: Lane,     // of the first piece
    count: u32,
    listed: u32,
    leaf_flags: u32,
    filled: u32,       // bytes of the first block that `start` has taken, a multiple of 4
    in_offset: u32,    // of the first piece's next byte
    in_stride: u32,
    left: u32,         // bytes to go in a piece, or at least MAX_CHAIN blocks
    last_left: u32,
    out_offset: u32,   // in digests
    resume: u32,       // take the states from `saved`
}

struct Message {
    counter: Lane,
    offset: u32,
    left: u32,
    leaf_flags: u32,
    out: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(2) var<storage, read> bytes: array<u32>;
@group(0) @binding(3) var<storage, read_write> digests: array<Quad>;
@group(0) @binding(4) var<storage, read_write> saved: array<State>;
@group(0) @binding(5) var<storage, read> list: array<Message>;

const BLOCK = 56u;

fn find_message(item: u32) -> Message {
    if params.listed != 0u {
        return list[item];
    }
    let low = params.counter.x + item;
    return Message(
        Lane(low, params.counter.y + u32(low < item)),
        params.in_offset + item * params.in_stride,
        select(params.left, params.last_left, item == params.count - 1u),
        params.leaf_flags,
        params.out_offset + item);
}

// The four bytes at `position` of: `filled` zeros, the message, a one, and zeros for ever.
fn padded_word(message: Message, position: u32) -> u32 {
    let skipped = position - params.filled; // If it wraps, it is past the end too.
    let at = message.offset + min(skipped, message.left);
    let last = arrayLength(&bytes) - 1u;
    let shift = 8u * (at % 4u);
    let word = (bytes[min(at / 4u, last)] >> shift)
        | ((bytes[min(at / 4u + 1u, last)] << 1u) << (31u - shift));

    let ahead = message.left - skipped;
    let mark = 1u << (8u * (ahead % 4u));
    let padded = select(word, (word & (mark - 1u)) | mark, ahead < 4u);
    return select(padded, 0u, skipped > message.left);
}

// 28 bytes, seven to a lane.
fn message_quad(message: Message, position: u32) -> Quad {
    var w: array<u32, 7>;
    for (var i = 0u; i < 7u; i++) {
        let next = padded_word(message, position + 4u * i);
        w = array<u32, 7>(w[1], w[2], w[3], w[4], w[5], w[6], next);
    }
    return Quad(
        Lane(w[0], w[1] & 0xffffffu),
        Lane((w[1] >> 24u) | (w[2] << 8u), ((w[2] >> 24u) | (w[3] << 8u)) & 0xffffffu),
        Lane((w[3] >> 16u) | (w[4] << 16u), ((w[4] >> 16u) | (w[5] << 16u)) & 0xffffffu),
        Lane((w[5] >> 8u) | (w[6] << 24u), w[6] >> 8u));
}

fn start_leaf(s: State, message: Message) -> State {
    let context = Quad(message.counter, Lane(message.leaf_flags, 0u), ZERO, ZERO);
    var leaf = State(s[0], Quad(), context, Quad());
    if DIGEST_QUADS == 2u {
        leaf[1] = s[1];
    }
    return leaf;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) local: u32) {
    let item = group_index(id) * WORKGROUP + local;
    if item >= params.count {
        return;
    }
    let message = find_message(item);
    let piece_length = select(params.length, params.last_length, item == params.count - 1u);
    let whole_length = select(piece_length, Lane(message.left, 0u), params.listed != 0u);
    var s = unpack_state(params.start);
    if params.resume != 0u {
        s = saved[item];
    }

    let blocks = (params.filled + message.left) / BLOCK + 1u;
    let permutations = select(blocks + u32(message.leaf_flags != 0u), MAX_CHAIN, blocks > MAX_CHAIN);
    for (var turn = 0u; turn < permutations; turn++) {
        if turn < blocks {
            s[0] = add_quad(s[0], message_quad(message, turn * BLOCK));
            s[1] = add_quad(s[1], message_quad(message, turn * BLOCK + BLOCK / 2u));
            s[2][2] = select(s[2][2], whole_length, turn == blocks - 1u);
        } else {
            s = start_leaf(s, message);
        }
        s = permute(s);
    }

    if blocks > MAX_CHAIN {
        saved[item] = s;
        return;
    }
    digests[message.out * DIGEST_QUADS] = canonical_quad(s[0]);
    if DIGEST_QUADS == 2u {
        digests[message.out * DIGEST_QUADS + 1u] = canonical_quad(s[1]);
    }
}
