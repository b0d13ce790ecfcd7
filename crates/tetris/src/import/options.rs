//! A board's options as rules of ours. Those that a file leaves out have TETR.IO's defaults.

use serde_json::{Map, Value};
use sim::RulesFile;
use stacker::{Bonuses, Spins};

use super::file::FRAMES_PER_SECOND;
use super::handling::Handling;
use super::unread::Unread;
use crate::rules::{Ruleset, Slope};

const VERSION: u32 = 19;
const FRAMES: f64 = FRAMES_PER_SECOND as f64;

/// All that a board is played by.
pub(super) struct Settings {
    pub ruleset: Ruleset,
    pub handling: Handling,
    pub seed: u64,
    /// The first piece is never an S, a Z or an O.
    pub opens_flat: bool,
    /// The lines of a sprint.
    pub goal: Option<u32>,
    pub lock_frames: f64,
    pub flight_frames: u32,
    /// The options that mean nothing here.
    pub unknown: Vec<String>,
}

impl Unread {
    /// A value that rises by so much a second after so many frames.
    fn slope(
        &mut self,
        start: f64,
        [increase, margin]: [&str; 2],
        unit: f64,
    ) -> Result<Slope, String> {
        Ok(Slope {
            start: start * unit,
            per_second: self.number(increase, 0.0, 0.0..=20.0)? * unit,
            after_seconds: self.number(margin, 0.0, 0.0..=1e6)? / FRAMES,
        })
    }

    fn bonuses(&mut self, mut bonuses: Bonuses) -> Result<Bonuses, String> {
        let charges = self.switch("b2bcharging", false)?;
        bonuses.surge_from = (self.number("b2bcharge_at", 4, 0..=100)? + 1) * u32::from(charges);
        bonuses.surge_lines = self.number("b2bcharge_base", 0, 0..=100)? + 1;
        bonuses.chain_logarithm = if self.switch("b2bchaining", false)? {
            0.8
        } else {
            0.0
        };
        bonuses.garbage_clear = self.switch("garbagespecialbonus", false)?.into();
        bonuses.opener_pieces = self.number("openerphase", 0, 0..=10_000)?;
        let chains = self.number("allclear_b2b", 0, 0..=1)? == 1;
        bonuses.perfect_clear_chains = chains;
        self.take_if("allclear_b2b_sends", false, |&sends| sends || !chains)?;
        self.take_if("allclear_b2b_dupes", true, |&dupes| !dupes || !chains)?;
        Ok(bonuses)
    }

    fn ruleset(&mut self) -> Result<Ruleset, String> {
        let mut rules = Ruleset::read(Some("league"), "versus").map_err(|it| it.to_string())?;
        rules.royale = None;
        rules.half_turn = self.switch("allow180", false)?;
        rules.lock_resets = self.number("lockresets", 15, 0..=30)?;
        let is_known = |it: &String| it == "T-spins" || it == "all-mini+";
        if self.take_if("spinbonuses", "T-spins".into(), is_known)? == "T-spins" {
            rules.pieces.spins = Spins::T;
        }
        rules.pieces.clutch = self.switch("clutch", true)?;
        rules.pieces.lock_out = !self.switch("nolockout", false)?;
        let caps = [
            self.number("garbagecap", 8, 1..=100)?,
            self.number("garbagecapmax", 40, 1..=100)?,
        ];
        rules.garbage.cap = caps[0].min(caps[1]);
        rules.garbage.messiness = self.number("messiness_inner", 0.0, 0.0..=1.0)?;
        rules.attack.perfect_clear = self.number("allclear_garbage", 10, 0..=1000)?;
        rules.bonuses = self.bonuses(rules.bonuses)?;
        if rules.bonuses.chain_logarithm > 0.0 {
            rules.attack.back_to_back.clear();
        }
        let gravity = self.number("g", 0.02, 0.0..=20.0)?;
        rules.rising.gravity = self.slope(gravity, ["gincrease", "gmargin"], FRAMES)?;
        let added = self.number("garbagemultiplier", 1.0, 1.0..=100.0)? - 1.0;
        rules.rising.attack = self.slope(added, ["garbageincrease", "garbagemargin"], 1.0)?;
        Ok(rules)
    }
}

impl Settings {
    pub(super) fn read(options: &Map<String, Value>) -> Result<Self, String> {
        let mut options = Unread(options.clone());
        (options.number("version", 0, VERSION..=VERSION))
            .map_err(|cause| format!("{cause}; only {VERSION} can"))?;
        let mut ruleset = options.ruleset()?;
        let lock_frames = options.number("locktime", 30.0, 1.0..=1e9)?;
        let flight_frames = options.number("garbagespeed", 20, 0..=3600)?;
        let milliseconds = |frames: f64| (frames * 1000.0 / FRAMES).round().min(60_000.0) as u16;
        ruleset.lock_delay_ms = milliseconds(lock_frames);
        ruleset.garbage.delay_ms = milliseconds(flight_frames.into());
        ruleset.check()?;
        let is_sound = |it: &Handling| {
            [it.das, it.arr, it.dcd, it.sdf]
                .iter()
                .all(|it| (0.0..=60.0).contains(it))
        };
        let objective = options.take_if("objective_type", String::new(), |_| true)?;
        let count = options.number("objective_count", 0, 0..=100_000)?;
        Ok(Self {
            ruleset,
            handling: options.take_if("handling", Handling::default(), is_sound)?,
            seed: options.take_if("seed", 0, |_| true)?,
            opens_flat: options.switch("no_szo", false)?,
            goal: (objective == "lines" && count > 0).then_some(count),
            lock_frames,
            flight_frames,
            unknown: options.unknown()?,
        })
    }
}
