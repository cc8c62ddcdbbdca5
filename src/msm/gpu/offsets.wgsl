// Turns each bucket's count into where its entries start, and leaves the total in word 0. A
// workgroup has a block of buckets. The first dispatch only adds up each block; the second (PLACE)
// starts from the sum of the blocks before its own.

struct Params {
    buckets: u32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> counters: array<u32>;
@group(0) @binding(2) var<storage, read_write> block_totals: array<u32>;

const WORKGROUP = 256u;
const PER_LANE = 4u;
var<workgroup> sums: array<vec2<u32>, WORKGROUP>;

fn count_of(bucket: u32) -> u32 {
    if bucket >= params.buckets {
        return 0u;
    }
    return counters[1u + bucket];
}

// Leave in sums[i] the sum of the values of lanes 0 to i.
fn scan(value: vec2<u32>, lane: u32) {
    var sum = value;
    sums[lane] = sum;
    for (var distance = 1u; distance < WORKGROUP; distance *= 2u) {
        workgroupBarrier();
        if lane >= distance {
            sum += sums[lane - distance];
        }
        workgroupBarrier();
        sums[lane] = sum;
    }
    workgroupBarrier();
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let block = group_index(id);
    let first = (block * WORKGROUP + lane) * PER_LANE;
    let counts =
        vec4(count_of(first), count_of(first + 1u), count_of(first + 2u), count_of(first + 3u));
    let mine = dot(counts, vec4(1u));
    var earlier = 0u;
    for (var i = lane; PLACE && i < block; i += WORKGROUP) {
        earlier += block_totals[i];
    }
    scan(vec2(mine, earlier), lane);

    if !PLACE {
        if lane == 0u {
            block_totals[block] = sums[WORKGROUP - 1u].x;
        }
        return;
    }
    var offset = sums[WORKGROUP - 1u].y + sums[lane].x - mine;
    for (var i = 0u; i < PER_LANE && first + i < params.buckets; i++) {
        counters[1u + first + i] = offset;
        offset += counts[i];
        if first + i + 1u == params.buckets {
            counters[0] = offset;
        }
    }
}
