//! How often each term of the evaluation applies.

use std::ops::{Index, IndexMut};

use crate::search::weights::{TERMS, Term};

/// A count for each [`Term`].
pub(super) struct Counts<V>(pub(super) [V; TERMS]);

impl<V> Index<Term> for Counts<V> {
    type Output = V;
    #[inline(always)]
    fn index(&self, term: Term) -> &V {
        &self.0[term as usize]
    }
}

impl<V> IndexMut<Term> for Counts<V> {
    #[inline(always)]
    fn index_mut(&mut self, term: Term) -> &mut V {
        &mut self.0[term as usize]
    }
}
