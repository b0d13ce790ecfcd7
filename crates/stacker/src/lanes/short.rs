//! Sixteen columns of sixteen rows in one AVX2 register, which halves the work on low stacks.
//! The rows above are taken to be as the top one is, so there is no ceiling.
//!
//! Safety: only the vectors of processors with AVX2 name this type.

use std::{
    arch::x86_64::*,
    mem::transmute,
    ops::{BitAnd, BitOr, BitXor, Not},
};

use super::{Column, Lanes, vector::LowColumn};

#[derive(Clone, Copy)]
pub(crate) struct Short(__m256i);

macro_rules! bitwise {
    ($($name:ident::$method:ident = $instruction:ident;)*) => {
        $(impl $name for Short {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $instruction(self.0, other.0) })
            }
        })*
    };
}

bitwise! {
    BitAnd::bitand = _mm256_and_si256;
    BitOr::bitor = _mm256_or_si256;
    BitXor::bitxor = _mm256_xor_si256;
}

impl Not for Short {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::field()
    }
}

impl Column for Short {
    #[inline(always)]
    fn none() -> Self {
        Self(unsafe { _mm256_setzero_si256() })
    }
    #[inline(always)]
    fn field() -> Self {
        Self(unsafe { _mm256_set1_epi16(-1) })
    }
    #[inline(always)]
    fn under_lowest(self) -> Self {
        !self & Self(unsafe { _mm256_add_epi16(self.0, Self::field().0) })
    }
    #[inline(always)]
    fn up(self, rows: u32) -> Self {
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(rows as i32)) })
    }
    #[inline(always)]
    fn down(self, rows: u32) -> Self {
        Self(unsafe { _mm256_sra_epi16(self.0, _mm_cvtsi32_si128(rows as i32)) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        let mut rows = self;
        for distance in [1, 2, 4, 8] {
            rows = rows | rows.down(distance);
        }
        rows
    }
}

impl LowColumn for Short {
    #[inline(always)]
    fn of(lanes: &Lanes) -> Self {
        unsafe {
            let [low, high] = transmute::<Lanes, [__m256i; 2]>(*lanes);
            Self(_mm256_packs_epi32(low, high))
        }
    }
    #[inline(always)]
    fn total(self) -> u32 {
        let [a, b, c, d] = unsafe { transmute::<__m256i, [u64; 4]>(self.0) };
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}
