// Every operation of field.wgsl, on the cases of operand.wgsl.

const RESULTS = 11;

fn probe(i: u32) {
    let a = operand(i, 0u);
    let b = operand(i, 1u);
    results[i][0] = settle(fp_mul(a, b));
    results[i][1] = settle(fp_sqr(a));
    results[i][2] = settle(fp_dot(a, b, operand(i, 2u), operand(i, 3u)));
    results[i][3] = settle(fp_reduce(a));
    results[i][4] = settle(fp_reduce(fp_add(a, b)));
    results[i][5] = settle(fp_reduce(fp_sub(a, b)));
    results[i][6] = settle(fp_reduce(fp_sub4(a, b)));
    results[i][7] = settle(fp_reduce(fp_tighten(fp_loose_sub(a, b))));
    results[i][8] = settle(fp_reduce(fp_tighten(fp_loose_sub4(a, b))));
    if FP_LIMB_ROOM > 6 {
        let twice = fp_plus(a, a);
        results[i][9] = settle(fp_mul(fp_operand(fp_plus(fp_plus(twice, twice), twice)), b));
    } else {
        let thrice = fp_add(fp_add(a, a), a);
        results[i][9] = settle(fp_mul(fp_operand(fp_plus(thrice, thrice)), b));
    }
    var flags = Packed();
    flags[0].x = u32(fp_is_zero(a));
    flags[0].z = u32(fp_is_canonical(a));
    results[i][10] = flags;
}
