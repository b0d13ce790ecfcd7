//! Trained models: a dense network is read from an ONNX file, and plays a seat.

mod error;
mod framing;
mod network;
mod onnx;
mod policy;
mod seat;
#[cfg(test)]
mod tests;

pub(crate) use seat::{Model, plugin, seat_model};
