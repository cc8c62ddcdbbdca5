//! Instances of Zcash's Sapling circuits for made-up notes.

use bls12_381::Scalar;
use group::{ff::Field, Curve};
use rand::Rng;
use sapling_crypto::circuit::{Output, ValueCommitmentOpening};
use sapling_crypto::constants::{
    VALUE_COMMITMENT_RANDOMNESS_GENERATOR, VALUE_COMMITMENT_VALUE_GENERATOR,
};
use sapling_crypto::keys::ExpandedSpendingKey;
use sapling_crypto::{value::NoteValue, Diversifier, PaymentAddress, ProofGenerationKey, Rseed};

pub fn wallet(rng: &mut impl Rng) -> (ProofGenerationKey, PaymentAddress) {
    let key = ExpandedSpendingKey::from_spending_key(&rng.gen::<[u8; 32]>()).proof_generation_key();
    loop {
        if let Some(address) = key
            .to_viewing_key()
            .to_payment_address(Diversifier(rng.gen()))
        {
            return (key, address);
        }
    }
}

/// An Output circuit, and its public inputs as the protocol defines them.
pub fn output(rng: &mut impl Rng) -> (Output, [Scalar; 5]) {
    let (_, address) = wallet(rng);
    let value = NoteValue::from_raw(rng.gen());
    let [rcv, rcm, esk] = [(); 3].map(|()| jubjub::Fr::random(&mut *rng));

    let affine = |point: jubjub::SubgroupPoint| jubjub::ExtendedPoint::from(point).to_affine();
    let cv = affine(
        VALUE_COMMITMENT_VALUE_GENERATOR * jubjub::Fr::from(value.inner())
            + VALUE_COMMITMENT_RANDOMNESS_GENERATOR * rcv,
    );
    let epk = affine(address.diversifier().g_d().unwrap() * esk);
    let cmu = address.create_note(value, Rseed::BeforeZip212(rcm)).cmu();
    let cmu = Scalar::from_bytes(&cmu.to_bytes()).unwrap();

    let circuit = Output {
        value_commitment_opening: Some(ValueCommitmentOpening {
            value,
            randomness: rcv,
        }),
        payment_address: Some(address),
        commitment_randomness: Some(rcm),
        esk: Some(esk),
    };
    (
        circuit,
        [cv.get_u(), cv.get_v(), epk.get_u(), epk.get_v(), cmu],
    )
}
