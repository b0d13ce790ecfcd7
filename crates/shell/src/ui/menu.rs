//! Menus. A screen says what its rows are, and they are built anew after each change.

use std::sync::Arc;

use bevy::prelude::*;
use stage::theme::DIM;
use stage::{Sound, Speaker, Wave};

use super::row::{self, Target};
use super::{Act, Keys, Room, Row, Tips, display, text};
use crate::Step;
use crate::input::{KeysTaken, Move, Nav, PointerMoves};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (work_menu, give_tips)
            .run_if(not(resource_exists::<KeysTaken>))
            .in_set(Step::Menus),
    )
    .add_systems(
        Update,
        (refresh_menus.run_if(resource_changed::<Room>), show_menu)
            .chain()
            .in_set(Step::Present),
    );
}

/// The height that a page needs for all but its menu's rows.
const MARGIN: f32 = 200.0;
const GAP: f32 = 2.0;

/// What a menu sounds like.
pub(crate) struct MenuSounds;

impl MenuSounds {
    pub(crate) const MOVE: Sound = Sound::new(Wave::Triangle, &[76], 0.03, 0.25);
    pub(crate) const CONFIRM: Sound = Sound::new(Wave::Triangle, &[72, 79], 0.05, 0.35);
    const BACK: Sound = Sound::new(Wave::Triangle, &[72, 65], 0.05, 0.3);
}

/// A list of rows with one focus, for keys, gamepads and the mouse. One is open at a time.
#[derive(Component)]
#[require(Node = Node { flex_direction: FlexDirection::Column, row_gap: px(GAP), ..default() })]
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

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Freshness {
    Shown,
    FocusMoved,
    Stale,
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

fn refresh_menus(mut menus: Query<&mut Menu>) {
    menus.iter_mut().for_each(|mut menu| menu.refresh());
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
            made = Some([Move::Left, Move::Confirm, Move::Right][(target.way + 1) as usize]);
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
    let row = menu.rows.get(menu.focus);
    if row.is_some_and(|row| row.turn.is_some() && row.act.is_none()) {
        tips.add(keys.moves(&[Move::Left, Move::Right]), "Change");
    } else {
        tips.button(keys.moves(&[Move::Confirm]), "Select");
    }
    tips.button(keys.moves(&[Move::Back]), "Back");
}

fn show_menu(world: &mut World, menus: &mut QueryState<(Entity, &Menu)>) {
    let Some((entity, menu)) = menus
        .iter(world)
        .find(|(_, menu)| menu.state != Freshness::Shown)
    else {
        return;
    };
    let rows = if menu.state == Freshness::Stale {
        (menu.build)(world)
    } else {
        menu.rows.clone()
    };
    let room = *world.resource::<Room>();
    let height = if room.is_tall() {
        room.y * 0.72
    } else {
        room.y
    } - MARGIN
        - menu.reserved;
    let shown = ((height / (row::HEIGHT + GAP)) as usize)
        .max(3)
        .min(rows.len());
    let (focus, accent) = (menu.focus.min(rows.len().saturating_sub(1)), menu.accent);
    let top = menu
        .top
        .clamp((focus + 1).saturating_sub(shown).min(focus), focus)
        .min(rows.len() - shown);

    let mut node = world.entity_mut(entity);
    node.despawn_related::<Children>().with_children(|list| {
        let more = |arrow, is_there: bool| {
            (
                display(if is_there { arrow } else { " " }, 8.0, DIM),
                Node {
                    align_self: AlignSelf::Center,
                    ..default()
                },
            )
        };
        list.spawn(more("▲", top > 0));
        for (index, row) in rows.iter().enumerate().skip(top).take(shown) {
            row.spawn(list, index, (index == focus).then_some(accent));
        }
        list.spawn(more("▼", top + shown < rows.len()));
        if rows.iter().any(|row| !row.about.is_empty()) {
            list.spawn((
                text(&rows[focus].about, 17.0, DIM),
                Node {
                    height: px(46),
                    margin: UiRect::horizontal(px(14)),
                    ..default()
                },
            ));
        }
    });
    if let Some(mut menu) = node.get_mut::<Menu>() {
        (menu.rows, menu.focus, menu.top, menu.state) = (rows, focus, top, Freshness::Shown);
    }
}
