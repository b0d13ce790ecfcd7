//! The colours and the two typefaces of every screen.

use bevy::prelude::*;
use bevy::text::FontFeatureTag;
use skrifa::prelude::{FontRef, LocationRef, MetadataProvider, Size};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(GROUND))
        .add_systems(PreStartup, load_fonts);
}

/// Behind everything.
pub const GROUND: Color = Color::srgb_u8(0x08, 0x09, 0x10);
/// A playfield or a panel.
pub const PANEL: Color = Color::srgb_u8(0x10, 0x13, 0x20);
/// Borders, grids and nets.
pub const LINE: Color = Color::srgb_u8(0x2b, 0x31, 0x4a);
/// What is to be read first, and the ball.
pub const TEXT: Color = Color::srgb_u8(0xee, 0xf1, 0xfa);
/// Captions: 6.5 to 1 against a panel.
pub const DIM: Color = Color::srgb_u8(0x92, 0x9b, 0xb8);
/// Something gained.
pub const GOOD: Color = Color::srgb_u8(0x5f, 0xe3, 0x8d);
/// Something to notice.
pub const GOLD: Color = Color::srgb_u8(0xff, 0xd1, 0x4d);
/// Danger.
pub const BAD: Color = Color::srgb_u8(0xff, 0x5d, 0x6c);
/// The second seat, where the first has the game's accent.
pub const RIVAL: Color = Color::srgb_u8(0xff, 0x7e, 0xb6);

/// One of the two typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    /// Titles. Every character is as wide as the text is tall. Its 8 is too like its S for figures.
    Display,
    /// Everything else. A character is about half as wide as the text is tall.
    Text,
}

impl Typeface {
    /// The typeface and size for words that are to stand out: the display typeface, unless they
    /// have a figure. Capitals are equally tall in both.
    pub fn to_display(words: &str, size: f32) -> (Self, f32) {
        match words.contains(|letter: char| letter.is_ascii_digit()) {
            true => (Self::Text, size * 1.35),
            false => (Self::Display, size),
        }
    }

    fn file(self) -> &'static [u8] {
        static FILES: [&[u8]; 2] = [
            include_bytes!("../../../assets/fonts/PressStart2P.ttf"),
            include_bytes!("../../../assets/fonts/Exo2.ttf"),
        ];
        FILES[self as usize]
    }

    /// Gives how wide a letter is, in text that is one unit tall.
    pub(crate) fn ruler(self) -> impl Fn(char) -> f32 {
        let font = FontRef::new(self.file()).expect("it is ours");
        let glyphs = font.charmap();
        let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        move |letter| {
            let width = metrics.advance_width(glyphs.map(letter).unwrap_or_default());
            width.map_or(1.0, |width| width / 1000.0)
        }
    }
}

/// The fonts of the typefaces.
#[derive(Resource, Default)]
pub struct Fonts {
    display: Handle<Font>,
    text: Handle<Font>,
}

impl Fonts {
    /// A typeface at a size in pixels.
    pub fn sized(&self, typeface: Typeface, pixels: f32) -> TextFont {
        let font = match typeface {
            Typeface::Display => &self.display,
            Typeface::Text => &self.text,
        };
        TextFont {
            // So that a clock does not jiggle.
            font_features: [FontFeatureTag::TABULAR_FIGURES].into(),
            ..TextFont::from_font_size(pixels).with_font(font.clone())
        }
    }
}

fn load_fonts(mut commands: Commands, mut assets: ResMut<Assets<Font>>) {
    let mut load = |typeface: Typeface| assets.add(Font::from_bytes(typeface.file().to_vec()));
    commands.insert_resource(Fonts {
        display: load(Typeface::Display),
        text: load(Typeface::Text),
    });
}

/// Game time as a clock shows it: `3:07`.
pub fn clock_text(seconds: f32) -> String {
    sim::Ticks((seconds as u32).saturating_mul(sim::TICKS_PER_SECOND)).to_clock()
}

/// A number with its thousands set apart: `12,400`.
pub fn number_text(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", number_text(number / 1000), number % 1000),
    }
}
