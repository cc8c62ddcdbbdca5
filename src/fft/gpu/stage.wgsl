// What a stage kernel is given, ours or the caller's. docs/fft.md promises `stage`, load, store and
// root, and the functions of complex.wgsl and grid.wgsl. Any other name must start with `stage_`,
// so range.wgsl's names get that prefix here.

struct Stage {
    load_scale: vec2f,
    store_scale: vec2f,
    butterflies: u32, // in all the rows
    length: u32,
    done: u32, // the product of the earlier stages' radices
    is_last: u32,
}
@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var<storage, read> stage_input: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> stage_output: array<vec2u>;
@group(0) @binding(3) var<storage, read> stage_roots: array<vec2f>;
@group(0) @binding(4) var<storage, read> stage_row_bands: array<u32>;

fn stage_bands_at(i: u32) -> u32 {
    return stage_row_bands[i >> firstTrailingBit(stage.length)];
}

fn load(i: u32) -> vec2f {
    let bits = stage_input[i];
    if stage.done == 1u && stage_range_is_scaled(stage_bands_at(i)) {
        return stage_range_enter(bits, stage_bands_at(i)) * stage.load_scale;
    }
    return bitcast<vec2f>(bits) * stage.load_scale;
}

fn store(i: u32, value: vec2f) {
    let result = value * stage.store_scale;
    if stage.is_last != 0u && stage_range_is_scaled(stage_bands_at(i)) {
        stage_output[i] = stage_range_leave(result, stage_bands_at(i));
    } else {
        stage_output[i] = bitcast<vec2u>(result);
    }
}

// exp(-2 pi i k / stage.length), for k < stage.length.
fn root(k: u32) -> vec2f {
    return stage_roots[k];
}
