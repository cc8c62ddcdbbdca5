// Both passes of the counting sort that groups an MSM's additions by bucket: the first counts the
// digits that fall in each bucket, and once offsets.wgsl has run, the second (SCATTER) lists them.
//
// Workgroups go through the windows in order, so that the entries being written at any time are few
// enough to stay in cache.

struct Params {
    first: u32, // the base of the first scalar
    count: u32,
    blocks: u32, // workgroups to a window
    windows: u32,
    windows_at_once: u32, // for each workgroup
    width: u32, // of the first `wide_windows` windows; the others have one bit less
    wide_windows: u32,
    masked: u32, // whether to leave out infinite bases
    // What a window adds to a digit's bucket, and to its base: one is 0.
    window_buckets: u32,
    window_bases: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
// Eight words each. The top bit negates the rest.
@group(0) @binding(1) var<storage, read> scalars: array<u32>;
@group(0) @binding(2) var<storage, read> report: array<u32>; // from import.wgsl
// The total, and then a counter for each bucket of each window.
@group(0) @binding(3) var<storage, read_write> counters: array<atomic<u32>>;
// One more than the bucket, and the base's index with a top bit that negates it.
@group(0) @binding(4) var<storage, read_write> entries: array<vec2<u32>>;

const WORKGROUP = 256u;
const SIGN = 0x80000000u;

// In real witnesses one bucket often gets most digits, and its counter would take them one at a
// time. So a workgroup picks one of its buckets, the more popular the more likely, and claims room
// in that one for all its invocations at once.
var<workgroup> favourite: atomic<u32>; // that bucket
var<workgroup> favoured: atomic<u32>; // how many invocations have it
var<workgroup> claimed: u32; // where their entries start

fn scalar_word(i: u32, word: u32) -> u32 {
    return scalars[8u * i + word] & select(0xffffffffu, ~SIGN, word == 7u);
}

// Booth's recoding: a window's top bit counts negatively, and once more in the window above. It
// needs no carry, and gives digits from -2^(width - 1) to 2^(width - 1).
fn signed_digit(i: u32, window: u32) -> i32 {
    let width = params.width - u32(window >= params.wide_windows);
    let start = window * (params.width - 1u) + min(window, params.wide_windows);
    let lowest = max(start, 1u) - 1u;
    let word = lowest >> 5u;
    let shift = lowest & 31u;
    var bits = scalar_word(i, word) >> shift;
    if shift + width >= 32u && word < 7u {
        bits |= scalar_word(i, word + 1u) << (32u - shift);
    }
    bits <<= u32(start == 0u);
    return (extractBits(i32(bits), 0u, width + 1u) + 1) >> 1u;
}

fn is_wanted(i: u32) -> bool {
    let base = params.first + i;
    return i < params.count &&
        (params.masked == 0u || ((report[1u + (base >> 5u)] >> (base & 31u)) & 1u) == 1u);
}

fn take_digit(i: u32, window: u32, lane: u32) {
    var digit = 0;
    if is_wanted(i) {
        digit = signed_digit(i, window);
    }
    let bucket = window * params.window_buckets + u32(abs(digit)) - 1u;

    if digit != 0 {
        atomicStore(&favourite, bucket);
    }
    if lane == 0u {
        atomicStore(&favoured, 0u);
    }
    workgroupBarrier();

    let in_favourite = digit != 0 && bucket == atomicLoad(&favourite);
    var rank = 0u;
    if in_favourite {
        rank = atomicAdd(&favoured, 1u);
    }
    workgroupBarrier();

    var position = 0u;
    if digit != 0 && rank == 0u {
        position = atomicAdd(&counters[1u + bucket], select(1u, atomicLoad(&favoured), in_favourite));
    }
    if SCATTER {
        if in_favourite && rank == 0u {
            claimed = position;
        }
        workgroupBarrier();
        if digit != 0 {
            let sign = (u32(digit) ^ scalars[8u * i + 7u]) & SIGN;
            let base = window * params.window_bases + params.first + i;
            entries[select(position, claimed + rank, in_favourite)] = vec2(1u + bucket, sign | base);
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = (group_index(id) % params.blocks) * WORKGROUP + lane;
    let first = (group_index(id) / params.blocks) * params.windows_at_once;
    for (var window = first; window < min(first + params.windows_at_once, params.windows); window++) {
        take_digit(i, window, lane);
        if !SCATTER {
            workgroupBarrier(); // All have read `favoured`.
        }
    }
}
