// A slice of the rows of A w and B w, as the totals of segmented/leftovers.wgsl. A key is 2 * row + matrix.

alias Sum = Fp;
alias Stored = Packed;
@group(0) @binding(3) var<storage, read_write> a_rows: array<Packed>;
@group(0) @binding(4) var<storage, read_write> b_rows: array<Packed>;

fn pack_sum(sum: Fp) -> Packed {
    return fp_pack(sum);
}

fn unpack_sum(stored: Packed) -> Fp {
    return fp_unpack(stored);
}

// In and out: below 2 p.
fn add_sums(a: Fp, b: Fp) -> Fp {
    return fp_reduce(fp_add(a, b));
}

fn load_total(key: u32) -> Packed {
    if (key & 1u) == 0u {
        return a_rows[key >> 1u];
    }
    return b_rows[key >> 1u];
}

fn store_total(key: u32, stored: Packed) {
    if (key & 1u) == 0u {
        a_rows[key >> 1u] = stored;
    } else {
        b_rows[key >> 1u] = stored;
    }
}
