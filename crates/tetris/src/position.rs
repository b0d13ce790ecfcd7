//! Positions from outside: text boards, fumen strings and queues.

use std::path::Path;

use fumen::{CellColor, Fumen};
use sim::{Error, files};
use stacker::{Cell, Piece, Row, parse_queue, parse_rows};

const MOST_BOARD_BYTES: u64 = 64 * 1024;
pub(crate) const MOST_QUEUED: usize = 10_000;
const FUMEN_MARK: &str = "115@";
/// A first page with the longest of comments is shorter.
const LONGEST_FUMEN_PAGE: usize = 6000;
const COLOURS: [(CellColor, Cell); 8] = [
    (CellColor::I, Cell::Piece(Piece::I)),
    (CellColor::O, Cell::Piece(Piece::O)),
    (CellColor::T, Cell::Piece(Piece::T)),
    (CellColor::L, Cell::Piece(Piece::L)),
    (CellColor::J, Cell::Piece(Piece::J)),
    (CellColor::S, Cell::Piece(Piece::S)),
    (CellColor::Z, Cell::Piece(Piece::Z)),
    (CellColor::Grey, Cell::Garbage),
];

/// The rows, bottom first, of a fumen string or link, or of a file with one or with a text board.
pub(crate) fn read_board(source: &str) -> Result<Vec<Row>, Error> {
    if source.contains(FUMEN_MARK) {
        return from_fumen(source).map_err(|cause| Error::Usage(format!("--board: {cause}")));
    }
    let text = files::read_text(Path::new(source), MOST_BOARD_BYTES)?;
    let rows = if text.contains(FUMEN_MARK) {
        from_fumen(&text)
    } else {
        parse_rows(&text).map_err(|error| error.to_string())
    };
    rows.map_err(|cause| Error::file(source, cause))
}

pub(crate) fn read_queue(text: &str) -> Result<Vec<Piece>, Error> {
    let queue = parse_queue(text).map_err(|error| Error::Usage(error.to_string()))?;
    if queue.len() > MOST_QUEUED {
        return Err(Error::Usage(format!(
            "a queue has {MOST_QUEUED} pieces at most"
        )));
    }
    Ok(queue)
}

fn from_fumen(text: &str) -> Result<Vec<Row>, String> {
    let (_, data) = text.split_once(FUMEN_MARK).unwrap_or_default();
    let data = data
        .chars()
        .filter(|symbol| symbol.is_ascii_graphic())
        .take(LONGEST_FUMEN_PAGE);
    let data = format!("v{FUMEN_MARK}{}", data.collect::<String>());
    // The shortest start that decodes is the first page. Later pages are of no use, and one that
    // follows a piece off the field makes the library panic.
    let first_page =
        (1..=data.len()).find_map(|length| Fumen::decode(&data[..length]).ok()?.pages.pop());
    let field = first_page
        .ok_or("that fumen is cut short or damaged")?
        .field;
    let cell = |colour| {
        COLOURS
            .iter()
            .find(|known| known.0 == colour)
            .map(|known| known.1)
    };
    let mut rows: Vec<Row> = field.iter().map(|row| row.map(cell)).collect();
    while rows.pop_if(|row| *row == Row::default()).is_some() {}
    match rows.iter().position(|row| !row.contains(&None)) {
        Some(full) => Err(format!(
            "row {} from the bottom is full, so it would have been cleared",
            full + 1
        )),
        None => Ok(rows),
    }
}

/// A stack as fumen, with its pieces in the comment as a quiz has them.
pub(crate) fn to_fumen(
    rows: &[Row],
    held: Option<Piece>,
    pieces: impl Iterator<Item = Piece>,
) -> String {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    let colour = |cell| {
        COLOURS
            .iter()
            .find(|known| Some(known.1) == cell)
            .map_or(CellColor::Empty, |known| known.0)
    };
    for (line, row) in page.field.iter_mut().zip(rows) {
        *line = row.map(colour);
    }
    let held = String::from_iter(held.map(Piece::letter));
    let mut letters = pieces.map(Piece::letter);
    let current = String::from_iter(letters.next());
    page.comment = Some(format!(
        "#Q=[{held}]({current}){}",
        String::from_iter(letters)
    ));
    fumen.encode()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_position_comes_back_from_its_fumen_even_inside_a_link() {
        let rows = parse_rows("T.........\nTT..####LL").unwrap();
        let fumen = to_fumen(&rows, Some(Piece::I), [Piece::S, Piece::Z].into_iter());
        assert_eq!(read_board(&fumen).unwrap(), rows);
        assert_eq!(
            read_board(&format!("https://example.org/?{fumen}\r\n")).unwrap(),
            rows
        );
    }

    #[test]
    fn a_bad_queue_names_the_piece_at_fault() {
        assert!(
            read_queue("TIx")
                .unwrap_err()
                .to_string()
                .contains("piece 3")
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]
        #[test]
        fn any_fumen_is_read_or_refused(data in "(vhA|bhA8Ne|9g)?[A-Za-z0-9+/?é]{0,60}") {
            let rows = from_fumen(&format!("v115@{data}")).unwrap_or_default();
            prop_assert!(rows.iter().all(|row| row.contains(&None)));
        }
    }
}
