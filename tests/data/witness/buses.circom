// Buses, anonymous components, whole arrays and log() with text, from circom 2.2.
pragma circom 2.2.0;
include "parts.circom";

bus Point() {
    signal x;
    signal y;
}

bus Path(n) {
    Point() points[n];
    signal weights[2];
}

function noisy_half(n) {
    if (n % 2 == 1) log("odd:", n);
    return n \ 2;
}

template Length(n) {
    input Path(n) path;
    output Point() end;
    signal output total;
    var sum = 0;
    for (var i = 0; i < n; i++) sum += path.points[i].x + path.points[i].y;
    total <== sum * path.weights[0] + path.weights[1];
    end <== path.points[n - 1];
}

template Half() {
    signal input in;
    signal output out <-- noisy_half(in);
}

template Buses() {
    input Point() origin;
    input Path(2) paths[2];
    signal input scale;
    output Point() ends[3];
    signal output totals[3];

    Path(1) direct;
    direct.points[0] <== origin;
    direct.weights <== paths[1].weights;
    component lengths[3];
    for (var i = 0; i < 3; i++) lengths[i] = Length(i < 2 ? 2 : 1);
    for (var i = 0; i < 2; i++) lengths[i].path <== paths[i];
    lengths[2].path <== direct;
    for (var i = 0; i < 3; i++) {
        ends[i] <== lengths[i].end;
        totals[i] <== lengths[i].total;
    }
    log("first", totals[0], "and", -scale);
    log();
    signal bits[5] <== Bits(5)(scale);
    signal output half <== Half()(scale);
    signal again[5] <== Bits(5)(2 * half + bits[0]);
    bits === again;
}

component main = Buses();
