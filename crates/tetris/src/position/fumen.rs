//! Fumen, the format in which players share positions.
//!
//! The `fumen` crate writes it. Reading is done here, since that crate knows only version 115 and
//! panics on a damaged page.

use ::fumen::CellColor;
use percent_encoding::{percent_decode, percent_decode_str};
use stacker::{Cell, Location, Orientation, Piece, Row, WIDTH};

use super::quiz::Quiz;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Each version that is read, and the rows of its field.
const VERSIONS: [(&str, usize); 2] = [("115@", 23), ("110@", 21)];
/// In the order of their numbers.
pub(super) const COLOURS: [(CellColor, Option<Cell>); 9] = [
    (CellColor::Empty, None),
    (CellColor::I, Some(Cell::Piece(Piece::I))),
    (CellColor::L, Some(Cell::Piece(Piece::L))),
    (CellColor::O, Some(Cell::Piece(Piece::O))),
    (CellColor::Z, Some(Cell::Piece(Piece::Z))),
    (CellColor::T, Some(Cell::Piece(Piece::T))),
    (CellColor::J, Some(Cell::Piece(Piece::J))),
    (CellColor::S, Some(Cell::Piece(Piece::S))),
    (CellColor::Grey, Some(Cell::Garbage)),
];
/// What is added to a cell's change of colour, so that it is never negative.
const UNCHANGED: usize = 8;

pub(super) fn number_of(cell: Option<Cell>) -> usize {
    let number = COLOURS.iter().position(|colour| colour.1 == cell);
    number.unwrap_or(0)
}

/// What a page shows before its own piece is placed.
#[derive(Clone, Debug)]
pub(super) struct Page {
    /// From the bottom. Some may be full.
    pub rows: Vec<Row>,
    /// The row under the floor, which a page can raise.
    cellar: Row,
    pub quiz: Quiz,
}

/// What a page does on the way to the next.
#[derive(Default)]
struct Action {
    piece: Option<Location>,
    locks: bool,
    raises: bool,
    mirrors: bool,
}

/// The pages of a fumen, as far as the first that is cut short or damaged.
pub(super) struct Pages {
    digits: std::vec::IntoIter<usize>,
    /// The latest page, and its action. It is gone after a damaged one.
    latest: Option<(Page, Action)>,
    /// Pages to come that leave the field as it is, and so do not spell it.
    repeats: usize,
}

impl Pages {
    /// Those of the fumen in a text or a link, if it holds one.
    pub(super) fn find(text: &str) -> Option<Result<Self, String>> {
        // A link that was passed on inside another is escaped twice.
        let once: Vec<u8> = percent_decode_str(text).collect();
        let text = percent_decode(&once).decode_utf8_lossy();
        let known = VERSIONS.iter().filter_map(|&(mark, height)| {
            let (before, data) = text.split_once(mark)?;
            let is_marked = mark == VERSIONS[0].0 || before.ends_with(['v', 'm', 'd']);
            is_marked.then_some((data, height))
        });
        if let Some((data, height)) = known.max_by_key(|(data, _)| data.len()) {
            return Some(Ok(Self::new(data, height)));
        }
        let older = ["v105@", "v100@", "v095@", "v090@"];
        let mark = older.into_iter().find(|mark| text.contains(mark))?;
        Some(Err(format!(
            "a fumen of {mark} cannot be read; v115@ and v110@ can"
        )))
    }

    fn new(data: &str, height: usize) -> Self {
        // Long ones are broken up by question marks, and whatever follows in a link is not theirs.
        let digits = data
            .chars()
            .filter(|&symbol| symbol != '?' && !symbol.is_whitespace())
            .map_while(|symbol| DIGITS.find(symbol));
        let blank = Page {
            rows: vec![Row::default(); height],
            cellar: Row::default(),
            quiz: Quiz::default(),
        };
        Self {
            digits: digits.collect::<Vec<_>>().into_iter(),
            latest: Some((blank, Action::default())),
            repeats: 0,
        }
    }

    /// A number of so many digits, the least first.
    fn number(&mut self, length: u32) -> Option<usize> {
        let digit = |place| Some(self.digits.next()? * DIGITS.len().pow(place));
        (0..length).map(digit).sum()
    }

