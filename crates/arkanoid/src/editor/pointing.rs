//! What the mouse and a finger do in the editor.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use stage::{Canvas, Pointed};

use super::layout::{Layout, Spot};
use super::state::{Activity, Editor};

/// `holder` is what holds the tool down: a finger by its number, or else the mouse.
pub(super) fn read_pointers(
    mut events: MessageReader<Pointed>,
    mut editors: Query<(&mut Editor, &Canvas)>,
    mut holder: Local<Option<Option<u64>>>,
) {
    for pointed in events.read() {
        let Ok((mut editor, canvas)) = editors.single_mut() else {
            continue;
        };
        let (id, at) = (pointed.finger, canvas.point_at(pointed.at));
        let layout = Layout::new(canvas.room(), &editor);
        let is_on_map = editor.activity == Activity::Painting && layout.map.bounds().contains(at);
        holder.take_if(|_| editor.gesture.is_none());
        match (pointed.phase, *holder) {
            (_, Some(holder)) if holder != id => {}
            (TouchPhase::Moved, Some(_)) => editor.move_to(layout.cell_near(at)),
            (TouchPhase::Moved, None) if is_on_map && id.is_none() => {
                editor.move_to(layout.cell_near(at))
            }
            (TouchPhase::Started, _) if is_on_map => {
                editor.lift();
                editor.cursor = layout.cell_near(at);
                editor.begin(!pointed.is_secondary);
                *holder = Some(id);
            }
            (TouchPhase::Started, _) => layout
                .spot_at(at)
                .into_iter()
                .for_each(|spot| editor.choose(spot, layout.is_roomy)),
            (TouchPhase::Ended, Some(_)) => editor.lift(),
            (TouchPhase::Canceled, Some(_)) => editor.let_go(),
            _ => {}
        }
    }
}

impl Editor {
    fn choose(&mut self, spot: Spot, is_roomy: bool) {
        if !matches!(self.activity, Activity::Painting | Activity::ChoosingBrush) {
            return;
        }
        match spot {
            Spot::Tool(tool) => self.take_tool(tool),
            Spot::Eraser if self.selection.is_some() => self.command("clear", 0),
            Spot::Eraser => self.is_erasing ^= true,
            Spot::Mirror => self.has_mirror ^= true,
            Spot::Brush(brush) => {
                (self.brush, self.is_erasing, self.activity) = (brush, false, Activity::Painting)
            }
            Spot::Palette if is_roomy => {}
            Spot::Palette => self.activity = Activity::ChoosingBrush,
            Spot::Level(index) if index == self.document.place().0 => self.command("set_menu", 0),
            Spot::Level(index) => self.show_level(index),
            Spot::AddLevel => self.command("add_level", 0),
        }
    }
}
