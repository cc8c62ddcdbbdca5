// Permute each state again and again, writing out its first quads each time.

// Offsets and strides count quads.
struct Params {
    count: u32,
    steps: u32,
    width: u32,          // quads written in each step
    first_permuted: u32, // the first step to permute: 1 if step 0 writes the state as it came
    in_offset: u32,
    out_offset: u32,
    out_stride: u32,
    resume: u32,         // take the states from `saved`
    suspend: u32,        // leave them there
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(2) var<storage, read> states: array<Quad>;
@group(0) @binding(3) var<storage, read_write> output: array<Quad>;
@group(0) @binding(4) var<storage, read_write> saved: array<State>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) local: u32) {
    let item = group_index(id) * WORKGROUP + local;
    if item >= params.count {
        return;
    }
    var s: State;
    if params.resume != 0u {
        s = saved[item];
    } else {
        let at = params.in_offset + 4u * item;
        s = State(states[at], states[at + 1u], states[at + 2u], states[at + 3u]);
    }

    for (var step = 0u; step < params.steps; step++) {
        if step >= params.first_permuted {
            s = permute(s);
        }
        let at = params.out_offset + item * params.out_stride + step * params.width;
        output[at] = canonical_quad(s[0]);
        if params.width > 1u {
            output[at + 1u] = canonical_quad(s[1]);
        }
        if params.width > 2u {
            output[at + 2u] = canonical_quad(s[2]);
            output[at + 3u] = canonical_quad(s[3]);
        }
    }
    if params.suspend != 0u {
        saved[item] = s;
    }
}
