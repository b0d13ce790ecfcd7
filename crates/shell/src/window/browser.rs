//! What only a browser has: its own way out of full screen, and a phone's keyboard.

use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};
use bevy::ui::UiGlobalTransform;
use web_sys::HtmlInputElement;
use web_sys::wasm_bindgen::JsCast;

use crate::flow::Step;
use crate::input::{Device, Interrupted};
use crate::stored::{Kept, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, expect_fingers).add_systems(
        Update,
        (follow_full_screen, cover_text_field).before(Step::Screens),
    );
}

fn document() -> Option<web_sys::Document> {
    web_sys::window()?.document()
}

/// On a phone the first screen has buttons, and no word of keys.
fn expect_fingers(mut device: ResMut<Device>) {
    let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
    if query.is_some_and(|query| query.matches()) {
        *device = Device::Touch;
    }
}

/// A page never opens in full screen, and the Esc that leaves it does not reach the page.
fn follow_full_screen(
    mut was_full: Local<Option<bool>>,
    mut settings: ResMut<Kept<Settings>>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    let is_full = document().and_then(|it| it.fullscreen_element()).is_some();
    let before = was_full.replace(is_full);
    if !is_full && before != Some(false) && settings.full_screen {
        settings.edit(|settings| settings.full_screen = false);
        interruptions.write_batch(before.map(|_| Interrupted));
    }
}

/// Only a tap on a field of the page raises a phone's keyboard, so one is laid over ours.
fn cover_text_field(
    mut fields: Query<(&mut EditableText, &ComputedNode, &UiGlobalTransform)>,
    (device, window): (Res<Device>, Single<&Window>),
    mut agreed: Local<Option<String>>,
) {
    let field = fields
        .single_mut()
        .ok()
        .filter(|_| *device == Device::Touch);
    if field.is_none() && agreed.is_none() {
        return;
    }
    let cover = document().and_then(|it| it.get_element_by_id("typing")?.dyn_into().ok());
    let Some(cover): Option<HtmlInputElement> = cover else {
        return;
    };
    cover.set_hidden(field.is_none());
    let Some((mut field, node, place)) = field else {
        return *agreed = None;
    };
    let size = node.size() / window.scale_factor();
    let Vec2 { x, y } = place.translation / window.scale_factor() - size / 2.0;
    let style = format!(
        "left:{x}px;top:{y}px;width:{}px;height:{}px",
        size.x, size.y
    );
    cover.set_attribute("style", &style).ok();
    cover.set_max_length(field.max_characters.unwrap_or(256) as i32);

    let (ours, theirs) = (field.value().to_string(), cover.value());
    if agreed.as_ref().is_some_and(|agreed| *agreed != theirs) {
        field.editor_mut().set_text(&theirs);
        field.queue_edit(TextEdit::TextEnd(false));
        *agreed = Some(theirs);
    } else if agreed.as_ref() != Some(&ours) {
        cover.set_value(&ours);
        *agreed = Some(ours);
    }
}
