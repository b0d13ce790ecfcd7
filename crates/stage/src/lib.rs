//! Shared presentation: theme, layout and drawing.
