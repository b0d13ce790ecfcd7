use proptest::prelude::*;
use proptest::test_runner::{TestRunner, contextualize_config};

use super::parse::Cause;
use super::sets::campaign;
use super::*;

const CLEAN: &str = "#.##\n....\n##..\n";

fn level(source: &str) -> Level {
    parse(source).unwrap().levels.remove(0)
}

fn error(source: &str) -> (usize, Option<usize>, Cause) {
    let error = parse(source).unwrap_err();
    (error.line, error.column, error.cause)
}

#[test]
fn a_bare_map_is_a_whole_level() {
    let level = level(CLEAN);
    assert_eq!(
        level.extent(),
        Extent {
            columns: 4,
            rows: 3
        }
    );
    assert_eq!(level.to_string(), CLEAN);
}

#[test]
fn maps_as_people_type_them_read_like_clean_ones() {
    for typed in [
        "#.##\r\n....\r\n##..\r\n",
        "#.##\r....\r##..",
        "\n\n#.##\n....\n##..\n\n  \n",
        "#.##  \n....\t\n##.. ",
        "#.##\n.\n##",
        "    # ##\n    .\n    ##",
        "// mine\n#.##\n....\n##..\n---\n",
    ] {
        assert_eq!(level(typed), level(CLEAN), "{typed:?}");
    }
    assert_eq!(level("TITLE: A\nRGB"), level("title: A\nrgb"));
}

#[test]
fn a_line_of_words_on_top_is_the_title() {
    for (line, title) in [
        ("Wall", "Wall"),
        ("my first level", "my first level"),
        ("Level 1", "Level 1"),
        ("# The Wall", "The Wall"),
        ("=== Two ===", "Two"),
        ("Big Boy", "Big Boy"),
        ("Hippo", "Hippo"),
        ("BONUS", "BONUS"),
        ("rings", "rings"),
        ("Round 2: rain", "Round 2: rain"),
        ("Стена", "Стена"),
        ("Wall\n----", "Wall"),
    ] {
        let level = level(&format!("{line}\n{CLEAN}"));
        assert_eq!((level.title.as_str(), level.extent().rows), (title, 3));
    }
}

#[test]
fn a_slip_in_the_first_row_is_an_error_and_not_a_title() {
    assert_eq!(error("##x#\n####"), (1, Some(3), Cause::UnknownBrick('x')));
    assert_eq!(
        error("rrrrtrrrr\nggggg"),
        (1, Some(5), Cause::UnknownBrick('t'))
    );
    assert_eq!(error("xxxx\n####"), (1, Some(1), Cause::UnknownBrick('x')));
}

#[test]
fn an_unknown_character_names_its_line_and_column() {
    let message = parse("\n  ###\n  #\u{1b}#").unwrap_err().to_string();
    assert!(
        message.starts_with("line 3, column 4: unknown character '\\u{1b}'"),
        "{message}"
    );
}

#[test]
fn dashes_or_a_new_title_start_the_next_level() {
    let set = parse("#\n---\n##\ntitle: C\n###\n\nFourth\n####").unwrap();
    let widths: Vec<_> = set
        .levels
        .iter()
        .map(|level| level.extent().columns)
        .collect();
    assert_eq!((widths, set.doubts), (vec![1, 2, 3, 4], vec![]));
}

#[test]
fn a_blank_line_inside_a_map_is_skipped_with_a_warning() {
    let set = parse("##\n\n##").unwrap();
    assert_eq!((set.levels[0].extent().rows, set.doubts.len()), (2, 1));
}

#[test]
fn bad_settings_name_their_line() {
    assert_eq!(
        error("enemies: 4\n#"),
        (1, None, Cause::BadNumber("enemies", 3))
    );
    assert_eq!(
        error("#.\ncapsule: laser 2,1"),
        (2, None, Cause::NoBrickForCapsule(2, 1))
    );
    assert_eq!(
        error("#\ncapsule: lazer 1,1"),
        (2, None, Cause::UnknownCapsule("lazer".into()))
    );
    assert_eq!(
        error("title: A\nenemys: 1\n#"),
        (2, None, Cause::UnknownSetting("enemys".into()))
    );
    assert_eq!(error("#\ntitle: B"), (2, None, Cause::NoMap));
    assert_eq!(error(""), (1, None, Cause::NoMap));
}

#[test]
fn the_limits_are_the_last_sizes_that_read() {
    let row = "#".repeat(MAX_COLUMNS) + "\n";
    assert!(parse(&row.repeat(MAX_ROWS)).is_ok());
    assert_eq!(error(&format!("#{row}")).2, Cause::TooWide);
    assert_eq!(error(&row.repeat(MAX_ROWS + 1)).2, Cause::TooTall);
    assert!(parse(&"#\n---\n".repeat(MAX_LEVELS)).is_ok());
    assert_eq!(
        error(&"#\n---\n".repeat(MAX_LEVELS + 1)).2,
        Cause::TooManyLevels
    );
}

