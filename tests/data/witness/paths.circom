// Branches, loops, recursion and indices that depend on the inputs, all within what a program can
// hold: branches in templates, and the rest in functions.
pragma circom 2.0.0;
include "parts.circom";

template Branches() {
    signal input a;
    signal input b;
    signal output out[5];
    signal sometimes;
    var x = 1;
    var y = a;
    var z = 0;
    if (a < b) {
        x = b - a;
        if (x > 5) {
            for (var i = 0; i < 3; i++) y = y * y + i;
            z = 1;
        } else if (x == 3) {
            z = collatz_steps(b & 63);
        } else {
            z = gcd(a, x);
        }
    } else {
        assert(a != 77);
        z = a == b ? 9 : a \ (a - b);
        y = 0;
    }
    if (b == 13) assert(a == 0);
    if (a & 1) sometimes <-- b + 1;
    out[0] <-- z;
    out[1] <-- x;
    out[2] <-- y;
    out[3] <-- sometimes;
    out[4] <-- 100 \ (b - 11);
}

template Paths() {
    signal input list[4];
    signal input index;
    signal input rounds;
    signal input small;
    signal output out[8];
    signal output order[4];
    signal output branched[2][5];
    signal output powers[3];

    out[0] <-- gcd(list[0] & 65535, list[1] & 65535);
    out[1] <-- collatz_steps(small) + collatz_steps(27);
    out[2] <-- pick(list, index);
    out[3] <-- horner(list, small);
    // The result replaces an argument, so one large value is in both places meanwhile.
    var large = list[2] + (1 << 200);
    large = squarings(large, rounds);
    out[4] <-- large;
    var in_order[4] = sorted(list);
    for (var i = 0; i < 4; i++) order[i] <-- in_order[i];

    component branches[2];
    for (var i = 0; i < 2; i++) {
        branches[i] = Branches();
        branches[i].a <== i * small + (1 - i) * list[0];
        branches[i].b <== list[1 + i];
        for (var k = 0; k < 5; k++) branched[i][k] <== branches[i].out[k];
    }

    // An array of different templates is reached through tables.
    component mixed[3];
    for (var i = 0; i < 3; i++) mixed[i] = Power(i + 2);
    for (var i = 0; i < 3; i++) {
        mixed[i].in <== list[i];
        powers[i] <== mixed[i].out;
    }

    component bits = Bits(7);
    bits.in <== small;
    component zero = IsZero();
    zero.in <== list[0] - list[3];
    out[5] <== zero.out + bits.out[6];

    component five = Constant(5);
    component fixed = Hash(16);
    fixed.in[0] <== five.out;
    fixed.in[1] <== 6;
    fixed.unused <== index;
    component tree = Tree(2);
    tree.in <== list[3];
    out[6] <== tree.out;
    out[7] <== fixed.out * small;
}

component main {public [index]} = Paths();
