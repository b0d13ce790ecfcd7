//! The guest, and the messages as peers write them.

use std::io::Cursor;

use serde_json::{Value, from_value, json};

use super::*;
use crate::{
    Board, Moves, Moveset, Orientation, Piece, Placement,
    testing::{at, board},
};

/// What the guest says after its `info`.
fn replies(lines: &[String]) -> Vec<BotMessage> {
    let guest = GuestProfile {
        nodes: Some(2_000),
        ..GuestProfile::default()
    };
    let mut output = Vec::new();
    serve(&guest, Cursor::new(lines.join("\r\n")), &mut output).unwrap();
    let mut said = serde_json::Deserializer::from_slice(&output)
        .into_iter()
        .map(Result::unwrap);
    assert!(matches!(said.next(), Some(BotMessage::Info { .. })));
    said.collect()
}

fn start(field: &Board, queue: Value) -> String {
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false,
           "board": field.rows()})
    .to_string()
}

fn bare(kind: &str) -> String {
    json!({"type": kind}).to_string()
}

fn moves(reply: &BotMessage) -> &[Placement] {
    match reply {
        BotMessage::Suggestion { moves, .. } => moves,
        other => panic!("{other:?} is no suggestion"),
    }
}

fn pieces(reply: &BotMessage) -> std::collections::BTreeSet<Piece> {
    moves(reply).iter().map(|to| to.location.piece).collect()
}

#[test]
fn it_follows_a_game_through_holds_and_new_pieces() {
    let play_o = json!({"type": "play", "move": {
        "location": {"type": "O", "orientation": "north", "x": 0, "y": 0}, "spin": "none"}});
    let said = replies(&[
        json!({"type": "rules", "randomizer": "general_bag"}).to_string(),
        start(&Board::default(), json!(["T", "O"])),
        bare("suggest"),
        play_o.to_string(),
        json!({"type": "new_piece", "piece": "S"}).to_string(),
        bare("suggest"),
        bare("stop"),
        bare("suggest"),
        bare("quit"),
        bare("suggest"),
    ]);
    assert_eq!((said.len(), &said[0]), (4, &BotMessage::Ready));
    assert_eq!(pieces(&said[1]), [Piece::T, Piece::O].into());
    assert_eq!(pieces(&said[2]), [Piece::T, Piece::S].into());
    let after = board("##........\n##........");
    for &to in moves(&said[2]) {
        assert!(Moves::from_spawn(&after, to.location.piece, Moveset::default()).contains(to));
    }
    assert!(moves(&said[3]).is_empty());
}

#[test]
fn lines_that_say_nothing_of_the_position_change_nothing() {
    let said = replies(&[
        format!("\u{feff}{}", start(&Board::default(), json!(["I"]))),
        String::new(),
        "{".into(),
        "[".repeat(2 << 20),
        bare("dance"),
        json!({"type": "versus", "incoming": 4}).to_string(),
        json!({"type": "suggest", "hurry": true}).to_string(),
    ]);
    assert_eq!((said.len(), moves(&said[0]).len()), (1, 17));
}

#[test]
fn after_a_change_that_it_cannot_follow_it_never_answers_for_the_older_position() {
    let wild = json!({"type": "play", "move": {
        "location": {"type": "I", "orientation": "west", "x": -128, "y": 127}, "spin": "full"}});
    for change in [
        json!({"type": "start", "queue": ["O"], "board": "empty"}).to_string(),
        json!({"type": "start", "queue": ["O"], "board": vec![0; 1 << 20]}).to_string(),
        r#"{"type": "start", "queue": ["#.into(),
        bare("play"),
        wild.to_string(),
        json!({"type": "new_piece", "piece": "X"}).to_string(),
    ] {
        let fresh = |piece| start(&Board::default(), json!([piece]));
        let asked = || bare("suggest");
        let said = replies(&[fresh("I"), change, asked(), fresh("T"), asked()]);
        assert_eq!(pieces(&said[0]), [].into());
        assert_eq!(pieces(&said[1]), [Piece::T].into());
    }
}

#[test]
fn a_streak_is_read_as_a_count_or_as_a_boolean() {
    for (written, combo, back_to_back) in [
        (json!(2), 2, true),
        (json!(0), 0, false),
        (json!(-1), 0, false),
        (json!(true), 1, true),
        (json!(null), 0, false),
    ] {
        let start = json!({"type": "start", "combo": written, "back_to_back": written});
        let expected = Start {
            combo,
            back_to_back,
            ..Start::default()
        };
        assert_eq!(from_value(start).ok(), Some(HostMessage::Start(expected)));
    }
}

#[test]
fn a_hosts_own_field_of_another_shape_is_ignored() {
    let said = replies(&[
        json!({"type": "rules", "attack": [0, 1, 2, 4], "randomizer": {"bag": 7}}).to_string(),
        json!({"type": "start", "queue": ["S"], "randomizer": "seven_bag"}).to_string(),
        bare("suggest"),
    ]);
    assert_eq!(said[0], BotMessage::Ready);
    assert_eq!(pieces(&said[1]), [Piece::S].into());
}

#[test]
fn a_suggestion_keeps_what_can_be_read_of_it() {
    let read = |moves: Value, info: Value| {
        from_value(json!({"type": "suggestion", "moves": moves, "move_info": info})).ok()
    };
    let place = |x: i32| json!({"location": {"type": "O", "orientation": "north", "x": x, "y": 0}});
    let kept = |depth| {
        Some(BotMessage::Suggestion {
            moves: vec![at(Piece::O, Orientation::North, 3, 0)],
            move_info: MoveInfo {
                depth,
                ..MoveInfo::default()
            },
        })
    };
    let info = json!({"plan": "win", "nps": "many", "extra": {}, "depth": 2});
    assert_eq!(
        read(json!([place(999), place(3)]), info),
        kept(Some(2.into()))
    );
    assert_eq!(read(json!([place(3)]), json!(null)), kept(None));
    assert_eq!(read(json!([place(999)]), json!({})), None);
}

#[test]
fn it_suggests_a_move_even_if_every_move_loses() {
    let field = board(
        &".########.\n"
            .repeat(20)
            .replacen(".########.", "#########.", 1),
    );
    let said = replies(&[start(&field, json!(["O", "O", "O"])), bare("suggest")]);
    let legal = Moves::from_spawn(&field, Piece::O, Moveset::default());
    assert!(legal.contains(moves(&said[0])[0]));
}
