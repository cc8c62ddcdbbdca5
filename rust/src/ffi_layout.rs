//! ffi.rs copies the C headers by hand. This has the C compiler compare the two.

use crate::ffi::*;
use std::io::Write;
use std::mem::{offset_of, size_of};
use std::process::{Command, Stdio};

fn size_of_member<T, M>(_: fn(&T) -> &M) -> usize {
    size_of::<M>()
}

/// C conditions that hold if the Rust struct is laid out as the C one: all of it for `==`, and its
/// start for `>=`.
macro_rules! same_layout {
    ($c:ident $relation:tt $rust:ident { $($member:ident),* }) => {{
        // This does not compile if a member is left out.
        let _ = |$rust { $($member: _),* }: $rust| ();
        let c = stringify!($c);
        vec![
            format!("sizeof({c}) {} {}", stringify!($relation), size_of::<$rust>()),
            $(format!(
                "offsetof({c}, {member}) == {} && sizeof(({c} *)0)->{member} == {}",
                offset_of!($rust, $member),
                size_of_member(|value: &$rust| &value.$member),
                member = stringify!($member),
            )),*
        ]
    }};
}

fn conditions() -> Vec<String> {
    [
        same_layout!(
            wezk_options
                >= Options {
                    size,
                    device,
                    adapter,
                    threads,
                    portable,
                    gpu_memory
                }
        ),
        same_layout!(
            wezk_key_options
                >= KeyOptions {
                    size,
                    proofs,
                    circuit
                }
        ),
        same_layout!(wezk_adapter >= Adapter { name }),
        same_layout!(
            wezk_source
                == Source {
                    path,
                    data,
                    read,
                    user,
                    length
                }
        ),
        same_layout!(
            wezk_term
                == Term {
                    variable,
                    coefficient
                }
        ),
        same_layout!(wezk_sum == Sum { terms, count }),
        same_layout!(wezk_proof == Proof { curve, a, b, c }),
        vec![
            format!("sizeof(wezk_scalar) == {}", size_of::<Scalar>()),
            format!("sizeof(wezk_status) == {}", size_of::<Status>()),
            format!("sizeof(wezk_variable) == {}", size_of::<Variable>()),
            format!("WEZK_OK == {OK} && WEZK_ERR_INVALID == {ERR_INVALID}"),
            format!("WEZK_BLS12_381 == {BLS12_381} && WEZK_ONE == {ONE}"),
            format!("WEZK_DEVICE_AUTO == {DEVICE_AUTO}"),
            format!("WEZK_DEVICE_CPU == {DEVICE_CPU}"),
            format!("WEZK_DEVICE_GPU == {DEVICE_GPU}"),
        ],
    ]
    .concat()
}

#[test]
fn layouts_and_constants_are_those_of_the_headers() -> std::io::Result<()> {
    let mut compiler = Command::new("cc")
        .args(["-fsyntax-only", "-x", "c", "-", "-I"])
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../include"))
        .stdin(Stdio::piped())
        .spawn()?;
    let mut input = compiler.stdin.take().expect("it was asked for");
    writeln!(input, "#include <wezk/wezk.h>")?;
    for condition in conditions() {
        writeln!(input, "_Static_assert({condition}, \"{condition}\");")?;
    }
    drop(input);
    assert!(
        compiler.wait()?.success(),
        "ffi.rs differs from the headers"
    );
    Ok(())
}
