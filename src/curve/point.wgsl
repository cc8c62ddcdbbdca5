// The group law of y^2 = x^3 + CURVE_B over F, for curves with no point of order two.
// Every coordinate is at most 2 p. M is a product in F and S a square.

// Infinity is all zero.
struct Affine {
    x: F,
    y: F,
}
struct PackedAffine {
    x: FPacked,
    y: FPacked,
}

// x = X / ZZ and y = Y / ZZZ, where ZZ^3 = ZZZ^2. Infinity is all zero, and is the only point whose
// ZZ is a multiple of p.
struct Point {
    x: F,
    y: F,
    zz: F,
    zzz: F,
}
struct PackedPoint {
    x: FPacked,
    y: FPacked,
    zz: FPacked,
    zzz: FPacked,
}

fn affine_unpack(a: PackedAffine) -> Affine {
    return Affine(f_unpack(a.x), f_unpack(a.y));
}

fn point_unpack(a: PackedPoint) -> Point {
    return Point(f_unpack(a.x), f_unpack(a.y), f_unpack(a.zz), f_unpack(a.zzz));
}

fn point_pack(a: Point) -> PackedPoint {
    return PackedPoint(f_pack(a.x), f_pack(a.y), f_pack(a.zz), f_pack(a.zzz));
}

// The sum of a finite point and the next on its line of slope rise / run, which is a tangent if
// `doubling` is set. In: run, rise <= 4. 6 M + 2 S.
fn point_along(a: Point, run: F, rise: F, doubling: bool) -> Point {
    let run2 = f_sqr(run);
    let scaled = f_mul_pair(a.x, run2, run, run2);
    let ax = scaled.first;
    let run3 = scaled.second;
    let z = f_mul_pair(a.zz, run2, a.zzz, run3);
    var sum_x = f_sub(f_sub(f_sqr(rise), ax), ax); // < 6
    if !doubling {
        sum_x = f_sub(sum_x, run3); // < 8
    }
    sum_x = f_reduce(sum_x);
    return Point(sum_x, f_mul_sub(rise, f_sub(ax, sum_x), a.y, run3), z.first, z.second);
}

// The sum of two finite points that share denominators: a, and one with X and Y in b. 6 M + 2 S.
//
// The slope is rise / run. Doubling differs from adding only in the slope and in one term, so the
// two share this code, and a kernel is half the size that separate formulas would make it.
fn point_join(a: Point, b: Pair) -> Point {
    var run = f_sub(b.first, a.x); // <= 4
    var rise = f_sub(b.second, a.y); // <= 4
    let doubling = f_is_zero(run);
    if doubling {
        if !f_is_zero(rise) {
            return Point();
        }
        let xx = f_sqr(a.x);
        rise = f_reduce(f_add(f_add(xx, xx), xx));
        run = f_add(a.y, a.y);
    }
    return point_along(a, run, rise, doubling);
}

// a + b, or a - b. 8 M + 2 S.
fn point_add_affine(a: Point, b: Affine, negate: bool) -> Point {
    if f_is_blank(b.y) {
        return a;
    }
    var y = b.y;
    if negate {
        y = f_sub(F(), y);
    }
    if f_is_blank(a.zz) {
        return Point(b.x, y, F_ONE, F_ONE);
    }
    return point_join(a, f_mul_pair(b.x, a.zz, y, a.zzz));
}

// 12 M + 2 S.
fn point_add(a: Point, b: Point) -> Point {
    if f_is_blank(b.zz) {
        return a;
    }
    if f_is_blank(a.zz) {
        return b;
    }
    let b_xy = f_mul_pair(b.x, a.zz, b.y, a.zzz);
    let a_xy = f_mul_pair(a.x, b.zz, a.y, b.zzz);
    let z = f_mul_pair(a.zz, b.zz, a.zzz, b.zzz);
    return point_join(Point(a_xy.first, a_xy.second, z.first, z.second), b_xy);
}
