//! Does what a room is asked to.

use bevy::prelude::*;
use sim::{Inputs, Seats};
use stacker::{Cell, Piece};
use stage::Notice;
use tape::{Recording, change_seat};

use super::history::History;
use crate::coaching::advice;
use crate::position::StartingPosition;
use crate::rules::{Matrix, Mode, SavedWell, Tetris, Weightless};

/// On a match of practice that is being played.
#[derive(Component, Default)]
pub(super) struct Room {
    pub asked: Vec<Tool>,
    history: History,
    /// What the stroke in progress leaves in a cell.
    ink: Option<Cell>,
    advises: bool,
    /// The well that the advice on show is for.
    advised: Option<SavedWell>,
}

pub(super) enum Tool {
    Undo,
    Redo,
    Advise,
    Gravity,
    OtherPiece,
    Garbage,
    Clear,
    /// Gives hold, or else the preview with that number, the next kind of piece.
    Cycle(Option<usize>),
    /// Fills an empty cell or empties a full one, and has the rest of the stroke do the same.
    BeginStroke(IVec2),
    Paint(IVec2),
    Queue(Vec<Piece>),
    Load(StartingPosition),
}

pub(super) fn open_rooms(
    matches: Query<(Entity, &Tetris), Added<Recording>>,
    mut commands: Commands,
) {
    for (match_id, _) in matches
        .iter()
        .filter(|(_, rules)| rules.mode == Mode::Practice)
    {
        commands.entity(match_id).try_insert_if_new(Room::default());
    }
}

pub(super) fn run_rooms(world: &mut World, rooms: &mut QueryState<(Entity, &mut Room, &Seats)>) {
    let taken = rooms
        .iter_mut(world)
        .map(|(match_id, mut room, seats)| (match_id, std::mem::take(&mut *room), seats[0]));
    for (match_id, mut room, seat) in taken.collect::<Vec<_>>() {
        let asked = std::mem::take(&mut room.asked);
        if world.entity(seat).contains::<Inputs>() {
            room.follow_play(world.entity(seat));
            asked
                .into_iter()
                .for_each(|tool| _ = room.work(tool, world, seat));
        }
        room.advise(world, match_id, seat);
        world.entity_mut(match_id).insert(room);
    }
}

fn next_kind(piece: Option<Piece>) -> Option<Piece> {
    Piece::ALL
        .get(piece.map_or(0, |it| it as usize + 1))
        .copied()
}

impl Room {
    fn follow_play(&mut self, seat: EntityRef) {
        let is_new = |well: &SavedWell| {
            (self.history.now.as_ref()).is_none_or(|it| it.totals.pieces != well.totals.pieces)
        };
        if let Some(well) = SavedWell::of(seat).filter(is_new) {
            self.history.push(well);
        }
    }

    fn work(&mut self, tool: Tool, world: &mut World, seat: Entity) -> Option<()> {
        let live = SavedWell::of(world.entity(seat));
        let is_topped_out = live.is_none();
        let mut well = live.or_else(|| self.history.now.clone())?;
        match tool {
            Tool::Advise => {
                self.advises ^= true;
                return None;
            }
            Tool::Gravity => return switch_gravity(world, seat),
            // The piece that topped out has left no step of its own.
            Tool::Undo if is_topped_out && world.get::<Matrix>(seat) != Some(&well.matrix) => {}
            Tool::Undo => self.history.undo(),
            Tool::Redo => self.history.redo(),
            Tool::Paint(cell) => {
                well.matrix
                    .paint((cell.x as usize, cell.y as usize), self.ink);
                self.history.now = Some(well);
            }
            change => {
                self.change(change, &mut well);
                self.history.push(well);
            }
        }
        let well = self.history.now.clone()?;
        let put = |world: &mut World| {
            well.put(&mut world.entity_mut(seat));
            Ok(())
        };
        change_seat(world, seat, put).ok()
    }

    fn change(&mut self, tool: Tool, well: &mut SavedWell) {
        let first = Piece::ALL[0];
        match tool {
            Tool::OtherPiece => well.current = next_kind(Some(well.current)).unwrap_or(first),
            Tool::Garbage => well.raise(),
            Tool::Clear => (well.matrix, well.totals.streak) = default(),
            Tool::Cycle(None) => well.queue.held = next_kind(well.queue.held),
            Tool::Cycle(Some(index)) => {
                let preview = &mut well.queue.previews[index];
                *preview = next_kind(Some(*preview)).unwrap_or(first);
            }
            Tool::BeginStroke(cell) => {
                let (x, y) = (cell.x as usize, cell.y as usize);
                let is_empty = well.matrix.rows().get(y).is_none_or(|row| row[x].is_none());
                self.ink = is_empty.then_some(Cell::Garbage);
                well.matrix.paint((x, y), self.ink);
            }
            Tool::Queue(pieces) => well.set_pieces(&pieces),
            Tool::Load(position) => {
                (well.matrix, well.queue.held) = (Matrix::new(&position.rows), position.held);
                well.set_pieces(&position.queue);
            }
            Tool::Undo | Tool::Redo | Tool::Advise | Tool::Gravity | Tool::Paint(_) => {}
        }
    }

    fn advise(&mut self, world: &mut World, match_id: Entity, seat: Entity) {
        let well = SavedWell::of(world.entity(seat)).filter(|_| self.advises);
        if well != self.advised {
            let remark = well.as_ref().and_then(|_| advice(world, seat));
            world
                .entity_mut(match_id)
                .insert(remark.unwrap_or_default());
            self.advised = well;
        }
    }
}

fn switch_gravity(world: &mut World, seat: Entity) -> Option<()> {
    let was_off = world.entity(seat).contains::<Weightless>();
    world.write_message(Notice(format!(
        "Gravity is {}.",
        if was_off { "on" } else { "off" }
    )));
    let switch = |world: &mut World| {
        match was_off {
            true => world.entity_mut(seat).remove::<Weightless>(),
            false => world.entity_mut(seat).insert(Weightless),
        };
        Ok(())
    };
    change_seat(world, seat, switch).ok()
}
