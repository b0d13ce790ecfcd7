//! A vector as four of WebAssembly's.
//!
//! Safety: any 64 bytes are both valid registers and valid [`Lanes`].

use std::{arch::wasm32::*, mem::transmute};

use super::{Column, Kernel, Lanes, Vector, vector::operators};

#[derive(Clone, Copy)]
#[repr(C)]
struct Simd128(v128, v128, v128, v128);

#[target_feature(enable = "simd128")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128>()
}

/// Applies an instruction to each quarter of its vectors, with any number after a semicolon.
macro_rules! quarters {
    ($instruction:ident($($vector:ident),* $(; $number:expr)?)) => {
        Simd128(
            $instruction($($vector.0),* $(, $number)?),
            $instruction($($vector.1),* $(, $number)?),
            $instruction($($vector.2),* $(, $number)?),
            $instruction($($vector.3),* $(, $number)?),
        )
    };
}

operators! { Simd128:
    BitAnd::bitand = |a, b| quarters!(v128_and(a, b));
    BitOr::bitor = |a, b| quarters!(v128_or(a, b));
    BitXor::bitxor = |a, b| quarters!(v128_xor(a, b));
    Add::add = |a, b| quarters!(i32x4_add(a, b));
    Sub::sub = |a, b| quarters!(i32x4_sub(a, b));
    Mul::mul = |a, b| quarters!(i32x4_mul(a, b));
}

impl Column for Simd128 {
    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }
    #[inline(always)]
    fn field() -> Self {
        Self::splat(-1)
    }
    #[inline(always)]
    fn under_lowest(self) -> Self {
        !self & (self - Self::splat(1))
    }
    #[inline(always)]
    fn up(self, rows: u32) -> Self {
        quarters!(u32x4_shl(self; rows))
    }
    #[inline(always)]
    fn down(self, rows: u32) -> Self {
        quarters!(u32x4_shr(self; rows))
    }
    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(v128_or(v128_or(self.0, self.1), v128_or(self.2, self.3)))
    }
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        let mut rows = self;
        for distance in [1, 2, 4, 8, 16] {
            rows = rows | rows.down(distance);
        }
        rows
    }
}

impl Vector for Simd128 {
    type Low = Self;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        let quarter = i32x4_splat(value);
        Self(quarter, quarter, quarter, quarter)
    }
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        unsafe { transmute::<Lanes, Self>(*lanes) }
    }
    #[inline(always)]
    fn store(self) -> Lanes {
        unsafe { transmute::<Self, Lanes>(self) }
    }
    // WebAssembly has no instructions for these three.
    #[inline(always)]
    fn up_by(self, rows: Self) -> Self {
        Self::load(&self.store().up_by(rows.store()))
    }
    #[inline(always)]
    fn down_by(self, rows: Self) -> Self {
        Self::load(&self.store().down_by(rows.store()))
    }
    #[inline(always)]
    fn pick(self, index: Self) -> Self {
        Self::load(&self.store().pick(index.store()))
    }
    #[inline(always)]
    fn halved(self, times: u32) -> Self {
        quarters!(i32x4_shr(self; times))
    }
    #[inline(always)]
    fn count(self) -> Self {
        let bytes = quarters!(u8x16_popcnt(self));
        let halves = quarters!(u16x8_extadd_pairwise_u8x16(bytes));
        quarters!(u32x4_extadd_pairwise_u16x8(halves))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        quarters!(i32x4_min(self, other))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        quarters!(i32x4_max(self, other))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        quarters!(i32x4_eq(self, other))
    }
    #[inline(always)]
    fn mask(self) -> u16 {
        let zero = self.is(0);
        let (low, high) = (
            i16x8_narrow_i32x4(zero.0, zero.1),
            i16x8_narrow_i32x4(zero.2, zero.3),
        );
        !i8x16_bitmask(i8x16_narrow_i16x8(low, high))
    }
    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        self + quarters!(i32x4_dot_i16x8(a, b))
    }
    #[inline(always)]
    fn add_byte_products(self, a: Self, b: Self) -> Self {
        let raised = quarters!(i16x8_shl(b; 8));
        let even = self.add_products(
            a & Self::splat(0x00ff_00ff),
            quarters!(i16x8_shr(raised; 8)),
        );
        even.add_products(quarters!(u16x8_shr(a; 8)), quarters!(i16x8_shr(b; 8)))
    }
}
