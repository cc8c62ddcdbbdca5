// One pass of the FFT over memory; schedule.h describes the scheme. After this file come the pass's
// constants, radix.wgsl and a butterfly for each of its radices, and transform(), which runs the
// stages. Every radix, step and `t` below is a literal by then, so the tests on them cost nothing.
//
// Rows are scaled as range.wgsl says, with no pass of its own for that. The first pass sees only
// columns, so it scales each for its own bands, and records those and its row's. The second brings
// the columns to their row's scale, and the last takes the scale away.

struct Params {
    load_scale: vec2f,
    store_scale: vec2f,
    columns: u32, // in all the rows
    length: u32,  // of the caller's rows, which in Bluestein's method are at most SIZE / 2 long
    records: u32, // whether a pass that is both first and last records the bands, for the host
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> input: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> output: array<vec2u>;
@group(0) @binding(3) var<storage, read> twiddles: array<vec2f>;
@group(0) @binding(4) var<storage, read> chirp: array<vec2f>;
@group(0) @binding(5) var<storage, read> response: array<vec2f>;
// The bands of each row, and then of each column of the first pass. That pass writes them through
// the one binding, and later passes read them through the other, which a GPU can cache.
@group(0) @binding(6) var<storage, read_write> new_bands: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read> known_bands: array<u32>;

// Where invocations trade values: the real parts, and then the imaginary ones. That doubles the
// barriers, but half the memory lets more workgroups run at once, which matters more. Where
// even that is too much, each part goes in PIECES, one after another.
var<workgroup> board: array<f32, CELLS>;

// The bands seen in each of the workgroup's columns. The ordinary band has a word to itself, which
// all can set at once; adding to a set would make them take turns.
var<workgroup> seen_ordinary: array<atomic<u32>, COLUMNS>;
var<workgroup> seen_other: array<atomic<u32>, COLUMNS>;

const WIDTH = SIZE / POINTS; // columns in a row
const FIRST = DONE == 1u;

// An invocation past the end of the work repeats the last butterfly, and stores nothing.
struct Butterfly {
    radix: u32,
    index: u32,        // within its column
    local_column: u32, // among the workgroup's
    row: u32,
    column: u32,       // within its row
    in_column: bool,
    in_batch: bool,
}

// The nth butterfly that an invocation has in a stage.
fn locate(group: u32, lane: u32, across: bool, radix: u32, nth: u32) -> Butterfly {
    let local_column = select(lane / THREADS, lane % COLUMNS, across);
    let index = select(lane % THREADS, lane / COLUMNS, across) + nth * THREADS;
    let in_column = (nth + 1u) * THREADS <= POINTS / radix || index < POINTS / radix;
    let wanted = group * COLUMNS + local_column;
    let column = min(wanted, params.columns - 1u);
    return Butterfly(radix, select(POINTS / radix - 1u, index, in_column), local_column,
                     column / WIDTH, column % WIDTH, in_column, wanted < params.columns);
}

// Where in its column a butterfly of a first stage reads input t, and one of a last stage writes.
fn point(at: Butterfly, t: u32) -> u32 {
    return at.index + t * (POINTS / at.radix);
}

// Where in its row that input is.
fn position(at: Butterfly, t: u32) -> u32 {
    return at.column + point(at, t) * WIDTH;
}

// Stockham's order: where butterfly j puts its first result. The rest follow at steps of `done`.
fn scatter(j: u32, done: u32, block: u32) -> u32 {
    return (j / done) * block + j % done;
}

// If value t is among the `each` of this piece, move its .y to .x, and read .y from the board.
fn shift_in(value: vec2f, t: u32, each: u32, piece: u32, first: u32, step: u32) -> vec2f {
    if t / each != piece {
        return value;
    }
    return vec2f(value.y, board[first + (t % each) * step]);
}

// ---- Twiddles ----

// Twiddle t of a butterfly. Making some from two others saves most of the loads, for one rounding.
fn twiddle(start: u32, step: u32, t: u32) -> vec2f {
    if t < 4u || t % 4u == 0u {
        return twiddles[start + t * step];
    }
    return multiply(twiddles[start + (t - t % 4u) * step], twiddles[start + (t % 4u) * step]);
}

fn twiddled(value: vec2f, start: u32, step: u32, t: u32) -> vec2f {
    if t == 0u {
        return value;
    }
    return multiply(value, twiddle(start, step, t));
}

// ---- Bands ----

fn seen(local_column: u32) -> u32 {
    return atomicLoad(&seen_ordinary[local_column]) | atomicLoad(&seen_other[local_column]);
}

// Where a column of the first pass has its bands. That pass has `width` columns in a row.
fn column_entry(row: u32, column: u32, width: u32) -> u32 {
    return params.columns / WIDTH + row * width + column;
}

fn record(at: Butterfly, bands: u32) {
    if LAST {
        if params.records != 0u {
            atomicStore(&new_bands[at.row], bands);
        }
        return;
    }
    atomicStore(&new_bands[column_entry(at.row, at.column, WIDTH)], bands);
    // A long row has thousands of columns, so one that is like its neighbour leaves it to that one.
    if at.local_column == 0u || at.column == 0u || bands != seen(at.local_column - 1u) {
        atomicOr(&new_bands[at.row], bands);
    }
}

// The bands that an invocation's values are scaled for: its column's in the first pass, and later
// its row's. `peak` is that of all the samples that the invocation has fetched.
fn find_bands(at: Butterfly, peak: u32) -> u32 {
    if !FIRST {
        return known_bands[at.row];
    }
    if at.index == 0u {
        atomicStore(&seen_ordinary[at.local_column], 0u);
        atomicStore(&seen_other[at.local_column], 0u);
    }
    workgroupBarrier();
    let band = range_band(peak);
    if band == range_ordinary {
        atomicStore(&seen_ordinary[at.local_column], band);
    } else if band != 0u {
        atomicOr(&seen_other[at.local_column], band);
    }
    workgroupBarrier();
    let bands = seen(at.local_column);
    if at.index == 0u && at.in_batch {
        record(at, bands);
    }
    return bands;
}

// In the second pass, the factor that brings input t to its row's scale. The first pass left each
// of its columns as a run of DONE values.
fn to_row_scale(at: Butterfly, t: u32, bands: u32) -> f32 {
    let own = known_bands[column_entry(at.row, position(at, t) / DONE, SIZE / DONE)];
    return range_match(own, bands);
}

// ---- In and out ----

fn sample(i: u32) -> vec2u {
    if IN_PLACE {
        return output[i];
    }
    return input[i];
}

// The bits of input t. Bluestein's method pads a row with zeros, which fill at least its upper half.
fn fetch(at: Butterfly, t: u32) -> vec2u {
    let i = position(at, t);
    if !CHIRP_IN {
        return sample(at.row * SIZE + i);
    }
    if 2u * t >= at.radix {
        return vec2u();
    }
    let bits = sample(at.row * params.length + min(i, params.length - 1u));
    return select(vec2u(), bits, i < params.length);
}

// Input t, ready for the first stage: times the chirp, or the twiddles that go between passes.
fn prepare(at: Butterfly, t: u32, value: vec2f) -> vec2f {
    if !FIRST {
        let k = at.column % DONE;
        return twiddled(multiply(value, twiddles[(at.radix + at.index) * DONE + k]), k, DONE, t);
    }
    if !CHIRP_IN {
        return value * params.load_scale;
    }
    if 2u * t >= at.radix {
        return vec2f();
    }
    return multiply(value * params.load_scale, chirp[min(position(at, t), params.length - 1u)]);
}

// Between the two transforms of the convolution. The conjugate makes the second an inverse.
fn apply_response(at: Butterfly, t: u32, value: vec2f) -> vec2f {
    return conjugate(multiply(value, response[position(at, t)]));
}

fn store_result(i: u32, value: vec2f, bands: u32) {
    let result = value * params.store_scale;
    if range_is_scaled(bands) {
        output[i] = range_leave(result, bands);
    } else {
        output[i] = bitcast<vec2u>(result);
    }
}

fn store(at: Butterfly, t: u32, value: vec2f, bands: u32) {
    let i = scatter(at.column, STORE_STEP, STORE_STEP * POINTS) + point(at, t) * STORE_STEP;
    if !LAST {
        output[at.row * SIZE + i] = bitcast<vec2u>(value);
    } else if !CHIRP_OUT {
        store_result(at.row * SIZE + i, value, bands);
    } else if 2u * t < at.radix && i < params.length {
        store_result(at.row * params.length + i, multiply(conjugate(value), chirp[i]), bands);
    }
}

@compute @workgroup_size(COLUMNS * THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    // The remainder changes nothing, but tells the compiler how large an index can be.
    transform(group_index(id), lane % (COLUMNS * THREADS));
}
