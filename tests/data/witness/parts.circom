// What the other circuits are made of.
pragma circom 2.0.0;

function gcd(a, b) {
    if (b == 0) return a;
    return gcd(b, a % b);
}

function collatz_steps(n) {
    var steps = 0;
    while (n > 1) {
        if (n % 2 == 0) n = n \ 2;
        else n = 3 * n + 1;
        steps++;
    }
    return steps;
}

function sorted(list) {
    for (var i = 1; i < 4; i++) {
        for (var j = i; j > 0; j--) {
            if (list[j] < list[j - 1]) {
                var moved = list[j];
                list[j] = list[j - 1];
                list[j - 1] = moved;
            }
        }
    }
    return list;
}

function pick(list, index) {
    assert(index < 4);
    return list[index];
}

function horner(list, x) {
    var sum = 0;
    for (var i = 3; i >= 0; i--) sum = sum * x + list[i];
    return sum;
}

// With many rounds it makes enough large values to need collecting.
function squarings(x, rounds) {
    var kept[3] = [x, x + 1, x + 2];
    for (var i = 0; i < rounds; i++) kept[i % 3] = kept[i % 3] * kept[(i + 1) % 3] + 1;
    return kept[0] + kept[1] + kept[2] + x;
}

template IsZero() {
    signal input in;
    signal output out;
    signal inverse;
    inverse <-- in != 0 ? 1 / in : 0;
    out <== 1 - in * inverse;
    in * out === 0;
}

template Bits(n) {
    signal input in;
    signal output out[n];
    var sum = 0;
    var weight = 1;
    for (var i = 0; i < n; i++) {
        out[i] <-- (in >> i) & 1;
        out[i] * (out[i] - 1) === 0;
        sum += out[i] * weight;
        weight += weight;
    }
    sum === in;
}

template Power(exponent) {
    signal input in;
    signal output out;
    signal powers[exponent];
    powers[0] <== in;
    for (var i = 1; i < exponent; i++) powers[i] <== powers[i - 1] * in;
    out <== powers[exponent - 1];
}

template Constant(value) {
    signal output out;
    out <== value;
}

// Long enough to be a program of its own.
template Hash(rounds) {
    signal input in[2];
    signal input unused;
    signal output out;
    component cubes[rounds];
    var left = in[0];
    var right = in[1];
    for (var i = 0; i < rounds; i++) {
        cubes[i] = Power(3);
        cubes[i].in <== left + (i + 3) * 12345678901234567890123456789;
        left = right;
        right = cubes[i].out;
    }
    out <== right;
}

template Tree(depth) {
    signal input in;
    signal output out;
    component hash = Hash(16);
    hash.unused <== in;
    component below[depth == 0 ? 0 : 2];
    for (var i = 0; i < 2; i++) {
        if (depth == 0) {
            hash.in[i] <== in + i;
        } else {
            below[i] = Tree(depth - 1);
            below[i].in <== in * (i + 2);
            hash.in[i] <== below[i].out;
        }
    }
    signal common;
    common <-- gcd(in & 255, 60);
    signal chain[40];
    chain[0] <== hash.out;
    for (var i = 1; i < 40; i++) chain[i] <== chain[i - 1] * common + i;
    out <== chain[39];
}
