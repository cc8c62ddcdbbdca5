// What a stage kernel is given, ours or the caller's. docs/fft.md promises `stage`, load, store and
// root, and the functions of complex.wgsl and grid.wgsl.

struct Stage {
    load_scale: vec2f,
    store_scale: vec2f,
    butterflies: u32, // in all the rows
    length: u32,
    done: u32, // the product of the earlier stages' radices
}
@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var<storage, read> stage_input: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> stage_output: array<vec2f>;
@group(0) @binding(3) var<storage, read> stage_roots: array<vec2f>;

fn load(i: u32) -> vec2f {
    return stage_input[i] * stage.load_scale;
}

fn store(i: u32, value: vec2f) {
    stage_output[i] = value * stage.store_scale;
}

// exp(-2 pi i k / stage.length), for k < stage.length.
fn root(k: u32) -> vec2f {
    return stage_roots[k];
}
