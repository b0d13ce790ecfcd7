//! A client's part in the room's latest match, from its first message to its result.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use tape::Replay;

use super::line::Line;
use super::news::News;
use super::parting::Parting;
use crate::play::Session;
use crate::protocol::{MemberId, Room, Say, Turn};

/// It outlasts its match, since the last intents may have to be sent again.
pub(super) struct Following {
    pub session: Session,
    stage: Stage,
    parting: Option<Parting>,
    /// What it has to say of its end, and whether this connection has carried that.
    last_word: Option<(Say, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    CatchingUp,
    Dealt,
    Ended,
    Stopped,
}

impl Following {
    pub(super) fn new(session: Session) -> Self {
        Self {
            session,
            stage: Stage::CatchingUp,
            parting: None,
            last_word: None,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self.stage, Stage::CatchingUp | Stage::Dealt)
    }

    pub(super) fn is_dealt(&self) -> bool {
        self.stage == Stage::Dealt
    }

    pub(super) fn lose_touch(&mut self) {
        self.session.lose_touch();
        self.last_word
            .iter_mut()
            .for_each(|(_, is_said)| *is_said = false);
    }

    pub(super) fn give_up(&mut self) {
        self.last_word.get_or_insert((Say::GiveUp, false));
    }

    /// What there is so far of a match that is not over.
    pub(super) fn unfinished(&self) -> Option<Replay> {
        self.session
            .replay()
            .filter(|it| self.is_live() && it.head.ticks.0 > 0)
    }

    /// Ends a match that is not over.
    pub(super) fn stop(&mut self, why: String) -> Option<News> {
        let news = self
            .is_live()
            .then(|| News::Stopped(why, self.unfinished().map(Box::new)))?;
        self.stage = Stage::Stopped;
        self.give_up();
        Some(news)
    }

    pub(super) fn take_turn(
        &mut self,
        turn: Turn,
        (room, me): (&Room, MemberId),
        line: &mut Line,
    ) -> Result<(), String> {
        match turn {
            Turn::Abandoned => return Err("every player has left".into()),
            Turn::Parted { second, between } => {
                self.parting.get_or_insert(Parting::new(second));
                if between.contains(&me) {
                    line.say(&Say::State(
                        serde_json::to_string(&self.session.state_at(second)).unwrap_or_default(),
                    ));
                }
            }
            Turn::State { of, state } => {
                let member = room.members.iter().find(|it| it.id == of);
                if let Some(parting) = &mut self.parting {
                    parting.add(member.map(|it| it.name.clone()).unwrap_or_default(), state);
                }
            }
            Turn::Handover { .. } | Turn::Forfeit { .. } => self.session.take_turn(turn)?,
        }
        Ok(())
    }

    /// Plays a frame, and sends what is due. An error says why the match has to [stop](Self::stop).
    pub(super) fn play(
        &mut self,
        world: &mut World,
        (frame, delay): (Duration, Duration),
        (line, folder): (&mut Line, &Path),
    ) -> Result<Option<News>, String> {
        if let Some(parting) = self.parting.take_if(|it| it.is_gathered(frame)) {
            return self
                .unfinished()
                .map_or(Ok(None), |it| Err(parting.keep(folder, &it.head.report)));
        } else if self.stage != Stage::Stopped && self.parting.is_none() {
            self.session.play(world, frame, delay)?;
        }
        self.session
            .take_outbox()
            .iter()
            .for_each(|message| line.say(message));
        let news = self.next_stage();
        if let Some((word, is_said @ false)) = self
            .last_word
            .as_mut()
            .filter(|_| self.session.is_in_touch())
        {
            line.say(word);
            *is_said = true;
        }
        Ok(news)
    }

    fn next_stage(&mut self) -> Option<News> {
        match self.stage {
            Stage::CatchingUp | Stage::Dealt if self.session.is_over() => {
                let replay = self.session.replay()?;
                let (winner, hash) = (replay.head.report.winner, replay.head.report.hash);
                (self.stage, self.last_word) =
                    (Stage::Ended, Some((Say::Result { winner, hash }, false)));
                Some(News::Ended(Box::new(replay)))
            }
            Stage::CatchingUp if self.session.is_current() => {
                self.stage = Stage::Dealt;
                Some(News::Dealt)
            }
            Stage::Dealt if self.last_word.is_none() => {
                let failure = self.session.failure.clone()?;
                self.give_up();
                Some(News::Trouble(failure))
            }
            _ => None,
        }
    }
}
