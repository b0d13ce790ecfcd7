//! The rules of TETR.IO's league.

use sim::{RulesFile, Seat};
use stacker::{Lock, Spin, Streak};

use super::*;
use crate::rules::{Garbage, Gravity, Ruleset, Tetris};

const VERSUS: &str = "--seat human --seat human --rules league";
const WELL: &str = "#.........\n#####.####\n#####.####\n#####.####\n#####.####";
const TETRIS: &str = "turn_right hard_drop";

impl TestMatch {
    fn league(queue: &str, board: &str) -> Self {
        Self::new(&format!("{VERSUS} --queue {queue}"), board)
    }

    /// The rows of each attack that waits for a seat.
    fn attacks(&mut self, seat: usize) -> Vec<u32> {
        self.of::<Garbage>(seat)
            .waiting
            .iter()
            .map(|it| it.0)
            .collect()
    }

    fn wait_for(&mut self, lines: u32) {
        self.of::<Garbage>(0).waiting.push_back((lines, Ticks(0)));
    }
}

#[test]
fn each_clear_sends_what_the_league_does() {
    use Spin::{Full, Mini, None};
    let rules = Ruleset::read(Some("league"), "versus").unwrap();
    // Lines, spin, whether it is perfect; the combo and the chain before it; the parts sent.
    for (lines, spin, perfect, combo, back_to_back, parts) in [
        (2, Mini, false, 0, 0, [0, 0, 0, 1, 0]),
        (3, Mini, false, 0, 1, [0, 0, 0, 3, 0]),
        (2, Full, false, 1, 30, [0, 0, 0, 6, 0]),
        (4, None, false, 4, 1, [0, 0, 0, 10, 0]),
        (1, None, false, 1, 0, [0, 0, 0, 0, 0]),
        (1, None, false, 2, 0, [0, 0, 0, 1, 0]),
        (1, None, false, 6, 0, [0, 0, 0, 2, 0]),
        (1, None, false, 16, 0, [0, 0, 0, 3, 0]),
        (1, None, false, 0, 4, [0, 0, 0, 0, 0]),
        (2, None, false, 0, 5, [1, 1, 2, 1, 0]),
        (1, None, false, 0, 9, [3, 3, 2, 0, 0]),
        (2, None, true, 0, 9, [0, 0, 0, 2, 5]),
    ] {
        let lock = Lock {
            rows: (1 << lines) - 1,
            spin,
            perfect,
            locked_out: false,
        };
        let mut streak = Streak {
            combo,
            back_to_back,
        };
        let strike = (rules.bonuses).strike(&rules.attack, &mut streak, lock, false, 1.0);
        assert_eq!(
            strike.parts, parts,
            "{lines} {spin:?} {combo} {back_to_back}"
        );
    }
}

#[test]
fn a_stuck_s_keeps_the_chain_and_is_no_t_spin() {
    let mut played = TestMatch::new(
        &format!("{VERSUS} --queue S --soft-drop 0"),
        "#.........\n####..####\n###..#####",
    );
    played.of::<Totals>(0).streak.back_to_back = 1;
    played.tap("turn_right left soft_drop turn_right hard_drop");
    assert_eq!(
        (played.attacks(1), played.totals().streak.back_to_back),
        (vec![2], 2)
    );
    assert_eq!(played.stat("t_spins"), 0);
}

#[test]
fn a_broken_chain_sends_its_surge_as_three_attacks() {
    let mut played = TestMatch::league("I", "#.........\n###....###");
    played.of::<Totals>(0).streak.back_to_back = 8;
    played.tap("hard_drop");
    assert_eq!(played.attacks(1), [2, 2, 3]);
}

#[test]
fn an_attack_cancels_double_in_the_opener_unless_its_player_is_ahead() {
    for (placed, sent, left) in [(13, 10, 2), (14, 0, 6), (0, 11, 6)] {
        let mut played = TestMatch::league("I", WELL);
        let mut totals = played.of::<Totals>(0);
        let round = totals.round.as_mut().unwrap();
        (round.pieces, round.sent) = (placed, sent);
        played.wait_for(10);
        played.tap(TETRIS);
        assert_eq!(
            [0, 1].map(|seat| played.attacks(seat)),
            [vec![left], vec![]]
        );
    }
}

