//! The searcher at its best, as a Tetris Bot Protocol bot on standard input and output.
//!
//! `--pieces TOML` changes the guideline's kicks and spins, as the `[pieces]` of a rules file does.

mod common;

use std::io::{self, BufReader};

use stacker::tbp::{GuestProfile, serve_with};

fn main() -> io::Result<()> {
    let (input, pieces) = (BufReader::new(io::stdin()), common::table("pieces"));
    serve_with(&GuestProfile::default(), pieces, input, io::stdout())
}
