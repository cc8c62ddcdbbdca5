// Moving the values of one butterfly. This is a template: the dollar sign stands for the radix, and
// a line with a hash sign is written once for each value, so that they all stay in registers.

alias Values$ = array<vec2f, $>;

fn load$(at: Butterfly) -> Values$ {
    return Values$(
        load(at, #u),
    );
}

fn turn$(x: Values$, at: Butterfly, table: u32, done: u32) -> Values$ {
    return Values$(
        turned(x[#], table + at.index % done, done, #u),
    );
}

fn respond$(x: Values$, at: Butterfly) -> Values$ {
    return Values$(
        respond(at, #u, x[#]),
    );
}

// `steps` are those of the board, from column to column and from point to point.
fn put$(x: Values$, at: Butterfly, part: u32, done: u32, gap: u32, steps: vec2u) {
    let first = at.seat * steps.x + scatter(at.index, done, $u * done + gap) * steps.y;
    if at.in_column {
        board[first + #u * done * steps.y] = select(x[#].x, x[#].y, part == 1u);
    }
}

// Each part pushes the one before to the left, so the second call completes the values.
fn take$(x: Values$, at: Butterfly, done: u32, gap: u32, steps: vec2u) -> Values$ {
    let first = at.seat * steps.x + scatter(at.index, done, done + gap) * steps.y;
    let step = (POINTS / ($u * done)) * (done + gap) * steps.y;
    return Values$(
        vec2f(x[#].y, board[first + #u * step]),
    );
}

fn store$(x: Values$, at: Butterfly) {
    if at.in_column && at.in_batch {
        store(at, #u, x[#]);
    }
}
