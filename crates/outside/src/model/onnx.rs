//! Turns the part of an ONNX graph that scores the actions into a [`Network`].

use std::collections::{HashMap, HashSet};

use rten_onnx::onnx::{AttributeProto, DataType, GraphProto, NodeProto, TensorProto};

use super::error::{MOST_NODES, MOST_WORK, Refusal};
use super::network::{Network, Operation, ValueId};

/// They change the shape of a value, and none of its numbers.
const RESHAPES: [&str; 5] = ["Identity", "Flatten", "Reshape", "Squeeze", "Unsqueeze"];
/// At the end of a graph these are left out, since the scores before them say the same.
const ENDINGS: [&str; 4] = ["ArgMax", "Softmax", "LogSoftmax", "Cast"];
/// Each with its function of a number and its `alpha`, and the usual `alpha`.
const ACTIVATIONS: [(&str, fn(f32, f32) -> f32, f32); 5] = [
    ("Relu", |x, _| x.max(0.0), 0.0),
    ("Tanh", |x, _| libm::tanhf(x), 0.0),
    ("Sigmoid", |x, _| 1.0 / (1.0 + libm::expf(-x)), 0.0),
    (
        "LeakyRelu",
        |x, alpha| if x < 0.0 { alpha * x } else { x },
        0.01,
    ),
    (
        "Elu",
        |x, alpha| if x < 0.0 { alpha * libm::expm1f(x) } else { x },
        1.0,
    ),
];
const ARITHMETIC: [(&str, fn(f32, f32) -> f32); 4] = [
    ("Add", |a, b| a + b),
    ("Sub", |a, b| a - b),
    ("Mul", |a, b| a * b),
    ("Div", |a, b| a / b),
];
const OTHERS: [&str; 6] = [
    "Gemm",
    "MatMul",
    "Clip",
    "Cast",
    "Constant",
    "ReduceLogSumExp",
];

/// The name of a graph's one input, and how many numbers it takes at a time if it says.
pub(super) fn input(graph: &GraphProto) -> Result<(&str, Option<usize>), Refusal> {
    let weights: HashSet<_> = graph.initializer.iter().map(|it| &it.name).collect();
    let inputs = graph.input.iter().filter(|it| !weights.contains(&it.name));
    let [input] = inputs.clone().collect::<Vec<_>>()[..] else {
        return Err(Refusal::Inputs(inputs.count()));
    };
    let size = || {
        let dims = &input
            .r#type
            .as_ref()?
            .tensor_type
            .as_ref()?
            .shape
            .as_ref()?
            .dim;
        // Of several dimensions, the first is the batch.
        (dims.iter().skip(usize::from(dims.len() > 1))).try_fold(1_usize, |size, dim| {
            size.checked_mul(dim.dim_value?.try_into().ok()?)
        })
    };
    Ok((input.name.as_deref().unwrap_or_default(), size()))
}

/// The network behind a graph's first output, for an `input` of so many numbers.
pub(super) fn read(graph: &GraphProto, input: &str, size: usize) -> Result<Network, Refusal> {
    if graph.node.len() > MOST_NODES {
        return Err(Refusal::TooManyNodes);
    }
    let mut scores =
        (graph.output.first().and_then(|it| it.name.as_deref())).ok_or(Refusal::Damaged)?;
    // Nodes come after their inputs, so one pass backward finds all that the scores need.
    let (mut needed, mut nodes) = (HashSet::from([scores]), Vec::new());
    for node in graph.node.iter().rev() {
        let (kind, first) = (kind_of(node), node.input.first().map(String::as_str));
        let Some(output) = node
            .output
            .first()
            .filter(|it| needed.contains(it.as_str()))
        else {
            continue;
        };
        if RESHAPES.contains(&kind) || (output == scores && ENDINGS.contains(&kind)) {
            needed.extend(first);
            if output == scores {
                scores = first.ok_or(Refusal::Damaged)?;
                continue;
            }
        } else if kind == "ReduceLogSumExp" {
            needed.extend(first);
        } else {
            needed.extend(node.input.iter().map(String::as_str));
        }
        nodes.push((node, output));
    }
    // An operator that is not known is the likelier cause of any trouble with its weights.
    nodes
        .iter()
        .rev()
        .try_for_each(|(node, _)| check_operator(node))?;

    let operations = vec![(Operation::Observation, size)];
    let mut builder = Builder {
        network: Network {
            operations,
            output: 0,
        },
        values: HashMap::from([(input, 0)]),
        matrices: HashMap::new(),
        work: 0,
    };
    for tensor in &graph.initializer {
        if let Some(name) = tensor.name.as_deref().filter(|it| needed.contains(it)) {
            let value = builder.constant(name, tensor)?;
            builder.values.insert(name, value);
        }
    }
    for (node, output) in nodes.into_iter().rev() {
        let value = builder.node(node, output)?;
        builder.values.insert(output, value);
    }
    builder.network.output = *builder.values.get(scores).ok_or(Refusal::Damaged)?;
    Ok(builder.network)
}

fn kind_of(node: &NodeProto) -> &str {
    node.op_type.as_deref().unwrap_or_default()
}

fn check_operator(node: &NodeProto) -> Result<(), Refusal> {
    let known = [
        &OTHERS[..],
        &ACTIVATIONS.map(|it| it.0),
        &ARITHMETIC.map(|it| it.0),
        &RESHAPES,
    ]
    .concat();
    match known.contains(&kind_of(node)) {
        true => Ok(()),
        false => Err(Refusal::Operator(kind_of(node).into(), known.join(", "))),
    }
}

fn attribute<'a>(node: &'a NodeProto, name: &str) -> Option<&'a AttributeProto> {
    node.attribute
        .iter()
        .find(|it| it.name.as_deref() == Some(name))
}

