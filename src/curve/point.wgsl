// The group law of y^2 = x^3 + CURVE_B over F, for curves with no point of order two.
// Every coordinate is below 2 p. M is a product in F and S a square.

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

// The sum of two finite points that share denominators: a, and (x, y, a.zz, a.zzz). 6 M + 2 S.
//
// The slope is rise / run. Doubling differs from adding only in the slope and in one term, so the
// two share this code, and a kernel is half the size that separate formulas would make it.
fn point_join(a: Point, x: F, y: F) -> Point {
    var run = f_sub(x, a.x); // < 4
    var rise = f_sub(y, a.y); // < 4
    let doubling = f_is_zero(run);
    if doubling {
        if !f_is_zero(rise) {
            return Point();
        }
        let xx = f_sqr(a.x);
        rise = f_reduce(f_add(f_add(xx, xx), xx));
        run = f_add(a.y, a.y);
    }

    var sum: Point;
    let run2 = f_sqr(run);
    sum.zz = f_mul(a.zz, run2);
    let ax = f_mul(a.x, run2);
    let run3 = f_mul(run, run2);
    sum.zzz = f_mul(a.zzz, run3);
    sum.x = f_sub(f_sub(f_sqr(rise), ax), ax); // < 6
    if !doubling {
        sum.x = f_sub(sum.x, run3); // < 8
    }
    sum.x = f_reduce(sum.x);
    sum.y = f_mul_sub(rise, f_sub(ax, sum.x), a.y, run3);
    return sum;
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
    return point_join(a, f_mul(b.x, a.zz), f_mul(y, a.zzz));
}

// 12 M + 2 S.
fn point_add(a: Point, b: Point) -> Point {
    if f_is_blank(b.zz) {
        return a;
    }
    if f_is_blank(a.zz) {
        return b;
    }
    let x = f_mul(b.x, a.zz);
    let y = f_mul(b.y, a.zzz);
    let scaled =
        Point(f_mul(a.x, b.zz), f_mul(a.y, b.zzz), f_mul(a.zz, b.zz), f_mul(a.zzz, b.zzz));
    return point_join(scaled, x, y);
}
