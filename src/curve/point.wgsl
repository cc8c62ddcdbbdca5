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

// A point's X and ZZ times run^2, its ZZZ times run^3, and run^3 itself. In: run <= 4. 4 M + 1 S.
struct Scaled {
    x: F,
    zz: F,
    run3: F,
    zzz: F,
}

fn point_scale(a: Point, run: F) -> Scaled {
    var power = f_sqr(run);
    if !LONG_QUEUES {
        let first = f_mul_pair(a.x, power, run, power);
        let z = f_mul_pair(a.zz, power, a.zzz, first.second);
        return Scaled(first.first, z.first, first.second, z.second);
    }
    var queue = Scaled(a.x, a.zz, run, a.zzz);
    for (var turn = 0u; turn < 4u; turn++) {
        queue = Scaled(queue.zz, queue.run3, queue.zzz, f_mul(queue.x, power));
        if turn == 2u {
            power = queue.zzz; // run^3 has just joined the queue.
        }
    }
    return Scaled(queue.x, queue.zz, power, queue.zzz);
}

// The sum of a finite point and the next on its line of slope rise / run, which is a tangent if
// `doubling` is set. In: run, rise <= 4. 6 M + 2 S.
fn point_along(a: Point, run: F, rise: F, doubling: bool) -> Point {
    let scaled = point_scale(a, run);
    var sum_x = f_sub(f_sub(f_sqr(rise), scaled.x), scaled.x); // < 6
    if !doubling {
        sum_x = f_sub(sum_x, scaled.run3); // < 8
    }
    sum_x = f_reduce(sum_x);
    let sum_y = f_mul_sub(rise, f_sub(scaled.x, sum_x), a.y, scaled.run3);
    return Point(sum_x, sum_y, scaled.zz, scaled.zzz);
}

// The sum of two finite points that share denominators: a, and one with X and Y in b. 6 M + 2 S.
//
// The slope is rise / run. Doubling differs from adding only in the slope and in one term, so the
// two share this code, and a kernel is half the size that separate formulas would make it.
fn point_join(a: Point, b: Pair) -> Point {
    var run = f_sub(b.first, a.x); // <= 4
    var rise = f_sub(b.second, a.y); // <= 4
    let doubling = f_is_zero(run);
    // Nested in the next block, this return would take a whole point's registers on AMD and Apple.
    if doubling && !f_is_zero(rise) {
        return Point();
    }
    if doubling {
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
