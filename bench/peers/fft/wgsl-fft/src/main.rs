//! Times the wgsl-fft crate from host memory to host memory, as `wezk bench fft` times wezk.
//!
//! usage: wgsl-fft-peer LENGTH COUNT [LENGTH COUNT]...
//!
//! The crate takes at most 1024 rows and 128 MiB in a call.

use std::error::Error;
use std::f64::consts::TAU;
use std::time::Instant;

use num_complex::Complex;
use wgsl_fft::GpuFft;

const RUNS: usize = 9;

/// Row `r` is a unit tone in bin `r mod length`, so its spectrum is known.
fn tones(length: usize, count: usize) -> Vec<Vec<Complex<f32>>> {
    let circle: Vec<Complex<f32>> = (0..length)
        .map(|i| Complex::cis((TAU * i as f64 / length as f64) as f32))
        .collect();
    (0..count)
        .map(|row| (0..length).map(|i| circle[row * i % length]).collect())
        .collect()
}

fn peaks_are_right(spectra: &[Vec<Complex<f32>>], length: usize) -> bool {
    let is_right = |(row, bins): (usize, &Vec<Complex<f32>>)| {
        (bins[row % length] / length as f32 - 1.0).norm() < 1e-3
    };
    spectra.iter().enumerate().all(is_right)
}

fn median_seconds(fft: &GpuFft, length: usize, count: usize) -> Result<f64, Box<dyn Error>> {
    let rows = tones(length, count);
    fft.fft(&rows)?; // builds the crate's tables
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let spectra = fft.fft(&rows)?;
        times.push(start.elapsed().as_secs_f64());
        if !peaks_are_right(&spectra, length) {
            return Err(format!("wrong result for length {length}").into());
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = std::env::args()
        .skip(1)
        .map(|word| word.parse())
        .collect::<Result<_, _>>()?;
    let fft = GpuFft::new()?;
    for batch in numbers.chunks(2) {
        let &[length, count] = batch else {
            return Err("each length needs a count".into());
        };
        let ms = 1e3 * median_seconds(&fft, length, count)?;
        println!("{{\"length\": {length}, \"count\": {count}, \"host_to_host_ms\": {ms:.3}}}");
    }
    Ok(())
}
