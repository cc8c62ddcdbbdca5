//! Times the WebGPU provers on crates.io. Each checked measurement is one line of JSON.

mod groth16;
mod msm;

use std::time::{Duration, Instant};

type Failure = Box<dyn std::error::Error>;

const USAGE: &str = "usage: webgpu-peers msm LOG_N... | groth16 LOG_N [--wait]";
const RUNS: usize = 9;
const FEWEST_RUNS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(2);

/// Print the median time of `run` after one call to warm up; slow work gets fewer runs.
/// Every result must pass `is_right`, which is not timed.
fn measure<T>(
    log_n: u32,
    mut run: impl FnMut() -> Result<T, Failure>,
    is_right: impl Fn(&T) -> bool,
) -> Result<(), Failure> {
    let mut time = || -> Result<Duration, Failure> {
        let start = Instant::now();
        let result = run()?;
        let elapsed = start.elapsed();
        if !is_right(&result) {
            return Err(format!("wrong result at 2^{log_n}, after {elapsed:.2?}").into());
        }
        Ok(elapsed)
    };
    time()?;
    let mut times = Vec::new();
    let start = Instant::now();
    while times.len() < FEWEST_RUNS || (times.len() < RUNS && start.elapsed() < PATIENCE) {
        times.push(time()?);
    }
    times.sort();
    let runs = times.len();
    let ms = times[(runs - 1) / 2].as_secs_f64() * 1e3;
    println!(r#"{{"log_n": {log_n}, "ms": {ms:.3}, "runs": {runs}}}"#);
    Ok(())
}

fn size(argument: &str) -> Result<u32, Failure> {
    match argument.parse() {
        Ok(log_n @ 4..=20) => Ok(log_n),
        _ => Err(format!("{argument}: LOG_N must be from 4 to 20").into()),
    }
}

fn run(arguments: &[&str]) -> Result<(), Failure> {
    match arguments {
        ["msm", sizes @ ..] if !sizes.is_empty() => {
            sizes.iter().try_for_each(|text| msm::time(size(text)?))
        }
        ["groth16", text] => groth16::time(size(text)?, false),
        ["groth16", text, "--wait"] => groth16::time(size(text)?, true),
        _ => Err(USAGE.into()),
    }
}

/// wgpu reports why it has given up on a device only in its log.
struct Errors;

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        eprintln!("{}: {}", record.target(), record.args());
    }

    fn flush(&self) {}
}

fn main() {
    if log::set_logger(&Errors).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        eprintln!("{error:#}");
        std::process::exit(1);
    }
}
