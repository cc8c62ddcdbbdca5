//! Time Zcash's Sapling circuits through wezk and through bellman's own prover, synthesis included.
//!
//!     cargo run --release --example sapling -- output sapling-output.params
//!     cargo run --release --example sapling -- spend [sapling-spend.params]
//!
//! Without a file it generates parameters. Every proof must equal bellman's.

#[path = "../tests/sapling_notes/mod.rs"]
mod sapling_notes;

use std::{env, error::Error, fs, time::Instant};

use bellman::groth16::{self, Parameters, Proof};
use bellman::Circuit;
use bls12_381::{Bls12, Scalar};
use group::ff::Field;
use rand::{rngs::StdRng, Rng, SeedableRng};
use sapling_crypto::circuit::{Spend, ValueCommitmentOpening};
use sapling_crypto::value::NoteValue;
use wezk::{Device, Options, Prover};

/// The first is cold, and the rest give the median.
const RUNS: u64 = 6;

/// A note of no value, which may stand under any anchor and costs the same to prove.
fn spend(rng: &mut StdRng) -> Spend {
    let (key, address) = sapling_notes::wallet(rng);
    let [randomness, rcm, ar] = [(); 3].map(|()| jubjub::Fr::random(&mut *rng));
    let value = NoteValue::from_raw(0);
    Spend {
        value_commitment_opening: Some(ValueCommitmentOpening { value, randomness }),
        proof_generation_key: Some(key),
        payment_address: Some(address),
        commitment_randomness: Some(rcm),
        ar: Some(ar),
        auth_path: (0..32)
            .map(|_| Some((Scalar::random(&mut *rng), rng.gen())))
            .collect(),
        anchor: Some(Scalar::random(rng)),
    }
}

fn time<C, E>(
    name: &str,
    instance: fn(&mut StdRng) -> C,
    mut prove: impl FnMut(C, &mut StdRng) -> Result<Proof<Bls12>, E>,
) -> Result<Vec<Proof<Bls12>>, E> {
    let (mut proofs, mut times) = (Vec::new(), Vec::new());
    for seed in 0..RUNS {
        let rng = &mut StdRng::seed_from_u64(seed);
        let circuit = instance(rng);
        let start = Instant::now();
        proofs.push(prove(circuit, rng)?);
        times.push(start.elapsed());
    }
    let first = times.remove(0);
    times.sort();
    println!(
        "{name:9} first {first:9.1?}   then {:9.1?}",
        times[times.len() / 2]
    );
    Ok(proofs)
}

fn compare<C: Circuit<Scalar>>(
    instance: fn(&mut StdRng) -> C,
    path: Option<String>,
) -> Result<(), Box<dyn Error>> {
    let rng = &mut StdRng::from_entropy();
    let params = match path {
        Some(path) => Parameters::read(fs::read(path)?.as_slice(), false)?,
        None => groth16::generate_random_parameters(instance(rng), rng)?,
    };
    let expected = time("bellman", instance, |circuit, rng| {
        groth16::create_random_proof(circuit, &params, rng)
    })?;
    for (name, device) in [("wezk cpu", Device::Cpu), ("wezk gpu", Device::Gpu(0))] {
        let mut options = Options::default();
        options.device = device;
        let mut prover = Prover::with_options(&params, &options)?;
        if time(name, instance, |circuit, rng| {
            prover.prove_with_rng(circuit, rng)
        })? != expected
        {
            return Err("the proofs differ from bellman's".into());
        }
        if let Some(adapter) = prover.adapter() {
            println!("on {adapter}");
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    match arguments.next().as_deref() {
        Some("output") => compare(|rng| sapling_notes::output(rng).0, arguments.next()),
        Some("spend") => compare(spend, arguments.next()),
        _ => Err("usage: sapling output|spend [PARAMETERS]".into()),
    }
}
