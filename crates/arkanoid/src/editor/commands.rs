//! What each action does to the levels being edited, whether it comes from a key or from a menu.

use super::state::{Activity, Editor, Menu, Name, Trial};
use super::tools::{Area, Tool};
use crate::levels::{Level, MAX_ENEMIES, cell_at};

impl Editor {
    /// `number` is that of a slider.
    pub(super) fn command(&mut self, action: &str, number: u8) {
        let mut step = |by| {
            self.move_to(
                (self.document.level().extent())
                    .step(self.cursor, by)
                    .unwrap_or(self.cursor),
            )
        };
        match action {
            "left" => step((-1, 0)),
            "right" => step((1, 0)),
            "up" => step((0, -1)),
            "down" => step((0, 1)),
            "paint" => self.press_tool(true),
            "erase" => self.press_tool(false),
            "previous_brush" => self.brush = self.brush.next(-1),
            "next_brush" => self.brush = self.brush.next(1),
            "tool" => self.take_tool(Tool::ALL[(self.tool as usize + 1) % Tool::ALL.len()]),
            "mirror" => self.has_mirror ^= true,
            "flip" => self.change_area(Area::flip),
            "clear" => self.change_area(Area::clear),
            "more" => self.turn_to(Activity::In(Menu::More)),
            "level_menu" => self.turn_to(Activity::In(Menu::Level)),
            "set_menu" => self.turn_to(Activity::In(Menu::Set)),
            "title" => self.turn_to(Activity::Typing(Name::Title)),
            "author" => self.turn_to(Activity::Typing(Name::Author)),
            "name_set" => self.turn_to(Activity::Typing(Name::Set)),
            "play" => self.turn_to(Activity::Trying(Trial::Person)),
            "bot" => self.turn_to(Activity::Trying(Trial::Bot)),
            "" => {}
            _ => self.change_document(action, number),
        }
    }

    fn turn_to(&mut self, activity: Activity) {
        self.lift();
        self.activity = activity;
    }

    /// The marked area, or else the whole level.
    fn change_area(&mut self, change: fn(Area, &mut Level)) {
        self.lift();
        let marked = self.selection;
        (self.document).edit(|level| change(marked.unwrap_or(Area::of(level)), level));
    }

    fn change_document(&mut self, action: &str, number: u8) {
        self.let_go();
        let (document, count) = (&mut self.document, usize::from(number));
        let (columns, rows) = (
            document.level().extent().columns,
            document.level().extent().rows,
        );
        match action {
            "undo" => document.undo(),
            "redo" => document.redo(),
            "previous_level" => document.turn(-1),
            "next_level" => document.turn(1),
            "add_level" => document.add_level(None),
            "copy_level" => document.add_level(Some(document.level().clone())),
            "remove_level" => document.remove_level(),
            "earlier" => document.move_level(-1),
            "later" => document.move_level(1),
            "narrower" => document.resize(columns - 1, rows),
            "wider" => document.resize(columns + 1, rows),
            "shorter" => document.resize(columns, rows - 1),
            "taller" => document.resize(columns, rows + 1),
            "set_columns" => document.resize(count, rows),
            "set_rows" => document.resize(columns, count),
            "enemies" => document.edit(|it| it.enemies = next_step(it.enemies, 1, MAX_ENEMIES)),
            "boss" => document.edit(|level| level.boss = next_step(level.boss, 8, 32)),
            "drops" => document.edit(|level| level.drops = next_step(level.drops, 6, 48)),
            "set_enemies" => document.edit(|level| level.enemies = number),
            "set_boss" => document.edit(|level| level.boss = number),
            "set_drops" => document.edit(|level| level.drops = number),
            _ => {}
        }
        self.show_level(self.document.place().0);
    }

    /// The cursor stays on the map.
    pub(super) fn show_level(&mut self, index: usize) {
        self.let_go();
        self.document.show(index);
        let Area(_, last) = Area::of(self.document.level());
        let (column, row) = (
            self.cursor.column.min(last.column),
            self.cursor.row.min(last.row),
        );
        self.cursor = cell_at(column.into(), row.into());
    }
}

/// The next multiple of `step` above `value`, going round to 0 after `most`.
fn next_step(value: u8, step: u8, most: u8) -> u8 {
    let next = (value / step + 1) * step;
    if next > most { 0 } else { next }
}
