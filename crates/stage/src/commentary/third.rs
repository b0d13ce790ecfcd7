//! Where on a field something is, as a bot would say it.

/// A third of a field's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Third {
    /// The left one.
    Left,
    /// The middle one.
    Middle,
    /// The right one.
    Right,
}

impl Third {
    /// Of a place from −1, at the left edge, to 1.
    pub fn of(across: f32) -> Self {
        match 3.0 * across {
            ..-1.0 => Self::Left,
            1.0.. => Self::Right,
            _ => Self::Middle,
        }
    }

    /// `left`.
    pub fn name(self) -> &'static str {
        ["left", "middle", "right"][self as usize]
    }

    /// `on the left`.
    pub fn place(self) -> &'static str {
        ["on the left", "in the middle", "on the right"][self as usize]
    }
}
