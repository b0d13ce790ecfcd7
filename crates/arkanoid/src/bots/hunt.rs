//! How a thorough bot weighs a shot among bricks that hide, heal or bounce the ball at random.

use bevy::prelude::*;
use physics::Cell;
use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use super::sight::Scene;
use crate::levels::Brick;
use crate::rules::{Wall, What};

/// In bricks: finding an invisible one, and at the least trying a cell that might hold one.
const FIND: f32 = 2.0;
const TRY: f32 = 0.3;
/// In bricks: breaking a healing brick, and leaving one a hit from that.
const HEALER_BROKEN: f32 = 3.0;
const HEALER_WOUNDED: f32 = 1.2;
/// How far a flight is trusted after a random bounce.
const TRUST_IN_CHAOS: f32 = 0.3;

/// The cells of this level that are known to hide nothing, since a ball or a brick was seen there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Searched {
    round: u32,
    /// A bit for each column.
    rows: Vec<u64>,
}

impl Searched {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Takes in what can be seen now.
    pub(super) fn look(&mut self, scene: &Scene) {
        let (wall, grid) = (scene.wall, scene.wall.grid());
        if wall.unseen() == 0 || self.round != scene.court.round {
            *self = Self {
                round: scene.court.round,
                ..default()
            };
        }
        if wall.unseen() > 0 {
            self.rows.resize(grid.rows.into(), 0);
            let flights = scene.flights.iter();
            let flown = flights.flat_map(|it| {
                grid.cells_in(Rect::from_center_size(
                    it.position,
                    Vec2::splat(it.ball.radius),
                ))
            });
            for cell in flown.chain(wall.bricks().map(|(cell, _)| cell)) {
                self.note(cell);
            }
        }
    }

    /// Says whether that is news.
    fn note(&mut self, cell: Cell) -> bool {
        let row = self.rows.get_mut(usize::from(cell.row));
        row.is_some_and(|row| std::mem::replace(row, *row | 1 << cell.column) != *row)
    }

    /// The chance that a cell which has not been searched holds a brick.
    fn density(&self, wall: &Wall) -> f32 {
        let searched: u32 = self.rows.iter().map(|row| row.count_ones()).sum();
        let left = wall.cells().len().saturating_sub(searched as usize);
        f32::from(wall.unseen()) / left.max(wall.unseen().into()).max(1) as f32
    }

    /// The harm that a shot can be expected to do, in bricks. `usual` is that of an incident
    /// that surely happens to an ordinary brick.
    pub(super) fn harm(&self, before: &Wall, shot: &Forecast, usual: impl Fn(What) -> f32) -> f32 {
        let (mut searched, density, grid) = (self.clone(), self.density(before), before.grid());
        // The chance that the ball is still on the path that was foreseen.
        let (mut trust, mut from) = (1.0, shot.start);
        let (mut harm, mut best_wound) = (0.0, 0.0_f32);
        for incident in shot
            .incidents
            .iter()
            .filter(|it| it.what != What::EnemyPopped)
        {
            let strides = (from.distance(incident.at) / grid.cell_size.min_element() * 2.0) as u16;
            for stride in (0..strides).take_while(|_| !self.is_empty()) {
                let at = from.lerp(incident.at, f32::from(stride) / f32::from(strides));
                if grid.bounds().contains(at)
                    && grid
                        .cells_in(Rect { min: at, max: at })
                        .any(|it| searched.note(it))
                {
                    harm += trust * TRY.max(FIND * density);
                    trust *= 1.0 - density;
                }
            }
            from = incident.at;
            match incident.what {
                What::Broke(_, Brick::Healing(_)) => harm += trust * HEALER_BROKEN,
                // The next shot can follow up only one, before it heals.
                What::Cracked(cell, Brick::Healing(_)) => {
                    let left = shot
                        .wall
                        .get(cell)
                        .map_or(f32::INFINITY, |it| it.hits.into());
                    best_wound = best_wound.max(trust * HEALER_WOUNDED / (left * left));
                }
                What::Resisted(cell)
                    if before
                        .get(cell)
                        .is_some_and(|it| it.brick == Brick::Chaotic) =>
                {
                    trust *= TRUST_IN_CHAOS
                }
                what => harm += trust * usual(what),
            }
        }
        harm + best_wound
    }
}
