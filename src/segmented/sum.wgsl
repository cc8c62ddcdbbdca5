// A segmented sum. Each item of a list has a key that names its total, and the items of one key stand
// together: they are a segment.
//
// Every invocation adds the same number of items, its quota, however long the segments are. Only
// the invocation in which a segment begins writes its total. One that starts within a segment puts
// its part of that sum aside as a leftover, which merge.wgsl adds to the total afterwards.
//
// The kernel includes leftovers.wgsl, and provides
//     Params with a member `threads`, and the constants WORKGROUP and LOCKSTEP
//     item_key(i) -> u32, or NO_KEY for an item to skip, which never interrupts a segment
//     add_item(sum, i) -> Sum

// With `fresh`, every total is known to be empty, and none is read.
fn sum_segments(group: u32, lane: u32, items: u32, least_quota: u32, fresh: bool) {
    let quota = max(least_quota, (items + params.threads - 1u) / params.threads);
    let thread = group * WORKGROUP + lane;
    let begin = min(thread, params.threads) * quota; // Spare lanes must not wrap around.
    let end = min(begin + quota, items);

    var key = NO_KEY;
    if begin > 0u && begin < end && item_key(begin) == item_key(begin - 1u) {
        key = item_key(begin);
    }
    if thread < params.threads {
        leftover_keys[thread] = key;
    }
    if group * WORKGROUP * quota >= items {
        return;
    }

    // One flat loop, so that the ends of segments do not split neighbouring invocations.
    var in_leftover = key != NO_KEY;
    var sum = Sum();
    for (var step = 0u; step <= quota; step++) {
        // The barrier guards no data. It keeps the workgroup in step, so that the instructions of
        // this long loop are fetched once; warps that drift apart can wait for them half the time.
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
                store_place(select(key, LEFTOVER + thread, in_leftover), pack_sum(sum));
            }
            in_leftover = false;
            key = next;
            sum = Sum();
            if key != NO_KEY && !fresh {
                sum = unpack_sum(load_total(key));
            }
        }
        if key != NO_KEY {
            sum = add_item(sum, i);
        }
    }
}
