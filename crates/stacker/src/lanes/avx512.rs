//! A vector as one AVX-512 register.
//!
//! Safety: the type is private and only [`run`] names it, so its methods run only where the
//! processor has these instructions. Any 64 bytes are both a valid register and valid [`Lanes`].

use std::{arch::x86_64::*, mem::transmute};

use super::{Column, Kernel, Lanes, Vector, vector::operators};

#[derive(Clone, Copy)]
struct Avx512(__m512i);

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512cd,avx512dq,avx512vnni,avx512vpopcntdq,bmi1,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

operators! { Avx512:
    BitAnd::bitand = |a, b| Self(unsafe { _mm512_and_si512(a.0, b.0) });
    BitOr::bitor = |a, b| Self(unsafe { _mm512_or_si512(a.0, b.0) });
    BitXor::bitxor = |a, b| Self(unsafe { _mm512_xor_si512(a.0, b.0) });
    Add::add = |a, b| Self(unsafe { _mm512_add_epi32(a.0, b.0) });
    Sub::sub = |a, b| Self(unsafe { _mm512_sub_epi32(a.0, b.0) });
    Mul::mul = |a, b| Self(unsafe { _mm512_mullo_epi32(a.0, b.0) });
}

impl Column for Avx512 {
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
        self.mask() != 0
    }
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        Self::field().down_by(Self(unsafe { _mm512_lzcnt_epi32(self.0) }))
    }
}

impl Vector for Avx512 {
    type Low = super::short::Short;
    const SUMS: usize = 16;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(unsafe { _mm512_set1_epi32(value) })
    }
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        Self(unsafe { transmute::<Lanes, __m512i>(*lanes) })
    }
    #[inline(always)]
    fn store(self) -> Lanes {
        unsafe { transmute::<__m512i, Lanes>(self.0) }
    }
    #[inline(always)]
    fn up_by(self, rows: Self) -> Self {
        Self(unsafe { _mm512_sllv_epi32(self.0, rows.0) })
    }
    #[inline(always)]
    fn down_by(self, rows: Self) -> Self {
        Self(unsafe { _mm512_srlv_epi32(self.0, rows.0) })
    }
    #[inline(always)]
    fn halved(self, times: u32) -> Self {
        Self(unsafe { _mm512_srav_epi32(self.0, Self::splat(times as i32).0) })
    }
    #[inline(always)]
    fn count(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm512_min_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(unsafe { _mm512_max_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(unsafe { _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0)) })
    }
    #[inline(always)]
    fn pick(self, index: Self) -> Self {
        Self(unsafe { _mm512_permutexvar_epi32(index.0, self.0) })
    }
    #[inline(always)]
    fn mask(self) -> u16 {
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }
    }
    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        Self(unsafe { _mm512_dpwssd_epi32(self.0, a.0, b.0) })
    }
    #[inline(always)]
    fn add_byte_products(self, a: Self, b: Self) -> Self {
        Self(unsafe { _mm512_dpbusd_epi32(self.0, a.0, b.0) })
    }
    #[inline(always)]
    fn packed(self, keep: u16) -> Lanes {
        Self(unsafe { _mm512_mask_compress_epi32(self.0, keep, self.0) }).store()
    }
}
