// Every operator on every pair of inputs, and with the constants that allow a short cut.
pragma circom 2.0.0;

template Pair() {
    signal input a;
    signal input b;
    signal output out[20];
    out[0] <-- a + b;
    out[1] <-- a - b;
    out[2] <-- a * b;
    out[3] <-- a / b;
    out[4] <-- b != 0 ? a \ b : 7;
    out[5] <-- b != 0 ? a % b : 7;
    out[6] <-- a ** b;
    out[7] <-- a << b;
    out[8] <-- a >> b;
    out[9] <-- a & b;
    out[10] <-- a | b;
    out[11] <-- a ^ b;
    out[12] <-- a < b;
    out[13] <-- a <= b;
    out[14] <-- a > b;
    out[15] <-- a >= b;
    out[16] <-- a == b;
    out[17] <-- a != b;
    out[18] <-- a && b;
    out[19] <-- a || b;
}

template Single() {
    signal input a;
    signal output out[32];
    signal output bits[10];
    out[0] <-- -a;
    out[1] <-- ~a;
    out[2] <-- !a;
    out[3] <-- a ** a;
    out[4] <-- a * a - a;
    out[5] <-- a * 0 + a * 1 + (0 - a) * 2;
    out[6] <-- a / 3;
    out[7] <-- a / (1 << 130);
    out[8] <-- 1 / a;
    out[9] <-- a \ 8;
    out[10] <-- a % 8;
    out[11] <-- a \ (1 << 121);
    out[12] <-- a % (1 << 121);
    out[13] <-- a \ 1000003;
    out[14] <-- a % ((1 << 190) - 1);
    out[15] <-- a & 4294967295;
    out[16] <-- a & ((1 << 200) - 1);
    out[17] <-- a >> 61;
    out[18] <-- a << 61;
    out[19] <-- a >> (0 - 3);
    out[20] <-- (a >> (0 - 3)) & 1;
    out[21] <-- 2 ** a;
    out[22] <-- a ** 0 + a ** 1 + a ** 5;
    out[23] <-- 5 - a * 1234567890123456789012345678901234567890;
    out[24] <-- a * (a - 1);
    out[25] <-- (a & 1) * ((a & 1) - 1) + (a & 2) * ((a & 2) - 1);
    out[26] <-- (a & 1) + ((a >> 1) & 1) * 2 + ((a >> 2) & 1) * 8;
    out[27] <-- (a & 1) + (((a + 1) >> 1) & 1) * 2;
    out[28] <-- a - a + (a == a);
    out[29] <-- (a * a + 1) * 3 < a * a;
    out[30] <-- a \ 1 + a % 1;
    out[31] <-- (a & 3) + ((a >> 3) & 1) * 8;
    var places[10] = [0, 1, 61, 62, 63, 64, 252, 253, 254, 255];
    for (var i = 0; i < 10; i++) bits[i] <-- (a >> places[i]) & 1;
}

template Operators(n) {
    signal input x[n];
    signal output pair[n][n][20];
    signal output single[n][42];
    component pairs[n][n];
    component singles[n];
    for (var i = 0; i < n; i++) {
        singles[i] = Single();
        singles[i].a <== x[i];
        for (var k = 0; k < 32; k++) single[i][k] <== singles[i].out[k];
        for (var k = 0; k < 10; k++) single[i][32 + k] <== singles[i].bits[k];
        for (var j = 0; j < n; j++) {
            pairs[i][j] = Pair();
            pairs[i][j].a <== x[i];
            // A product is in Montgomery form, which takes other paths through circom's library.
            if (i < j) pairs[i][j].b <== x[j];
            else pairs[i][j].b <== x[j] * (1 << 100) * (1 / (1 << 100));
            for (var k = 0; k < 20; k++) pair[i][j][k] <== pairs[i][j].out[k];
        }
    }
}

component main = Operators(4);
