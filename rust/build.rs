//! Finds libwezk: in WEZK_LIB_DIR, else in this checkout's build folder, else through pkg-config.

use std::{env, fs, io, os::unix::fs::symlink, path::PathBuf};

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).map(PathBuf::from)
}

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-env-changed=WEZK_LIB_DIR");
    let built = variable("CARGO_MANIFEST_DIR")
        .map(|here| here.join("../build/src"))
        .filter(|folder| folder.join("libwezk.so").exists());

    let Some(folder) = variable("WEZK_LIB_DIR").or(built) else {
        return pkg_config::probe_library("wezk").map(drop).map_err(|why| {
            io::Error::other(format!(
                "libwezk was not found: run `make` in its checkout, install it, or set WEZK_LIB_DIR\n{why}"
            ))
        });
    };

    // `cargo run` and `cargo test` look for shared libraries only inside the target folder.
    // An installed libwezk keeps its own dependencies in `wezk` beside it.
    let out = variable("OUT_DIR").expect("cargo sets OUT_DIR");
    let folder = fs::canonicalize(folder)?;
    for name in ["libwezk.so", "libwezk.so.0", "wezk"] {
        // The link is there only after an earlier run.
        let _ = fs::remove_file(out.join(name));
        symlink(folder.join(name), out.join(name))?;
    }
    println!("cargo:rustc-link-search=native={}", out.display());
    println!("cargo:rustc-link-lib=wezk");
    Ok(())
}
