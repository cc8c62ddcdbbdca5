//! webgpu-groth16's warm BLS12-381 proof, with its key resident on the device.

use std::time::Instant;

use blstrs::{Bls12, Scalar};
use ff::Field;
use rand::{SeedableRng, rngs::StdRng};
use webgpu_groth16::bellman::{
    Circuit, ConstraintSystem, LinearCombination, SynthesisError, Variable, groth16,
};
use webgpu_groth16::gpu::GpuContext;
use webgpu_groth16::prover::{self, ProvingKey};

use crate::{Failure, measure};

/// Wires that no row defines. The first is public.
const INPUTS: usize = 3;

/// Each row defines one wire as a sum of two or three earlier wires times another such sum,
/// so the witness is dense and there are as many wires as rows.
struct Chain {
    wires: Vec<Scalar>,
}

/// The earlier wires that sum to the two factors of `wire`.
fn factors(wire: usize) -> [Vec<usize>; 2] {
    let mut a = vec![wire - 1, wire - 2];
    let mut b = vec![wire - 1, wire - 3];
    match wire % 2 {
        0 => a.push((wire - 3) / 2),
        _ => b.push((wire - 3) / 3),
    }
    [a, b]
}

impl Chain {
    fn new(rows: usize, random: &mut StdRng) -> Self {
        let mut wires: Vec<_> = (0..INPUTS).map(|_| Scalar::random(&mut *random)).collect();
        for wire in INPUTS..INPUTS + rows {
            let [a, b] = factors(wire).map(|terms| terms.iter().map(|&i| wires[i]).sum::<Scalar>());
            wires.push(a * b);
        }
        Self { wires }
    }
}

impl Circuit<Scalar> for &Chain {
    fn synthesize<S: ConstraintSystem<Scalar>>(self, system: &mut S) -> Result<(), SynthesisError> {
        let mut variables: Vec<Variable> = vec![system.alloc_input(|| "", || Ok(self.wires[0]))?];
        for &value in &self.wires[1..] {
            variables.push(system.alloc(|| "", || Ok(value))?);
        }
        for wire in INPUTS..variables.len() {
            let [a, b] = factors(wire).map(|terms| {
                let zero = LinearCombination::zero();
                terms.iter().fold(zero, |sum, &i| sum + variables[i])
            });
            system.enforce(|| "", |_| a, |_| b, |c| c + variables[wire]);
        }
        Ok(())
    }
}

/// With `wait`, pause between compiling the kernels and the rest until standard input ends.
pub fn time(log_n: u32, wait: bool) -> Result<(), Failure> {
    let start = Instant::now();
    let gpu = pollster::block_on(GpuContext::<Bls12>::new())?;
    eprintln!("compiled its kernels in {:.1?}", start.elapsed());
    if wait {
        std::io::read_to_string(std::io::stdin())?;
    }

    let mut random = StdRng::seed_from_u64(log_n.into());
    // As in `wezk bench groth16`, the two rows that bind the public wires fill the domain.
    let circuit = Chain::new((1 << log_n) - 2, &mut random);
    let parameters = groth16::generate_random_parameters::<Bls12, _, _>(&circuit, &mut random)?;
    let verifying_key = groth16::prepare_verifying_key(&parameters.vk);
    let prepared = prover::prepare_proving_key::<Bls12, Bls12>(&parameters);
    let resident = prover::prepare_gpu_proving_key(&prepared, &gpu);
    let key = ProvingKey::Uploaded(&resident);

    let public = &circuit.wires[..1];
    measure(
        log_n,
        || {
            let proof = prover::create_proof(&circuit, key, &gpu, &mut random);
            Ok(pollster::block_on(proof)?)
        },
        |proof| groth16::verify_proof(&verifying_key, proof, public).unwrap_or(false),
    )
}
