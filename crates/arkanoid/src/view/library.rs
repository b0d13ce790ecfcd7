//! Arkanoid's levels, as the menus' map and library know them.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    DataFolder, Error, Facts, Journey, LevelCard, LevelContent, LevelLibrary, Place, RIVAL,
    SeatSetup, Setup, Shelf, Way,
};

use super::bricks::brick_colour;
use super::look::FIELD;
use super::worlds::{JOURNEY, Scenery};
use crate::editor_keys::EDITOR;
use crate::info::ARKANOID;
use crate::levels::{self, Brick, CAMPAIGN, Level, RANDOM};
use crate::rules::{BOSS_CENTRE, BOSS_RADIUS, grid_of};
use crate::shelf;

/// It plays about as well as a regular, and each lost ball costs it so many seconds.
const TESTER: (&str, u64) = ("skilled", 20);
/// The seconds at which each grade of difficulty ends. They split LBreakoutHD's levels about evenly.
const GRADES: [u64; 4] = [60, 100, 150, 300];

pub(super) struct Library;

impl LevelLibrary for Library {
    fn shelves(&self, folder: &DataFolder) -> Vec<Shelf> {
        shelf::shelves(folder)
    }

    fn read(&self, set: &str) -> Result<Vec<LevelCard>, Error> {
        let card = |(number, level): (usize, &Level)| {
            let scenery = Scenery::of(number, set == CAMPAIGN);
            LevelCard {
                title: level.title.clone(),
                author: level.author.clone(),
                key: level.key(),
                backdrop: scenery.backdrop(),
                content: Arc::new(Staged(level.clone(), scenery)),
            }
        };
        Ok(levels::named(set)?.iter().enumerate().map(card).collect())
    }

    fn journey(&self) -> &Journey {
        &JOURNEY
    }

    fn setup(&self, Place { set, level }: &Place, way: Way) -> Setup {
        let (mode, seats, own): (_, &[_], &[_]) = match way {
            Way::Play => ("campaign", &["human"], &[]),
            Way::ChaseGhost => ("campaign", &["human"], &[("ghost", "on")]),
            Way::Race => ("race", &["human", RIVAL], &[("goal", "1")]),
            Way::Watch => ("campaign", &["master"], &[]),
            Way::Test => ("campaign", &[TESTER.0], &[("goal", "1")]),
        };
        let mut setup = Setup {
            game: ARKANOID.name.into(),
            mode: mode.into(),
            seats: seats.iter().copied().map(SeatSetup::new).collect(),
            ..default()
        };
        own.iter()
            .for_each(|&(name, value)| setup.options.set(name, value));
        if set != CAMPAIGN {
            setup.options.set("levels", set);
        }
        if *level > 0 || way == Way::Race {
            setup.options.set("level", (level + 1).to_string());
        }
        if way == Way::Test {
            setup.seats[0].options.set("lives", "9");
        }
        setup
    }

    fn place(&self, setup: &Setup, end: Option<&Facts>) -> Option<Place> {
        let set = setup.options.text("levels").unwrap_or(CAMPAIGN);
        let first = setup.options.number("level", 1..=usize::MAX).ok()?;
        let (is_alone, is_ours) = (setup.mode == "campaign", set.eq_ignore_ascii_case(CAMPAIGN));
        let fact = |name| {
            end.filter(|_| is_alone)
                .map_or(0, |it| it.get(name) as usize)
        };
        let is_raced = setup.seats.iter().any(|seat| seat.player == "human");
        let is_on_a_level =
            (is_alone || (is_raced && first.is_some())) && !set.eq_ignore_ascii_case(RANDOM);
        is_on_a_level.then(|| Place {
            set: if is_ours { CAMPAIGN } else { set }.into(),
            level: (first.unwrap_or(1) - 1)
                .saturating_add(fact("levels_cleared"))
                .saturating_sub(fact("won")),
        })
    }

    fn difficulty(&self, test: &Facts) -> f32 {
        let effort = match test.get("won") {
            0 => u64::MAX,
            _ => test.get("seconds") + TESTER.1 * test.get("balls_lost"),
        };
        GRADES.iter().filter(|&&end| effort >= end).count() as f32
    }

    fn import(&self, text: &str, folder: &DataFolder) -> Option<Result<Place, Error>> {
        let level = Level::from_code(text)?.map_err(|refusal| Error::Failed(refusal.to_string()));
        let path = level.and_then(|level| shelf::keep(&level, folder));
        Some(path.map(|path| Place {
            set: path.to_string_lossy().into(),
            level: 0,
        }))
    }

    fn editor(&self) -> &'static str {
        EDITOR.name
    }
}

/// A level where it is played.
pub(crate) struct Staged(pub Level, pub Scenery);

impl LevelContent for Staged {
    fn sketch(&self) -> (Rect, Vec<(Rect, Color)>) {
        sketch(&self.0, self.1)
    }

    fn code(&self) -> String {
        self.0.code()
    }

    fn link(&self) -> Vec<(&'static str, String)> {
        vec![("mode", "campaign".into()), ("levels", self.0.code())]
    }
}

/// The part of the field that any map lies in, and a level's shapes in small. It keeps its secrets.
pub(crate) fn sketch(level: &Level, scenery: Scenery) -> (Rect, Vec<(Rect, Color)>) {
    let grid = grid_of(level.extent());
    let seen = level
        .bricks()
        .filter(|&(_, brick)| brick != Brick::Invisible);
    let shape = |(cell, brick)| {
        (
            grid.rect(cell).inflate(-1.5),
            brick_colour(brick, cell.row, scenery),
        )
    };
    let mut shapes: Vec<_> = seen.map(shape).collect();
    if level.boss > 0 {
        let (stone, iron, bone) = (
            Color::hsl(150.0, 0.07, 0.47),
            Color::hsl(225.0, 0.2, 0.45),
            Color::hsl(45.0, 0.4, 0.85),
        );
        for ([left, bottom, right, top], colour) in [
            ([0.0, -1.0, 0.95, 0.5], stone),
            ([0.0, 0.45, 1.05, 1.0], iron),
            ([1.0, 0.6, 1.35, 1.5], bone),
            ([0.2, 0.0, 0.65, 0.3], stage::theme::GOLD),
            ([0.0, -0.7, 0.55, -0.4], stage::theme::GROUND),
        ] {
            let corner = |x, y| BOSS_CENTRE + Vec2::new(x, y) * BOSS_RADIUS;
            let side =
                |way: f32| Rect::from_corners(corner(left * way, bottom), corner(right * way, top));
            shapes.extend([-1.0, 1.0].map(|way| (side(way), colour)));
        }
    }
    (
        Rect {
            min: FIELD.min.with_y(-80.0),
            ..FIELD
        },
        shapes,
    )
}
