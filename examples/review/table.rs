//! Recorded matches between two of a kind, and their reviews.

use std::sync::Arc;

use bevy::prelude::*;
use coach::{Review, Reviewer};
use sim::{Game, Games, Grading, Headless, Outcome, Seat, Ticks};
use tape::{Recording, SeekableReplay, TapePlugin};

use crate::Done;

/// No move takes longer.
const LONGEST_MOVE: u32 = 60 * sim::TICKS_PER_SECOND;

pub(crate) struct Table {
    pub games: Games,
    pub app: Headless,
    pub game: Arc<Game>,
}

impl Table {
    pub(crate) fn new(game: &str) -> Done<Self> {
        let games = Games::new((
            pong::PongPlugin,
            arkanoid::ArkanoidPlugin,
            tetris::TetrisPlugin,
        ));
        let app = games.headless_with(TapePlugin);
        let game = app.catalogue().game(game)?;
        Ok(Self { games, app, game })
    }

    pub(crate) fn start(&mut self, bot: &str, flags: &str, seed: u64) -> Done<Entity> {
        let match_id = self.app.start(
            &format!("{} --seat {bot} --seat {bot} {flags}", self.game.name),
            seed,
        )?;
        Recording::begin(self.app.world_mut(), match_id);
        Ok(match_id)
    }

    /// Plays on for at most so long, and puts the match away.
    pub(crate) fn finish(
        &mut self,
        match_id: Entity,
        seconds: f32,
    ) -> Done<(SeekableReplay, Reviewer)> {
        let report = self
            .app
            .finish(match_id, Ticks::from_seconds(seconds))
            .ok_or("no match")?;
        let replay = SeekableReplay::of(self.app.world(), match_id).ok_or("no replay")?;
        self.app.world_mut().despawn(match_id);
        let reviewer =
            Reviewer::new(&self.games, &replay, &report).ok_or("the game has no coach")?;
        Ok((replay, reviewer))
    }

    pub(crate) fn review(
        &mut self,
        match_id: Entity,
        seconds: f32,
    ) -> Done<(SeekableReplay, Review)> {
        let (replay, reviewer) = self.finish(match_id, seconds)?;
        Ok((replay, reviewer.finish()))
    }

    /// Plays a match that has a `Grading` until a move of a seat ends, and says when that was.
    pub(crate) fn end_move(&mut self, match_id: Entity, seat: Seat) -> Option<Ticks> {
        for _ in 0..LONGEST_MOVE {
            sim::run_ticks(self.app.world_mut(), match_id, Ticks(1));
            let mut entity = self.app.world_mut().entity_mut(match_id);
            let made = entity
                .get_mut::<Grading>()?
                .drain(..)
                .find(|it| it.seat == seat);
            if made.is_some() || entity.contains::<Outcome>() {
                return made.map(|it| it.at);
            }
        }
        None
    }
}
