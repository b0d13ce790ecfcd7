//! What a trainer needs: the network's shape, its inputs, and [`Search::with_network`].
//!
//! [`Search::with_network`]: super::Search::with_network

pub use super::judge::{
    inputs::INPUTS,
    network::{Network, UNIT_BITS},
    observe::Position,
    outlook::{FORESIGHT, OUTLOOK, Threat, outlook},
    size::{FIRST, PARAMETERS, SECOND, Size},
};
