// Multiplies points in place by the factors of points/factors.h, in a fixed sequence of turns.
//
// The formulas do not use the curve's b. So the X and Y of points that share a ZZ and ZZZ serve as
// affine points of a curve like ours, and a result's ZZ and ZZZ are multiplied by the shared ones
// afterwards. That makes a table of affine multiples with no inversion.
//
// Every turn goes through one copy of the group law, which keeps the kernel small.

struct Params {
    count: u32, // of the products
    first: u32, // the point in row 0 that has factor 0
    rows: u32,
    row_length: u32,
    secret: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> factors: array<u32>;
@group(0) @binding(2) var<storage, read_write> points: array<PackedPoint>;

// The table has the shared ZZ and ZZZ in the place of a point, then 2P, and then P, 3P, ... 15P.
const SHARED = 0u;
const TWICE = 1u;
const ODD = 2u;
const ENTRIES = 10u;
var<private> table: array<PackedAffine, ENTRIES>;

// Eight turns make the table. The top window takes two, one for each half of the factor, and each
// of the other 31 six, with its doublings. The two corrections come last.
const TOP_WINDOW = 8u;
const CORRECTIONS = TOP_WINDOW + 2u + 31u * 6u;
const TURNS = CORRECTIONS + 2u;

// 2 a, or a + b for finite points with different x. All coordinates are at most 2 p.
fn double_or_add(a: Point, b: Affine, doubling: bool) -> Point {
    var run: F;
    var rise: F;
    if doubling {
        let xx = f_sqr(a.x);
        rise = f_reduce(f_add(f_add(xx, xx), xx));
        run = f_add(a.y, a.y);
    } else {
        let aligned = f_mul_pair(b.x, a.zz, b.y, a.zzz);
        run = f_sub(aligned.first, a.x);
        rise = f_sub(aligned.second, a.y);
    }
    return point_along(a, run, rise, doubling);
}

// For a secret, every entry from `least` to `most` is read, so that no address depends on it.
fn look_up(wanted: u32, least: u32, most: u32, negate: bool) -> Affine {
    var found = PackedAffine();
    let last = select(wanted, most, params.secret == 1u);
    for (var i = select(wanted, least, params.secret == 1u); i <= last; i++) {
        let entry = table[i];
        found = PackedAffine(f_choose(found.x, entry.x, i == wanted),
                             f_choose(found.y, entry.y, i == wanted));
    }
    let minus_y = f_pack(f_sub(F(), f_unpack(found.y)));
    return affine_unpack(PackedAffine(found.x, f_choose(found.y, minus_y, negate)));
}

// What a turn adds, given the word at which its half of the factor starts.
fn term_of(turn: u32, half_at: u32) -> Affine {
    var wanted = TWICE;
    var range = vec2(TWICE, TWICE);
    var negate = 0u;
    let flags = factors[half_at + 3u];
    if turn >= CORRECTIONS {
        wanted = ODD - extractBits(flags, 30u, 1u);
        range = vec2(TWICE, ODD);
        negate = (flags >> 31u) ^ 1u;
    } else if turn >= TOP_WINDOW {
        let window = (CORRECTIONS - 1u - turn) / 6u;
        var nibble = extractBits(factors[half_at + (window >> 3u)], 4u * (window & 7u), 4u);
        if window == 31u {
            nibble = (nibble & 3u) | 8u;
        }
        let below_zero = (nibble >> 3u) ^ 1u;
        wanted = ODD + ((nibble ^ (7u * below_zero)) & 7u);
        range = vec2(ODD, ENTRIES - 1u);
        negate = (flags >> 31u) ^ below_zero;
    }
    return look_up(wanted, range.x, range.y, negate == 1u);
}

// Give the first `count` entries the denominators of a sum that was made from them.
fn align_table(sum: Point, count: u32) {
    for (var i = 0u; i < count; i++) {
        let entry = affine_unpack(table[i]);
        let aligned = f_mul_pair(entry.x, sum.zz, entry.y, sum.zzz);
        table[i] = PackedAffine(f_pack(aligned.first), f_pack(aligned.second));
    }
}

fn take_turn(before: Point, turn: u32, column: u32) -> Point {
    let in_windows = turn >= TOP_WINDOW && turn < CORRECTIONS;
    let doubling = turn == 0u || (in_windows && (turn - TOP_WINDOW) % 6u >= 2u);
    var term = Affine();
    if !doubling {
        let half = turn & 1u;
        term = term_of(turn, 8u * column + 4u * half);
        if half == 1u && turn > TOP_WINDOW {
            term.x = f_scale(term.x, BETA);
        }
    }
    if turn == TOP_WINDOW {
        return Point(term.x, term.y, F_ONE, F_ONE);
    }

    let sum = double_or_add(before, term, doubling);
    if turn > TOP_WINDOW && turn + 1u < TURNS {
        return sum;
    }
    align_table(sum, select(1u, ODD + max(turn, 1u), turn < TOP_WINDOW));
    if turn < TOP_WINDOW {
        table[select(ODD + turn, TWICE, turn == 0u)] = PackedAffine(f_pack(sum.x), f_pack(sum.y));
        let latest = affine_unpack(table[ODD + turn]);
        return Point(latest.x, latest.y, F_ONE, F_ONE);
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    // Neighbouring invocations take the same column, and so the same digits.
    let i = group_index(id) * WORKGROUP + lane;
    let column = i / params.rows;
    let at = params.first + i % params.rows * params.row_length + column;
    var given = PackedPoint();
    if i < params.count {
        given = points[at];
    }
    let finite = !f_is_blank(f_unpack(given.zz));
    table[SHARED] = PackedAffine(given.zz, given.zzz);
    table[ODD] = PackedAffine(given.x, given.y);

    var sum = Point(f_unpack(given.x), f_unpack(given.y), F_ONE, F_ONE);
    for (var turn = 0u; turn < TURNS; turn++) {
        if LOCKSTEP {
            workgroupBarrier(); // See segmented/sum.wgsl.
        }
        if finite {
            sum = take_turn(sum, turn, column);
        }
    }
    // A factor of zero leaves a ZZ that is a multiple of p, which only convert.wgsl ever meets.
    if finite {
        points[at] = PackedPoint(f_pack(sum.x), f_pack(sum.y), table[SHARED].x, table[SHARED].y);
    }
}
