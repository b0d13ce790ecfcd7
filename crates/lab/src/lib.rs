//! Matches without a window.
