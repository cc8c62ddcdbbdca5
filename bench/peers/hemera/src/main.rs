//! Times the cyber-hemera crate's tree root on one core, to set beside
//! `wezk bench hemera --device cpu --threads 1`. Run it with
//! `RUSTFLAGS="-C target-cpu=native" cargo run --release`.
use std::hint::black_box;
use std::time::Instant;

const LENGTH: usize = 8 << 20;
const RUNS: usize = 9;

fn report(profile: &str, root: impl Fn(&[u8]) -> String) {
    let data: Vec<u8> = (0..LENGTH).map(|i| (i % 251) as u8).collect();
    let mut digest = String::new();
    let mut seconds = [0.0; RUNS].map(|_| {
        let start = Instant::now();
        digest = root(black_box(&data));
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    let speed = LENGTH as f64 / seconds[RUNS / 2] / 1e6;
    println!("{profile}  {speed:.1} MB/s  {digest}");
}

fn main() {
    let only = std::env::args().nth(1);
    if only.as_deref() != Some("32") {
        report("hemera-64", |data| {
            hemera64::tree::tree_hash(data).to_string()
        });
    }
    if only.as_deref() != Some("64") {
        report("hemera-32", |data| {
            hemera32::tree::fixed_chunk_root(data).to_string()
        });
    }
}
