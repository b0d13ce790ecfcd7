//! Reading models, and what they work out.

use proptest::prelude::*;
use rten_onnx::onnx::{
    AttributeProto, DataType, GraphProto, ModelProto, NodeProto, StringStringEntryProto,
    TensorProto, ValueInfoProto,
};
use sim::{Learning, Ticks};

use super::error::Refusal;
use super::policy::Policy;

/// Two numbers in, and five actions out.
const LEARNING: Learning = Learning {
    fields: &[("ball", 2)],
    controls: &[physics::Paddle::controls(false)],
    observe: |_, _, _, _| {},
    paint: |_, _| None,
    skip_wait: |_, _| {},
};

/// A model whose nodes are written `OUTPUT OPERATOR INPUT...`, from `in` to `out`.
fn model(nodes: &[&str]) -> ModelProto {
    let value = |name: &str| ValueInfoProto {
        name: Some(name.into()),
        r#type: None,
    };
    let tensor = |name: &str, dims: &[i64], numbers: &[f32]| TensorProto {
        name: Some(name.into()),
        dims: dims.into(),
        data_type: Some(DataType::FLOAT),
        float_data: numbers.into(),
        ..Default::default()
    };
    let node = |text: &&str| {
        let words: Vec<String> = text.split(' ').map(String::from).collect();
        let transposed = AttributeProto {
            name: Some("transB".into()),
            i: Some(1),
            ..Default::default()
        };
        NodeProto {
            output: words[..1].into(),
            op_type: Some(words[1].clone()),
            input: words[2..].into(),
            attribute: (words[1] == "Gemm")
                .then_some(transposed)
                .into_iter()
                .collect(),
            ..Default::default()
        }
    };
    let graph = GraphProto {
        node: nodes.iter().map(node).collect(),
        initializer: vec![
            tensor("square", &[2, 2], &[1.0, 2.0, 0.0, -1.0]),
            tensor(
                "tall",
                &[5, 2],
                &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0, -1.0, 0.0],
            ),
            tensor("bias", &[5], &[0.5, 0.0, 0.0, -4.0, 0.0]),
        ],
        input: vec![value("in")],
        output: vec![value("out")],
        ..Default::default()
    };
    ModelProto {
        graph: Some(graph),
        ..Default::default()
    }
}

fn read(model: &ModelProto) -> Result<Policy, Refusal> {
    Policy::read(&model.write_buf().unwrap(), "test", LEARNING)
}

const LAYERS: [&str; 3] = ["a MatMul in square", "b Relu a", "scores Gemm b tall bias"];

#[test]
fn the_odds_are_the_softmax_of_the_scores_however_the_graph_ends() {
    // (1, 3) becomes (1, −1), then (1, 0), and then these.
    let weights = [0.5, 1.0, 0.0, -3.0, -1.0].map(f32::exp);
    let critic = "value Gather in nothing";
    for ending in [
        &["out Identity scores"][..],
        &["odds Softmax scores", critic, "out Flatten odds"],
        &[
            "all ReduceLogSumExp scores",
            "c Sub scores all",
            "d Softmax c",
            "e ArgMax d",
            "out Reshape e shape",
        ],
    ] {
        let policy = read(&model(&[&LAYERS, ending].concat())).unwrap();
        let odds = policy.odds(&[1.0, 3.0], &[true; 5]);
        assert_eq!(
            odds.iter().map(|it| it.0).collect::<Vec<_>>(),
            [1, 0, 2, 4, 3]
        );
        for (action, share) in odds {
            assert!((share - weights[action] / weights.iter().sum::<f32>()).abs() < 1e-5);
        }
        assert_eq!(
            policy.odds(&[1.0, 3.0], &[false, false, false, true, false]),
            [(3, 1.0)]
        );
        assert_eq!(policy.odds(&[f32::NAN, f32::INFINITY], &[true; 5]).len(), 5);
    }
}

#[test]
fn a_model_that_does_not_fit_is_refused_with_the_cause() {
    for (nodes, cause) in [
        (
            &["out MatMul in square"][..],
            "it scores 2 actions, but test has 5 moves",
        ),
        (&["out MatMul in tall"], "a layer for 5 numbers gets 2"),
        (&["out Add in bias"], "go into `out`"),
        (&["out Conv in tall"], "the operator `Conv`"),
        (&["out Relu out"], "damaged"),
        (&["a Relu a"; 1001], "limit of 1000 nodes"),
    ] {
        let refusal = read(&model(nodes)).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_model_can_name_the_step_that_it_was_trained_at() {
    let step = |value: &str| {
        let mut model = model(&["out Gemm in tall"]);
        let (key, value) = (Some("ticks_per_step".into()), Some(value.into()));
        model
            .metadata_props
            .push(StringStringEntryProto { key, value });
        read(&model).map(|policy| policy.step)
    };
    assert_eq!([step("8"), step("0")], [Ok(Ticks(8)), Err(Refusal::Step)]);
}

#[test]
fn nesting_and_false_lengths_never_reach_the_parser() {
    let mut nested = model(&["out Gemm in tall"]);
    nested.graph.as_mut().unwrap().node[0].attribute[0].g = Some(GraphProto::default());
    assert_eq!(read(&nested).err(), Some(Refusal::Nested));
    let endless_name = b"\x12\xff\xff\xff\xff\xff\xff\xff\x7f";
    assert_eq!(
        Policy::read(endless_name, "test", LEARNING).err(),
        Some(Refusal::Damaged)
    );
}

proptest! {
    #[test]
    fn a_damaged_model_is_refused_or_plays(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut file = model(&[&LAYERS[..], &["out Softmax scores"]].concat()).write_buf().unwrap();
        let length = file.len();
        changes.into_iter().for_each(|(place, byte)| file[place % length] = byte);
        if let Ok(policy) = Policy::read(&file, "test", LEARNING) {
            let whole: f32 = policy.odds(&[1.0, 3.0], &[true; 5]).iter().map(|it| it.1).sum();
            prop_assert!((whole - 1.0).abs() < 1e-3);
        }
    }
}
