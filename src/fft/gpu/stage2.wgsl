// A Stockham stage of radix 2, with one invocation for each butterfly. To time and check it:
//     wezk bench fft --stage examples/fft_stage2.wgsl --radix 2

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let butterfly = group_index(id) * 256u + lane;
    if butterfly >= stage.butterflies {
        return;
    }
    let apart = stage.length / 2u;
    let j = butterfly & (apart - 1u);
    let k = j & (stage.done - 1u);
    let row = (butterfly - j) * 2u;

    let a = load(row + j);
    let b = multiply(load(row + j + apart), root(k * (apart / stage.done)));

    let first = row + (j - k) * 2u + k;
    store(first, a + b);
    store(first + stage.done, a - b);
}
