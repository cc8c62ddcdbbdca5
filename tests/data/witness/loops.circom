// Templates whose own loops and indices depend on the inputs, above and beside others that can be
// programs. Some inputs make it read far out of range, recurse or loop without end.
pragma circom 2.0.0;
include "parts.circom";

function depth_of(n) {
    if (n == 0) return 0;
    return 1 + depth_of(n - 1);
}

template Select() {
    signal input list[4];
    signal input index;
    signal output out;
    out <-- list[index];
}

template Loops() {
    signal input list[4];
    signal input index;
    signal input turns;
    signal input depth;
    signal output out[6];

    component before = Tree(1);
    before.in <== list[0];
    out[0] <== before.out;

    var counts[4] = [0, 0, 0, 0];
    var i = turns;
    while (i != 0) {
        counts[i % 4] += list[i % 3];
        i--;
    }
    log(counts[1]);
    out[1] <-- counts[turns % 4];
    out[2] <-- depth_of(depth);

    component chosen = Select();
    for (var k = 0; k < 4; k++) chosen.list[k] <== list[k];
    chosen.index <== index;
    out[3] <== chosen.out;
    log(chosen.out);

    component bits = Bits(4);
    bits.in <== turns;
    out[4] <== bits.out[3];
    component after = Hash(16);
    after.in[0] <== chosen.out;
    after.in[1] <== before.out;
    after.unused <== 0;
    out[5] <== after.out;
    log(turns);
}

component main = Loops();
