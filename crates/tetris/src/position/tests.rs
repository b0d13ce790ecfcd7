//! Fumens as people pass them round.

use ::fumen::{CellColor, Fumen, PieceType, RotationState};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use stacker::{Board, Piece, parse_queue, parse_rows, perft};

use super::*;

fn page(source: &str, number: u32) -> StartingPosition {
    StartingPosition::read(Some(source), Some(number)).unwrap()
}

fn refusal(source: &str, number: u32) -> String {
    let error = StartingPosition::read(Some(source), Some(number)).unwrap_err();
    error.to_string()
}

fn places_for_a_t(source: &str) -> u64 {
    perft(&Board::from_rows(&page(source, 1).rows), &[Piece::T])
}

#[test]
fn a_position_comes_back_from_its_fumen_with_its_hold_and_queue() {
    let position = StartingPosition {
        rows: parse_rows("T.........\nTT..####LL").unwrap(),
        held: Some(Piece::I),
        queue: vec![Piece::S, Piece::Z],
        later_pages: 0,
    };
    let fumen = to_fumen(
        &position.rows,
        position.held,
        position.queue.iter().copied(),
    );
    assert_eq!(page(&fumen, 1), position);
}

#[test]
fn a_fumen_is_found_however_its_link_is_spelt() {
    for link in [
        "https://example.org/?d=v115%40HhB8HeA8CeH8AeG8JeAgH",
        "https://example.org/#?d=v115%40HhB8HeA8%3FCeH8AeG8JeAgH&lng=en",
        "https://example.org/?to=x%3Fd%3Dv115%2540HhB8HeA8%253fCeH8AeG8JeAgH",
        "https://example.org/?m115@HhB8HeA8?CeH8AeG8JeAgH#top",
        "<d115@HhB8HeA8\r\nCeH8AeG8JeAgH>",
    ] {
        assert_eq!(places_for_a_t(link), 37, "{link}");
    }
}

#[test]
fn a_plus_sign_that_a_link_turned_into_a_space_is_put_back() {
    // One block, after a run of 191 empty cells.
    assert_eq!(page("v115@+gA8veAgH", 1).rows.len(), 4);
    assert_eq!(page("v115@ gA8veAgH", 1), page("v115@%2BgA8veAgH", 1));
}

#[test]
fn version_110_has_a_lower_field_and_older_ones_are_named() {
    assert_eq!(places_for_a_t("v110@7eAA4G"), 34);
    // 200 empty cells, one block, and 19 more.
    assert_eq!(
        page("v110@neA3ybA4G", 1).rows,
        parse_rows("#.........").unwrap()
    );
    assert!(refusal("v105@7eAA4G", 1).contains("v105@ cannot be read"));
}

#[test]
fn a_full_row_clears() {
    assert_eq!(
        page("v115@HhB8FeO8CeD8JeAgH", 1).rows,
        parse_rows("##......##\n###...####").unwrap()
    );
}

#[test]
fn a_quiz_is_followed_from_page_to_page() {
    let mut fumen = Fumen::default();
    for (x, kind) in [(1, PieceType::T), (4, PieceType::L), (7, PieceType::J)] {
        fumen.add_page().piece = Some(::fumen::Piece {
            kind,
            rotation: RotationState::North,
            x,
            y: 0,
        });
    }
    fumen.add_page();
    fumen.pages[0].comment = Some("#Q=[](l) TJ;#Q=[O](S)Z".into());
    let fumen = fumen.encode();
    let offers = [
        (None, "LTJ"),
        (Some(Piece::L), "J"),
        (None, "J"),
        (Some(Piece::O), "SZ"),
    ];
    for (number, (held, queue)) in (1..).zip(offers) {
        let position = page(&fumen, number);
        assert_eq!(
            (position.held, position.queue, position.later_pages),
            (held, parse_queue(queue).unwrap(), 4 - number as usize)
        );
    }
    assert_eq!(
        page(&fumen, 3).rows,
        parse_rows(".T...L....\nTTTLLL....").unwrap()
    );
    assert!(refusal(&fumen, 5).contains("the last that can be read is 4"));
}

#[test]
fn a_bad_queue_names_the_piece_at_fault() {
    let error = read_queue("TIx").unwrap_err();
    assert!(error.to_string().contains("piece 3"));
}

/// Fumens of many pages, as the `fumen` crate writes them.
fn fumens() -> impl Strategy<Value = Fumen> {
    use PieceType::*;
    use RotationState::*;
    let piece = (
        prop::sample::select(&[I, L, O, Z, T, J, S][..]),
        prop::sample::select(&[North, East, South, West][..]),
        2..8_u32,
        2..6_u32,
    );
    let drawn = prop::option::of((0..4_usize, 0..3_usize));
    let page = (piece, any::<[bool; 3]>(), drawn);
    prop::collection::vec(page, 1..8).prop_map(|pages| {
        let mut fumen = Fumen::default();
        for ((kind, rotation, x, y), [lock, rise, mirror], drawn) in pages {
            let page = fumen.add_page();
            page.piece = Some(::fumen::Piece {
                kind,
                rotation,
                x,
                y,
            });
            (page.lock, page.rise, page.mirror) = (lock, lock && rise, lock && mirror);
            if let Some((row, gap)) = drawn {
                page.field[row][gap..].fill(CellColor::Grey);
                page.garbage_row[row + 1..].fill(CellColor::Z);
            }
        }
        fumen
    })
}

proptest! {
    #[test]
    fn each_page_is_read_as_another_implementation_wrote_it(fumen in fumens()) {
        for (number, written) in (1..).zip(&fumen.pages) {
            let letter = |colour| b".ILOZTJSG"[colour as usize] as char;
            let standing = written.field.iter().filter(|row| row.contains(&CellColor::Empty));
            let text: String = standing.rev().flat_map(|row| row.map(letter).into_iter().chain(['\n'])).collect();
            let mut rows = page(&fumen.encode(), number).rows;
            let expected = parse_rows(&text).unwrap();
            rows.resize(expected.len(), [None; 10]);
            prop_assert_eq!(rows, expected);
        }
    }
}

#[test]
fn a_damaged_fumen_is_read_or_refused_and_both_happen() {
    let [read, refused] = [(); 2].map(|()| std::cell::Cell::new(0));
    let damage = (
        fumens(),
        any::<prop::sample::Index>(),
        "[A-Za-z0-9+/?%é]{0,3}",
    );
    let outcome = TestRunner::deterministic().run(&damage, |(fumen, place, symbols)| {
        let mut text = fumen.encode();
        let place = 5 + place.index(text.len() - 5);
        text.replace_range(place..=place, &symbols);
        for number in 1..=fumen.pages.len() as u32 {
            let position = StartingPosition::read(Some(&text), Some(number));
            let count = if position.is_ok() { &read } else { &refused };
            count.set(count.get() + 1);
            let rows = position.unwrap_or_default().rows;
            prop_assert!(rows.iter().all(|row| row.contains(&None)));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        read.get() > 100 && refused.get() > 100,
        "{read:?} {refused:?}"
    );
}
