//! Choosing among the methods: they take turns in rounds of doubling effort, while ever larger tables are built.

use std::fs::File;
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::erased::{Methods, Resources};
use super::goal::{Goal, GoalKind};
use super::meter::Meter;
use super::rules::Kind;
use super::tables::{TableLoader, Tables, file};
use super::{Error, Limit, Method, Progress, Proved, Request};

const FIRST_EFFORT: u64 = 1 << 12;
/// No search is longer, so that the transposition tables grow and the proofs are saved in good time.
const GREATEST_EFFORT: u64 = 1 << 30;
/// While tables are still to be built, the search gets no more than this of a round.
const EFFORT_BESIDE_TABLES: u64 = 1 << 26;
/// Less still in an opening, which has a far better search once all its tables are there.
const EFFORT_BEFORE_OPENING: u64 = 1 << 22;
/// A game with cycles has several methods in a round, whose work is slower than that of tables. So those get more.
const TABLE_SHARE: u64 = 4;
/// Shorter rounds are not followed by a try at the graph.
const EFFORT_BEFORE_GRAPH: u64 = 1 << 20;
/// A fallen fortress proves a win but gives no line, so the other methods get this much effort first.
const EFFORT_BEFORE_FALL: u64 = 1 << 22;
/// The work between two savings of the proofs.
const CHECKPOINT: u64 = 1 << 29;

/// Shares one run's work and memory among the methods.
pub struct Scheduler<'a> {
    pub kind: Kind,
    /// Names the game in its files.
    pub id: &'static str,
    /// See [`super::Solvable::FORTRESS_SHARE`].
    pub fortress_share: u64,
    pub request: &'a Request,
    pub meter: &'a Meter<'a>,
    pub methods: &'a mut dyn Methods,
    pub tables: &'a mut Tables,
    pub loader: Option<TableLoader<'a>>,
    pub state: SchedulerState,
}

#[derive(Default)]
pub struct SchedulerState {
    /// Work that tables may still take.
    pub credit: u64,
    /// The work that had been done when the proofs were last saved.
    pub saved_at: u64,
    /// What the run answers, once only the distance, the best moves and the line are left to find.
    pub answer: Option<Proved>,
    pub is_graph_too_large: bool,
    pub is_fortress_too_large: bool,
}

