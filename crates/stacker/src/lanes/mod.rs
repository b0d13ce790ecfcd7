//! Columns of one board, or of many boards side by side in a vector register.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod column;
mod dispatch;
mod portable;
#[cfg(target_arch = "x86_64")]
mod short;
#[cfg(target_arch = "wasm32")]
mod simd128;
mod vector;

pub(crate) use self::column::{Column, bits, clear_rows};
pub(crate) use self::dispatch::dispatch;
#[cfg(test)]
pub(crate) use self::dispatch::on_every_instruction_set;
pub(crate) use self::vector::{Kernel, LANES, Lanes, LowColumn, Vector};
