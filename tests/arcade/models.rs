//! Trained models in seats. These have one layer, whose weights are set here.

use std::fs;
use std::path::{Path, PathBuf};

use rten_onnx::onnx::{DataType, GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto};

use crate::program::{json, refusal, run_in};

/// Each game's numbers in an observation, as `docs/python.md` has them.
const PONG: usize = 59;
const ARKANOID: usize = 510;
const TETRIS: usize = 544;

/// Writes a model whose weights are 0 but for some, each with its input and its action.
fn write(folder: &Path, [inputs, actions]: [usize; 2], weights: &[(usize, usize, f32)]) -> PathBuf {
    let mut matrix = vec![0.0; inputs * actions];
    (weights.iter()).for_each(|&(input, action, weight)| matrix[input * actions + action] = weight);
    let value = |name: &str| {
        vec![ValueInfoProto {
            name: Some(name.into()),
            r#type: None,
        }]
    };
    let graph = GraphProto {
        node: vec![NodeProto {
            op_type: Some("MatMul".into()),
            input: vec!["in".into(), "weights".into()],
            output: vec!["out".into()],
            ..Default::default()
        }],
        initializer: vec![TensorProto {
            name: Some("weights".into()),
            dims: vec![inputs as i64, actions as i64],
            data_type: Some(DataType::FLOAT),
            float_data: matrix,
            ..Default::default()
        }],
        input: value("in"),
        output: value("out"),
        ..Default::default()
    };
    let model = ModelProto {
        graph: Some(graph),
        ..Default::default()
    };
    let path = folder.join("policy.onnx");
    fs::write(&path, model.write_buf().unwrap()).unwrap();
    path
}

/// For Pong: it dashes toward the ball's height.
pub(crate) fn follower(folder: &Path) -> PathBuf {
    let (paddle, ball, [up, down]) = (0, 12, [3, 4]);
    let weights = [
        (ball, up, 9.0),
        (paddle, up, -9.0),
        (ball, down, -9.0),
        (paddle, down, 9.0),
    ];
    write(folder, [PONG, 5], &weights)
}

#[test]
fn a_model_plays_from_either_side_and_loses_by_being_late() {
    let folder = tempfile::tempdir().unwrap();
    let seats = format!(
        "--seat 'model:{}' --seat rookie",
        follower(folder.path()).display()
    );
    let wins = |flags| {
        let league = json(&format!(
            "tournament pong {seats} --seed 1 --games 4 {flags}"
        ))
        .remove(0);
        let mut players = league["players"].as_array().unwrap().iter();
        players.find(|it| it["name"] != "rookie").unwrap()["wins"].as_u64()
    };
    assert_eq!([wins(""), wins("--reaction-ms 1000")], [Some(4), Some(0)]);
}

#[test]
fn a_models_match_replays_without_it_and_a_card_can_name_it() {
    let data = tempfile::tempdir().unwrap();
    let bots = data.path().join("bots/pong");
    sim::files::write(&bots.join("brain.toml"), b"model = 'policy.onnx'").unwrap();
    let model = follower(&bots);
    let setup = format!(
        "match pong --seat brain --seed 1 --max-seconds 20 --json --record '{}'",
        bots.display()
    );
    let (_, played, errors) = run_in(data.path(), &setup);
    fs::remove_file(model).unwrap();
    let replayed = json(&format!(
        "replay '{}' --verify",
        bots.join("pong-1.replay").display()
    ))
    .remove(0);
    assert_eq!(
        replayed,
        serde_json::from_str::<serde_json::Value>(&played).expect(&errors)
    );
    assert!(
        replayed["seats"][0]["name"] == "brain" && replayed["seats"][0]["score"].as_u64() > Some(0)
    );
}

#[test]
fn a_models_number_of_actions_picks_its_controls() {
    let folder = tempfile::tempdir().unwrap();
    // The first input of each is 1 once play is under way: a ball is there, and hold is free.
    let (fires, drops) = ([(10, 5, 1.0)], [(260, 4, 1.0)]);
    for (game, shape, weights, figure, counts) in [
        ("arkanoid", [ARKANOID, 10], &fires[..], "bricks", 1..=9),
        ("tetris", [TETRIS, 640], &[], "pieces", 3..=4),
        ("tetris", [TETRIS, 9], &drops, "pieces", 9..=20),
    ] {
        let model = write(folder.path(), shape, weights);
        let report = json(&format!(
            "match {game} --seat 'model:{}' --seed 1 --max-seconds 4",
            model.display()
        ));
        let count = report[0]["seats"][0]["stats"][figure].as_u64().unwrap();
        assert!(counts.contains(&count), "{game}: {count}");
    }
}

#[test]
fn a_model_of_the_wrong_shape_or_size_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), [PONG, 6], &[]);
    let refused = |command| {
        refusal(
            1,
            &format!(
                "{command} pong --seat 'model:{}' --seat pip",
                path.display()
            ),
        )
    };
    assert!(refused("match").contains("policy.onnx: it scores 6 actions, but pong has 5 moves"));
    write(folder.path(), [PONG + 1, 5], &[]);
    assert!(refused("tournament").contains("a layer for 60 numbers gets 59"));
    fs::File::create(&path)
        .unwrap()
        .set_len((16 << 20) + 1)
        .unwrap();
    assert!(refused("match").contains("larger than the limit of 16384 KiB"));
    fs::write(&path, "PK a zip file").unwrap();
    assert!(refused("match").contains("not an ONNX model"));
}
