// Partial rounds whose S-box is the seventh power.
fn partial_rounds(state: State) -> State {
    var s = state;
    for (var round = 0u; round < PARTIAL_ROUNDS; round++) {
        s[0][0] = seventh_power(add(s[0][0], partial_constant(round)));
        s = inner_layer(s);
    }
    return s;
}
