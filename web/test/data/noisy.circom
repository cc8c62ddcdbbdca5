pragma circom 2.2.0;

// Logs three lines, then traps if d is 0 and fails an assertion if it is 7.
template Noisy() {
    signal input d;
    signal output o;
    log("d is", d);
    log("second");
    log("third");
    o <-- 10 \ d;
    assert(d != 7);
}

component main = Noisy();
