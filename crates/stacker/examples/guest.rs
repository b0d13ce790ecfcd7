//! The searcher at its best, as a Tetris Bot Protocol bot on standard input and output.

use std::io::{self, BufReader};

use stacker::tbp::{GuestProfile, serve};

fn main() -> io::Result<()> {
    serve(
        &GuestProfile::default(),
        BufReader::new(io::stdin()),
        io::stdout(),
    )
}
