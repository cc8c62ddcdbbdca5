// Multiplies a block of the matrices' terms by the witness and adds them to their rows. Terms whose
// row or wire lies outside the slices that are bound are left for another dispatch.

struct Params {
    threads: u32,
    count: u32,
    first_row: u32,
    first_wire: u32,
}
// As in a zkey, so that its bytes are uploaded unchanged. Sorted by row, then by matrix.
struct Term {
    matrix: u32,
    row: u32,
    wire: u32,
    coefficient: array<u32, 8>,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(5) var<storage, read> terms: array<Term>;
@group(0) @binding(6) var<storage, read> witness: array<Packed>;

fn item_key(i: u32) -> u32 {
    let row = terms[i].row - params.first_row;
    return select(NO_KEY, 2u * row + terms[i].matrix, row < arrayLength(&a_rows));
}

fn add_item(sum: Fp, i: u32) -> Fp {
    let wire = terms[i].wire - params.first_wire;
    if wire >= arrayLength(&witness) {
        return sum;
    }
    let c = terms[i].coefficient;
    let coefficient = Packed(vec4(c[0], c[1], c[2], c[3]), vec4(c[4], c[5], c[6], c[7]));
    return add_sums(sum, fp_mul(fp_unpack(coefficient), fp_unpack(witness[wire])));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    sum_segments(group_index(id), lane, params.count, 1u, false);
}
