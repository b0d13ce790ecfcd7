//! What a drill asks for, and whether each placement keeps to it.

use bevy::prelude::*;
use sim::{Happened, Mark, Marked, Remark, Seat, Seats};
use stacker::{Board, Clear, Location, Placement, Spin, Step, Turn, finesse};

use super::marks::{cells_of, label, outline};
use super::openers::Shape;
use crate::rules::{Matrix, Totals, WellIncident};

/// On a drill's match.
#[derive(Component)]
pub(super) struct Task {
    pub goal: Goal,
    pub pieces_left: usize,
}

pub(super) enum Goal {
    /// These places, the next one last, each with the fewest presses.
    Finesse(Vec<Placement>),
    /// What is left of an opener, and whether it is drawn.
    Build(Shape, bool),
    TSpin,
    Dig,
    Combo,
    PerfectClear,
}

impl Task {
    pub(super) fn guide(&self) -> Remark {
        let right = match &self.goal {
            Goal::Finesse(places) => Vec::from_iter(places.last().map(|it| outline(it.location))),
            Goal::Build(left, true) => (left.iter())
                .flat_map(|(piece, cells)| {
                    [Mark::Cells(cells.clone()), label(cells[1], piece.letter())]
                })
                .collect(),
            _ => Vec::new(),
        };
        Remark {
            seat: Some(Seat(0)),
            right,
            ..default()
        }
    }

    /// Counts a piece, and says so if that decides it.
    fn count(
        &mut self,
        (at, clear): (Location, Clear),
        matrix: &Matrix,
        totals: &Totals,
    ) -> Option<Marked> {
        self.pieces_left = self.pieces_left.saturating_sub(1);
        let is_last = self.pieces_left == 0;
        let (is_reached, praise) = match &mut self.goal {
            Goal::Finesse(places) => match places.pop() {
                Some(place) if cells_of(place.location) != cells_of(at) => {
                    return Some(Marked::failed("That piece missed its outline."));
                }
                Some(_) if totals.faults > 0 => return Some(Marked::failed(fewest_keys(at))),
                _ => (is_last, "Every piece took the fewest presses."),
            },
            Goal::Build(left, _) => {
                left.retain(|part| *part != (at.piece, cells_of(at)));
                if left.len() > self.pieces_left {
                    return Some(Marked::failed(
                        "That is not this piece's place. If its place is not ready, hold it.",
                    ));
                } else if clear.lines > 0 && clear.spin == Spin::None {
                    return Some(Marked::failed("The T goes in last, with a turn."));
                }
                (is_last, "That is the opener.")
            }
            Goal::TSpin => (
                clear.spin == Spin::Full && clear.lines >= 2,
                "That is the spin.",
            ),
            Goal::Dig => (matrix.garbage_rows() == 0, "You dug it all out."),
            Goal::Combo if clear.lines == 0 => {
                return Some(Marked::failed(
                    "That piece cleared nothing, which ends the combo.",
                ));
            }
            Goal::Combo => (is_last, "Every piece cleared a line."),
            Goal::PerfectClear => (clear.perfect, "Nothing is left."),
        };
        match is_reached {
            true => Some(Marked::passed(praise)),
            false => is_last.then(|| Marked::failed("You are out of pieces.")),
        }
    }
}

fn fewest_keys(location: Location) -> String {
    let board = Board::default();
    let floor = Placement::from(Location { y: 10, ..location }).dropped(&board);
    let presses = board
        .spawn(location.piece)
        .and_then(|from| finesse(&board, from, floor, default()));
    let words = |(step, is_held)| match (step, is_held) {
        (Step::Left, true) => "hold left",
        (Step::Right, true) => "hold right",
        (Step::Left, false) => "tap left",
        (Step::Right, false) => "tap right",
        (Step::Turn(Turn::Anticlockwise), _) => "turn left",
        _ => "turn right",
    };
    let keys: Vec<_> = presses
        .into_iter()
        .flatten()
        .map(words)
        .chain(["drop"])
        .collect();
    format!("That took more presses than it needs: {}.", keys.join(", "))
}

pub(super) fn mark_drills(
    mut happened: MessageReader<Happened<WellIncident>>,
    mut drills: Query<(&mut Task, &mut Remark, &Seats), Without<Marked>>,
    wells: Query<(&Matrix, &Totals)>,
    mut commands: Commands,
) {
    for event in happened.read() {
        if let Ok((mut task, mut guide, seats)) = drills.get_mut(event.match_id)
            && let Ok((matrix, totals)) = wells.get(seats[0])
            && let Some(marked) = match event.incident {
                WellIncident::Locked { at, clear, .. } => {
                    let marked = task.count((at, clear), matrix, totals);
                    *guide = task.guide();
                    marked
                }
                WellIncident::ToppedOut => Some(Marked::failed("You topped out.")),
                _ => None,
            }
        {
            commands.entity(event.match_id).insert_if_new(marked);
        }
    }
}