#[test]
fn garbage_rises_eight_rows_at_a_time_with_one_hole_and_a_tetris_of_it_sends_five() {
    let mut played = TestMatch::league("OOI", "");
    played.wait_for(12);
    played.tap("hard_drop");
    assert_eq!(played.of::<Matrix>(0).garbage_rows(), 8);
    played.tap("hard_drop");
    let columns = *played.of::<Matrix>(0).board().columns();
    let open: Vec<_> = (0..10).filter(|&x| columns[x] & 0xfff == 0).collect();
    assert_eq!((open.len(), played.of::<Matrix>(0).garbage_rows()), (1, 12));

    // Upright, an I is in the sixth column.
    played.tap("turn_right");
    let way = if open[0] < 5 { "left" } else { "right" };
    (0..open[0].abs_diff(5)).for_each(|_| played.tap(way));
    played.tap("hard_drop");
    assert_eq!(played.attacks(1), [5]);
    assert_eq!(played.stat("attack_per_100_pieces"), 167);
    let so_far = played.totals().time.0;
    played.run(1200 - so_far);
    assert_eq!(played.stat("vs_score"), 90);
}

#[test]
fn gravity_and_attacks_grow_late_in_a_round() {
    let mut played = TestMatch::league("I", WELL);
    let rules = played
        .app
        .world()
        .get::<Tetris>(played.match_id)
        .unwrap()
        .clone();
    let mut totals = played.totals();
    let rows_in_ten_seconds = [0.0, 120.0, 220.0].map(|seconds| {
        totals.round.as_mut().unwrap().time = Ticks::from_seconds(seconds);
        Gravity::of(&rules, Seat(0), &totals).rows_in(Ticks(1200))
    });
    assert_eq!(rows_in_ten_seconds, [12, 12, 222]);

    played.of::<Totals>(0).round.as_mut().unwrap().time = Ticks::from_seconds(245.0);
    played.tap(TETRIS);
    assert_eq!(played.attacks(1), [6]);
}

#[test]
fn a_piece_may_lock_above_the_field_and_a_clear_lifts_the_next() {
    let tower = "#########.\n".repeat(20);
    for (rules, is_out) in [("guideline", true), ("league", false)] {
        let mut played = TestMatch::alone(&format!("--rules {rules} --queue OO"), &tower);
        played.tap("left left left left hard_drop");
        assert_eq!(*played.of::<PieceState>(0) == PieceState::ToppedOut, is_out);
    }
    let tower = "....#####.\n".repeat(23);
    for (combo, is_out) in [(0, true), (1, false)] {
        let mut played = TestMatch::waiting("--seat human --rules league --queue O", &tower);
        played.of::<Totals>(0).streak.combo = combo;
        played.run(COUNTDOWN);
        assert_eq!(*played.of::<PieceState>(0) == PieceState::ToppedOut, is_out);
    }
}

#[test]
fn a_piece_locks_as_soon_as_it_has_spent_its_resets() {
    let mut played = TestMatch::alone("--rules league --queue O --soft-drop 0", "");
    played.tap("soft_drop");
    (0..7).for_each(|_| played.tap("left right"));
    assert_eq!(played.totals().pieces, 0);
    played.tap("left");
    assert_eq!(played.totals().pieces, 1);
}

#[test]
fn bots_steer_each_piece_to_where_they_meant() {
    for bot in ["four-rules", "expert"] {
        let setup = format!("--mode endless --rules league --seat {bot} --pps 20");
        let mut played = TestMatch::new(&setup, "");
        played.run(600);
        assert_eq!(played.totals().pieces, 100);
    }
}

#[test]
fn handling_can_be_given_in_frames() {
    let column_after = |flags: &str| {
        let mut played = TestMatch::alone(&format!("--queue O {flags}"), "");
        played.set("left", true);
        played.run(15);
        played.piece().x
    };
    assert_eq!(
        column_after("--das 6f --arr 1.5F"),
        column_after("--das 100 --arr 25")
    );
    assert_ne!(
        column_after("--das 6f --arr 1.5F"),
        column_after("--das 6 --arr 1")
    );
    let refused = Games::new(TetrisPlugin)
        .headless()
        .start("tetris --seat human --das 61f", 1);
    assert!(refused.unwrap_err().to_string().contains("0f to 60f"));
}
