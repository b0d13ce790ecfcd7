//! A dense network for one observation at a time, in which every value is a flat list of numbers.

/// A value's place in a network. The observation is the first.
pub(super) type ValueId = usize;

/// How a value comes of earlier ones.
pub(super) enum Operation {
    Observation,
    Constant(Vec<f32>),
    /// A vector, and a constant matrix with a row for each of its numbers.
    Product(ValueId, ValueId),
    /// The same, with a row for each number of the result.
    TransposedProduct(ValueId, ValueId),
    /// Number by number, with a parameter.
    Each(ValueId, fn(f32, f32) -> f32, f32),
    /// Pair by pair. A single number goes with each of the other's.
    Pair(ValueId, ValueId, fn(f32, f32) -> f32),
    LogSumExp(ValueId),
}

/// Operations in order, each with the size of its result. Whoever builds it sees that they fit.
pub(super) struct Network {
    pub operations: Vec<(Operation, usize)>,
    pub output: ValueId,
}

impl Network {
    pub(super) fn size_of(&self, value: ValueId) -> usize {
        self.operations[value].1
    }

    /// The score of each action.
    pub(super) fn run(&self, observation: &[f32]) -> Vec<f32> {
        let mut results: Vec<Vec<f32>> = Vec::with_capacity(self.operations.len());
        for (operation, size) in &self.operations {
            results.push(operation.apply(*size, |id| self.value(id, observation, &results)));
        }
        self.value(self.output, observation, &results).into()
    }

    fn value<'a>(
        &'a self,
        id: ValueId,
        observation: &'a [f32],
        results: &'a [Vec<f32>],
    ) -> &'a [f32] {
        match &self.operations[id].0 {
            Operation::Observation => observation,
            Operation::Constant(numbers) => numbers,
            _ => &results[id],
        }
    }
}

impl Operation {
    fn apply<'a>(&self, size: usize, get: impl Fn(ValueId) -> &'a [f32]) -> Vec<f32> {
        match *self {
            Self::Observation | Self::Constant(_) => Vec::new(),
            Self::Product(vector, matrix) => {
                let mut sums = vec![0.0; size];
                for (factor, row) in get(vector).iter().zip(get(matrix).chunks(size)) {
                    (sums.iter_mut().zip(row)).for_each(|(sum, weight)| *sum += factor * weight);
                }
                sums
            }
            Self::TransposedProduct(vector, matrix) => {
                let rows = get(matrix).chunks(get(vector).len());
                rows.map(|row| dot(row, get(vector))).collect()
            }
            Self::Each(value, function, parameter) => get(value)
                .iter()
                .map(|&it| function(it, parameter))
                .collect(),
            Self::Pair(first, second, function) => {
                let pairs = get(first).iter().cycle().zip(get(second).iter().cycle());
                pairs.take(size).map(|(&a, &b)| function(a, b)).collect()
            }
            Self::LogSumExp(value) => vec![log_sum_exp(get(value).iter().copied())],
        }
    }
}

/// In eight separate sums, which the processor can add at once.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(sums.len()).zip(b.chunks(sums.len())) {
        (sums.iter_mut().zip(a).zip(b)).for_each(|((sum, a), b)| *sum += a * b);
    }
    sums.iter().sum()
}

pub(super) fn log_sum_exp(numbers: impl Iterator<Item = f32> + Clone) -> f32 {
    let most = numbers.clone().fold(f32::MIN, f32::max);
    most + libm::logf(numbers.map(|it| libm::expf(it - most)).sum())
}