struct Builder<'a> {
    network: Network,
    values: HashMap<&'a str, ValueId>,
    /// The rows and columns of each constant that has just those.
    matrices: HashMap<ValueId, [usize; 2]>,
    work: usize,
}

impl Builder<'_> {
    fn node(&mut self, node: &NodeProto, name: &str) -> Result<ValueId, Refusal> {
        let inputs: Vec<_> = node
            .input
            .iter()
            .map(|it| self.values.get(&**it).copied())
            .collect();
        let optional = |index: usize| inputs.get(index).copied().flatten();
        let input = |index| optional(index).ok_or(Refusal::Damaged);
        let whole = |name| attribute(node, name).and_then(|it| it.i).unwrap_or(0);
        let real = |name, usual| attribute(node, name).and_then(|it| it.f).unwrap_or(usual);
        let kind = kind_of(node);
        if let Some(&(_, function, usual)) = ACTIVATIONS.iter().find(|it| it.0 == kind) {
            return self.each(input(0)?, function, real("alpha", usual));
        } else if let Some(&(_, function)) = ARITHMETIC.iter().find(|it| it.0 == kind) {
            return self.pair(name, [input(0)?, input(1)?], function);
        }
        match kind {
            "Constant" => {
                let tensor = attribute(node, "value").and_then(|it| it.t.as_ref());
                self.constant(name, tensor.ok_or_else(|| Refusal::NotFloats(name.into()))?)
            }
            "Cast" if whole("to") != i64::from(DataType::FLOAT.0) => {
                Err(Refusal::NotFloats(name.into()))
            }
            "Gemm" if whole("transA") != 0 => Err(Refusal::Shapes(name.into())),
            "Gemm" | "MatMul" => {
                let product = self.product(name, [input(0)?, input(1)?], whole("transB") != 0)?;
                let product = self.each(product, |x, by| x * by, real("alpha", 1.0))?;
                optional(2).map_or(Ok(product), |bias| {
                    let bias = self.each(bias, |x, by| x * by, real("beta", 1.0))?;
                    self.pair(name, [product, bias], |a, b| a + b)
                })
            }
            "Clip" => {
                let mut value = input(0)?;
                for (index, bound, usual, limit) in [
                    (1, "min", f32::MIN, f32::max as fn(f32, f32) -> f32),
                    (2, "max", f32::MAX, f32::min),
                ] {
                    value = match optional(index) {
                        Some(bound) => self.pair(name, [value, bound], limit)?,
                        None => self.each(value, limit, real(bound, usual))?,
                    };
                }
                Ok(value)
            }
            "ReduceLogSumExp" => {
                let value = input(0)?;
                self.push(Operation::LogSumExp(value), 1, self.network.size_of(value))
            }
            _ => input(0),
        }
    }

    fn constant(&mut self, name: &str, tensor: &TensorProto) -> Result<ValueId, Refusal> {
        if !tensor.external_data.is_empty() {
            return Err(Refusal::External(name.into()));
        } else if tensor.data_type != Some(DataType::FLOAT) {
            return Err(Refusal::NotFloats(name.into()));
        }
        let numbers: Vec<_> = match &tensor.raw_data {
            Some(bytes) => (bytes.borrow().as_chunks().0.iter())
                .map(|&it| f32::from_le_bytes(it))
                .collect(),
            None => tensor.float_data.clone(),
        };
        let size = (tensor.dims.iter())
            .try_fold(1_usize, |size, &dim| size.checked_mul(dim.try_into().ok()?));
        let size = size
            .filter(|&size| size == numbers.len() && size > 0)
            .ok_or(Refusal::Damaged)?;
        let value = self.push(Operation::Constant(numbers), size, 0)?;
        if let [rows, columns] = tensor.dims[..] {
            self.matrices
                .insert(value, [rows as usize, columns as usize]);
        }
        Ok(value)
    }

    fn product(
        &mut self,
        name: &str,
        [vector, matrix]: [ValueId; 2],
        is_transposed: bool,
    ) -> Result<ValueId, Refusal> {
        let (taken, work) = (self.network.size_of(vector), self.network.size_of(matrix));
        match self.matrices.get(&matrix) {
            Some(&[rows, size]) if !is_transposed && rows == taken => {
                self.push(Operation::Product(vector, matrix), size, work)
            }
            Some(&[size, columns]) if is_transposed && columns == taken => {
                self.push(Operation::TransposedProduct(vector, matrix), size, work)
            }
            Some(shape) => Err(Refusal::Layer(
                name.into(),
                shape[usize::from(is_transposed)],
                taken,
            )),
            None => Err(Refusal::Shapes(name.into())),
        }
    }

    fn each(
        &mut self,
        value: ValueId,
        function: fn(f32, f32) -> f32,
        parameter: f32,
    ) -> Result<ValueId, Refusal> {
        let size = self.network.size_of(value);
        self.push(Operation::Each(value, function, parameter), size, size)
    }

    fn pair(
        &mut self,
        name: &str,
        values: [ValueId; 2],
        function: fn(f32, f32) -> f32,
    ) -> Result<ValueId, Refusal> {
        let [first, second] = values.map(|it| self.network.size_of(it));
        if first != second && first.min(second) != 1 {
            return Err(Refusal::Shapes(name.into()));
        }
        let size = first.max(second);
        self.push(Operation::Pair(values[0], values[1], function), size, size)
    }

    fn push(&mut self, operation: Operation, size: usize, work: usize) -> Result<ValueId, Refusal> {
        self.work += work;
        self.network.operations.push((operation, size));
        (self.work <= MOST_WORK)
            .then(|| self.network.operations.len() - 1)
            .ok_or(Refusal::TooMuchWork)
    }
}
