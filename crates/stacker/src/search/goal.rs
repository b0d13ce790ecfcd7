//! What a search plays for.

use serde::{Deserialize, Serialize};

/// What a clear is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Sending lines.
    #[default]
    Versus,
    /// Points.
    Score,
    /// Clearing some lines with the fewest pieces.
    Sprint {
        /// Lines left to clear.
        lines: u32,
    },
    /// Clearing garbage with the fewest pieces.
    Dig {
        /// Rows at the bottom of the board that are garbage.
        rows: u32,
    },
    /// Never topping out.
    Survival,
}
