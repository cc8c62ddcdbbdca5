// Up to TILE_LOG stages of an NTT, in place. A workgroup takes a tile that those stages do not mix
// with any other, and each invocation does two stages on four elements between barriers.
//
// A stage pairs the elements whose indices differ in one bit. Going down through the bits takes
// natural order to bit-reversed, and going up takes it back. Both use the butterfly a +- w b, after
// which values have grown by only 3 p: from any 256-bit input, ten stages stay below 36 p. They are
// loose, as field.wgsl defines it, and gain a weight of 2 in each stage.
//
// FUSED fuses a pointwise step into the pass.
const PLAIN = 0u;
const PRODUCT = 1u; // the input is first * second
const SCALED = 2u; // the output is multiplied by k0, and by first[i] if that is a table
const QUOTIENT = 3u; // the output x becomes k0 * first * second + k1 * x

struct Params {
    count: u32, // elements, in whole transforms
    log_n: u32,
    low: u32, // the lowest bit of this pass's stages
    stages: u32,
    ascending: u32,
    trivial_start: u32, // whether three of the first round's four twiddles are one
    has_table: u32,
    canonical: u32, // whether the output must be below p, and not just below 2 p
    k0: Packed,
    k1: Packed,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> data: array<Packed>;
@group(0) @binding(2) var<storage, read> twiddles: array<Packed>; // from powers.wgsl
@group(0) @binding(3) var<storage, read> first: array<Packed>;
@group(0) @binding(4) var<storage, read> second: array<Packed>;

// An index past the end loads the last element, which is never stored. A branch would keep an
// invocation's four loads from overlapping.
fn load_input(at: u32) -> Fp {
    let i = min(at, params.count - 1u);
    if FUSED == PRODUCT {
        return fp_mul(fp_unpack(first[i]), fp_unpack(second[i]));
    }
    return fp_unpack(data[i]);
}

fn store_output(i: u32, loose: Fp) {
    if i >= params.count {
        return;
    }
    let x = fp_tighten(loose);
    var y: Fp;
    if FUSED == SCALED {
        y = fp_mul(x, fp_unpack(params.k0));
        if params.has_table == 1u {
            y = fp_mul(y, fp_unpack(first[i & ((1u << params.log_n) - 1u)]));
        }
    } else if FUSED == QUOTIENT {
        let product = fp_mul(fp_unpack(first[i]), fp_unpack(second[i]));
        y = fp_dot(product, fp_unpack(params.k0), x, fp_unpack(params.k1));
    } else {
        y = fp_reduce(x);
    }
    if params.canonical == 1u {
        y = fp_canonical(y);
    }
    data[i] = fp_pack(y);
}

// The stage with 2^k twiddles has them from entry 2^k on. Going up, the bits below the stage's
// choose among them, and going down the bits above.
fn twiddle(i: u32, bit: u32) -> Packed {
    let up = params.ascending == 1u;
    let start = 1u << select(params.log_n - 1u - bit, bit, up);
    return twiddles[start | ((i >> select(bit + 1u, 0u, up)) & (start - 1u))];
}

fn twist(x: Fp, w: Packed) -> Fp {
    return fp_mul(fp_operand(x), fp_unpack(w));
}

// An invocation's four elements, whose places in the tile differ in the bits of a round's stages.
struct Four {
    x0: Fp,
    x1: Fp, // the second stage's bit set
    x2: Fp, // the first stage's
    x3: Fp,
}

// Puts this invocation's elements in the tile at `held`, and takes those at `wanted`. It writes the
// slots that it read in the round before, so it needs no barrier to start.
fn exchange(four: Four, held: vec4<u32>, wanted: vec4<u32>) -> Four {
    let put = spread(held);
    let take = spread(wanted);
    var x0: Fp;
    var x1: Fp;
    var x2: Fp;
    var x3: Fp;
    put_low(put.x, four.x0);
    put_low(put.y, four.x1);
    put_low(put.z, four.x2);
    put_low(put.w, four.x3);
    workgroupBarrier();
    take_low(take.x, &x0);
    take_low(take.y, &x1);
    take_low(take.z, &x2);
    take_low(take.w, &x3);
    workgroupBarrier();
    put_high(put.x, four.x0);
    put_high(put.y, four.x1);
    put_high(put.z, four.x2);
    put_high(put.w, four.x3);
    workgroupBarrier();
    take_high(take.x, &x0);
    take_high(take.y, &x1);
    take_high(take.z, &x2);
    take_high(take.w, &x3);
    return Four(x0, x1, x2, x3);
}

// Spreads the slots that 32 neighbouring invocations use over all 32 banks, in every round.
fn spread(at: vec4<u32>) -> vec4<u32> {
    return at ^ (((at >> vec4(5u)) & vec4(1u)) * 0x0au) ^ (((at >> vec4(6u)) & vec4(1u)) * 0x15u);
}

// The log of a tile's columns. A pass with fewer than TILE_LOG stages fills its tile with
// neighbouring elements, so that it reads whole cache lines.
fn columns() -> u32 {
    return min(params.low, TILE_LOG - params.stages);
}

// The number of an index's bits between the columns' and the stages'. These come from the
// workgroup's position, as do all above the tile.
fn gap() -> u32 {
    return params.low - columns();
}

// The indices in `data` of four places in the tile.
fn indices(group: u32, at: vec4<u32>) -> vec4<u32> {
    let origin = ((group & ((1u << gap()) - 1u)) << columns()) |
        ((group >> gap()) << (TILE_LOG + gap()));
    return vec4(origin) | (at & vec4((1u << columns()) - 1u)) |
        ((at >> vec4(columns())) << vec4(params.low));
}

// With an odd number of stages, the first round does only its second one.
fn starts_with_one_stage() -> bool {
    return (params.stages & 1u) == 1u;
}

// The bits of the tile that a round's first and second stages pair, if it has both.
fn stage_bits(round: u32) -> vec2<u32> {
    let up = params.ascending == 1u;
    let done = 2u * round + 2u - (params.stages & 1u); // once this round is over
    let bit = select(columns() + params.stages - done, columns() + done - 1u, up);
    return vec2(select(bit + 1u, bit - 1u, up), bit);
}

// Those of the first round. Any neighbour will do for a stage that is not there.
fn opening_bits() -> vec2<u32> {
    let bits = stage_bits(0u);
    if params.stages == 0u {
        return vec2(1u, 0u);
    }
    if starts_with_one_stage() {
        return vec2(select(bits.y - 1u, 1u, bits.y == 0u), bits.y);
    }
    return bits;
}

// The places in the tile of an invocation's Four, in a round that pairs these bits.
fn places(lane: u32, bits: vec2<u32>) -> vec4<u32> {
    let lower = min(bits.x, bits.y);
    let base = ((lane >> lower) << (lower + 2u)) | (lane & ((1u << lower) - 1u));
    return vec4(base) | vec4(0u, 1u << bits.y, 1u << bits.x, (1u << bits.x) | (1u << bits.y));
}

// A round's two stages, given the products of the twiddles with x2 and x3, or with x1 and x3.
fn first_stage(four: Four, t2: Fp, t3: Fp) -> Four {
    return Four(fp_plus(four.x0, t2), fp_plus(four.x1, t3),
                fp_loose_sub(four.x0, t2), fp_loose_sub(four.x1, t3));
}

fn second_stage(four: Four, t1: Fp, t3: Fp) -> Four {
    return Four(fp_plus(four.x0, t1), fp_loose_sub(four.x0, t1),
                fp_plus(four.x2, t3), fp_loose_sub(four.x2, t3));
}

// A first round with only one stage, or with twiddles that are one. It has code of its own so that
// the other rounds have no branches.
fn short_round(given: Four, i: vec4<u32>, bit: u32) -> Four {
    var four = given;
    if !starts_with_one_stage() {
        four = first_stage(four, fp_reduce(four.x2), fp_reduce(four.x3));
    }
    var t1: Fp;
    if params.trivial_start == 1u {
        t1 = fp_reduce(fp_tighten(four.x1));
    } else {
        t1 = twist(four.x1, twiddle(i.x, bit));
    }
    return second_stage(four, t1, twist(four.x3, twiddle(i.z, bit)));
}

// x2 and x3 are multiplied next, and x0 and x1 are only added to. Carrying those two keeps every
// weight at 5 or less. If operands are carried anyway, x1 soon is, at a weight of 7; and where a
// limb has room for all ten stages, x0 can wait for the end.
fn lighten(given: Four) -> Four {
    var four = given;
    if FP_LOOSE_OPERANDS || FP_LIMB_ROOM < 32 {
        four.x0 = fp_tighten(four.x0);
    }
    if FP_LOOSE_OPERANDS {
        four.x1 = fp_tighten(four.x1);
    }
    return four;
}

@compute @workgroup_size(1u << (TILE_LOG - 2u))
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    var at = places(lane, opening_bits());
    var i = indices(group_index(id), at);
    var four = Four(load_input(i.x), load_input(i.y), load_input(i.z), load_input(i.w));

