// Binius's tower: u is the previous X, and v is 1.

fn tower_u2(a: u32) -> u32 { return tower_x2(a); }
fn tower_u4(a: u32) -> u32 { return tower_x4(a); }
fn tower_u8(a: u32) -> u32 { return tower_x8(a); }
fn tower_u16(a: u32) -> u32 { return tower_x16(a); }
fn tower_u32(a: u32) -> u32 { return tower_x32(a); }
fn tower_u64(a: vec2u) -> vec2u { return vec2u(a.y, a.x ^ tower_u32(a.y)); }

fn tower_v2(a: u32) -> u32 { return a; }
fn tower_v4(a: u32) -> u32 { return a; }
fn tower_v8(a: u32) -> u32 { return a; }
fn tower_v16(a: u32) -> u32 { return a; }
fn tower_v32(a: u32) -> u32 { return a; }
fn tower_v64(a: vec2u) -> vec2u { return a; }
