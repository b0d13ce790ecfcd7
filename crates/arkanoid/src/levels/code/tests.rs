use proptest::collection::vec;
use proptest::prelude::*;

use super::super::sets::campaign;
use super::*;

fn any_level() -> impl Strategy<Value = Level> {
    let numbers = (0..=MAX_ENEMIES, 0..=MAX_BOSS_HITS, 0..=100u8, any::<bool>());
    let cells = vec((b' '..=b'~', 0..200usize), MAX_COLUMNS * MAX_ROWS);
    let names = vec(vec(any::<char>(), 0..=MAX_NAME), 2);
    let size = (1..=MAX_COLUMNS, 1..=MAX_ROWS);
    (size, numbers, cells, names).prop_map(|((columns, rows), numbers, cells, names)| {
        let (mut level, is_foreign) = (Level::empty(columns, rows), numbers.3);
        (level.enemies, level.boss, level.drops) = (numbers.0, numbers.1, numbers.2);
        level.dialect = [Dialect::Own, Dialect::LBreakout][usize::from(is_foreign)];
        [level.title, level.author] =
            [0, 1].map(|it| name(&String::from_iter(&names[it]), 0).unwrap());
        for (cell, (symbol, capsule)) in level.extent().cells().zip(cells) {
            level.set_brick(cell, Brick::from_symbol(symbol.into()));
            level.set_capsule(cell, Bonus::all().nth(capsule));
        }
        level
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_code_gives_its_level_back_however_a_chat_breaks_it(
        level in any_level(),
        gaps in vec((any::<prop::sample::Index>(), 0..5usize), 0..20),
    ) {
        let mut letters: Vec<_> = level.code().chars().collect();
        prop_assert!(letters.len() < 6000);
        for (at, gap) in gaps {
            letters.insert(at.index(letters.len() + 1), [' ', '\n', '\r', '\u{a0}', '\u{200b}'][gap]);
        }
        prop_assert_eq!(Level::from_code(&String::from_iter(letters)), Some(Ok(level)));
    }

    #[test]
    fn whatever_a_well_wrapped_code_holds_it_is_refused_or_is_a_level_that_can_be_saved(
        changes in vec((any::<prop::sample::Index>(), any::<u8>()), 1..3),
    ) {
        let mut bytes = unwrap(&campaign()[0].code()["ark1-".len()..]).unwrap();
        for (at, byte) in changes {
            // Its numbers, its names and its first rows.
            bytes[at.index(40)] = byte;
        }
        match Level::from_code(&wrap(&bytes)).unwrap() {
            Ok(level) => prop_assert_eq!(Level::try_from(level.to_string()), Ok(level)),
            Err(refusal) => prop_assert_eq!(refusal, CodeError::Damaged),
        }
    }

    #[test]
    fn no_text_after_the_mark_is_taken_for_a_level(letters in vec(any::<char>(), 0..300)) {
        let text = format!("ark1-{}", String::from_iter(letters));
        prop_assert_eq!(Level::from_code(&text), Some(Err(CodeError::Damaged)));
    }
}

#[test]
fn a_code_that_is_cut_or_has_one_letter_changed_is_refused() {
    let code = campaign()[2].code();
    for at in "ark1-".len()..code.len() {
        let other = if &code[at..=at] == "A" { "B" } else { "A" };
        for damaged in [
            code[..at].into(),
            [&code[..at], other, &code[at + 1..]].concat(),
        ] {
            assert_eq!(
                Level::from_code(&damaged),
                Some(Err(CodeError::Damaged)),
                "{damaged}"
            );
        }
    }
}

#[test]
fn what_is_too_long_too_large_or_too_new_is_named() {
    let refusal = |text: &str| Level::from_code(text).unwrap().unwrap_err();
    assert_eq!(
        refusal(&format!("ark1-{}", "A".repeat(1 << 20))),
        CodeError::TooLong
    );
    assert_eq!(refusal(&wrap(&vec![1; 1 << 20])), CodeError::Damaged);
    assert_eq!(refusal("ark2-AAAA"), CodeError::Newer(2));
    assert_eq!(Level::from_code("my-levels.txt"), None);
}

#[test]
fn a_link_a_command_or_quotes_round_a_code_make_no_difference() {
    let (level, code) = (&campaign()[5], campaign()[5].code());
    for text in [
        format!("https://example.org/?game=arkanoid&levels={code}&utm_source=chat"),
        format!("arcade play arkanoid --mode campaign --levels {code}"),
        format!("`{code}`."),
        code.replacen('a', "A", 1),
    ] {
        assert_eq!(Level::from_code(&text), Some(Ok(level.clone())), "{text}");
    }
}

#[test]
fn a_title_from_a_code_has_nothing_that_a_terminal_or_a_level_file_would_obey() {
    let bytes = b"\x01\x01\0\0\0\0\x1b[2J\rboss: 9\n\n#\0";
    let level = Level::from_code(&wrap(bytes)).unwrap().unwrap();
    assert_eq!(level.title, "[2J boss: 9");
    assert_eq!(Level::try_from(level.to_string()), Ok(level));
}

#[test]
fn each_level_of_the_campaign_has_a_short_code_and_a_key_of_its_own() {
    let levels = campaign();
    assert!(levels.iter().all(|level| level.code().len() < 200));
    let keys: std::collections::BTreeSet<_> = levels.iter().map(Level::key).collect();
    assert_eq!(keys.len(), levels.len());
}
