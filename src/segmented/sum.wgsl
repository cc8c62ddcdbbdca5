// Adds a list of items to totals, given that items with the same key stand together in a run.
//
// Every invocation takes an equal share of the items, however long or short the runs are. A run
// goes into its total in the invocation where it begins, so no two write the same total. What
// spills into later shares is left there as a "head", for heads.wgsl to add afterwards.
//
// The kernel includes that file, and provides
//     Params with a member `threads`, and the constants WORKGROUP and LOCKSTEP
//     item_key(i) -> u32, or NO_KEY for an item to skip, which never interrupts a run
//     add_item(sum, i) -> Sum

fn sum_runs(group: u32, lane: u32, items: u32, least_share: u32) {
    let share = max(least_share, (items + params.threads - 1u) / params.threads);
    let thread = group * WORKGROUP + lane;
    let begin = min(thread, params.threads) * share; // Spare lanes must not wrap around.
    let end = min(begin + share, items);

    var key = NO_KEY;
    if begin > 0u && begin < end && item_key(begin) == item_key(begin - 1u) {
        key = item_key(begin);
    }
    if thread < params.threads {
        head_keys[thread] = key;
    }
    if group * WORKGROUP * share >= items {
        return;
    }

    // One flat loop, so that the ends of runs do not split neighbouring invocations.
    var in_head = key != NO_KEY;
    var sum = Sum();
    for (var step = 0u; step <= share; step++) {
        // Nothing is shared, but a workgroup that keeps in step fetches a long loop only once.
        // Warps that drift apart can spend half their time waiting for instructions.
        if LOCKSTEP {
            workgroupBarrier();
        }
        let i = begin + step;
        var next = NO_KEY;
        if i < end {
            next = item_key(i);
        }
        if next != key {
            if key != NO_KEY {
                store_place(select(key, HEAD + thread, in_head), pack_sum(sum));
            }
            in_head = false;
            key = next;
            if key != NO_KEY {
                sum = unpack_sum(load_total(key));
            }
        }
        if key != NO_KEY {
            sum = add_item(sum, i);
        }
    }
}
