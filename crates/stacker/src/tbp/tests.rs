use std::io::Cursor;

use serde_json::{Value, json};

use super::*;
use crate::{Board, Moves, Moveset, Piece, Placement, testing::board};

/// What the guest says after its `info`.
fn replies(lines: &[String]) -> Vec<BotMessage> {
    let guest = Guest {
        nodes: Some(2_000),
        ..Guest::default()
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
fn malformed_and_unknown_messages_change_nothing() {
    let wild = json!({"type": "play", "move": {
        "location": {"type": "I", "orientation": "west", "x": -128, "y": 127}, "spin": "full"}});
    let said = replies(&[
        format!("\u{feff}{}", start(&Board::default(), json!(["I"]))),
        String::new(),
        "{".into(),
        "[".repeat(2 << 20),
        bare("dance"),
        bare("play"),
        wild.to_string(),
        json!({"type": "new_piece", "piece": "X"}).to_string(),
        json!({"type": "suggest", "hurry": true}).to_string(),
    ]);
    assert_eq!(
        said.iter()
            .map(|reply| moves(reply).len())
            .collect::<Vec<_>>(),
        [17]
    );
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