    /// Reads runs of cells that change by the same amount, from the top left to the cellar.
    fn read_field(&mut self, page: &mut Page) -> Option<()> {
        let size = page.size();
        let rows = page.rows.iter_mut().rev().chain([&mut page.cellar]);
        let mut cells = rows.flatten().peekable();
        while cells.peek().is_some() {
            let run = self.number(2)?;
            let (change, length) = (run / size, run % size + 1);
            if (change, length) == (UNCHANGED, size) {
                self.repeats = self.number(1)?;
            }
            for _ in 0..length {
                let cell = cells.next()?;
                let colour = (number_of(*cell) + change).checked_sub(UNCHANGED)?;
                *cell = COLOURS.get(colour)?.1;
            }
        }
        Some(())
    }

    fn read_action(&mut self, page: &mut Page) -> Option<Action> {
        use Orientation::{East, North, South, West};
        let mut number = self.number(3)?;
        let [colour, facing, cell, raises, mirrors, _, comments, floats] =
            [8, 4, page.size(), 2, 2, 2, 2, 2].map(|values| take(&mut number, values));
        if comments == 1 {
            page.quiz = Quiz::of(&self.read_comment()?);
        }
        let piece = match COLOURS[colour].1 {
            Some(Cell::Piece(piece)) => Some(piece),
            _ => None,
        };
        let place = |piece| {
            let orientation = [South, East, North, West][facing];
            // Fumen names one cell for all the orientations that look alike.
            let (dx, dy) = match (piece, orientation) {
                (Piece::O, West) => (1, -1),
                (Piece::O | Piece::I, South) | (Piece::Z, West) => (1, 0),
                (Piece::O | Piece::S | Piece::Z, North) | (Piece::I, West) => (0, -1),
                (Piece::S, East) => (-1, 0),
                _ => (0, 0),
            };
            Location {
                piece,
                orientation,
                x: (cell % WIDTH) as i8 + dx,
                y: page.rows.len() as i8 - 1 - (cell / WIDTH) as i8 + dy,
            }
        };
        Some(Action {
            piece: piece.map(place),
            locks: floats == 0,
            raises: raises == 1,
            mirrors: mirrors == 1,
        })
    }

    /// Five digits hold four printable characters, which are escaped as in a link.
    fn read_comment(&mut self) -> Option<String> {
        let length = self.number(2)?;
        let mut bytes = Vec::new();
        while bytes.len() < length {
            let mut number = self.number(5)?;
            bytes.extend([(); 4].map(|()| b' ' + take(&mut number, 96) as u8));
        }
        Some(percent_decode(&bytes[..length]).decode_utf8_lossy().into())
    }
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        let (mut page, action) = self.latest.take()?;
        page.turn(&action)?;
        match self.repeats.checked_sub(1) {
            Some(fewer) => self.repeats = fewer,
            None => self.read_field(&mut page)?,
        }
        let action = self.read_action(&mut page)?;
        self.latest = Some((page.clone(), action));
        Some(page)
    }
}

impl Page {
    /// Its cells, the cellar's included.
    fn size(&self) -> usize {
        (self.rows.len() + 1) * WIDTH
    }

    /// Becomes what the next page starts from, unless its piece is off the field.
    fn turn(&mut self, action: &Action) -> Option<()> {
        if !action.locks {
            return Some(());
        }
        if let Some(location) = action.piece {
            for (x, y) in location.cells() {
                let row = self.rows.get_mut(usize::try_from(y).ok()?)?;
                *row.get_mut(usize::try_from(x).ok()?)? = Some(Cell::Piece(location.piece));
            }
            self.quiz.play(location.piece);
        }
        let height = self.rows.len();
        self.rows.retain(|row| row.contains(&None));
        if action.raises {
            self.rows.insert(0, std::mem::take(&mut self.cellar));
        }
        self.rows.resize(height, Row::default());
        if action.mirrors {
            self.rows.iter_mut().for_each(|row| row.reverse());
        }
        Some(())
    }
}

/// Takes off the lowest part of a number, which has so many `values`.
fn take(number: &mut usize, values: usize) -> usize {
    let part = *number % values;
    *number /= values;
    part
}
