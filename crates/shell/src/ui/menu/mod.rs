//! Menus. A screen says what its rows are, and they are built anew after each change.

mod row;
mod view;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui::FocusPolicy;
use stage::{Sound, Speaker, Wave};

pub(crate) use row::{Act, Row};

use super::{Keys, Tips};
use crate::Step;
use crate::input::{KeysTaken, Move, Nav, PointerMoves};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(view::plugin).add_systems(
        Update,
        (work_menu, give_tips)
            .run_if(not(resource_exists::<KeysTaken>))
            .in_set(Step::Menus),
    );
}

/// What a menu sounds like.
pub(crate) struct MenuSounds;

impl MenuSounds {
    pub(crate) const MOVE: Sound = Sound::new(Wave::Triangle, &[76], 0.03, 0.25);
    pub(crate) const CONFIRM: Sound = Sound::new(Wave::Triangle, &[72, 79], 0.05, 0.35);
    const BACK: Sound = Sound::new(Wave::Triangle, &[72, 65], 0.05, 0.3);
}

/// A list of rows with one focus, for keys, gamepads and the mouse. One is open at a time.
#[derive(Component)]
#[require(Node = Node { flex_direction: FlexDirection::Column, row_gap: px(view::GAP), ..default() })]
pub(crate) struct Menu {
    build: Arc<dyn Fn(&World) -> Vec<Row> + Send + Sync>,
    back: Act,
    accent: Color,
    /// The height that the page needs for other things than a heading.
    reserved: f32,
    rows: Vec<Row>,
    focus: usize,
    /// The first row in sight.
    top: usize,
    state: Freshness,
}

#[derive(Clone, Copy, PartialEq)]
enum Freshness {
    Shown,
    /// Its rows have to be shown again.
    FocusMoved,
    /// Its rows have to be built again.
    Stale,
}

/// A row, or one of its arrows, for the mouse.
#[derive(Component)]
#[require(Interaction, FocusPolicy::Block)]
struct Target {
    row: usize,
    /// What a click on it does.
    made: Move,
}

impl Menu {
    pub(crate) fn new(
        accent: Color,
        build: impl Fn(&World) -> Vec<Row> + Send + Sync + 'static,
        back: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self {
            build: Arc::new(build),
            back: Arc::new(back),
            accent,
            reserved: 0.0,
            rows: Vec::new(),
            focus: 0,
            top: 0,
            state: Freshness::Stale,
        }
    }

    /// With fewer rows in sight, to leave this much of the page's height to something else.
    pub(crate) fn leaving(self, reserved: f32) -> Self {
        Self { reserved, ..self }
    }

    /// Has its rows built anew.
    pub(crate) fn refresh(&mut self) {
        self.state = Freshness::Stale;
    }

    fn focus_on(&mut self, row: usize) {
        if self.focus != row && self.state == Freshness::Shown {
            self.state = Freshness::FocusMoved;
        }
        self.focus = row;
    }

    /// What a move does to the world, if it is not just a move of the focus.
    fn answer(&mut self, made: Move) -> Option<Act> {
        let count = self.rows.len();
        let row = self.rows.get(self.focus);
        let turn = |way| {
            row?.turn
                .clone()
                .map(|turn| Arc::new(move |world: &mut World| turn(world, way)) as Act)
        };
        match made {
            Move::Back => return Some(self.back.clone()),
            Move::Confirm => return row?.act.clone().or_else(|| turn(1)),
            Move::Left => return turn(-1),
            Move::Right => return turn(1),
            Move::Up => self.focus_on((self.focus + count).checked_sub(1)? % count),
            Move::Down => self.focus_on((self.focus + 1).checked_rem(count)?),
        }
        None
    }
}

fn work_menu(
    nav: Res<Nav>,
    mut pointer_moves: PointerMoves,
    targets: Query<(&Target, Ref<Interaction>)>,
    mut menu: Single<&mut Menu>,
    speaker: Res<Speaker>,
    mut commands: Commands,
) {
    let (has_moved, mut made) = (pointer_moves.any(), nav.now);
    for (target, interaction) in &targets {
        let is_clicked = interaction.is_changed() && *interaction == Interaction::Pressed;
        if is_clicked || (has_moved && *interaction == Interaction::Hovered) {
            menu.focus_on(target.row);
        }
        if is_clicked {
            made = Some(target.made);
        }
    }
    let Some(made) = made else { return };
    speaker.play(match made {
        Move::Confirm => &MenuSounds::CONFIRM,
        Move::Back => &MenuSounds::BACK,
        _ => &MenuSounds::MOVE,
    });
    if let Some(act) = menu.answer(made) {
        menu.refresh();
        commands.queue(move |world: &mut World| act(world));
    }
}

fn give_tips(menu: Single<&Menu>, keys: Keys, mut tips: ResMut<Tips>) {
    tips.add(keys.moves(&[Move::Up, Move::Down]), "Choose");
    if menu.rows.get(menu.focus).is_some_and(Row::is_dial) {
        tips.add(keys.moves(&[Move::Left, Move::Right]), "Change");
    } else {
        tips.button(keys.moves(&[Move::Confirm]), "Select");
    }
    tips.button(keys.moves(&[Move::Back]), "Back");
}
