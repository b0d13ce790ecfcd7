use proptest::collection::vec;
use proptest::prelude::*;
use sim::Seat;

use super::*;

fn say() -> impl Strategy<Value = Say> {
    let moves = (any::<(u8, u32, u32)>(), vec(any::<u8>(), 0..20)).prop_map(
        |((seat, offset, ticks), bytes)| Moves {
            seat: Seat(seat),
            offset,
            bytes,
            ticks,
        },
    );
    let place = prop_oneof![
        any::<u16>().prop_map(Place::Member),
        ".{0,9}".prop_map(Place::Bot)
    ];
    prop_oneof![
        any::<(u32, u16)>().prop_map(|(sent_ms, ping_ms)| Say::Ping { sent_ms, ping_ms }),
        (".{0,9}", any::<(bool, Option<u32>)>()).prop_map(
            |(name, (wants_seat, ready))| Say::Stand(Stand {
                name,
                wants_seat,
                handling: wants_seat.then(Default::default),
                ready,
            })
        ),
        (any::<u32>(), ".{0,40}", vec(place, 0..4)).prop_map(|(round, start, places)| Say::Deal {
            round,
            start,
            places
        }),
        vec(moves, 0..4).prop_map(Say::Moves),
    ]
}

proptest! {
    #[test]
    fn a_message_reads_back_whole_or_not_at_all(message in say(), cut: prop::sample::Index) {
        let bytes = encode(&message);
        prop_assert_eq!(decode::<Say>(&bytes), Some(message));
        prop_assert_eq!(decode::<Say>(&bytes[..cut.index(bytes.len())]), None);
        prop_assert_eq!(decode::<Say>(&[&bytes[..], &[0]].concat()), None);
    }

    #[test]
    fn what_is_read_from_any_bytes_is_no_larger_than_they_are(kind in 0..12_u8, rest in vec(prop_oneof![0..4_u8, any::<u8>()], 0..24)) {
        let bytes = [&[kind], &rest[..]].concat();
        let sizes = [
            decode::<Hear>(&bytes).map(|it| encode(&it).len()),
            decode::<(u32, Hello)>(&bytes).map(|it| encode(&it).len()),
            // A hash is written with its leading zeros.
            decode::<Say>(&bytes).map(|it| encode(&it).len().saturating_sub(16)),
        ];
        prop_assert!(sizes.into_iter().flatten().all(|size| size <= bytes.len()));
    }

    #[test]
    fn a_tidy_name_is_short_and_steers_nothing(name in "(.|\\x1b|\u{202e}|\\n){0,60}") {
        let name = tidy(&name, 24);
        prop_assert!(name.chars().count() <= 24);
        let steers = |it: char| it.is_control() || it == '\u{202e}';
        prop_assert!(!name.contains(steers));
    }
}

#[test]
fn version_1_spells_its_messages_as_it_always_has() {
    let moves = Moves {
        seat: Seat(1),
        offset: 300,
        bytes: vec![7],
        ticks: 2,
    };
    assert_eq!(VERSION, 1);
    assert_eq!(
        encode(&Say::Moves(vec![moves.clone()])),
        [4, 1, 1, 172, 2, 1, 7, 2]
    );
    assert_eq!(
        encode(&Hear::Moves(vec![moves])),
        [5, 1, 1, 172, 2, 1, 7, 2]
    );
    assert_eq!(encode(&Say::Leave), [9]);
}