    var round = 0u;
    if params.stages > 0u && (starts_with_one_stage() || params.trivial_start == 1u) {
        four = short_round(four, i, opening_bits().y + gap());
        round = 1u;
    }
    for (; 2u * round < params.stages; round++) {
        let held = at;
        let bits = stage_bits(round);
        at = places(lane, bits);
        i = indices(group_index(id), at);
        // The twiddles are loaded early, so that they can arrive during the exchange.
        let w = twiddle(i.x, bits.x + gap());
        let w_low = twiddle(i.x, bits.y + gap());
        let w_high = twiddle(i.z, bits.y + gap());
        if round > 0u {
            four = lighten(exchange(four, held, at));
        }
        four = first_stage(four, twist(four.x2, w), twist(four.x3, w));
        four = second_stage(four, twist(four.x1, w_low), twist(four.x3, w_high));
    }

    // store_output is inlined, so where it has products it gets a loop.
    if FUSED == SCALED || FUSED == QUOTIENT {
        for (var k = 0u; k < 4u; k++) {
            store_output(i.x, four.x0);
            i = i.yzwx;
            four = Four(four.x1, four.x2, four.x3, four.x3);
        }
    } else {
        store_output(i.x, four.x0);
        store_output(i.y, four.x1);
        store_output(i.z, four.x2);
        store_output(i.w, four.x3);
    }
}
