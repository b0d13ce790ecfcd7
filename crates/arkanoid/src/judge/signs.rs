//! What the judge reads of a match, from one seat's side.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use sim::{Elapsed, InMatch, MembersWith, Seats, Ticks};

use crate::levels::Bonus;
use crate::rules::{
    Arkanoid, Boosts, Capsule, Counts, Court, Foes, Mode, OnCourt, SeatProgress, Stage, Wall,
};

/// No race is ever less open than if this share of a level were to come.
const LEAST_TO_COME: f32 = 0.05;

sim::signs! {
    /// How a seat stands.
    pub(crate) struct Signs {
        /// Its levels or rounds, and in a duel those that win.
        won,
        goal,
        /// 1 between two rounds of a duel.
        between,
        /// In a race: the levels that it has still to clear, this one included.
        levels,
        /// The share of this level's bricks that stand, or of its boss's hits. In a duel it is
        /// the share of its own fort.
        share,
        /// The hits that those bricks take, in hundreds.
        work,
        /// The levels' worth that it has left, where the last bricks count for more.
        left,
        /// The mean of that over the seats, and the share of the race that is behind them.
        to_come,
        done,
        /// Its balls beyond the first, up to 2.
        spare_balls,
        /// In a duel: the balls that are coming to it, and those that are behind its paddle.
        incoming,
        behind,
        /// The seconds of pause that it has to sit out.
        wait,
        /// The minutes since it damaged a brick.
        idle,
        /// The balls that it has lost, for each minute.
        fumbles,
        /// 1 with each of these effects.
        laser,
        enlarged,
        catching,
        exit,
        /// Capsules on their way to it: an exit, and a laser or more balls.
        exit_falling,
        help_falling,
        /// The most bricks that it has broken with one shot.
        best_shot,
    }
}

pub(crate) fn read(world: &World, seat: Entity) -> Option<Signs> {
    let match_id = world.get::<InMatch>(seat)?.0;
    let rules = world.get::<Arkanoid>(match_id)?;
    let (progress, boosts) = (world.get::<SeatProgress>(seat)?, world.get::<Boosts>(seat)?);
    let court_id = court_of(world, seat)?;
    let court = world.get::<Court>(court_id)?;
    let minutes = |time: Ticks| time.seconds() / 60.0;
    let mut figures = world.get::<Counts>(seat)?.figures().into_iter();
    let mut signs = Signs {
        won: progress.levels_cleared as f32,
        wait: match court.stage {
            Stage::Countdown(left) | Stage::Lost(left) | Stage::Cleared(left) => left.seconds(),
            Stage::Playing => 0.0,
        },
        idle: minutes(court.idle).min(1.0),
        fumbles: progress.balls_lost as f32 / (1.0 + minutes(world.get::<Elapsed>(match_id)?.0)),
        laser: boosts.has(Bonus::Laser).into(),
        enlarged: boosts.has(Bonus::Enlarge).into(),
        catching: boosts.has(Bonus::Catch).into(),
        exit: boosts.has(Bonus::Exit).into(),
        best_shot: figures.find(|(name, _)| *name == "best_shot")?.1 as f32,
        ..default()
    };
    signs.watch_balls(world, match_id, seat)?;
    signs.watch_capsules(world, match_id, seat)?;
    if rules.mode == Mode::Duel {
        let (wall, own) = (world.get::<Wall>(court_id)?, world.get::<Position>(seat)?);
        let is_own = |&(cell, _): &_| wall.grid().rect(cell).center().y * own.y > 0.0;
        let fort = wall.bricks().filter(is_own).count() as f32;
        signs.share = 2.0 * fort / f32::from(court.bricks_at_first.max(1));
        signs.goal = rules.goal.unwrap_or(0) as f32;
        signs.between = (court.stage != Stage::Playing).into();
    } else {
        let own = Way::of(world, rules, seat)?;
        let seats = Seats::of(world, match_id);
        let ways = seats.iter().filter_map(|&seat| Way::of(world, rules, seat));
        let to_come = ways.map(Way::left).sum::<f32>() / seats.len() as f32;
        (signs.levels, signs.share, signs.work) = (own.levels, own.share, own.hits / 100.0);
        (signs.left, signs.to_come) = (own.left(), to_come.max(LEAST_TO_COME));
        signs.done = 1.0 - to_come / rules.goal.unwrap_or(u32::MAX).max(1) as f32;
    }
    Some(signs)
}

fn court_of(world: &World, seat: Entity) -> Option<Entity> {
    let courts = world.get::<MembersWith<Court>>(world.get::<InMatch>(seat)?.0)?;
    courts.get(world.get::<OnCourt>(seat)?.index()).copied()
}

/// What lies between a seat and the goal.
#[derive(Clone, Copy)]
struct Way {
    levels: f32,
    share: f32,
    hits: f32,
}

impl Way {
    fn of(world: &World, rules: &Arkanoid, seat: Entity) -> Option<Self> {
        let court_id = court_of(world, seat)?;
        let (court, wall) = (world.get::<Court>(court_id)?, world.get::<Wall>(court_id)?);
        let cleared = world.get::<SeatProgress>(seat)?.levels_cleared;
        let breakable = wall.bricks().filter(|(_, it)| it.brick.is_breakable());
        let (left, at_first, hits) = match (court.stage, world.get::<Foes>(court_id)?.boss) {
            // The next level is not laid out yet, so the last one stands in for it.
            (Stage::Cleared(_), _) => (1, 1, court.bricks_at_first.into()),
            (_, Some(boss)) => (
                boss.hits.into(),
                boss.hits_at_first.into(),
                boss.hits.into(),
            ),
            _ => {
                let hits = breakable.map(|(_, standing)| f32::from(standing.hits));
                (wall.bricks_left(), court.bricks_at_first, hits.sum())
            }
        };
        Some(Self {
            levels: rules.goal.unwrap_or(u32::MAX).saturating_sub(cleared) as f32,
            share: (f32::from(left) / f32::from(at_first.max(1))).min(1.0),
            hits,
        })
    }

    fn left(self) -> f32 {
        (self.levels - 1.0 + self.share.sqrt()).max(0.0)
    }
}

impl Signs {
    fn watch_balls(&mut self, world: &World, match_id: Entity, seat: Entity) -> Option<()> {
        let outward = world.get::<Paddle>(seat)?.facing.normal();
        let (centre, on) = (world.get::<Position>(seat)?.0, world.get::<OnCourt>(seat));
        let balls = world.get::<MembersWith<Ball>>(match_id)?.iter();
        let own = balls.filter(|&&ball| world.get(ball) == on);
        self.spare_balls = own.clone().skip(1).take(2).count() as f32;
        for &ball in own {
            let is_behind = (world.get::<Position>(ball)?.0 - centre).dot(outward) < 0.0;
            self.incoming += f32::from(world.get::<Velocity>(ball)?.dot(outward) < 0.0);
            self.behind += f32::from(is_behind);
        }
        Some(())
    }

    fn watch_capsules(&mut self, world: &World, match_id: Entity, seat: Entity) -> Option<()> {
        for &capsule in world.get::<MembersWith<Capsule>>(match_id)?.iter() {
            let capsule = world.get::<Capsule>(capsule)?;
            match capsule.bonus {
                _ if Some(&capsule.toward) != world.get(seat) => {}
                Bonus::Exit => self.exit_falling = 1.0,
                Bonus::Laser | Bonus::Multiball => self.help_falling = 1.0,
                _ => {}
            }
        }
        Some(())
    }
}
