//! The size of the field, and where pieces enter it.

/// Columns in the field.
pub const WIDTH: usize = 10;
/// Rows in the field, the hidden ones included.
pub const HEIGHT: usize = 40;
/// Rows that a player sees.
pub const VISIBLE_HEIGHT: usize = 20;

/// The bits of a column that lie in the field.
pub(crate) const FIELD: u64 = (1 << HEIGHT) - 1;
/// The column of a new piece's centre.
pub(crate) const SPAWN_X: i8 = 4;
/// The row of a new piece's centre, before its first drop.
pub(crate) const SPAWN_Y: i8 = VISIBLE_HEIGHT as i8;
