// A large dispatch is recorded in parts, each counting its workgroups from zero.
struct Grid {
    first_group: u32,
}
@group(0) @binding(9) var<uniform> grid: Grid;

// The position of a workgroup in the whole dispatch, given its workgroup_id.
fn group_index(id: vec3<u32>) -> u32 {
    return grid.first_group + id.x;
}
