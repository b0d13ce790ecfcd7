//! What the mouse and a finger do in the editor.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use stage::Canvas;

use super::layout::{Layout, Spot};
use super::state::{Activity, Editor};

/// Where the mouse is, and what holds the tool down: a finger by its number, or else the mouse.
#[derive(Default)]
pub(super) struct Pointers {
    mouse: Vec2,
    holder: Option<Option<u64>>,
}

/// Event by event, so that a quick tap or stroke within one frame counts.
pub(super) fn read_pointers(
    mut events: MessageReader<WindowEvent>,
    mut editors: Query<(&mut Editor, &Canvas)>,
    mut pointers: Local<Pointers>,
) {
    for event in events.read() {
        let (finger, phase, paints) = match event {
            WindowEvent::CursorMoved(moved) => {
                pointers.mouse = moved.position;
                (None, TouchPhase::Moved, true)
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => (
                None,
                TouchPhase::Started,
                click.button != MouseButton::Right,
            ),
            WindowEvent::MouseButtonInput(_) => (None, TouchPhase::Ended, true),
            WindowEvent::TouchInput(touch) => (Some(touch), touch.phase, true),
            _ => continue,
        };
        let Ok((mut editor, canvas)) = editors.single_mut() else {
            continue;
        };
        let (id, at) = (
            finger.map(|it| it.id),
            canvas.point_at(finger.map_or(pointers.mouse, |it| it.position)),
        );
        let layout = Layout::new(canvas.room(), &editor);
        let is_on_map = editor.activity == Activity::Painting && layout.map.bounds().contains(at);
        pointers.holder.take_if(|_| editor.gesture.is_none());
        match (phase, pointers.holder) {
            (_, Some(holder)) if holder != id => {}
            (TouchPhase::Moved, Some(_)) => editor.move_to(layout.cell_near(at)),
            (TouchPhase::Moved, None) if is_on_map && id.is_none() => {
                editor.move_to(layout.cell_near(at))
            }
            (TouchPhase::Started, _) if is_on_map => {
                editor.lift();
                editor.cursor = layout.cell_near(at);
                editor.begin(paints);
                pointers.holder = Some(id);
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
