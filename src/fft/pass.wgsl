// One pass of the FFT over memory; schedule.h describes the scheme. After this file come the pass's
// constants, radix.wgsl and a butterfly for each of its radices, and transform(), which runs the
// stages. Every radix, step and `t` below is a literal by then, so the tests on them cost nothing.

struct Params {
    load_scale: vec2f,
    store_scale: vec2f,
    columns: u32, // in all the rows
    length: u32,  // of the caller's rows, which in Bluestein's method are at most SIZE / 2 long
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> input: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> output: array<vec2f>;
@group(0) @binding(3) var<storage, read> twiddles: array<vec2f>;
@group(0) @binding(4) var<storage, read> chirp: array<vec2f>;
@group(0) @binding(5) var<storage, read> response: array<vec2f>;

// It takes the real parts and then the imaginary ones. That doubles the barriers, but half the
// memory lets more workgroups run at once, which matters more.
var<workgroup> board: array<f32, CELLS>;

const WIDTH = SIZE / POINTS; // columns in a row

// An invocation past the end of the work repeats the last butterfly, and stores nothing.
struct Butterfly {
    radix: u32,
    index: u32, // within its column
    seat: u32,  // its column among the workgroup's
    row: u32,
    column: u32,
    in_column: bool,
    in_batch: bool,
}

fn locate(group: u32, lane: u32, across: bool, radix: u32, turn: u32) -> Butterfly {
    let seat = select(lane / THREADS, lane % COLUMNS, across);
    let index = select(lane % THREADS, lane / COLUMNS, across) + turn * THREADS;
    let in_column = (turn + 1u) * THREADS <= POINTS / radix || index < POINTS / radix;
    let column = min(group * COLUMNS + seat, params.columns - 1u);
    return Butterfly(radix, select(POINTS / radix - 1u, index, in_column), seat, column / WIDTH,
                     column % WIDTH, in_column, group * COLUMNS + seat < params.columns);
}

// Where in its column a butterfly of a first stage reads input t, and one of a last stage writes.
fn point(at: Butterfly, t: u32) -> u32 {
    return at.index + t * (POINTS / at.radix);
}

// Stockham's order: where butterfly j puts its first result. The rest follow at steps of `done`.
fn scatter(j: u32, done: u32, block: u32) -> u32 {
    return (j / done) * block + j % done;
}

// Twiddle t of a butterfly. Making some from two others saves most of the loads, for one rounding.
fn twiddle(start: u32, step: u32, t: u32) -> vec2f {
    if t < 4u || t % 4u == 0u {
        return twiddles[start + t * step];
    }
    return multiply(twiddles[start + (t - t % 4u) * step], twiddles[start + (t % 4u) * step]);
}

fn turned(value: vec2f, start: u32, step: u32, t: u32) -> vec2f {
    if t == 0u {
        return value;
    }
    return multiply(value, twiddle(start, step, t));
}

fn sample(i: u32) -> vec2f {
    if IN_PLACE {
        return output[i] * params.load_scale;
    }
    return input[i] * params.load_scale;
}

fn load(at: Butterfly, t: u32) -> vec2f {
    let i = at.column + point(at, t) * WIDTH;
    if CHIRP_IN {
        if 2u * t >= at.radix {
            return vec2f();
        }
        let last = min(i, params.length - 1u);
        let value = multiply(sample(at.row * params.length + last), chirp[last]);
        return select(vec2f(), value, i == last);
    }
    let value = sample(at.row * SIZE + i);
    if DONE == 1u {
        return value;
    }
    let k = at.column % DONE;
    return turned(multiply(value, twiddles[(at.radix + at.index) * DONE + k]), k, DONE, t);
}

// Between the two transforms of the convolution. The conjugate makes the second an inverse.
fn respond(at: Butterfly, t: u32, value: vec2f) -> vec2f {
    return conjugate(multiply(value, response[at.column + point(at, t) * WIDTH]));
}

fn store(at: Butterfly, t: u32, value: vec2f) {
    let i = scatter(at.column, STORE_STEP, STORE_STEP * POINTS) + point(at, t) * STORE_STEP;
    if !CHIRP_OUT {
        output[at.row * SIZE + i] = value * params.store_scale;
    } else if 2u * t < at.radix && i < params.length {
        let result = multiply(conjugate(value), chirp[i]);
        output[at.row * params.length + i] = result * params.store_scale;
    }
}

@compute @workgroup_size(COLUMNS * THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    // The remainder changes nothing, but tells the compiler how large an index can be.
    transform(group_index(id), lane % (COLUMNS * THREADS));
}