impl Scheduler<'_> {
    pub fn table_memory(&self) -> u64 {
        let for_methods = self.methods.bytes().max(self.request.memory / 8);
        self.request.memory.saturating_sub(for_methods)
    }

    fn free_memory(&self) -> u64 {
        self.request.memory.saturating_sub(self.tables.bytes() + self.methods.bytes())
    }

    /// What a transposition table may grow by. Endgame tables that are still to come have the first claim.
    fn memo_memory(&self) -> u64 {
        let share = (self.request.memory / 8).saturating_sub(self.methods.bytes());
        if self.is_building() { share.min(self.free_memory()) } else { self.free_memory() }
    }

    fn is_building(&self) -> bool {
        self.loader.as_ref().is_some_and(|loader| !loader.is_done())
    }

    /// Adds what is known without any search.
    pub fn refresh(&self, goal: &mut Goal) {
        for finding in self.methods.findings(&goal.code, self.tables).into_iter().flatten() {
            goal.learn(finding);
        }
    }

    /// Builds the next tables, for `credit` more work.
    pub fn build_tables(&mut self, credit: u64) -> Result<(), Error> {
        let memory = self.table_memory();
        self.state.credit = self.state.credit.saturating_add(credit);
        if let Some(loader) = &mut self.loader
            && !loader.is_done()
        {
            let held = self.tables.bytes();
            loader.advance(self.tables, &mut self.state.credit, memory)?;
            if loader.is_done() {
                loader.reload_all(self.tables, memory)?;
            }
            // The lines that were dearest without a table may be the cheapest with it, and would never be tried again.
            if self.tables.bytes() != held {
                self.methods.forget_costs();
            }
        }
        Ok(())
    }

    /// Tries to solve all that can follow the goal's position.
    pub fn solve_by_graph(&mut self, goal: &mut Goal, effort: u64) -> Result<(), Limit> {
        let resources = Resources { tables: self.tables, meter: self.meter, effort, memory: self.free_memory() };
        let outcome = self.methods.solve_graph(&goal.code, resources);
        if outcome == Err(Limit::Memory) {
            self.state.is_graph_too_large = true;
        }
        outcome?;
        self.refresh(goal);
        Ok(())
    }

    /// Works on the goals until `is_enough`, until none is open, or until `allowance` is spent.
    ///
    /// Without an allowance it also builds tables, and tries the graph on the first goal.
    pub fn pursue(
        &mut self,
        goals: &mut [Goal],
        allowance: Option<u64>,
        is_enough: &dyn Fn(&[Goal]) -> bool,
    ) -> Result<(), Error> {
        let is_unlimited = allowance.is_none();
        let until = self.meter.spent().saturating_add(allowance.unwrap_or(u64::MAX));
        let mut effort = FIRST_EFFORT;
        loop {
            for goal in goals.iter_mut() {
                self.refresh(goal);
            }
            let open: Vec<usize> = (0..goals.len()).filter(|&index| goals[index].is_open()).collect();
            if open.is_empty() || is_enough(goals) {
                return Ok(());
            }
            let open_count = open.len() as u64;
            let most = if !is_unlimited || !self.is_building() {
                GREATEST_EFFORT
            } else if self.methods.is_opening(&goals[0].code) {
                EFFORT_BEFORE_OPENING / open_count
            } else {
                EFFORT_BESIDE_TABLES / open_count
            };
            let each = effort.min(most);
            for index in open {
                let spent = self.meter.spent();
                if let Some(proved) = self.state.answer.or(is_unlimited.then_some(goals[0].proved)) {
                    self.meter.watcher.progress(Progress::Searching { proved, work: spent });
                }
                self.meter.spend(1)?;
                if spent >= until || is_enough(goals) {
                    return Ok(());
                }
                self.search(&mut goals[index], each.min(until - spent));
                self.save_proofs(CHECKPOINT)?;
            }
            if is_unlimited && goals.iter().any(Goal::is_open) {
                self.between_rounds(&mut goals[0], each * open_count)?;
                let share = if self.kind == Kind::Cyclic { TABLE_SHARE } else { 1 };
                self.build_tables(effort.saturating_mul(share * open_count))?;
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Answers `goal` with no allowance, as a step towards `root`, whose progress is what the watcher sees.
    pub fn pursue_below(&mut self, root: &mut Goal, goal: &mut Goal) -> Result<(), Error> {
        self.refresh(goal);
        while goal.is_open() {
            self.meter.spend(1)?;
            self.meter.watcher.progress(Progress::Searching { proved: root.proved, work: self.meter.spent() });
            // The rounds go on doubling from one goal to the next, since short ones are mostly waste.
            let effort = self.meter.spent().clamp(FIRST_EFFORT, GREATEST_EFFORT);
            self.search(goal, effort);
            self.save_proofs(CHECKPOINT)?;
            if goal.is_open() {
                self.between_rounds(root, effort)?;
            }
        }
        Ok(())
    }

    /// The graph for a game with cycles, and the easy outer bounds for one with a margin.
    fn between_rounds(&mut self, goal: &mut Goal, effort: u64) -> Result<(), Limit> {
        match self.kind {
            Kind::Cyclic => {
                let may_try_graph = effort >= EFFORT_BEFORE_GRAPH
                    && !self.state.is_graph_too_large
                    && self.request.method.is_none()
                    && !self.methods.is_in_graph(&goal.code);
                if may_try_graph && self.solve_by_graph(goal, effort / 2).is_ok() {
                    return Ok(());
                }
                if self.methods.is_dfpn_overrun() && !self.is_building() {
                    return Err(Limit::Memory);
                }
            }
            Kind::Scored => {
                self.tighten(goal, effort / 32, |proved| proved.low + 1);
                self.tighten(goal, effort / 32, |proved| proved.high);
            }
            Kind::Finite => {}
        }
        Ok(())
    }

    /// Moves one bound inwards, while the winner is unknown and the effort lasts.
    fn tighten(&mut self, goal: &mut Goal, effort: u64, target: fn(Proved) -> i16) {
        let until = self.meter.spent() + effort;
        while goal.proved.low < 0 && goal.proved.high > 0 {
            if self.alphabeta(goal, target(goal.proved), until).is_err() {
                break;
            }
        }
    }

    /// Whether every line from the goal's position comes to a table that is held, with no cycle on the way.
    fn ends_in_tables(&self, goal: &Goal) -> bool {
        self.methods.is_opening(&goal.code) && self.loader.as_ref().is_some_and(|loader| loader.is_held(self.tables))
    }

    /// One goal's turn in a round.
    fn search(&mut self, goal: &mut Goal, effort: u64) {
        if let GoalKind::Distance { mover_wins, most } = goal.question {
            if self.kind == Kind::Cyclic && goal.proved.score().is_some() && goal.proved.within.is_none() {
                self.dfpn(goal, mover_wins.into(), effort);
            }
            let is_too_far = self.measure_distance(goal, mover_wins, most, effort) == Ok(None);
            if is_too_far {
                goal.question = GoalKind::Nothing;
            }
        } else if self.kind != Kind::Cyclic || self.ends_in_tables(goal) {
            let until = self.meter.spent() + effort;
            while goal.is_open() {
                if goal.wants_guess() {
                    goal.guess = self.methods.likely_score(&goal.code);
                }
                if self.alphabeta(goal, goal.next_target(), until).is_err() {
                    break;
                }
            }
        } else {
            for target in [1, 0] {
                if goal.question == GoalKind::Score || goal.question == GoalKind::Target(target) {
                    self.search_with_cycles(goal, target, effort);
                }
            }
        }
    }

    /// Asks each method in turn whether the mover wins (`target` 1), or does not lose (0).
    fn search_with_cycles(&mut self, goal: &mut Goal, target: i16, effort: u64) {
        let is_open = |goal: &Goal| goal.proved.reaches(target).is_none();
        if is_open(goal) {
            self.dfpn(goal, target, effort);
        }
        if is_open(goal) {
            let _ = self.measure_distance(goal, target == 1, u16::MAX, effort.min(EFFORT_BESIDE_TABLES) / 4);
        }
        if is_open(goal) && !self.state.is_fortress_too_large {
            self.find_fortress(goal, target == 0, effort);
        }
    }

    fn alphabeta(&mut self, goal: &mut Goal, target: i16, until: u64) -> Result<(), Limit> {
        let effort = until.checked_sub(self.meter.spent()).ok_or(Limit::Time)?;
        let resources = Resources { tables: self.tables, meter: self.meter, effort, memory: self.memo_memory() };
        let target = target - goal.banked;
        let bound = self.methods.alphabeta(&goal.code, target, resources).ok_or(Limit::Time)?;
        if bound >= target {
            goal.learn(Proved::between(bound, i8::MAX.into()));
        } else {
            goal.learn(Proved::between(i8::MIN.into(), bound));
        }
        Ok(())
    }

    fn dfpn(&mut self, goal: &mut Goal, target: i16, effort: u64) {
        let resources = Resources { tables: self.tables, meter: self.meter, effort, memory: self.memo_memory() / 2 };
        if let Some(proved) = self.methods.dfpn(&goal.code, target, resources) {
            goal.learn(proved);
        }
    }

    /// `None` if the end is more than `most` plies away.
    fn measure_distance(
        &mut self,
        goal: &mut Goal,
        mover_wins: bool,
        most: u16,
        effort: u64,
    ) -> Result<Option<u16>, Limit> {
        let resources = Resources { tables: self.tables, meter: self.meter, effort, memory: self.memo_memory() / 8 };
        let distance = self.methods.distance(&goal.code, mover_wins, most, resources)?;
        if let Some(plies) = distance {
            goal.learn(Proved::after_plies(1, plies).turned(mover_wins));
        }
        Ok(distance)
    }

    fn find_fortress(&mut self, goal: &mut Goal, mover_defends: bool, effort: u64) {
        let share = effort / 2 * self.fortress_share;
        let resources = Resources { tables: self.tables, meter: self.meter, effort: share, memory: self.free_memory() };
        match self.methods.fortress(&goal.code, mover_defends, resources) {
            Ok(true) => self.refresh(goal),
            Ok(false) if effort >= EFFORT_BEFORE_FALL => goal.learn(Proved::exactly(-1).turned(mover_defends)),
            Err(Limit::Memory) => self.state.is_fortress_too_large = true,
            Ok(false) | Err(Limit::Time) => {}
        }
    }

    fn proofs_path(&self) -> Option<PathBuf> {
        Some(self.request.folder.as_ref()?.join(format!("{}.proofs", self.id)))
    }

    fn proofs_label(&self) -> String {
        format!("the proofs of {}", self.id)
    }

    fn saved_proofs(&self, path: &Path) -> Result<Bytes, Error> {
        if file::size(path).is_none() {
            return Ok(Bytes::new());
        }
        let [bytes] = file::read(path, &self.proofs_label())?;
        Ok(bytes)
    }

    /// Adds what the search has proved to the saved proofs, if it has done `least` work since the last time.
    pub fn save_proofs(&mut self, least: u64) -> Result<(), Error> {
        if self.meter.spent() - self.state.saved_at < least {
            return Ok(());
        }
        self.state.saved_at = self.meter.spent();
        let Some(path) = self.proofs_path() else { return Ok(()) };
        let mut new = self.methods.export_proofs(self.request.memory / 32);
        if new.is_empty() {
            return Ok(());
        }
        // Runs that share the folder take turns, where the system can lock one.
        let _turn = path.parent().and_then(|folder| File::open(folder).ok()).filter(|folder| folder.lock().is_ok());
        let old = self.saved_proofs(&path)?;
        let mut pieces = self.methods.join_proofs(&old, &mut new);
        pieces.push(&new);
        Ok(file::write(&path, &self.proofs_label(), &[&pieces])?)
    }

    /// Takes up an earlier run's proofs. A run that is to verify trusts none, but must be able to add to them.
    pub fn load_proofs(&mut self) -> Result<(), Error> {
        let may_search = matches!(self.request.method, None | Some(Method::Search));
        let Some(path) = self.proofs_path().filter(|_| may_search) else { return Ok(()) };
        let bytes = self.saved_proofs(&path)?;
        if !self.request.verify && !bytes.is_empty() {
            // Mapped pages count as memory while they are read.
            let spare = self.free_memory().saturating_sub(bytes.len() as u64).max(self.free_memory() / 2);
            self.methods.import_proofs(&bytes, self.memo_memory().min(spare));
        }
        Ok(())
    }
}
