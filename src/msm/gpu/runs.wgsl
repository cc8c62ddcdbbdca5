// Adds up each run of consecutive sorted entries in affine coordinates, which leaves accumulate.wgsl
// a small part of its work.
//
// An affine addition is three products and a division. An invocation has many runs and takes them
// all forward by one entry at a time, so that one inversion serves all those divisions. On its way
// through the runs it multiplies their next divisors together, and on its way back it takes the
// inverse of that product apart again, while it gathers the divisors for the entry after.
//
// A piece is the part of a run that falls in one bucket. Buckets are in order, so the number of the
// run plus that of the bucket is a slot that no other piece has, and the slots are in order too.

struct Params {
    first_run: u32,
    most_runs: u32,
    run_length: u32,
    threads: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> counters: array<u32>; // word 0 counts the entries
@group(0) @binding(2) var<storage, read> entries: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read> bases: array<PackedAffine>;
// What accumulate.wgsl takes in place of those three. The first two are zero at first.
@group(0) @binding(4) var<storage, read_write> slots_used: u32;
@group(0) @binding(5) var<storage, read_write> piece_entries: array<vec2<u32>>;
@group(0) @binding(6) var<storage, read_write> pieces: array<PackedAffine>;
// What each run keeps from one entry to the next: these elements of Fp. The vectors of 32 runs are
// interleaved, so that neighbouring invocations use neighbouring memory.
@group(0) @binding(7) var<storage, read_write> states: array<vec4<u32>>;
const NORM = 0u; // of the next divisor, or blank if the next entry needs no division
const EARLIER = 1u; // the product of the norms that were gathered before this one
const SUM_X = 2u; // of the piece so far
const SUM_Y = SUM_X + DEGREE;
const STATE_ELEMENTS = SUM_Y + DEGREE;

// Few enough for two workgroups on a processor, so that one computes while the other loads.
const RUN_LANES = 128u;

fn state_index(run: u32, element: u32, vector: u32) -> u32 {
    return (((run / 32u) * STATE_ELEMENTS + element) * PACKED_VECTORS + vector) * 32u + run % 32u;
}

fn load_state(run: u32, element: u32) -> Fp {
    var packed: Packed;
    packed[0] = states[state_index(run, element, 0u)];
    packed[1] = states[state_index(run, element, 1u)];
    packed[PACKED_VECTORS - 1u] = states[state_index(run, element, PACKED_VECTORS - 1u)];
    return fp_unpack(packed);
}

fn store_state(run: u32, element: u32, value: Fp) {
    let packed = fp_pack(value);
    states[state_index(run, element, 0u)] = packed[0];
    states[state_index(run, element, 1u)] = packed[1];
    if PACKED_VECTORS > 2u {
        states[state_index(run, element, 2u)] = packed[PACKED_VECTORS - 1u];
    }
}

fn load_coordinate(run: u32, first: u32) -> F {
    return f_from_parts(load_state(run, first), load_state(run, first + DEGREE - 1u));
}

fn store_coordinate(run: u32, first: u32, value: F) {
    store_state(run, first, f_first_part(value));
    if DEGREE == 2u {
        store_state(run, first + 1u, f_last_part(value));
    }
}

fn base_x(entry: vec2<u32>) -> F {
    return f_unpack(bases[entry.y & 0x7fffffffu].x);
}

fn base_y(entry: vec2<u32>) -> F {
    let y = f_unpack(bases[entry.y & 0x7fffffffu].y);
    if i32(entry.y) < 0 && !f_is_blank(y) {
        return f_sub(F(), y);
    }
    return y;
}

// The divisor of the slope between a sum and an entry's base, whose x is given. It is at most 4, or
// blank if either point or their sum is infinite. Only in rare cases does this read the base's y.
fn divisor_of(sum: Affine, entry: vec2<u32>, x: F) -> F {
    if f_is_blank(sum.y) {
        return F();
    }
    let run = f_sub(x, sum.x);
    let same_x = f_is_zero(run);
    if same_x || f_is_blank(x) {
        let y = base_y(entry);
        if f_is_blank(y) || (same_x && !f_is_zero(f_sub(y, sum.y))) {
            return F();
        }
        if same_x {
            return f_add(sum.y, sum.y);
        }
    }
    return run;
}

// The sum of two finite points that are not opposite, given the inverse of their divisor's norm.
fn affine_add(a: Affine, b: Affine, inverse: Fp) -> Affine {
    var run = f_sub(b.x, a.x); // <= 4
    var rise = f_sub(b.y, a.y); // <= 4
    if f_is_zero(run) {
        let xx = f_sqr(a.x);
        rise = f_reduce(f_add(f_add(xx, xx), xx));
        run = f_add(a.y, a.y);
    }
    let slope = f_mul(rise, f_invert_with(run, inverse));
    let x = f_reduce(f_sub(f_sub(f_sqr(slope), a.x), b.x));
    return Affine(x, f_reduce(f_sub(f_mul(slope, f_sub(a.x, x)), a.y)));
}

// One entry of a run, and the next. Either is zero if the run has no such entry.
struct Turn {
    run: u32,
    entry: vec2<u32>,
    next: vec2<u32>,
}

fn turn_at(run: u32, position: u32, count: u32) -> Turn {
    let i = run * params.run_length + position;
    let at = params.first_run * params.run_length + i;
    var turn = Turn(run, vec2(0u), vec2(0u));
    if i < count {
        turn.entry = entries[at];
    }
    if i + 1u < count && position + 1u < params.run_length {
        turn.next = entries[at + 1u];
    }
    return turn;
}

var<private> inverse: Fp; // of the product of the norms that have not been used yet
var<private> gathered: Fp; // the product of the norms for the next position

fn take_turn(turn: Turn, is_first: bool, first_key: u32) {
    let base = Affine(base_x(turn.entry), base_y(turn.entry));
    var sum = base;
    if !is_first {
        let norm = load_state(turn.run, NORM);
        let earlier = load_state(turn.run, EARLIER);
        sum = Affine(load_coordinate(turn.run, SUM_X), load_coordinate(turn.run, SUM_Y));
        if !fp_is_blank(norm) {
            let own = fp_mul(inverse, earlier);
            inverse = fp_mul(inverse, norm);
            sum = affine_add(sum, base, own);
        } else if f_is_blank(sum.y) {
            sum = base;
        } else if !f_is_blank(base.y) {
            sum = Affine();
        }
    }

    let next_x = base_x(turn.next);
    if turn.next.x != turn.entry.x {
        let slot = turn.run + turn.entry.x - first_key;
        piece_entries[slot] = vec2(turn.entry.x, slot);
        pieces[slot] = PackedAffine(f_pack(sum.x), f_pack(sum.y));
        sum = Affine();
    }
    if turn.next.x == 0u {
        return;
    }
    store_coordinate(turn.run, SUM_X, sum.x);
    store_coordinate(turn.run, SUM_Y, sum.y);
    let divisor = divisor_of(sum, turn.next, next_x);
    var norm = Fp();
    if !f_is_blank(divisor) {
        norm = f_norm(divisor);
        store_state(turn.run, EARLIER, gathered);
        gathered = fp_mul(gathered, norm);
    }
    store_state(turn.run, NORM, norm);
}

@compute @workgroup_size(RUN_LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let thread = group_index(id) * RUN_LANES + lane;
    let first = params.first_run * params.run_length;
    if counters[0] <= first {
        return;
    }
    let count = min(counters[0] - first, params.most_runs * params.run_length);
    let last_run = (count - 1u) / params.run_length;
    let first_key = entries[first].x;
    if thread == 0u {
        slots_used = last_run + entries[first + count - 1u].x - first_key + 1u;
    }

    let quota = last_run / params.threads + 1u;
    for (var position = 0u; position < params.run_length; position++) {
        if position > 0u {
            inverse = fp_invert_by_steps(gathered);
        }
        gathered = FP_ONE;
        let back = position % 2u == 1u;
        let stride = select(params.threads, 0u - params.threads, back);
        var turn = turn_at(thread + select(0u, quota - 1u, back) * params.threads, position, count);
        for (var left = quota; left > 0u; left--) {
            if LOCKSTEP {
                workgroupBarrier(); // As in segmented/sum.wgsl.
            }
            // Its entries are read a turn ahead, so that the points' addresses are ready.
            let following = turn_at(turn.run + select(0u, stride, left > 1u), position, count);
            if turn.entry.x != 0u {
                take_turn(turn, position == 0u, first_key);
            }
            turn = following;
        }
    }
}
