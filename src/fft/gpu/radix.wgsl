// Moving the values of one butterfly. This is a template: the dollar sign stands for the radix, and
// a line with a hash sign is written once for each value, so that they all stay in registers.

alias Values$ = array<vec2f, $>;
alias Bits$ = array<vec2u, $>;

fn fetch$(at: Butterfly) -> Bits$ {
    return Bits$(
        fetch(at, #u),
    );
}

fn peak$(bits: Bits$) -> u32 {
    var peak = 0u;
    peak = max(peak, range_peak(bits[#]));
    return peak;
}

// An ordinary row takes neither branch.
fn prepare$(bits: Bits$, at: Butterfly, bands: u32) -> Values$ {
    var x: Values$;
    x[#] = bitcast<vec2f>(bits[#]);
    if FIRST && range_is_scaled(bands) {
        x[#] = range_enter(bits[#], bands);
    }
    x[#] = prepare(at, #u, x[#]);
    if SECOND && (bands & ~range_ordinary) != 0u {
        x[#] *= to_row_scale(at, #u, bands);
    }
    return x;
}

fn twiddled$(x: Values$, at: Butterfly, table: u32, done: u32) -> Values$ {
    return Values$(
        twiddled(x[#], table + at.index % done, done, #u),
    );
}

fn apply_response$(x: Values$, at: Butterfly) -> Values$ {
    return Values$(
        apply_response(at, #u, x[#]),
    );
}

// Write part 0 (real) or 1 (imaginary) of the values to the board, if they belong to this piece of
// the column. `steps` are the board's, from column to column and from point to point.
fn put$(x: Values$, at: Butterfly, part: u32, piece: u32, done: u32, gap: u32, steps: vec2u) {
    let each = POINTS / ($u * PIECES);
    let index = at.index - piece * each;
    let first = at.local_column * steps.x + scatter(index, done, $u * done + gap) * steps.y;
    if at.in_column && (PIECES == 1u || index < each) {
        board[first + #u * done * steps.y] = select(x[#].x, x[#].y, part == 1u);
    }
}

// Read a part of the values that lie in this piece. Two calls for each piece give whole values.
fn take$(x: Values$, at: Butterfly, piece: u32, done: u32, gap: u32, steps: vec2u) -> Values$ {
    let first = at.local_column * steps.x + scatter(at.index, done, done + gap) * steps.y;
    let step = (POINTS / ($u * done)) * (done + gap) * steps.y;
    return Values$(
        shift_in(x[#], #u, $u / PIECES, piece, first, step),
    );
}

// The constant in the last branch lets an ordinary row test its bands once, not for each value.
fn store$(x: Values$, at: Butterfly, bands: u32) {
    if !at.in_column || !at.in_batch {
        return;
    }
    if LAST && range_is_scaled(bands) {
        store(at, #u, x[#], bands);
    } else {
        store(at, #u, x[#], range_ordinary);
    }
}
