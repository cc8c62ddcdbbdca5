//! Prove [bellman] circuits on any GPU, or on the CPU, with the parameters you already have.
//!
//! ```
//! use bellman::{groth16, Circuit, ConstraintSystem, SynthesisError};
//! use bls12_381::{Bls12, Scalar};
//!
//! /// "I know a square root of the public input."
//! struct Root(Scalar);
//!
//! impl Circuit<Scalar> for Root {
//!     fn synthesize<CS: ConstraintSystem<Scalar>>(self, cs: &mut CS) -> Result<(), SynthesisError> {
//!         let root = cs.alloc(|| "root", || Ok(self.0))?;
//!         let square = cs.alloc_input(|| "square", || Ok(self.0.square()))?;
//!         cs.enforce(|| "squares", |lc| lc + root, |lc| lc + root, |lc| lc + square);
//!         Ok(())
//!     }
//! }
//!
//! let rng = &mut rand::thread_rng();
//! let params = groth16::generate_random_parameters::<Bls12, _, _>(Root(Scalar::zero()), rng)?;
//!
//! let mut prover = wezk::Prover::new(&params)?;
//! let proof = prover.prove(Root(Scalar::from(7)))?;
//!
//! groth16::verify_proof(&groth16::prepare_verifying_key(&params.vk), &proof, &[Scalar::from(49)])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs, clippy::undocumented_unsafe_blocks)]

mod ffi;
#[cfg(test)]
mod ffi_layout;
mod handle;
mod synthesis;

use std::ffi::c_void;
use std::{fmt, mem, ptr};

use bellman::groth16::{Parameters, Proof};
use bellman::{Circuit, SynthesisError};
use bls12_381::{Bls12, G1Affine, G2Affine, Scalar};
use rand_core::{CryptoRng, RngCore};
use zeroize::Zeroizing;

use handle::Handle;

/// Why there is no proof.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The circuit's own code failed.
    Synthesis(SynthesisError),
    /// The witness breaks a constraint, or the key or the device is faulty.
    Invalid(String),
    /// Anything else, such as parameters for another circuit or a missing GPU.
    Failed(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Synthesis(error) => error.fmt(f),
            Self::Invalid(message) | Self::Failed(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl From<SynthesisError> for Error {
    fn from(error: SynthesisError) -> Self {
        Self::Synthesis(error)
    }
}

/// Where to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Whichever should finish first; never a software adapter.
    #[default]
    Auto,
    /// The CPU.
    Cpu,
    /// This adapter in the list of `wezk devices`, where 0 is the best. It never falls back.
    Gpu(u32),
}

/// Choices for a [`Prover`]. Fields may be added, so set them on the default:
///
/// ```
/// let mut options = wezk::Options::default();
/// options.device = wezk::Device::Cpu;
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to compute.
    pub device: Device,
    /// The number of CPU threads; 0 is one for each processor.
    pub threads: u32,
    /// Use only standard WGSL and WebGPU's default limits.
    pub portable: bool,
    /// The most bytes of GPU memory to hold; 0 is no limit. A larger key is streamed for each proof.
    pub gpu_memory: u64,
    /// How many proofs are expected, for [`Device::Auto`] to weigh; 0 is a great many.
    pub proofs: u32,
}

/// A prover for one circuit.
///
/// The first proof records the circuit's constraints and loads the key, which then stays resident.
/// Later proofs run the circuit's code only for its values. Each proof is verified before it is
/// returned.
pub struct Prover {
    // Fields drop in this order, and the key must go before its context and its bytes.
    key: Option<Handle<ffi::Key>>,
    ctx: Handle<ffi::Context>,
    parameters: Vec<u8>,
    proofs: u32,
}

/// Two scalars of 64 bytes each.
type Blinding = Zeroizing<[u8; 128]>;

impl Prover {
    /// A prover with the default options.
    pub fn new(parameters: &Parameters<Bls12>) -> Result<Self, Error> {
        Self::with_options(parameters, &Options::default())
    }

