// An operation on whole arrays. After this file come operands.wgsl and the operation, operate().

@group(0) @binding(3) var<storage, read_write> output: array<u32>;

fn store(i: u32, word: u32) {
    if i < params.last {
        output[i] = word;
    } else if i == params.last {
        output[i] = word | (output[i] & params.last_kept);
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let at = places(group_index(id), lane);
    if at.x > params.last {
        return;
    }
    let words = results(at);
    store(at.x, words.x);
    if WORDS > 1u {
        store(at.y, words.y);
    }
    if WORDS > 2u {
        store(at.z, words.z);
        store(at.w, words.w);
    }
}
