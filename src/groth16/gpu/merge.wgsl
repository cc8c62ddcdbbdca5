// Merges the leftovers of terms.wgsl, by segmented/merge.wgsl.

const ADDERS = BLOCK;

fn add_places(sum: u32, term: u32, wanted: bool, lane: u32) {
    if wanted {
        store_place(sum, fp_pack(add_sums(fp_unpack(load_place(sum)), fp_unpack(load_place(term)))));
    }
}
