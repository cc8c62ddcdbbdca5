// Finds the bands of each row for a stage kernel, which sees one butterfly at a time. An invocation
// reads samples that are `per_row` apart. `row_bands` starts as zeros.

struct Params {
    invocations: u32, // in all the rows
    per_row: u32,
    length: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> input: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> row_bands: array<atomic<u32>>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let invocation = group_index(id) * 256u + lane;
    if invocation >= params.invocations {
        return;
    }
    let row = invocation / params.per_row;
    var peak = 0u;
    for (var i = invocation % params.per_row; i < params.length; i += params.per_row) {
        peak = max(peak, range_peak(input[row * params.length + i]));
    }
    // Most find their band already there, and so do not queue to add it.
    let band = range_band(peak);
    if (atomicLoad(&row_bands[row]) & band) != band {
        atomicOr(&row_bands[row], band);
    }
}
