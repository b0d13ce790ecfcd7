//! The searcher at its best, as a Tetris Bot Protocol bot on standard input and output.

use std::io::{self, BufReader};

use stacker::tbp::{Guest, serve};

fn main() -> io::Result<()> {
    serve(&Guest::default(), BufReader::new(io::stdin()), io::stdout())
}
