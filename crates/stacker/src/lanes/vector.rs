//! Sixteen 32-bit numbers at once.
//!
//! Every instruction set gives the same bits, so a search gives the same answer on any machine.

use std::ops::{Add, Mul, Sub};

use super::Column;

/// Numbers in a vector.
pub(crate) const LANES: usize = 16;

/// A vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub(crate) [u32; LANES]);

impl Lanes {
    /// Each lane's own number.
    pub(crate) const INDEX: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
}

/// A vector in registers. Arithmetic wraps, comparisons are signed, and true is all ones.
pub(crate) trait Vector:
    Column + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Where every lane fits in a signed 16-bit number, this may be quicker.
    type Low: LowColumn;
    /// Running sums that fit in the registers together.
    const SUMS: usize = 4;

    fn splat(value: i32) -> Self;
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    /// Each lane shifted up by its own distance; 32 or more leaves nothing.
    fn up_by(self, rows: Self) -> Self;
    /// Each lane shifted down by its own distance; 32 or more leaves nothing.
    fn down_by(self, rows: Self) -> Self;
    /// Signed division by a power of two, rounded down.
    fn halved(self, times: u32) -> Self;
    /// Set bits.
    fn count(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// For each lane, the lane of `self` that the low four bits of `index` name.
    fn pick(self, index: Self) -> Self;
    /// Bit `i` is set if lane `i` is not zero.
    fn mask(self) -> u16;
    /// Adds the products of the signed 16-bit halves of `a` and `b`.
    fn add_products(self, a: Self, b: Self) -> Self;
    /// Adds the products of the bytes of `a`, which are 0 to 127, and the signed bytes of `b`.
    fn add_byte_products(self, a: Self, b: Self) -> Self;

    /// As [`add_byte_products`](Self::add_byte_products), to a sum that starts at 0 and is
    /// [`widened`](Self::widened) before a lane's low two bytes of `a`, or its high two, pass 258 in all.
    #[inline(always)]
    fn add_small_products(self, a: Self, b: Self) -> Self {
        self.add_byte_products(a, b)
    }

    /// What such a sum comes to.
    #[inline(always)]
    fn widened(self) -> Self {
        self
    }

    /// The lanes of `keep`, moved to the front. The rest are arbitrary.
    #[inline(always)]
    fn packed(self, keep: u16) -> Lanes {
        let (mut packed, mut next) = (Lanes::default(), 0);
        for (lane, value) in self.store().0.into_iter().enumerate() {
            packed.0[next % LANES] = value;
            next += usize::from(keep >> lane & 1);
        }
        packed
    }

    /// Where `self` is true, `yes`; elsewhere `no`.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    #[inline(always)]
    fn is(self, value: i32) -> Self {
        self.equals(Self::splat(value))
    }

    /// 1 where a lane is not zero.
    #[inline(always)]
    fn flag(self) -> Self {
        self.is(0) + Self::splat(1)
    }

    #[inline(always)]
    fn at_most(self, limit: i32) -> Self {
        self.min(Self::splat(limit))
    }

    /// How far each lane lies above `level`, or 0.
    #[inline(always)]
    fn over(self, level: i32) -> Self {
        (self - Self::splat(level)).max(Self::none())
    }

    /// The `width` bits from bit `lowest` up.
    #[inline(always)]
    fn bits(self, lowest: u32, width: u32) -> Self {
        self.down(lowest) & Self::splat((1 << width) - 1)
    }
}

/// Columns of sixteen boards that may have as few as sixteen rows, in some fixed order.
pub(crate) trait LowColumn: Column {
    fn of(lanes: &Lanes) -> Self;
    /// The set bits of all the boards.
    fn total(self) -> u32;
}

impl<V: Vector> LowColumn for V {
    #[inline(always)]
    fn of(lanes: &Lanes) -> Self {
        Self::load(lanes)
    }
    #[inline(always)]
    fn total(self) -> u32 {
        self.count().store().0.iter().sum()
    }
}

/// Work that is compiled once for each instruction set.
///
/// `run` and all that it calls on vectors must be `#[inline(always)]` and free of closures: only
/// code inlined into [`dispatch`](super::dispatch()) is compiled with the wider instructions.
pub(crate) trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Implements the operators of a vector type, each from a function of two of its values.
macro_rules! operators {
    ($vector:ty: $($name:ident::$method:ident = |$a:ident, $b:ident| $body:expr;)*) => {
        $(impl std::ops::$name for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        })*

        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(-1)
            }
        }
    };
}
pub(super) use operators;
