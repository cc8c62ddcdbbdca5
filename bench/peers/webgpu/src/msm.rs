//! msm-webgpu's BN254 G1 MSM. Its one entry point opens a device, builds its pipelines and
//! uploads the bases in every call, so all that is in the time.

use ff::Field;
use group::Curve;
use halo2curves::bn256::{Fr, G1, G1Affine};
use rand::{SeedableRng, rngs::StdRng};

use crate::{Failure, measure};

/// Base i is (first + i * step) * G, so the sum has a known logarithm.
pub fn time(log_n: u32) -> Result<(), Failure> {
    let mut random = StdRng::seed_from_u64(log_n.into());
    let (first, step) = (Fr::random(&mut random), Fr::random(&mut random));
    let scalars: Vec<Fr> = (0..1 << log_n).map(|_| Fr::random(&mut random)).collect();

    let stride = (G1::generator() * step).to_affine();
    let points: Vec<G1> =
        std::iter::successors(Some(G1::generator() * first), |p| Some(p + stride))
            .take(scalars.len())
            .collect();
    let mut bases = vec![G1Affine::default(); points.len()];
    G1::batch_normalize(&points, &mut bases);

    let logarithms = std::iter::successors(Some(first), |k| Some(k + step));
    let logarithm: Fr = logarithms.zip(&scalars).map(|(k, s)| k * s).sum();
    let answer = (G1::generator() * logarithm).to_affine();

    measure(
        log_n,
        || Ok(msm_webgpu::run_webgpu_msm(&bases, &scalars)),
        |sum| sum.to_affine() == answer,
    )
}
