// Finds the first of some points on the curve that is outside the subgroup.
//
// It runs a short program from the host on a sum and a term, which both start as the point. The
// program ends at infinity for the points of the subgroup alone, and for them not before its end.

const DOUBLE = 0u;
const ADD = 1u;
const SUBTRACT = 2u;
const MAP_TERM = 3u; // by the endomorphism

struct Params {
    count: u32,
    length: u32,
    program: array<vec4<u32>, 3>, // two bits for each instruction
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<PackedAffine>; // in the host's form
// Zero at first, and then the complement of the first stray point's index.
@group(0) @binding(2) var<storage, read_write> report: atomic<u32>;

fn f_conjugate(a: F) -> F {
    return f_from_parts(f_first_part(a), fp_sub(Fp(), f_last_part(a)));
}

fn in_subgroup(point: Affine) -> bool {
    var term = Pair(point.x, point.y);
    var sum = Point(point.x, point.y, F_ONE, F_ONE);
    for (var i = 0u; i < params.length; i++) {
        let instruction = extractBits(params.program[i >> 6u][(i >> 4u) & 3u], 2u * (i & 15u), 2u);
        if f_is_blank(sum.zz) {
            return false;
        }
        var other = Pair(sum.x, sum.y);
        if instruction != DOUBLE {
            // Mapping the term and aligning it with the sum share these products.
            var left = term;
            var right = Pair(sum.zz, sum.zzz);
            if instruction == MAP_TERM {
                left = Pair(f_conjugate(term.first), f_conjugate(term.second));
                right = Pair(ENDO_X, ENDO_Y);
            } else if instruction == SUBTRACT {
                left.second = f_sub(F(), term.second);
            }
            other = f_mul_pair(left.first, right.first, left.second, right.second);
        }
        if instruction == MAP_TERM {
            term = other;
        } else {
            sum = point_join(sum, other);
        }
    }
    return f_is_blank(sum.zz);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let i = group_index(id) * WORKGROUP + lane;
    if i >= params.count {
        return;
    }
    let given = affine_unpack(points[i]);
    if f_is_blank(given.y) {
        return;
    }
    if !in_subgroup(Affine(f_scale(given.x, FROM_HOST), f_scale(given.y, FROM_HOST))) {
        atomicMax(&report, ~i);
    }
}
