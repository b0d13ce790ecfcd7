//! Royale: targets, badges, places, and its end.

use serde_json::json;
use sim::{End, Intent, Seat, Snapshot, StoredSnapshot};

use super::*;
use crate::rules::{Contender, Garbage, Key, KeyPresses, Tactic};

/// Each I clears the four rows that it stands in.
const WELL: &str = "#####.####\n";

fn people(count: usize, flags: &str) -> TestMatch {
    let seats = " --seat human".repeat(count);
    let setup = format!("--mode royale{seats} --queue IIIIIIIIIIII {flags}");
    TestMatch::new(&setup, &WELL.repeat(9))
}

impl TestMatch {
    fn aim(&mut self, seat: usize, tactic: Tactic) {
        self.of::<KeyPresses>(seat).1 = Some(tactic);
        self.run(1);
    }

    fn send_tetris(&mut self) {
        self.tap("turn_right hard_drop");
    }

    fn top_out(&mut self, seats: &[usize]) {
        for &seat in seats {
            *self.of::<PieceState>(seat) = PieceState::ToppedOut;
        }
        self.run(1);
    }

    fn waiting_lines<const N: usize>(&mut self) -> [u32; N] {
        std::array::from_fn(|seat| self.of::<Garbage>(seat).lines())
    }

    fn target(&mut self, seat: usize) -> Option<u8> {
        self.of::<Contender>(seat).target.map(|seat| seat.0)
    }
}

fn places(report: &Report) -> Vec<u64> {
    report.seats.iter().map(|it| it.stats["place"]).collect()
}

#[test]
fn an_attack_goes_to_the_seat_that_was_picked() {
    let mut played = people(3, "");
    played.aim(1, Tactic::Seat(Seat(2)));
    played.aim(0, Tactic::Seat(Seat(2)));
    played.send_tetris();
    assert_eq!(played.waiting_lines(), [0, 0, 4]);
}

#[test]
fn an_answer_goes_to_every_attacker_and_grows_with_their_number() {
    let mut played = people(4, "");
    for (seat, target) in [(1, 0), (2, 0), (3, 1)] {
        played.aim(seat, Tactic::Seat(Seat(target)));
    }
    played.tap("royale.attackers");
    played.send_tetris();
    assert_eq!(played.waiting_lines(), [0, 5, 5, 0]);
}

#[test]
fn the_leader_has_the_most_spoils_and_the_weakest_the_highest_stack_to_come() {
    let mut played = people(4, "");
    played.of::<Contender>(2).spoils = 1;
    played.of::<Garbage>(3).waiting.push_back((1, Ticks(0)));
    played.tap("royale.leader");
    assert_eq!(played.target(0), Some(2));
    played.tap("royale.weakest");
    assert_eq!(played.target(0), Some(3));
    played.of::<Garbage>(1).waiting.push_back((2, Ticks(0)));
    played.run(120);
    assert_eq!(played.target(0), Some(1));
}

#[test]
fn a_random_target_is_anyone_else_who_is_still_in() {
    let mut played = people(5, "");
    played.top_out(&[2]);
    let mut targets = std::collections::BTreeSet::new();
    for _ in 0..40 {
        played.aim(0, Tactic::Random);
        targets.extend(played.target(0));
    }
    assert_eq!(targets, [1, 3, 4].into());
}

#[test]
fn a_knock_out_takes_the_victims_spoils_and_strengthens_attacks() {
    let mut played = people(4, "");
    played.aim(3, Tactic::Seat(Seat(2)));
    played.of::<Contender>(1).spoils = 2;
    played.aim(0, Tactic::Seat(Seat(1)));
    played.send_tetris();
    played.top_out(&[1]);
    assert_eq!(played.stat("knockouts"), 1);
    assert_eq!(played.of::<Contender>(0).tactic, Tactic::Random);

    // Back to back, it is five lines, and two badges add half.
    played.aim(0, Tactic::Seat(Seat(3)));
    played.send_tetris();
    assert_eq!(played.waiting_lines(), [0, 0, 0, 7]);
}

#[test]
fn an_old_attack_earns_no_knock_out() {
    let mut played = people(3, "--gravity 0");
    played.aim(0, Tactic::Seat(Seat(1)));
    played.send_tetris();
    played.run(21 * 120);
    played.top_out(&[1]);
    assert_eq!(played.stat("knockouts"), 0);
}

#[test]
fn attacks_leave_at_most_twelve_lines_waiting() {
    let mut played = people(3, "");
    played.of::<Garbage>(1).waiting.push_back((10, Ticks(0)));
    played.aim(0, Tactic::Seat(Seat(1)));
    played.send_tetris();
    assert_eq!(played.waiting_lines(), [0, 12, 0]);
}

