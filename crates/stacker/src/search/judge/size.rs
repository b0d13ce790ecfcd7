//! The two sizes of network.

use super::{
    inputs::{INPUTS, WIDE_INPUTS},
    outlook::OUTLOOK,
};

/// Units in the narrow network's first hidden layer.
pub const FIRST: usize = 64;
/// Units in its second.
pub const SECOND: usize = 16;
/// Numbers in a narrow network.
pub const PARAMETERS: usize = Size::Narrow.parameters();

/// How large a network is, which also settles how a search uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// It is quick enough to see every placement, and plays to send lines.
    Narrow,
    /// It sees only the placements that pass a sieve, and plays to top out any rival.
    Wide,
}

impl Size {
    /// Numbers that describe a position to it.
    pub const fn inputs(self) -> usize {
        match self {
            Self::Narrow => INPUTS,
            Self::Wide => WIDE_INPUTS,
        }
    }

    /// Units in its first hidden layer.
    pub const fn first(self) -> usize {
        match self {
            Self::Narrow => FIRST,
            Self::Wide => 2 * FIRST,
        }
    }

    /// Units in its second.
    pub const fn second(self) -> usize {
        match self {
            Self::Narrow => SECOND,
            Self::Wide => 2 * SECOND,
        }
    }

    /// Numbers in it. Each layer is a row of weights for each input and then a row of biases;
    /// the first layer's inputs are the position's and then the outlook's.
    pub const fn parameters(self) -> usize {
        let (first, second) = (self.first(), self.second());
        (self.inputs() + OUTLOOK + 1) * first + (first + 1) * second + second + 1
    }
}
