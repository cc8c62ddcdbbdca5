// A Stockham stage of radix 4, the baseline of `wezk bench fft`. To time and check a copy:
//     wezk bench fft --stage examples/fft_stage4.wgsl --radix 4

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let butterfly = group_index(id) * 256u + lane;
    if butterfly >= stage.butterflies {
        return;
    }
    let apart = stage.length / 4u;
    let j = butterfly & (apart - 1u);
    let k = j & (stage.done - 1u);
    let row = (butterfly - j) * 4u;
    let turn = k * (apart / stage.done);

    let a = load(row + j);
    let b = multiply(load(row + j + apart), root(turn));
    let c = multiply(load(row + j + 2u * apart), root(2u * turn));
    let d = multiply(load(row + j + 3u * apart), root(3u * turn));

    let first = row + (j - k) * 4u + k;
    store(first, (a + c) + (b + d));
    store(first + stage.done, (a - c) + times_minus_i(b - d));
    store(first + 2u * stage.done, (a + c) - (b + d));
    store(first + 3u * stage.done, (a - c) - times_minus_i(b - d));
}