#[test]
fn garbage_waits_longer_the_more_are_left() {
    let ready = |seats| {
        let mut played = people(seats, "");
        played.aim(0, Tactic::Seat(Seat(1)));
        played.send_tetris();
        played.of::<Garbage>(1).waiting[0].1
    };
    assert_eq!(ready(8) - ready(3), Ticks::from_seconds(2.0));
}

#[test]
fn the_last_one_in_wins_and_those_who_fall_together_share_a_place() {
    let mut played = people(5, "");
    played.top_out(&[0]);
    played.top_out(&[1, 4]);
    assert_eq!(places(&played.finish(0.1)), [5, 3, 0, 0, 3]);

    let mut played = people(3, "");
    played.top_out(&[2]);
    played.top_out(&[0]);
    let report = played.finish(1.0);
    assert_eq!(
        (report.winner, places(&report)),
        (Some(Seat(1)), vec![2, 1, 3])
    );
}

#[test]
fn the_first_to_a_goal_wins_and_the_lower_stack_comes_next() {
    let mut played = people(3, "--goal 4");
    played.aim(0, Tactic::Seat(Seat(1)));
    played.send_tetris();
    let report = played.finish(1.0);
    assert_eq!(
        (report.winner, places(&report)),
        (Some(Seat(0)), vec![1, 3, 2])
    );
}

#[test]
fn every_royale_ends_whoever_sits_idle() {
    for (seats, flags, seconds) in [
        (" --seat human".repeat(16), "", 200.0),
        (" --seat human".repeat(3), "--gravity 0 --garbage 0", 903.0),
        (" --seat four-rules".repeat(3), "--garbage 0", 903.0),
        (" --seat human --seat rookie".repeat(2), "", 400.0),
    ] {
        let report = TestMatch::start(&format!("--mode royale{seats} {flags}")).finish(seconds);
        assert_eq!(report.end, End::Finished, "{seats} {flags}");
        assert!(places(&report).contains(&1) && !places(&report).contains(&0));
    }
}

#[test]
fn the_usual_field_is_sixteen_opponents_up_to_expert_who_use_every_tactic() {
    let mut played = TestMatch::start("--mode royale");
    let mut used = Vec::new();
    for _ in 0..90 {
        played.run(120);
        used.extend((0..16).map(|seat| played.of::<Contender>(seat).tactic));
    }
    assert!(Tactic::KEYED.iter().all(|(it, _)| used.contains(it)));
    let names: Vec<_> = played
        .finish(0.0)
        .seats
        .into_iter()
        .map(|it| it.name)
        .collect();
    assert_eq!([&names[0], &names[15]], ["rookie", "expert"]);
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_royale_is_a_function_of_its_rules_seed_and_intents() {
    let setup =
        "tetris --mode royale --seat raja --seat rookie --seat bruno --seat dozy --seat koa";
    sim::check::all(&Games::new(TetrisPlugin), setup, Ticks::from_seconds(60.0));
}

#[test]
fn a_tactic_follows_the_presses_in_a_replay() {
    let keyed = Tactic::KEYED.map(|(tactic, _)| Some(tactic));
    let tactics = keyed
        .into_iter()
        .chain([Some(Tactic::Seat(Seat(15))), None]);
    for (tactic, last) in tactics.zip([100, 101, 102, 103, 215, 15]) {
        let (intent, mut numbers) = (
            KeyPresses(vec![(Key::Hold, true)], tactic, None),
            Vec::new(),
        );
        intent.write(&mut numbers);
        assert_eq!(numbers.last(), Some(&last));
        assert_eq!(KeyPresses::read(&numbers), Some(intent));
    }
    for numbers in [&[16][..], &[104], &[216], &[100, 0], &[i32::MIN]] {
        assert_eq!(KeyPresses::read(numbers), None);
    }
}

#[test]
fn no_other_mode_stores_or_reports_anything_of_royale() {
    let mut played = TestMatch::start("--seat rookie --seat rookie");
    let report = json!(played.finish(5.0)).to_string();
    let stored = json!(Snapshot::take(played.app.world(), played.match_id).store()).to_string();
    assert!(!stored.contains("royale") && !stored.contains("contender"));
    assert!(!report.contains("place") && !report.contains("knockouts"));
}

#[test]
fn a_saved_royale_that_names_a_seat_it_lacks_is_refused() {
    let mut played = people(3, "");
    let sound = json!(Snapshot::take(played.app.world(), played.match_id).store());
    for (field, value) in [
        ("target", json!(3)),
        ("attackers", json!(8)),
        ("tactic", json!({"seat": 200})),
        ("hit_by", json!([9, 0])),
        ("place", json!(0)),
    ] {
        let mut stored = sound.clone();
        stored["members"][1]["tetris.contender"][field] = value;
        let stored: StoredSnapshot = serde_json::from_value(stored).unwrap();
        let refusal = stored.load(played.app.world_mut()).err();
        assert_eq!(refusal.as_deref(), Some("its field of players is damaged"));
    }
}
