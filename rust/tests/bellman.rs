//! bellman's verifier accepts our proofs, and its prover makes the same ones.

mod sapling_notes;

use bellman::gadgets::boolean::{AllocatedBit, Boolean};
use bellman::gadgets::{multipack, sha256::sha256};
use bellman::groth16::{self, Parameters};
use bellman::{Circuit, ConstraintSystem, Index, SynthesisError, Variable};
use bls12_381::{Bls12, Scalar};
use rand::{rngs::StdRng, SeedableRng};
use sha2::{Digest, Sha256};
use wezk::{Device, Error, Options, Prover};

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn parameters(circuit: impl Circuit<Scalar>) -> Parameters<Bls12> {
    groth16::generate_random_parameters(circuit, &mut rng(1)).unwrap()
}

/// On the CPU and on one tier of the GPU, prove two instances with one prover.
fn assert_proves<C: Circuit<Scalar> + Clone>(
    params: &Parameters<Bls12>,
    instances: [(C, Vec<Scalar>); 2],
    portable: bool,
) {
    let vk = groth16::prepare_verifying_key(&params.vk);
    let expected =
        groth16::create_random_proof(instances[1].0.clone(), params, &mut rng(2)).unwrap();
    for device in [Device::Cpu, Device::Gpu(0)] {
        let mut options = Options::default();
        options.device = device;
        options.portable = portable;
        let mut prover = Prover::with_options(params, &options).unwrap();
        let first = prover.prove(instances[0].0.clone()).unwrap();
        let second = prover
            .prove_with_rng(instances[1].0.clone(), &mut rng(2))
            .unwrap();
        groth16::verify_proof(&vk, &first, &instances[0].1).unwrap();
        groth16::verify_proof(&vk, &second, &instances[1].1).unwrap();
        assert!(second == expected);
        assert_eq!(prover.adapter().is_some(), device != Device::Cpu);
    }
}

#[derive(Clone)]
struct Preimage([u8; 3]);

impl Circuit<Scalar> for Preimage {
    fn synthesize<CS: ConstraintSystem<Scalar>>(self, cs: &mut CS) -> Result<(), SynthesisError> {
        let bits = multipack::bytes_to_bits(&self.0)
            .into_iter()
            .map(|bit| AllocatedBit::alloc(&mut *cs, Some(bit)).map(Boolean::from))
            .collect::<Result<Vec<_>, _>>()?;
        let digest = sha256(&mut *cs, &bits)?;
        multipack::pack_into_inputs(cs, &digest)
    }
}

#[test]
fn sha256_gadget() {
    let instance = |text: &[u8; 3]| {
        let digest = multipack::bytes_to_bits(&Sha256::digest(text));
        (Preimage(*text), multipack::compute_multipacking(&digest))
    };
    assert_proves(
        &parameters(Preimage([0; 3])),
        [instance(b"abc"), instance(b"xyz")],
        false,
    );
}

#[test]
#[ignore = "needs Zcash's parameters, in WEZK_FIXTURES"]
fn sapling_output() {
    let folder = std::env::var("WEZK_FIXTURES").unwrap();
    let file = std::fs::read(format!("{folder}/bellman/sapling-output.params")).unwrap();
    let instances = [1, 2].map(|seed| sapling_notes::output(&mut rng(seed)));
    let params = Parameters::read(file.as_slice(), false).unwrap();
    assert_proves(
        &params,
        instances
            .clone()
            .map(|(circuit, inputs)| (circuit, inputs.to_vec())),
        true,
    );

    let [(circuit, inputs), _] = instances;
    let proof = Prover::from_bytes(file, &Options::default())
        .unwrap()
        .prove(circuit)
        .unwrap();
    groth16::verify_proof(&groth16::prepare_verifying_key(&params.vk), &proof, &inputs).unwrap();
}

#[derive(Clone, Copy)]
enum Square {
    Right,
    Wrong,
    Unassigned,
    Doubled,
    Longer,
    Stray,
}

impl Circuit<Scalar> for Square {
    fn synthesize<CS: ConstraintSystem<Scalar>>(self, cs: &mut CS) -> Result<(), SynthesisError> {
        let (factor, square) = match self {
            Self::Wrong => (1, 10),
            Self::Doubled => (2, 18),
            Self::Unassigned => return Err(SynthesisError::AssignmentMissing),
            _ => (1, 9),
        };
        let mut root = cs.alloc(|| "root", || Ok(Scalar::from(3)))?;
        let square = cs.alloc_input(|| "square", || Ok(Scalar::from(square)))?;
        match self {
            Self::Longer => root = cs.alloc(|| "another", || Ok(Scalar::from(3)))?,
            Self::Stray => root = Variable::new_unchecked(Index::Aux(7)),
            _ => {}
        }
        // A zero coefficient gives a variable no point in bellman's lists.
        cs.enforce(
            || "squares",
            |lc| lc + (Scalar::from(factor), root),
            |lc| lc + root + (Scalar::zero(), square),
            |lc| lc + square,
        );
        Ok(())
    }
}

#[track_caller]
fn assert_fails(prover: &mut Prover, circuit: Square, words: &str) -> Error {
    let Err(error) = prover.prove(circuit) else {
        panic!("it made a proof")
    };
    assert!(error.to_string().contains(words), "{error}");
    error
}

#[test]
fn a_prover_outlives_its_failures() {
    let params = parameters(Square::Right);
    let mut prover = Prover::new(&params).unwrap();
    assert!(matches!(
        assert_fails(&mut prover, Square::Wrong, "constraint 0"),
        Error::Invalid(_)
    ));
    assert!(matches!(
        assert_fails(&mut prover, Square::Unassigned, "assignment"),
        Error::Synthesis(_)
    ));
    assert_fails(&mut prover, Square::Stray, "unknown variable");
    assert_fails(&mut prover, Square::Longer, "another circuit");
    assert_fails(&mut prover, Square::Doubled, "does not verify");
    prover.prove(Square::Right).unwrap();

    assert_fails(&mut prover, Square::Wrong, "does not verify");
    assert_fails(&mut prover, Square::Longer, "Invalid witness length");
    std::thread::spawn(move || prover.prove(Square::Right).unwrap())
        .join()
        .unwrap();
}

#[test]
fn bad_parameters_and_options_are_errors() {
    let mut prover = Prover::from_bytes(Vec::new(), &Options::default()).unwrap();
    assert_fails(&mut prover, Square::Right, "empty");
    let mut options = Options::default();
    options.threads = 5000;
    assert!(Prover::from_bytes(Vec::new(), &options).is_err());
}
