//! What `--board`, `--page` and `--queue` name.

use std::ops::RangeInclusive;
use std::path::Path;

use sim::{Error, files};
use stacker::{Piece, Row, parse_queue, parse_rows};

use super::fumen::Pages;

const MOST_BOARD_BYTES: u64 = 64 * 1024;
pub(crate) const MOST_QUEUED: usize = 10_000;
pub(crate) const PAGES: RangeInclusive<u32> = 1..=100_000;

/// Where play starts.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct StartingPosition {
    /// From the bottom. None is full.
    pub rows: Vec<Row>,
    pub held: Option<Piece>,
    /// The current piece first.
    pub queue: Vec<Piece>,
    /// The pages of its fumen that come after it.
    pub later_pages: usize,
}

impl StartingPosition {
    /// Reads a fumen string or link, or a file with one or with a text board. Pages count from 1.
    pub(crate) fn read(source: Option<&str>, page: Option<u32>) -> Result<Self, Error> {
        let no_pages = || Error::Usage("--page needs a fumen in --board".into());
        let Some(source) = source else {
            return page.map_or(Ok(Self::default()), |_| Err(no_pages()));
        };
        let from_fumen = |pages: Result<_, _>| Self::on_page(pages?, page.unwrap_or(1));
        if let Some(pages) = Pages::find(source) {
            // In a link's query, a plus sign is read as a space.
            let with_pluses = || from_fumen(Pages::find(&source.replace(' ', "+"))?).ok();
            return from_fumen(pages)
                .or_else(|cause| with_pluses().ok_or(cause))
                .map_err(|cause| Error::Usage(format!("--board: {cause}")));
        }
        let text = files::read_text(Path::new(source), MOST_BOARD_BYTES)?;
        match Pages::find(&text) {
            Some(pages) => from_fumen(pages).map_err(|cause| Error::file(source, cause)),
            None if page.is_some() => Err(no_pages()),
            None => Ok(Self {
                rows: parse_rows(&text).map_err(|cause| Error::file(source, cause))?,
                ..Self::default()
            }),
        }
    }

    /// The first page of the fumen in a text, if it holds one.
    pub(crate) fn of_fumen(text: &str) -> Option<Result<Self, String>> {
        Pages::find(text).map(|pages| Self::on_page(pages?, 1))
    }

    fn on_page(mut pages: Pages, number: u32) -> Result<Self, String> {
        let found = (1..=number).zip(&mut pages).last();
        let (last, mut page) = found.ok_or("that fumen is cut short or damaged")?;
        if last < number {
            return Err(format!(
                "that fumen has no page {number}; the last that can be read is {last}"
            ));
        }
        page.rows.retain(|row| row.contains(&None));
        while page.rows.pop_if(|row| *row == Row::default()).is_some() {}
        Ok(Self {
            rows: page.rows,
            held: page.quiz.held,
            queue: page.quiz.queue.into(),
            later_pages: pages.count(),
        })
    }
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
