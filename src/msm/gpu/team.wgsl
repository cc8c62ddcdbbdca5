// The addition of two points in memory by a team of four invocations.
//
// Merging and folding wait for long chains of additions. A team makes the products of point_add in
// four rounds and not fourteen, and its code has a single product, so it also compiles quickly. The
// names are those of point_join, where a and b have been brought to the same denominators; run2 and
// run3 are powers of run, and ax is a.x run2.
//
//     round   role 0          role 1                   role 2            role 3
//     0       a.x             b.x                      a.y               b.y
//     1       run2            xx                       a.zz              a.zzz
//     2       run3            rise rise                a.zz run2         ax
//     3       a.y run3        rise (ax - sum_x)                          a.zzz run3
//
// Neighbouring lanes have the same role, so they do not diverge. The kernel provides
//     load_coordinate(place, number) -> FPacked, store_coordinate(place, number, value)
//     Posted, the form of an F in workgroup memory, with post(F) and read_post(Posted)

const TEAMS = 32u; // in a workgroup
const TEAM_LANES = 4u * TEAMS; // as many as a BLOCK of segmented/merge.wgsl
const X = 0u;
const Y = 1u;
const ZZ = 2u;

// Each lane's latest product.
var<workgroup> board: array<Posted, TEAM_LANES>;

fn product_of(role: u32, lane: u32) -> F {
    return read_post(board[role * TEAMS + lane % TEAMS]);
}

// Add the point in the place `term` to the one in the place `sum`. Every lane of the workgroup must
// call this; a barrier must come before another reads the sum.
fn add_places(sum: u32, term: u32, wanted: bool, lane: u32) {
    let role = lane / TEAMS;
    let has_term = wanted && !f_is_blank(f_unpack(load_coordinate(term, ZZ)));
    let finite = has_term && !f_is_blank(f_unpack(load_coordinate(sum, ZZ)));
    var doubling = false;
    var opposite = false;
    var left: F;
    var right: F;
    var product: F;
    var kept: F;
    for (var round = 0u; round < 4u; round++) {
        if !finite {
            // Nothing is multiplied, but the lane must still reach the barriers.
        } else if round == 0u {
            let of_term = role % 2u == 1u;
            left = f_unpack(load_coordinate(select(sum, term, of_term), X + role / 2u));
            right = f_unpack(load_coordinate(select(term, sum, of_term), ZZ + role / 2u));
        } else if round == 1u {
            let x = product_of(0u, lane);
            let y = product_of(2u, lane);
            let run = f_sub(product_of(1u, lane), x); // <= 4
            let rise = f_sub(product_of(3u, lane), y); // <= 4
            doubling = f_is_zero(run);
            if doubling {
                opposite = !f_is_zero(rise);
            }
            if role == 0u {
                left = run;
                if doubling {
                    left = f_add(y, y);
                }
                right = left;
                kept = y;
            } else if role == 1u {
                left = x;
                right = x;
                kept = rise;
            } else {
                left = f_unpack(load_coordinate(sum, role));
                right = f_unpack(load_coordinate(term, role));
                kept = x;
            }
        } else if round == 2u {
            right = product_of(0u, lane);
            if role == 1u {
                left = kept;
                if doubling {
                    left = f_reduce(f_add(f_add(product, product), product));
                }
                right = left;
            } else if role == 2u {
                left = product;
            } else if role == 3u {
                left = kept;
                kept = product;
            }
        } else {
            right = product_of(0u, lane);
            if role == 1u {
                let ax = product_of(3u, lane);
                var sum_x = f_sub(f_sub(product, ax), ax); // < 6
                if !doubling {
                    sum_x = f_sub(sum_x, right); // < 8
                }
                kept = f_reduce(sum_x);
                right = f_sub(ax, kept);
            } else {
                left = kept;
            }
        }
        if finite && (round < 3u || role != 2u) {
            product = f_mul(left, right);
        }
        workgroupBarrier();
        board[lane] = post(product);
        workgroupBarrier();
    }
    storageBarrier(); // The whole team has read the sum.

    if finite && !opposite {
        if role == 1u {
            store_coordinate(sum, X, f_pack(kept));
            store_coordinate(sum, Y, f_pack(f_reduce(f_sub(product, product_of(0u, lane)))));
        } else if role > 1u {
            store_coordinate(sum, role, f_pack(product));
        }
    } else if opposite {
        store_coordinate(sum, role, FPacked());
    } else if has_term {
        store_coordinate(sum, role, load_coordinate(term, role));
    }
}
