//! Levels that play by LBreakout's rules.

use super::*;

/// A level of LBreakout's, with a slow ball in play.
fn lbreakout(map: &str) -> Table {
    let mut table = Table::new("human", &format!("dialect: lbreakout\ndrops: 0\n{map}"));
    table.throw((0.0, 0.0), (1.0, 1.0));
    table
}

fn seconds_left(table: &mut Table) -> Vec<(Bonus, f32)> {
    let active = table.get::<Boosts>().active().to_vec();
    let seconds = active
        .iter()
        .map(|(bonus, left)| (*bonus, left.seconds().round()));
    seconds.collect()
}

#[test]
fn a_wounded_brick_of_lbreakout_heals_to_three_hits_and_one_of_ours_to_its_own() {
    for (mut table, healed) in [(lbreakout("..i.i"), 3), (Table::new("human", "..i.i"), 2)] {
        table.strike(2, 0);
        table.throw((0.0, 0.0), (1.0, 1.0));
        table.run(12.5);
        assert_eq!([table.hits(2, 0), table.hits(4, 0)], [healed, 2]);
    }
}

#[test]
fn lbreakouts_joker_uses_each_good_capsule_twice_and_destroys_the_rest() {
    use Bonus::*;
    let mut table = lbreakout("9");
    for bonus in [Life, Points500, Floor, Freeze, Random, Joker] {
        table.drop(bonus, Vec2::ZERO);
    }
    table.catch(Joker);
    assert_eq!(table.all::<Capsule>(), []);
    assert_eq!(
        (table.get::<SeatProgress>().lives, table.get::<Score>().0),
        (5, 1000)
    );
    assert_eq!(seconds_left(&mut table), [(Floor, 20.0)]);
}

#[test]
fn lbreakouts_effects_add_up_and_extra_time_gives_each_seven_seconds() {
    use Bonus::*;
    let mut table = lbreakout("9");
    for bonus in [Laser, Laser, Energy, Explosive, Darkness, Extend] {
        table.catch(bonus);
    }
    assert_eq!(
        seconds_left(&mut table),
        [(Laser, 17.0), (Explosive, 17.0), (Darkness, 27.0)]
    );
}

#[test]
fn lbreakouts_paddle_changes_by_steps_that_outlast_a_reset() {
    let mut table = lbreakout("9");
    for bonus in [
        Bonus::Shrink,
        Bonus::Shrink,
        Bonus::Enlarge,
        Bonus::Enlarge,
        Bonus::Enlarge,
        Bonus::Reset,
    ] {
        table.catch(bonus);
    }
    assert_eq!(table.get::<Paddle>().half_length.round(), 70.0);
}

#[test]
fn lbreakouts_ghost_is_solid_for_a_fifth_of_a_second() {
    let mut table = lbreakout("9");
    table.catch(Bonus::Ghost);
    table.catch(Bonus::Life);
    table.run(0.2);
    table.catch(Bonus::Life);
    assert_eq!(table.get::<SeatProgress>().lives, 4);
}

#[test]
fn lbreakouts_brick_grows_in_a_blast_too_and_over_a_waiting_capsule() {
    let mut table = lbreakout("capsule: life 4,1\n.*+..9");
    table.strike(1, 0);
    assert_eq!((table.hits(3, 0), table.get::<Score>().0), (1, 400));
    table.strike(3, 0);
    assert_eq!(table.get::<Capsule>().bonus, Bonus::Life);
}
