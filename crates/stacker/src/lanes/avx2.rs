//! A vector as two AVX2 registers.
//!
//! Safety: the type is private and only [`run`] names it, so its methods run only where the
//! processor has these instructions. Any 64 bytes are both valid registers and valid [`Lanes`].

use std::{arch::x86_64::*, mem::transmute};

use super::{Column, Kernel, Lanes, Vector, vector::operators};

#[derive(Clone, Copy)]
#[repr(C)]
struct Avx2(__m256i, __m256i);

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// Applies an instruction to the low halves of its arguments, and to the high halves.
macro_rules! halves {
    ($instruction:ident($($vector:ident),*)) => {
        unsafe { Avx2($instruction($($vector.0),*), $instruction($($vector.1),*)) }
    };
}

/// The set bits of 0 to 15, a byte each, for each 128 bits of a vector.
const NIBBLE_COUNTS: Lanes = {
    let [a, b, c, d] = [0x0201_0100, 0x0302_0201, 0x0302_0201, 0x0403_0302];
    Lanes([a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d])
};

operators! { Avx2:
    BitAnd::bitand = |a, b| halves!(_mm256_and_si256(a, b));
    BitOr::bitor = |a, b| halves!(_mm256_or_si256(a, b));
    BitXor::bitxor = |a, b| halves!(_mm256_xor_si256(a, b));
    Add::add = |a, b| halves!(_mm256_add_epi32(a, b));
    Sub::sub = |a, b| halves!(_mm256_sub_epi32(a, b));
    Mul::mul = |a, b| halves!(_mm256_mullo_epi32(a, b));
}

impl Column for Avx2 {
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
        self.up_by(Self::splat(rows as i32))
    }
    #[inline(always)]
    fn down(self, rows: u32) -> Self {
        self.down_by(Self::splat(rows as i32))
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe {
            let both = _mm256_or_si256(self.0, self.1);
            _mm256_testz_si256(both, both) == 0
        }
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

impl Vector for Avx2 {
    type Low = super::short::Short;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        unsafe { Self(_mm256_set1_epi32(value), _mm256_set1_epi32(value)) }
    }
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        unsafe { transmute::<Lanes, Self>(*lanes) }
    }
    #[inline(always)]
    fn store(self) -> Lanes {
        unsafe { transmute::<Self, Lanes>(self) }
    }
    #[inline(always)]
    fn up_by(self, rows: Self) -> Self {
        halves!(_mm256_sllv_epi32(self, rows))
    }
    #[inline(always)]
    fn down_by(self, rows: Self) -> Self {
        halves!(_mm256_srlv_epi32(self, rows))
    }
    #[inline(always)]
    fn halved(self, times: u32) -> Self {
        let times = Self::splat(times as i32);
        halves!(_mm256_srav_epi32(self, times))
    }
    #[inline(always)]
    fn count(self) -> Self {
        let (table, nibbles) = (Self::load(&NIBBLE_COUNTS), Self::splat(0x0f0f_0f0f));
        let (low, high) = (self & nibbles, self.down(4) & nibbles);
        let bytes =
            halves!(_mm256_shuffle_epi8(table, low)) + halves!(_mm256_shuffle_epi8(table, high));
        Self::none().add_byte_products(bytes, Self::splat(0x0101_0101))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        halves!(_mm256_min_epi32(self, other))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        halves!(_mm256_max_epi32(self, other))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        halves!(_mm256_cmpeq_epi32(self, other))
    }
    #[inline(always)]
    fn pick(self, index: Self) -> Self {
        let (low, high) = (Self(self.0, self.0), Self(self.1, self.1));
        index.bits(3, 1).is(0).choose(
            halves!(_mm256_permutevar8x32_epi32(low, index)),
            halves!(_mm256_permutevar8x32_epi32(high, index)),
        )
    }
    #[inline(always)]
    fn mask(self) -> u16 {
        let zero = self.is(0);
        unsafe {
            let low = _mm256_movemask_ps(_mm256_castsi256_ps(zero.0));
            let high = _mm256_movemask_ps(_mm256_castsi256_ps(zero.1));
            !(low | high << 8) as u16
        }
    }
    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        self + halves!(_mm256_madd_epi16(a, b))
    }
    #[inline(always)]
    fn add_byte_products(self, a: Self, b: Self) -> Self {
        self + halves!(_mm256_maddubs_epi16(a, b)).widened()
    }
    #[inline(always)]
    fn add_small_products(self, a: Self, b: Self) -> Self {
        let products = halves!(_mm256_maddubs_epi16(a, b));
        halves!(_mm256_add_epi16(self, products))
    }
    #[inline(always)]
    fn widened(self) -> Self {
        let ones = Self::splat(0x0001_0001);
        halves!(_mm256_madd_epi16(self, ones))
    }
}
