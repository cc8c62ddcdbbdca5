//! The rust-rapidsnark crate as published, linked against wezk.
use rust_rapidsnark::{groth16_prover_zkey_file_wrapper, groth16_verify_wrapper};
use std::fs;

fn path(circuit: &str, name: &str) -> String {
    format!("../../data/groth16/{circuit}/{name}")
}

fn text(circuit: &str, name: &str) -> String {
    fs::read_to_string(path(circuit, name)).unwrap()
}

fn without_spaces(json: &str) -> String {
    json.split_whitespace().collect()
}

#[test]
fn proves_and_verifies() {
    // rapidsnark itself has no BLS12-381, so the second shows whose library this is.
    for circuit in ["poly-bn254", "poly-bls12381"] {
        let witness = fs::read(path(circuit, "witness.wtns")).unwrap();
        let made =
            groth16_prover_zkey_file_wrapper(&path(circuit, "circuit.zkey"), witness).unwrap();
        let signals = text(circuit, "public.json");
        assert_eq!(
            without_spaces(&made.public_signals),
            without_spaces(&signals)
        );

        let key = text(circuit, "verification_key.json");
        assert!(groth16_verify_wrapper(&made.proof, &signals, &key).unwrap());
        assert!(groth16_verify_wrapper(&text(circuit, "proof.json"), &signals, &key).unwrap());
    }
}

#[test]
fn refuses_a_proof_of_other_signals() {
    let file = |name| text("multiplier-bn254", name);
    let verdict = groth16_verify_wrapper(
        &file("proof.json"),
        r#"["1"]"#,
        &file("verification_key.json"),
    );
    assert!(!verdict.unwrap());
}

#[test]
fn names_the_cause_of_a_failure() {
    let witness = fs::read(path("multiplier-bn254", "witness.wtns")).unwrap();
    let error =
        groth16_prover_zkey_file_wrapper(&path("poly-bn254", "circuit.zkey"), witness).unwrap_err();
    assert!(error.to_string().contains("Invalid witness length"));
}
