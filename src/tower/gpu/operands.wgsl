// The operands of array.wgsl and count.wgsl. They are arrays of single words because a caller's
// buffer may end at any word.

struct Params {
    last: u32,      // the index of the last word
    last_bits: u32, // those of its bits that are in the array
    last_kept: u32, // its bytes past the end, which are not ours to change
    mask: u32,      // the bits of a word that belong to elements
    exponent: vec4u,
    exponent_bits: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> first: array<u32>;
@group(0) @binding(2) var<storage, read> second: array<u32>;

const WORKGROUP = 256u;

// The indices of the WORDS <= 4 words of one invocation: those of an element, or, with SPREAD,
// unrelated ones so placed that neighbouring invocations take neighbouring words.
fn places(group: u32, lane: u32) -> vec4u {
    let start = group * WORKGROUP * WORDS;
    if SPREAD {
        return start + lane + vec4u(0u, 1u, 2u, 3u) * WORKGROUP;
    }
    return start + lane * WORDS + vec4u(0u, 1u, 2u, 3u) % WORDS;
}

// The operation's results at those places, with zeros for whatever lies past the end.
fn results(at: vec4u) -> vec4u {
    let i = min(at, vec4u(params.last));
    let a = vec4u(first[i.x], first[i.y], first[i.z], first[i.w]);
    var b = vec4u();
    if OPERANDS == 2u {
        b = vec4u(second[i.x], second[i.y], second[i.z], second[i.w]);
    }
    let mask = vec4u(params.mask);
    let at_end = select(vec4u(), vec4u(params.last_bits), at == i);
    return operate(a & mask, b & mask) & select(at_end, mask, at < vec4u(params.last));
}
