//! What a hit does to each kind of brick. All that follows from one is logged at its time and place.

use physics::Cell;
use sim::Ticks;

use super::collision::Playfield;
use super::incidents::{Incident, What};
use super::wall::Standing;
use crate::levels::{Brick, Dialect, Hue, LBREAKOUT_HUES};

impl Playfield<'_> {
    /// The brick at `cell`, which is visible from now on.
    pub(super) fn reveal(&mut self, cell: Cell) -> Option<Standing> {
        if let Some(secrets) = &mut self.secrets {
            secrets.reveal(cell, self.wall);
        }
        self.wall.get(cell)
    }

    /// Deals one hit to the brick at `cell`.
    pub(super) fn strike(&mut self, cell: Cell, explosive: bool, cause: Incident) {
        match self
            .reveal(cell)
            .filter(|standing| standing.brick.is_breakable())
        {
            None => self.note(cause, What::Resisted(cell)),
            Some(Standing { brick, hits }) if hits <= 1 || explosive => {
                self.smash(cell, explosive, cause);
                if brick == Brick::Growing && !explosive && self.wall.dialect.is_own() {
                    self.grow_around(cell, cause);
                }
            }
            Some(Standing { brick, hits }) => {
                self.wall.set(
                    cell,
                    Some(Standing {
                        brick,
                        hits: hits - 1,
                    }),
                );
                if let Brick::Healing(_) = brick {
                    self.wall
                        .wound(cell, self.now + Ticks::from_seconds(cause.seconds));
                }
                self.note(cause, What::Cracked(cell, brick));
            }
        }
    }

    /// Breaks the brick at `cell`, whatever it is, and sets off the blasts that follow.
    pub(super) fn smash(&mut self, cell: Cell, explosive: bool, cause: Incident) {
        let Some(Standing { brick, .. }) = self.reveal(cell) else {
            return;
        };
        let mut unread = self.log.len();
        self.remove(cell, brick, explosive, cause);
        // The log is the queue of a chain reaction, so blasts spread outward in rings.
        while let Some(incident) = self.log.get(unread) {
            unread += 1;
            let What::Exploded(centre) = incident.what else {
                continue;
            };
            for cell in self.wall.extent().around(centre) {
                if let Some(standing) = self
                    .reveal(cell)
                    .filter(|standing| standing.brick.is_breakable())
                {
                    self.remove(cell, standing.brick, false, cause);
                }
            }
        }
    }

    pub(super) fn hit_boss(&mut self, cause: Incident) {
        self.foes.hit_boss();
        self.note(cause, What::BossHit);
    }

    pub(super) fn note(&mut self, cause: Incident, what: What) {
        self.log.push(Incident { what, ..cause });
    }

    fn remove(&mut self, cell: Cell, brick: Brick, explosive: bool, cause: Incident) {
        // In LBreakout it grows whatever breaks it, unless the ball has turned it into a bomb.
        if brick == Brick::Growing && !explosive && !self.wall.dialect.is_own() {
            self.grow_around(cell, cause);
        }
        self.wall.set(cell, None);
        self.note(cause, What::Broke(cell, brick));
        if explosive || brick == Brick::Explosive {
            self.note(cause, What::Exploded(cell));
        }
    }

    /// No brick grows over the ball that did it. Another ball that is caught in one breaks out.
    fn grow_around(&mut self, centre: Cell, cause: Incident) {
        for cell in self.wall.extent().around(centre) {
            let room = self
                .wall
                .grid()
                .rect(cell)
                .inflate(self.tuning.ball.radius + 1.0);
            if !self.wall.is_solid(self.secrets.as_deref(), cell) && !room.contains(cause.at) {
                let hue = match self.wall.dialect {
                    Dialect::Own => Hue::Green,
                    Dialect::LBreakout => LBREAKOUT_HUES[2 + self.dice.below(6) as usize],
                };
                self.wall.set(cell, Some(Brick::Coloured(hue).into()));
                self.note(cause, What::Grew(cell));
            }
        }
    }
}
