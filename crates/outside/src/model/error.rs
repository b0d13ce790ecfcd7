//! Why a model is refused.

pub(super) const MOST_BYTES: u64 = 16 << 20;
pub(super) const MOST_PARTS: usize = 50_000;
pub(super) const MOST_NODES: usize = 1000;
/// Multiplications and other operations for one action.
pub(super) const MOST_WORK: usize = 8_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it is not an ONNX model, or it is damaged")]
    Damaged,
    #[error("it has more than the limit of {MOST_PARTS} parts")]
    TooManyParts,
    #[error("it has more than the limit of {MOST_NODES} nodes")]
    TooManyNodes,
    #[error("one action takes it more than the limit of {MOST_WORK} operations")]
    TooMuchWork,
    #[error("it has a graph inside a node, or a sequence; only dense networks can play")]
    Nested,
    #[error("it uses the operator `{0}`; a model can use {1}")]
    Operator(String, String),
    #[error("the weights of `{0}` are in another file; export it with `external_data=False`")]
    External(String),
    #[error("`{0}` is not a tensor of 32-bit floats")]
    NotFloats(String),
    #[error("the shapes that go into `{0}` do not fit together")]
    Shapes(String),
    #[error("at `{0}`, a layer for {1} numbers gets {2}")]
    Layer(String, usize, usize),
    #[error("it has {0} inputs, and has to have one: the observation")]
    Inputs(usize),
    #[error("it takes {taken} numbers, but an observation of {game} has {observed}")]
    Observation {
        taken: usize,
        game: &'static str,
        observed: usize,
    },
    #[error("it scores {scored} actions, but {game} has {known}")]
    Actions {
        scored: usize,
        game: &'static str,
        known: String,
    },
    #[error("its `ticks_per_step` is not a whole number from 1 to 1200")]
    Step,
}
