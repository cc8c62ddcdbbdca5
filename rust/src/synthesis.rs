//! Running a circuit's code, for its witness and, when asked, its constraints.

use bellman::{Circuit, ConstraintSystem, Index, LinearCombination, SynthesisError, Variable};
use bls12_381::Scalar;
use zeroize::Zeroizing;

use crate::handle::Handle;
use crate::{ffi, Error};

/// Values that are wiped when dropped, and as they outgrow their memory.
#[derive(Default)]
pub struct Secrets(Zeroizing<Vec<ffi::Scalar>>);

impl Secrets {
    fn extend(&mut self, values: &[ffi::Scalar]) {
        let needed = self.0.len() + values.len();
        if needed > self.0.capacity() {
            let mut larger = Zeroizing::new(Vec::with_capacity(needed.max(2 * self.0.len())));
            larger.extend_from_slice(&self.0);
            self.0 = larger;
        }
        self.0.extend_from_slice(values);
    }

    /// Returns its position.
    fn push(&mut self, value: Scalar) -> usize {
        self.extend(&[ffi::Scalar(value.to_bytes())]);
        self.0.len() - 1
    }

    pub fn as_slice(&self) -> &[ffi::Scalar] {
        &self.0
    }
}

/// The library's builder, and its name for each of bellman's variables.
struct Recorder {
    builder: Handle<ffi::Builder>,
    inputs: Vec<ffi::Variable>,
    privates: Vec<ffi::Variable>,
}

impl Recorder {
    fn terms(&self, sum: LinearCombination<Scalar>) -> Vec<ffi::Term> {
        let term = |(variable, coefficient): &(Variable, Scalar)| {
            let known = match variable.get_unchecked() {
                Index::Input(i) => self.inputs.get(i),
                Index::Aux(i) => self.privates.get(i),
            };
            ffi::Term {
                // The builder never makes the last variable, and so reports it as unknown.
                variable: known.copied().unwrap_or(ffi::Variable::MAX),
                coefficient: ffi::Scalar(coefficient.to_bytes()),
            }
        };
        sum.as_ref().iter().map(term).collect()
    }

    fn enforce(&mut self, sums: [LinearCombination<Scalar>; 3]) {
        let terms = sums.map(|sum| self.terms(sum));
        let [a, b, c] = terms.each_ref().map(|terms| ffi::Sum {
            terms: terms.as_ptr(),
            count: terms.len(),
        });
        // SAFETY: the builder is live, and the terms outlive the call.
        unsafe { ffi::wezk_builder_enforce(self.builder.pointer, a, b, c) }
    }
}

struct Synthesis<'a> {
    inputs: Secrets,
    privates: Secrets,
    recorder: Option<&'a mut Recorder>,
}

impl ConstraintSystem<Scalar> for Synthesis<'_> {
    type Root = Self;

    fn alloc<F, A, AR>(&mut self, _: A, value: F) -> Result<Variable, SynthesisError>
    where
        F: FnOnce() -> Result<Scalar, SynthesisError>,
    {
        let index = self.privates.push(value()?);
        if let Some(Recorder {
            builder, privates, ..
        }) = &mut self.recorder
        {
            // SAFETY: the builder is live.
            privates
                .push(unsafe { ffi::wezk_builder_private(builder.pointer, Default::default()) });
        }
        Ok(Variable::new_unchecked(Index::Aux(index)))
    }

    fn alloc_input<F, A, AR>(&mut self, _: A, value: F) -> Result<Variable, SynthesisError>
    where
        F: FnOnce() -> Result<Scalar, SynthesisError>,
    {
        let index = self.inputs.push(value()?);
        if let Some(Recorder {
            builder, inputs, ..
        }) = &mut self.recorder
        {
            // SAFETY: the builder is live.
            inputs.push(unsafe { ffi::wezk_builder_public(builder.pointer, Default::default()) });
        }
        Ok(Variable::new_unchecked(Index::Input(index)))
    }

    fn enforce<A, AR, LA, LB, LC>(&mut self, _: A, a: LA, b: LB, c: LC)
    where
        LA: FnOnce(LinearCombination<Scalar>) -> LinearCombination<Scalar>,
        LB: FnOnce(LinearCombination<Scalar>) -> LinearCombination<Scalar>,
        LC: FnOnce(LinearCombination<Scalar>) -> LinearCombination<Scalar>,
    {
        if let Some(recorder) = &mut self.recorder {
            let zero = LinearCombination::zero;
            recorder.enforce([a(zero()), b(zero()), c(zero())]);
        }
    }

    fn push_namespace<NR, N>(&mut self, _: N) {}

    fn pop_namespace(&mut self) {}

    fn get_root(&mut self) -> &mut Self {
        self
    }
}

fn run(circuit: impl Circuit<Scalar>, recorder: Option<&mut Recorder>) -> Result<Secrets, Error> {
    let mut synthesis = Synthesis {
        inputs: Secrets::default(),
        privates: Secrets::default(),
        recorder,
    };
    synthesis.inputs.push(Scalar::one());
    circuit.synthesize(&mut synthesis)?;
    synthesis.inputs.extend(synthesis.privates.as_slice());
    Ok(synthesis.inputs)
}

pub fn witness(circuit: impl Circuit<Scalar>) -> Result<Secrets, Error> {
    run(circuit, None)
}

pub fn witness_and_constraints(
    ctx: &Handle<ffi::Context>,
    circuit: impl Circuit<Scalar>,
) -> Result<(Secrets, Handle<ffi::Circuit>), Error> {
    let mut builder = Handle::new(ffi::wezk_builder_destroy);
    // SAFETY: the context is live, and the handle takes what the call makes.
    ctx.check(unsafe {
        ffi::wezk_builder_create(ctx.pointer, &mut builder.pointer, ffi::BLS12_381)
    })?;
    let mut recorder = Recorder {
        builder,
        inputs: vec![ffi::ONE],
        privates: Vec::new(),
    };
    let witness = run(circuit, Some(&mut recorder))?;

    let mut constraints = Handle::new(ffi::wezk_circuit_destroy);
    // SAFETY: as above; a null witness is allowed.
    ctx.check(unsafe {
        ffi::wezk_builder_finish(
            ctx.pointer,
            &mut constraints.pointer,
            std::ptr::null_mut(),
            recorder.builder.pointer,
        )
    })?;
    Ok((witness, constraints))
}
