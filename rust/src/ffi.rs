//! The parts of include/wezk that this crate uses. ffi_layout.rs checks them against the headers.

use std::ffi::{c_char, c_int, c_void};

pub type Status = c_int;
pub const OK: Status = 0;
pub const ERR_INVALID: Status = 3;
pub const BLS12_381: c_int = 2;
pub const DEVICE_AUTO: c_int = 0;
pub const DEVICE_CPU: c_int = 1;
pub const DEVICE_GPU: c_int = 2;

pub type Variable = u32;
pub const ONE: Variable = 0;

macro_rules! opaque {
    ($($name:ident)*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
    )*};
}
opaque!(Context Builder Circuit Key);

#[repr(C)]
pub struct Options {
    pub size: usize,
    pub device: c_int,
    pub adapter: u32,
    pub threads: u32,
    pub portable: bool,
    pub gpu_memory: u64,
}

/// The first members only: the library takes the rest as zero.
#[repr(C)]
pub struct KeyOptions {
    pub size: usize,
    pub proofs: u32,
    pub circuit: *const Circuit,
}

/// The first member only.
#[repr(C)]
pub struct Adapter {
    pub name: [c_char; 128],
}

#[repr(C)]
pub struct Source {
    pub path: *const c_char,
    pub data: *const u8,
    pub read: *const c_void,
    pub user: *mut c_void,
    pub length: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Scalar(pub [u8; 32]);

impl zeroize::DefaultIsZeroes for Scalar {}

#[repr(C)]
pub struct Term {
    pub variable: Variable,
    pub coefficient: Scalar,
}

#[repr(C)]
pub struct Sum {
    pub terms: *const Term,
    pub count: usize,
}

#[repr(C)]
pub struct Proof {
    pub curve: c_int,
    pub a: [u8; 96],
    pub b: [u8; 192],
    pub c: [u8; 96],
}

pub type RandomFn = unsafe extern "C" fn(user: *mut c_void, out: *mut u8, length: usize) -> bool;

extern "C" {
    pub fn wezk_status_text(status: Status) -> *const c_char;
    pub fn wezk_context_create(ctx: *mut *mut Context, options: *const Options) -> Status;
    pub fn wezk_context_destroy(ctx: *mut Context);
    pub fn wezk_last_error(ctx: *const Context) -> *const c_char;
    pub fn wezk_set_random(ctx: *mut Context, random: Option<RandomFn>, user: *mut c_void);
    pub fn wezk_adapter_in_use(ctx: *const Context) -> *const Adapter;

    pub fn wezk_builder_create(
        ctx: *mut Context,
        builder: *mut *mut Builder,
        curve: c_int,
    ) -> Status;
    pub fn wezk_builder_destroy(builder: *mut Builder);
    pub fn wezk_builder_public(builder: *mut Builder, value: Scalar) -> Variable;
    pub fn wezk_builder_private(builder: *mut Builder, value: Scalar) -> Variable;
    pub fn wezk_builder_enforce(builder: *mut Builder, a: Sum, b: Sum, c: Sum);
    pub fn wezk_builder_finish(
        ctx: *mut Context,
        circuit: *mut *mut Circuit,
        witness: *mut c_void,
        builder: *mut Builder,
    ) -> Status;
    pub fn wezk_circuit_destroy(circuit: *mut Circuit);
    pub fn wezk_circuit_check(
        ctx: *mut Context,
        circuit: *const Circuit,
        witness: *const Scalar,
        count: usize,
    ) -> Status;

    pub fn wezk_key_load(
        ctx: *mut Context,
        key: *mut *mut Key,
        source: Source,
        options: *const KeyOptions,
    ) -> Status;
    pub fn wezk_key_destroy(key: *mut Key);
    pub fn wezk_prove(
        ctx: *mut Context,
        proof: *mut Proof,
        key: *mut Key,
        witness: *const Scalar,
        count: usize,
    ) -> Status;
}