#[test]
fn bricks_are_sealed_unless_a_way_leads_to_them_through_sides() {
    assert_eq!(level("##\n==").sealed_bricks(), 2);
    assert_eq!(level("##\n=#").sealed_bricks(), 0);
    assert_eq!(level("#%\n@.").sealed_bricks(), 1);
    assert_eq!(
        level("==").warnings(),
        ["nothing to break: the level ends at the launch"]
    );
}

fn lbreakout_level(bricks: &str, bonuses: &str) -> String {
    let grid = |top: &str| {
        format!(
            "{top}\n{}",
            "..............\n".repeat(18 - top.lines().count())
        )
    };
    format!(
        "Level:\nAnn\n\nBricks:\n{}Bonus:\n{}",
        grid(bricks),
        grid(bonuses)
    )
}

#[test]
fn lbreakout_sets_read_with_every_brick_and_bonus() {
    let one = lbreakout_level(
        "abcdefghijkvxyE\nz*!E#@ FGHIJKd\nd",
        "012345g+-lspbw\nm*Wc><.f~d}{j!\n&",
    );
    let set =
        parse(&format!("Version: 1.0\n{one}{}", lbreakout_level("d", "?")).replace('\n', "\r\n"))
            .unwrap();
    let [first, second] = &set.levels[..] else {
        panic!("two levels")
    };
    assert!(
        first
            .to_string()
            .contains("123rogby&w~?hi\nj*+=%@.gby&w~r\n")
    );
    assert_eq!((first.author.as_str(), first.title.as_str()), ("Ann", ""));
    let bonuses: std::collections::BTreeSet<_> = first
        .capsules()
        .values()
        .chain(second.capsules().values())
        .collect();
    assert_eq!(bonuses.len(), 29);
    assert_eq!((first.dialect, &set.doubts), (Dialect::LBreakout, &vec![]));
    assert_eq!(parse(&write(&set.levels)).unwrap().levels, set.levels);
}

#[test]
fn a_damaged_lbreakout_set_names_the_line() {
    let whole = lbreakout_level("d", ".");
    let headless = whole.replace("Level:", "Lvl:");
    assert_eq!(error(&format!("{whole}{headless}")).0, 42);
    assert_eq!(error("Level:\n\n\nBricks:\n.\n").0, 6);
}

#[test]
fn what_lbreakout_passes_over_is_passed_over_with_a_warning() {
    let odd = lbreakout_level("dQd...........:", "..R")
        .replace("Level:", "Level: 1")
        .replace("Bricks:", "Bricks: 2")
        .replace("Ann", &"n".repeat(300));
    let set = parse(&format!("{odd}\nThanks for playing\n")).unwrap();
    assert!(set.levels[0].to_string().contains("\nr.r...........\n"));
    let doubts: Vec<_> = set.doubts.iter().map(|(_, doubt)| doubt).collect();
    assert_eq!(
        doubts,
        [
            "line 5, column 2: 'Q' is no LBreakout brick, and was left out",
            "the text from line 43 on is no level"
        ]
    );
}

#[test]
fn an_lbreakout_bonus_in_an_empty_cell_is_kept_if_a_brick_can_grow_there() {
    let read = level(&lbreakout_level("!", ".ll"));
    assert!(read.capsules().keys().eq([&cell_at(1, 0)]));
    assert_eq!(Level::try_from(read.to_string()), Ok(read));
}

#[test]
fn the_campaign_is_32_different_open_levels_and_a_boss() {
    let levels = campaign();
    let titles: std::collections::BTreeSet<_> = levels.iter().map(|level| &level.title).collect();
    assert_eq!((levels.len(), titles.len(), levels[32].boss), (33, 33, 16));
    for level in levels.iter() {
        assert_eq!(level.warnings(), [""; 0], "{}", level.title);
    }
}

#[test]
fn any_text_reads_or_is_refused_and_what_reads_is_written_back_the_same() {
    let sources =
        r"((title:|capsule: life|boss:|---|Level:|Bricks:)?[#.rRbi?=*x1,é \t]{0,6}\r?\n){0,8}";
    let mut runner = TestRunner::new(contextualize_config(ProptestConfig::with_cases(1000)));
    let accepted = std::cell::Cell::new(0);
    let outcome = runner.run(&sources, |source| {
        if let Ok(set) = parse(&source) {
            accepted.set(accepted.get() + 1);
            prop_assert_eq!(parse(&write(&set.levels)).unwrap().levels, set.levels);
        }
        Ok(())
    });
    outcome.unwrap();
    // With fewer, the search would have tried little but the first checks.
    let (accepted, cases) = (accepted.get(), runner.config().cases);
    println!("{accepted} of {cases} texts were accepted");
    assert!((cases / 50..cases).contains(&accepted));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn any_random_level_can_be_finished_without_help_and_survives_saving(seed: u64, number in 0..200_u32) {
        let level = random_level(seed, number);
        prop_assert_eq!(level.warnings(), [""; 0]);
        prop_assert!(level.bricks().count() >= 20);
        prop_assert_eq!(Level::try_from(level.to_string()), Ok(level));
    }
}
