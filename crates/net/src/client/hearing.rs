//! A client's frame: it listens, plays, and then speaks.

use std::time::Duration;

use bevy::prelude::*;
use sim::Occupant;

use super::following::Following;
use super::member::{Client, Ready};
use super::news::News;
use super::socket::Ticket;
use super::system;
use crate::address::Link;
use crate::play::Session;
use crate::protocol::{HOST, Hear, MemberId, Say, Taker, tidy};

impl Client {
    /// Listens, plays and speaks for one frame.
    pub fn update(&mut self, world: &mut World, frame: Duration) -> Vec<News> {
        let (mut news, mut heard) = (Vec::new(), Vec::new());
        if self.is_closed {
            return news;
        }
        let was_up = self.line.is_up();
        let listened = self.line.poll(frame, &mut heard);
        if was_up && self.line.tries_for().is_some() {
            news.push(News::Trouble(
                "the connection is lost; trying again for a minute".into(),
            ));
        }
        for message in heard {
            let result = self.hear(world, message);
            news.extend(self.unless_stopped(result));
        }
        let times = (frame, self.delay());
        if let Some(following) = &mut self.following {
            let result = following.play(world, times, (&mut self.line, &self.folder));
            news.extend(self.unless_stopped(result));
        }
        if let Err(why) = listened.and_then(|()| self.speak(world).map_err(|it| it.to_string())) {
            news.extend(self.unless_stopped(Err(why.clone())));
            news.push(News::Closed(why));
            self.is_closed = true;
        }
        news
    }

    fn unless_stopped(&mut self, result: Result<Option<News>, String>) -> Option<News> {
        result.unwrap_or_else(|why| self.following.as_mut()?.stop(why))
    }

    /// About how long another player's intents take to come.
    fn delay(&self) -> Duration {
        let me = self.me().map(|it| it.id);
        let others = self
            .room
            .members
            .iter()
            .filter(|it| it.is_seated && Some(it.id) != me);
        let (sum, count) = others.fold((0, 0), |(sum, count), it| {
            (sum + u64::from(it.ping_ms), count + 1)
        });
        (self.line.ping() + Duration::from_millis(sum / count.max(1))) / 2
    }

    /// An error says why the match has to stop.
    fn hear(&mut self, world: &mut World, message: Hear) -> Result<Option<News>, String> {
        let me = self.place.as_ref().map_or(HOST, |(_, me)| *me);
        match (message, &mut self.following) {
            (Hear::Welcome { code, key, me }, following) => {
                following.iter_mut().for_each(Following::lose_touch);
                self.told = default();
                let link = Link {
                    server: self.server.clone(),
                    code,
                };
                if self.place.replace((link.clone(), me)).is_none() {
                    system::remember(&self.folder, Some((&link, Ticket { code, key })));
                    return Ok(Some(News::Entered(link)));
                }
            }
            (Hear::Room(room), _) => (self.room, self.told.has_dealt) = (room.tidied(), false),
            (
                Hear::Begin {
                    round,
                    has_lost_seat,
                    ..
                },
                Some(it),
            ) if it.session.round == round && !(has_lost_seat && it.is_live()) => {}
            (
                Hear::Begin {
                    round,
                    start,
                    takers,
                    has_lost_seat,
                },
                _,
            ) => {
                return Ok(self.begin(
                    world,
                    round,
                    &start,
                    &takers,
                    Some(me).filter(|_| !has_lost_seat),
                ));
            }
            (Hear::Turn(turn), Some(it)) => it.take_turn(turn, (&self.room, me), &mut self.line)?,
            (Hear::Moves(all), Some(it)) => {
                all.iter().try_for_each(|moves| it.session.receive(moves))?
            }
            (Hear::Go { wait_ms }, Some(it)) => {
                it.session.go_after(
                    Duration::from_millis(wait_ms.into()).saturating_sub(self.line.ping() / 2),
                );
            }
            _ => {}
        }
        Ok(None)
    }

    fn begin(
        &mut self,
        world: &mut World,
        round: u32,
        start: &str,
        takers: &[Taker],
        me: Option<MemberId>,
    ) -> Option<News> {
        let (mut earlier, mut shown) = (self.following.take(), None);
        if let Some(same) = earlier.take_if(|it| it.session.round == round) {
            shown = same.session.shown();
        }
        let mut session = match Session::begin(&self.games, round, start, takers, me) {
            Ok(session) => session,
            Err(cause) => {
                self.line.say(&Say::GiveUp);
                return Some(News::Stopped(
                    format!("the host's match cannot be played: {}", tidy(&cause, 200)),
                    None,
                ));
            }
        };
        if takers.iter().any(|it| Some(it.owner) == me) {
            (self.ready, self.seed) = (Ready::No, None);
        }
        let guest = session.game().occupant(&self.player, world.resource()).ok();
        let hand = |(seat, taker): (usize, &Taker)| match (&self.hosting, &guest) {
            _ if Some(taker.owner) != me => None,
            (Some(hosting), _) => hosting.hand(seat).cloned(),
            // A host who has started again has lost its set-up, and stand-ins play for its bots.
            (None, Some(Occupant::Human)) if taker.handling.is_none() => None,
            (None, guest) => guest.clone().map(|it| (it, default())),
        };
        session.set_hands(takers.iter().enumerate().map(hand).collect());
        shown.inspect(|_| _ = session.show(world, shown));
        self.following = Some(Following::new(session));
        earlier?.stop("the next match has begun".into())
    }
}