    /// A prover with these options.
    pub fn with_options(parameters: &Parameters<Bls12>, options: &Options) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        parameters.write(&mut bytes).map_err(SynthesisError::from)?;
        Self::from_bytes(bytes, options)
    }

    /// A prover from the contents of a parameter file, which the first proof checks. This spares
    /// the time of `Parameters::read`.
    pub fn from_bytes(parameters: Vec<u8>, options: &Options) -> Result<Self, Error> {
        let (device, adapter) = match options.device {
            Device::Auto => (ffi::DEVICE_AUTO, 0),
            Device::Cpu => (ffi::DEVICE_CPU, 0),
            Device::Gpu(adapter) => (ffi::DEVICE_GPU, adapter),
        };
        let raw = ffi::Options {
            size: mem::size_of::<ffi::Options>(),
            device,
            adapter,
            threads: options.threads,
            portable: options.portable,
            gpu_memory: options.gpu_memory,
        };
        let mut ctx = Handle::new(ffi::wezk_context_destroy);
        // SAFETY: the options outlive the call, and the handle takes what it makes.
        let status = unsafe { ffi::wezk_context_create(&mut ctx.pointer, &raw) };
        ctx.check(status)?;
        Ok(Self {
            key: None,
            ctx,
            parameters,
            proofs: options.proofs,
        })
    }

    /// The name of the GPU in use, or `None` while all work has run on the CPU.
    pub fn adapter(&self) -> Option<String> {
        // SAFETY: the adapter is null or lives as long as the context, and its name is terminated.
        unsafe {
            let adapter = ffi::wezk_adapter_in_use(self.ctx.pointer).as_ref()?;
            Some(handle::string(adapter.name.as_ptr()))
        }
    }

    /// Make a proof, blinded from the operating system's generator.
    pub fn prove(&mut self, circuit: impl Circuit<Scalar>) -> Result<Proof<Bls12>, Error> {
        self.prove_blinded(circuit, None)
    }

    /// Make the proof that `bellman::groth16::create_random_proof` makes with this generator.
    pub fn prove_with_rng(
        &mut self,
        circuit: impl Circuit<Scalar>,
        rng: &mut (impl RngCore + CryptoRng),
    ) -> Result<Proof<Bls12>, Error> {
        let mut blinding = Zeroizing::new([0; 128]);
        for scalar in blinding.chunks_mut(64) {
            rng.try_fill_bytes(scalar)
                .map_err(|why| Error::Failed(format!("the random generator failed: {why}")))?;
        }
        self.prove_blinded(circuit, Some(&blinding))
    }

    /// Without bytes to blind it, the library draws its own and takes a faster way.
    fn prove_blinded(
        &mut self,
        circuit: impl Circuit<Scalar>,
        blinding: Option<&Blinding>,
    ) -> Result<Proof<Bls12>, Error> {
        let mut unused: &[u8] = blinding.map_or(&[], |bytes| bytes.as_slice());
        let state = ptr::from_mut(&mut unused).cast();
        let generator = blinding.and(Some(take_bytes as _));
        // SAFETY: each proof replaces this generator before the library can call it again.
        unsafe { ffi::wezk_set_random(self.ctx.pointer, generator, state) };
        if let Some(key) = &self.key {
            return self.prove_witness(key, synthesis::witness(circuit)?.as_slice());
        }

        // The key is kept only once a proof has shown that these constraints are its own.
        let (witness, constraints) = synthesis::witness_and_constraints(&self.ctx, circuit)?;
        let witness = witness.as_slice();
        // SAFETY: the context and the circuit are live, and the count is the slice's.
        self.ctx.check(unsafe {
            ffi::wezk_circuit_check(
                self.ctx.pointer,
                constraints.pointer,
                witness.as_ptr(),
                witness.len(),
            )
        })?;
        let key = self.load_key(&constraints)?;
        let proof = self.prove_witness(&key, witness)?;
        self.key = Some(key);
        Ok(proof)
    }

    fn load_key(&self, constraints: &Handle<ffi::Circuit>) -> Result<Handle<ffi::Key>, Error> {
        let source = ffi::Source {
            path: ptr::null(),
            data: self.parameters.as_ptr(),
            read: ptr::null(),
            user: ptr::null_mut(),
            length: self.parameters.len() as u64,
        };
        let options = ffi::KeyOptions {
            size: mem::size_of::<ffi::KeyOptions>(),
            proofs: self.proofs,
            circuit: constraints.pointer,
        };
        let mut key = Handle::new(ffi::wezk_key_destroy);
        // SAFETY: the parameters stay on the heap, unchanged, until after the key is dropped.
        self.ctx.check(unsafe {
            ffi::wezk_key_load(self.ctx.pointer, &mut key.pointer, source, &options)
        })?;
        Ok(key)
    }

    fn prove_witness(
        &self,
        key: &Handle<ffi::Key>,
        witness: &[ffi::Scalar],
    ) -> Result<Proof<Bls12>, Error> {
        let mut proof = ffi::Proof {
            curve: 0,
            a: [0; 96],
            b: [0; 192],
            c: [0; 96],
        };
        // SAFETY: the context and the key are live, and the count is the slice's.
        self.ctx.check(unsafe {
            ffi::wezk_prove(
                self.ctx.pointer,
                &mut proof,
                key.pointer,
                witness.as_ptr(),
                witness.len(),
            )
        })?;

        // The library has checked the points, down to their subgroups.
        let g1 = |bytes| G1Affine::from_uncompressed_unchecked(&big_endian(bytes)).unwrap();
        let g2 = |bytes| G2Affine::from_uncompressed_unchecked(&big_endian(bytes)).unwrap();
        Ok(Proof {
            a: g1(proof.a),
            b: g2(proof.b),
            c: g1(proof.c),
        })
    }
}

/// # Safety
/// `user` points to a `&[u8]`, and `out` to `length` bytes.
unsafe extern "C" fn take_bytes(user: *mut c_void, out: *mut u8, length: usize) -> bool {
    let unused = &mut *user.cast::<&[u8]>();
    let Some((taken, rest)) = unused.split_at_checked(length) else {
        return false;
    };
    ptr::copy_nonoverlapping(taken.as_ptr(), out, length);
    *unused = rest;
    true
}

/// Reversing each coordinate also puts c1 before c0, as bellman has them.
fn big_endian<const N: usize>(mut point: [u8; N]) -> [u8; N] {
    point.chunks_mut(N / 2).for_each(<[u8]>::reverse);
    point
}
