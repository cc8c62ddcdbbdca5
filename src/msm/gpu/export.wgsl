// Gathers what fold.wgsl leaves, in the host's form: for each window the whole sum, and then the
// sum for each bit. An invocation converts one prime-field element of one point.

struct Params {
    elements: u32,
    per_point: u32,
    bucket_bits: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> buckets: array<Packed>;
@group(0) @binding(2) var<storage, read_write> sums: array<Packed>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.elements {
        return;
    }
    let sum = i / params.per_point;
    let window = sum / (params.bucket_bits + 1u);
    let bucket = (window << params.bucket_bits) + ((1u << (sum % (params.bucket_bits + 1u))) >> 1u);
    sums[i] = fp_to_host(fp_unpack(buckets[bucket * params.per_point + i % params.per_point]));
}
