// Poseidon2, one permutation in each invocation. Every index into a state is a literal, which keeps
// it in registers. The profile supplies the capitalised constants and partial_rounds.

// Lanes 8 to 11 are the counter, the flags, the length and the tag.
alias Quad = array<Lane, 4>;
alias State = array<Quad, 4>;

// The full rounds' constants, then the partial rounds'.
@group(0) @binding(1) var<storage, read> constants: array<Quad>;

fn partial_constant(round: u32) -> Lane {
    return constants[4u * FULL_ROUNDS + round / 4u][round % 4u];
}

// A state as uniform parameters hold it.
alias PackedState = array<vec4<u32>, 8>;

fn unpack_state(w: PackedState) -> State {
    return State(
        Quad(w[0].xy, w[0].zw, w[1].xy, w[1].zw),
        Quad(w[2].xy, w[2].zw, w[3].xy, w[3].zw),
        Quad(w[4].xy, w[4].zw, w[5].xy, w[5].zw),
        Quad(w[6].xy, w[6].zw, w[7].xy, w[7].zw));
}

// In: b's lanes are at most p.
fn add_quad(a: Quad, b: Quad) -> Quad {
    return Quad(add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2]), add(a[3], b[3]));
}

fn canonical_quad(q: Quad) -> Quad {
    return Quad(canonical(q[0]), canonical(q[1]), canonical(q[2]), canonical(q[3]));
}

// ---- The outer layer ----

alias Sums = array<Sum, 4>;

fn mix_row(m: vec4<u32>, q: Quad) -> Sum {
    return m.x * spread(q[0]) + m.y * spread(q[1]) + m.z * spread(q[2]) + m.w * spread(q[3]);
}

fn mix_quad(q: Quad) -> Sums {
    return Sums(
        mix_row(MATRIX[0], q), mix_row(MATRIX[1], q),
        mix_row(MATRIX[2], q), mix_row(MATRIX[3], q));
}

fn add_sums(a: Sums, b: Sums) -> Sums {
    return Sums(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]);
}

fn settle_quad(a: Sums) -> Quad {
    return Quad(settle(a[0]), settle(a[1]), settle(a[2]), settle(a[3]));
}

// Each sum counts at most 5 * 48 lanes.
fn outer_layer(s: State) -> State {
    let mixed = array<Sums, 4>(mix_quad(s[0]), mix_quad(s[1]), mix_quad(s[2]), mix_quad(s[3]));
    let columns = add_sums(add_sums(mixed[0], mixed[1]), add_sums(mixed[2], mixed[3]));
    return State(
        settle_quad(add_sums(mixed[0], columns)),
        settle_quad(add_sums(mixed[1], columns)),
        settle_quad(add_sums(mixed[2], columns)),
        settle_quad(add_sums(mixed[3], columns)));
}

// ---- The inner layer ----

fn sum_quad(q: Quad) -> Sum {
    return spread(q[0]) + spread(q[1]) + spread(q[2]) + spread(q[3]);
}

fn scale_quad(q: Quad, d: array<Factor, 4>, c: Lane) -> Quad {
    return Quad(
        scale(q[0], d[0], c), scale(q[1], d[1], c),
        scale(q[2], d[2], c), scale(q[3], d[3], c));
}

fn inner_layer(s: State) -> State {
    let total = settle(sum_quad(s[3]) + sum_quad(s[2]) + sum_quad(s[1]) + sum_quad(s[0]));
    return State(
        scale_quad(s[0], DIAGONAL_0, total),
        scale_quad(s[1], DIAGONAL_1, total),
        scale_quad(s[2], DIAGONAL_2, total),
        scale_quad(s[3], DIAGONAL_3, total));
}

// ---- The rounds ----

fn seventh_power(x: Lane) -> Lane {
    let square = mul(x, x);
    return mul(mul(square, x), mul(square, square));
}

// The loop rotates the state through one quad's code, which compiles sooner than four and runs as
// fast.
fn full_sboxes(state: State, round: u32) -> State {
    var s = state;
    for (var i = 0u; i < 4u; i++) {
        let q = add_quad(s[0], constants[4u * round + i]);
        s = State(s[1], s[2], s[3], Quad(
            seventh_power(q[0]), seventh_power(q[1]), seventh_power(q[2]), seventh_power(q[3])));
    }
    return s;
}

// Out: lanes that are not necessarily reduced. Call it from one place, since it is inlined.
fn permute(state: State) -> State {
    var s = state;
    for (var round = 0u; ; round++) {
        s = outer_layer(s);
        if round == FULL_ROUNDS {
            break;
        }
        if round == FULL_ROUNDS / 2u {
            s = partial_rounds(s);
        }
        s = full_sboxes(s, round);
    }
    return s;
}
