//! Placements by number, through a small app.

use std::collections::BTreeSet;

use bevy::prelude::*;
use sim::{Dice, Games, Headless, Learner, Occupant, Outcome, OutsideCommand, Ticks, Turn};
use stacker::{Placement, Spin, parse_rows};

use super::LEARNING;
use super::placements::{CONTROLS, placement_of, side_of};
use crate::TetrisPlugin;
use crate::position::to_fumen;
use crate::rules::{Matrix, Totals};

struct Pupil {
    app: Headless,
    match_id: Entity,
    seat: Entity,
}

impl Pupil {
    fn new(flags: &str, seed: u64) -> Self {
        let mut app = Games::new(TetrisPlugin).headless();
        let mut launch = app.launch(&format!("tetris --seat human {flags}")).unwrap();
        launch.seats[0].0 = Occupant::Outside(OutsideCommand::learner());
        let match_id = launch.start(app.world_mut(), seed).unwrap();
        (LEARNING.skip_wait)(app.world_mut(), match_id);
        let seat = app.seat(match_id, 0).unwrap();
        Self {
            app,
            match_id,
            seat,
        }
    }

    fn legal(&self) -> Vec<usize> {
        let (turns, mut mask) = (CONTROLS.turns.unwrap(), vec![false; CONTROLS.actions]);
        assert_eq!((turns.turn)(self.app.world(), self.seat), Turn::Ready);
        (turns.mask)(self.app.world(), self.seat, &mut mask);
        (0..mask.len()).filter(|&action| mask[action]).collect()
    }

    fn play(&mut self, action: usize, step: Ticks) {
        let mut learner = self.app.world_mut().get_mut::<Learner>(self.seat).unwrap();
        (learner.chosen, learner.step) = (Some(action as u16), step);
        sim::run_ticks(self.app.world_mut(), self.match_id, step);
    }

    fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.seat).unwrap()
    }
}

#[test]
fn the_mask_has_each_columns_four_highest_placements_once_and_each_locks_where_it_says() {
    let terms = [
        ("", 1),
        ("--rules league", 1),
        ("--level 20", 1),
        ("--level 9", 30),
    ];
    for (seed, (flags, step)) in (0..40).zip(terms.into_iter().cycle()) {
        let (mut pupil, mut dice) = (Pupil::new(flags, seed), Dice::new(seed, 0));
        while pupil.app.world().get::<Outcome>(pupil.match_id).is_none() {
            let (legal, (rules, side)) = (
                pupil.legal(),
                side_of(pupil.app.world(), pupil.seat).unwrap(),
            );
            let (mut board, steering) = (*side.matrix.board(), side.steering(rules));
            let falling = side.piece_state.falling().unwrap().placement;
            let reserve = side
                .queue
                .reserve()
                .and_then(|it| steering.spawn(&board, it));
            let mut reachable = BTreeSet::new();
            for (hold, from) in [(false, Some(falling)), (true, reserve)] {
                let moves = from.map(|from| steering.moves(&board, from));
                let all: Vec<_> = moves.iter().flat_map(|it| it.iter()).collect();
                let column = |it: &Placement| {
                    (
                        it.location.orientation,
                        it.location.x,
                        it.spin == Spin::None,
                    )
                };
                let height = |it: &Placement| (it.location.y, it.spin);
                let is_high = |it: &&Placement| {
                    all.iter()
                        .filter(|other| column(other) == column(it) && height(other) > height(it))
                        .count()
                        < 4
                };
                reachable.extend(all.iter().filter(is_high).map(|&it| (hold, it)));
            }
            let meaning = |action| placement_of(rules, &side, action).unwrap();
            let numbered = legal
                .iter()
                .map(|&it| (it >= CONTROLS.actions / 2, meaning(it)));
            assert_eq!(
                (legal.len(), numbered.collect()),
                (reachable.len(), reachable)
            );

            let (action, pieces) = (
                legal[dice.below(legal.len() as u32) as usize],
                side.totals.pieces,
            );
            board.lock(meaning(action));
            pupil.play(action, Ticks(step));
            assert_eq!(
                *pupil.get::<Matrix>().board(),
                board,
                "{flags}, seed {seed}"
            );
            assert_eq!(pupil.get::<Totals>().pieces, pieces + 1);
        }
    }
}

#[test]
fn an_action_of_the_spin_half_scores_its_spin() {
    let rows = parse_rows("XX........\nX...XXXXXX\nXX.XXXXXXX").unwrap();
    let board = to_fumen(&rows, None, std::iter::empty());
    let mut pupil = Pupil::new(&format!("--seat rookie --queue T --board '{board}'"), 1);
    // No hold, a spin, the highest, facing south, in the third column.
    let action = (4 * 4 + 2) * 10 + 2;
    assert!(pupil.legal().contains(&action));
    pupil.play(action, Ticks(60));
    assert_eq!(
        (pupil.get::<Totals>().lines, pupil.get::<Totals>().attack),
        (2, 4)
    );
}

#[test]
fn an_illegal_action_drops_the_piece_where_it_is() {
    let mut pupil = Pupil::new("--queue O", 1);
    assert!(!pupil.legal().contains(&9));
    pupil.play(9, Ticks(1));
    assert_eq!(
        pupil.get::<Matrix>().board().heights(),
        [0, 0, 0, 0, 2, 2, 0, 0, 0, 0]
    );
}
