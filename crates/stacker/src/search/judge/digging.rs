//! What the network reads in a dig: the blocks that lie on the garbage, and the holes under them.

use super::{
    inputs::Sheet,
    shape::{Stack, WALL},
};
use crate::{WIDTH, lanes::Vector};

/// The garbage rows whose holes it is told of, from the top.
const HOLES: usize = 4;
/// The rows on top of the garbage whose gaps it is told of.
const ROWS: usize = 5;
/// How high a wall seems beside a hole.
const WALL_HEIGHT: i32 = 4;

/// Writes 82 inputs. The bottom `rows` are garbage.
#[inline(always)]
pub(super) fn describe<V: Vector>(stack: &Stack<V>, rows: V, sheet: &mut Sheet<V>) {
    let (mut junk, mut heights) = (
        [V::none(); WIDTH],
        [V::splat(WALL_HEIGHT); WIDTH + 2 * WALL],
    );
    let (mut gaps, mut buried, mut used) = ([V::none(); ROWS], V::none(), V::none());
    for (x, junk) in (WALL..).zip(&mut junk) {
        *junk = stack.filled[x].down_by(rows);
        heights[x] = (stack.heights[x - WALL] - rows).over(0).at_most(6);
        buried = buried | !(stack.filled[x] | stack.sky[x]).down_by(rows) & junk.up_to_highest();
        used = used | *junk;
        for (row, gaps) in (0..).zip(&mut gaps) {
            *gaps = *gaps + (!*junk).bits(row, 1);
        }
        sheet.put([heights[x]]);
    }
    sheet.put([
        gaps[0],
        gaps[1],
        gaps[2],
        gaps[3],
        buried.count().at_most(4),
    ]);
    sheet.put([used.count().at_most(8), rows.at_most(HOLES as i32)]);

    // The rows that have to go before each hole is open, and all above it.
    let mut in_the_way = V::none();
    for depth in 1..=HOLES as i32 {
        let row = V::splat(1).up_by(rows - V::splat(depth));
        let (mut cover, mut around, mut at_wall) = (V::none(), [V::none(); 4], V::none());
        for (x, &junk) in (WALL..).zip(&junk) {
            let is_here = !(row & !stack.filled[x]).is(0);
            cover = cover | is_here & junk;
            for (height, beside) in around.iter_mut().zip([x - 2, x - 1, x + 1, x + 2]) {
                *height = *height | is_here & heights[beside];
            }
            if x == WALL || x == WALL + WIDTH - 1 {
                at_wall = at_wall | is_here;
            }
            if depth == 1 {
                sheet.put([is_here.flag()]);
            }
        }
        in_the_way = in_the_way | cover;
        let mut to_fill = V::none();
        for (row, &gaps) in (0..).zip(&gaps) {
            to_fill = to_fill + (in_the_way.bits(row, 1).is(1) & gaps);
        }
        sheet.put([
            cover.flag(),
            cover.count().at_most(4),
            in_the_way.count().at_most(5),
            (in_the_way & buried).flag(),
            to_fill.at_most(16),
            to_fill.over(4).at_most(4),
            at_wall.flag(),
        ]);
        sheet.put([around[1].at_most(3), around[2].at_most(3)]);
        sheet.put([around[1].flag(), around[2].flag()]);
        if depth <= 2 {
            sheet.put([around[0].at_most(3), around[3].at_most(3)]);
            sheet.put([around[0].flag(), around[3].flag()]);
        }
        if depth == 1 {
            sheet.put([
                to_fill.bits(0, 1),
                around[1].over(1).flag(),
                around[2].over(1).flag(),
            ]);
        }
    }
}

/// Writes 96 more: the cells on the garbage, and the columns of the holes.
#[inline(always)]
pub(super) fn detail<V: Vector>(stack: &Stack<V>, rows: V, sheet: &mut Sheet<V>) {
    let (mut runs, mut before) = ([V::none(); 2], V::field());
    // Where each of the top six holes is, counted from 1, and the blocks over it.
    let (mut places, mut covers) = ([V::none(); 6], [V::none(); 6]);
    for (x, &column) in (1..).zip(&stack.filled[WALL..][..WIDTH]) {
        let junk = column.down_by(rows);
        for row in 0..4 {
            sheet.put([junk.bits(row, 1)]);
        }
        for (row, runs) in (0..).zip(&mut runs) {
            *runs = *runs + (before & !junk).bits(row, 1);
        }
        before = junk;
        for depth in 0..places.len() {
            let row = V::splat(1).up_by(rows - V::splat(depth as i32 + 1));
            let is_here = !(row & !column).is(0);
            places[depth] = places[depth] | is_here & V::splat(x);
            covers[depth] = covers[depth] | is_here & junk;
            if (1..=HOLES).contains(&depth) {
                sheet.put([is_here.flag()]);
            }
        }
    }
    sheet.put(runs);
    for &cover in &covers[HOLES..] {
        sheet.put([cover.flag(), cover.count().at_most(4)]);
    }
    for depth in 0..HOLES {
        let (upper, lower) = (places[depth], places[depth + 1]);
        let apart = !lower.is(0) & (upper.max(lower) - upper.min(lower));
        sheet.put([apart.is(1).flag(), apart.is(2).flag()]);
    }
    for depth in 0..2 {
        sheet.put([(places[depth].equals(places[depth + 2]) & places[depth]).flag()]);
    }
}
