// Up to TILE_LOG stages of an NTT, in place. A workgroup takes a tile that those stages do not mix
// with any other, and each invocation does two stages on four elements between barriers.
//
// A stage pairs the elements whose indices differ in one bit. Going down through the bits takes
// natural order to bit-reversed, and going up takes it back. Both use the butterfly a +- w b, after
// which values have grown by only 2 p: from any 256-bit input, ten stages stay below 26 p.
//
// ENDS fuses a pointwise step into the pass.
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
    unshifted: u32, // whether each stage's first twiddle is one
    has_table: u32,
    k0: Packed,
    k1: Packed,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> data: array<Packed>;
@group(0) @binding(2) var<storage, read> twiddles: array<Packed>; // from powers.wgsl
@group(0) @binding(3) var<storage, read> first: array<Packed>;
@group(0) @binding(4) var<storage, read> second: array<Packed>;

fn load_input(i: u32) -> Fp {
    if i >= params.count {
        return Fp();
    }
    if ENDS == PRODUCT {
        return fp_mul(fp_unpack(first[i]), fp_unpack(second[i]));
    }
    return fp_unpack(data[i]);
}

fn store_output(i: u32, x: Fp) {
    if i >= params.count {
        return;
    }
    var y: Fp;
    if ENDS == SCALED {
        y = fp_mul(x, fp_unpack(params.k0));
        if params.has_table == 1u {
            y = fp_mul(y, fp_unpack(first[i & ((1u << params.log_n) - 1u)]));
        }
    } else if ENDS == QUOTIENT {
        let product = fp_mul(fp_unpack(first[i]), fp_unpack(second[i]));
        y = fp_dot(product, fp_unpack(params.k0), x, fp_unpack(params.k1));
    } else {
        y = fp_reduce(x);
    }
    data[i] = fp_pack(fp_canonical(y));
}

// The stage with 2^k twiddles has them from entry 2^k on. Going up, the bits below the stage's
// choose among them, and going down the bits above.
fn twiddle_index(i: u32, bit: u32) -> u32 {
    if params.ascending == 1u {
        return (1u << bit) | (i & ((1u << bit) - 1u));
    }
    let n = 1u << params.log_n;
    return (n | (i & (n - 1u))) >> (bit + 1u);
}

fn butterfly(a: ptr<function, Fp>, b: ptr<function, Fp>, twiddle: u32) {
    var product: Fp;
    if params.unshifted == 1u && (twiddle & (twiddle - 1u)) == 0u {
        product = fp_reduce(*b); // A tenth of all twiddles are one.
    } else {
        product = fp_mul(*b, fp_unpack(twiddles[twiddle]));
    }
    *b = fp_sub(*a, product);
    *a = fp_add(*a, product);
}

// Spreads the slots that 32 neighbouring invocations use over all 32 banks, in every round.
fn tile_slot(at: u32) -> u32 {
    return at ^ (((at >> 5u) & 1u) * 0x0au) ^ (((at >> 6u) & 1u) * 0x15u);
}

@compute @workgroup_size(1u << (TILE_LOG - 2u))
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    // The bits of a tile that are not stages are neighbouring columns, for whole cache lines. The
    // `gap` bits between those and the stages come from the workgroup, as do all above the tile.
    let columns = min(params.low, TILE_LOG - params.stages);
    let gap = params.low - columns;
    let group = group_index(id);
    let origin = ((group & ((1u << gap) - 1u)) << columns) | ((group >> gap) << (TILE_LOG + gap));

    // With an odd number of stages, the first round does only its second one.
    let rounds = max((params.stages + 1u) / 2u, 1u);
    for (var round = 0u; round < rounds; round++) {
        let done = 2u * round + 2u - (params.stages & 1u); // once this round is over
        let late = select(columns + params.stages - done, columns + done - 1u, params.ascending == 1u);
        let bit1 = select(late, 0u, params.stages == 0u);
        var bit0 = select(bit1 + 1u, bit1 - 1u, params.ascending == 1u);
        let both = done > 1u && params.stages > 0u;
        if !both {
            bit0 = select(bit1 - 1u, 1u, bit1 == 0u);
        }
        let lower = min(bit0, bit1);
        let base = ((lane >> lower) << (lower + 2u)) | (lane & ((1u << lower) - 1u));
        let at = vec4(base) | vec4(0u, 1u << bit1, 1u << bit0, (1u << bit0) | (1u << bit1));
        let i = vec4(origin) | (at & vec4((1u << columns) - 1u)) |
            ((at >> vec4(columns)) << vec4(params.low));

        var x0: Fp;
        var x1: Fp;
        var x2: Fp;
        var x3: Fp;
        if round == 0u {
            x0 = load_input(i.x);
            x1 = load_input(i.y);
            x2 = load_input(i.z);
            x3 = load_input(i.w);
        } else {
            x0 = tile_load(tile_slot(at.x));
            x1 = tile_load(tile_slot(at.y));
            x2 = tile_load(tile_slot(at.z));
            x3 = tile_load(tile_slot(at.w));
        }

        if both {
            let twiddle = twiddle_index(i.x, bit0 + gap);
            butterfly(&x0, &x2, twiddle);
            butterfly(&x1, &x3, twiddle);
        }
        if params.stages > 0u {
            butterfly(&x0, &x1, twiddle_index(i.x, bit1 + gap));
            butterfly(&x2, &x3, twiddle_index(i.z, bit1 + gap));
        }

        if round + 1u == rounds {
            store_output(i.x, x0);
            store_output(i.y, x1);
            store_output(i.z, x2);
            store_output(i.w, x3);
        } else {
            // These are the slots that this invocation read, so one barrier is enough.
            tile_store(tile_slot(at.x), x0);
            tile_store(tile_slot(at.y), x1);
            tile_store(tile_slot(at.z), x2);
            tile_store(tile_slot(at.w), x3);
            workgroupBarrier();
        }
    }
}
