//! A vector as a plain array, for any processor. The compiler vectorises what it can.

use super::{Column, Kernel, Lanes, Vector, vector::operators};

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Lanes>()
}

impl Lanes {
    #[inline]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for (a, b) in self.0.iter_mut().zip(other.0) {
            *a = combine(*a, b);
        }
        self
    }

    #[inline]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |a, _| change(a))
    }
}

fn truth(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

fn products(a: u32, b: u32) -> u32 {
    let product = |a: u32, b: u32| (i32::from(a as i16) * i32::from(b as i16)) as u32;
    product(a, b).wrapping_add(product(a >> 16, b >> 16))
}

fn byte_products(a: u32, b: u32) -> u32 {
    let product = |shift: u32| i32::from((a >> shift) as u8) * i32::from((b >> shift) as i8);
    (product(0) + product(8) + product(16) + product(24)) as u32
}

operators! { Lanes:
    BitAnd::bitand = |a, b| a.zip(b, |a, b| a & b);
    BitOr::bitor = |a, b| a.zip(b, |a, b| a | b);
    BitXor::bitxor = |a, b| a.zip(b, |a, b| a ^ b);
    Add::add = |a, b| a.zip(b, u32::wrapping_add);
    Sub::sub = |a, b| a.zip(b, u32::wrapping_sub);
    Mul::mul = |a, b| a.zip(b, u32::wrapping_mul);
}

impl Column for Lanes {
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
        self.map(|a| a.wrapping_shl(rows))
    }
    #[inline(always)]
    fn down(self, rows: u32) -> Self {
        self.map(|a| a.wrapping_shr(rows))
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, a| all | a) != 0
    }
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        self.map(|a| u32::MAX.unbounded_shr(a.leading_zeros()))
    }
}

impl Vector for Lanes {
    type Low = Self;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([value as u32; _])
    }
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }
    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }
    #[inline(always)]
    fn up_by(self, rows: Self) -> Self {
        self.zip(rows, u32::unbounded_shl)
    }
    #[inline(always)]
    fn down_by(self, rows: Self) -> Self {
        self.zip(rows, u32::unbounded_shr)
    }
    #[inline(always)]
    fn halved(self, times: u32) -> Self {
        self.map(|a| (a as i32).wrapping_shr(times) as u32)
    }
    #[inline(always)]
    fn count(self) -> Self {
        self.map(u32::count_ones)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| (a as i32).min(b as i32) as u32)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| (a as i32).max(b as i32) as u32)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| truth(a == b))
    }
    #[inline(always)]
    fn pick(self, index: Self) -> Self {
        index.map(|lane| self.0[lane as usize % self.0.len()])
    }
    #[inline(always)]
    fn mask(self) -> u16 {
        self.0
            .iter()
            .rfold(0, |mask, &a| mask << 1 | u16::from(a != 0))
    }
    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        self + a.zip(b, products)
    }
    #[inline(always)]
    fn add_byte_products(self, a: Self, b: Self) -> Self {
        self + a.zip(b, byte_products)
    }
}
