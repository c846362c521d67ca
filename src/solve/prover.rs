//! Choosing among the methods: they take turns in rounds of doubling effort, while ever larger tables are built.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::memo::{Memo, hash};
use super::meter::Meter;
use super::methods::alphabeta::ScoreNote;
use super::methods::distance::{self, DistanceNote};
use super::methods::fortress::{self, Post};
use super::methods::graph::Graph;
use super::methods::proof_numbers::{self, ProofNote};
use super::rules::{Code, Kind, Rules};
use super::tables::{Tables, Workshop, file};
use super::{Error, Limit, Method, Progress, Proved, Request};

const FIRST_EFFORT: u64 = 1 << 12;
/// No search is longer, so that the memos grow and the proofs are saved in good time.
const GREATEST_EFFORT: u64 = 1 << 30;
/// While tables are still to be built, the search gets no more than this of a round.
const EFFORT_BESIDE_TABLES: u64 = 1 << 26;
/// Less still in an opening, which has a far better search once all its tables are there.
const EFFORT_BEFORE_OPENING: u64 = 1 << 22;
/// The work between two savings of the proofs.
const CHECKPOINT: u64 = 1 << 29;
/// A fallen fortress proves a win but gives no line, so the other methods get this much effort first.
const EFFORT_BEFORE_FALL: u64 = 1 << 22;

/// All that is kept from one question to the next.
pub struct Store<C> {
    pub tables: Tables,
    pub graph: Graph<C>,
    fortress: FxHashSet<Post<C>>,
    scores: Memo<C, ScoreNote>,
    proofs: Memo<C, ProofNote>,
    distances: Memo<C, DistanceNote>,
}

impl<C: Code> Store<C> {
    pub fn new(kind: Kind) -> Store<C> {
        let (graph, fortress, scores, proofs, distances) = Default::default();
        Store { tables: Tables::new(kind), graph, fortress, scores, proofs, distances }
    }

    fn bytes_beside_tables(&self) -> u64 {
        let fortress = (self.fortress.capacity() * size_of::<Post<C>>()) as u64 * 5 / 4;
        self.graph.bytes() + fortress + self.scores.bytes() + self.proofs.bytes() + self.distances.bytes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Score,
    /// Whether the score reaches this.
    Target(i16),
    /// How long the mover's win, or else its loss, takes; if no more than `most` plies.
    Distance {
        mover_wins: bool,
        most: u16,
    },
    Nothing,
}

/// A question about one position. Its scores are the mover's, and include what is banked.
pub struct Goal<C> {
    pub code: C,
    pub banked: i16,
    pub proved: Proved,
    pub aim: Aim,
}

impl<C> Goal<C> {
    pub fn is_open(&self) -> bool {
        match self.aim {
            Aim::Score => self.proved.score().is_none(),
            Aim::Target(target) => self.proved.reaches(target).is_none(),
            Aim::Distance { mover_wins, .. } => {
                self.proved.turned(mover_wins).high > 0 && self.proved.plies().is_none()
            }
            Aim::Nothing => false,
        }
    }

    fn learn(&mut self, future: Proved) {
        self.proved = self.proved.and(future.shifted(self.banked));
    }

    /// The next score to test: the sign first, then outwards in growing steps, then by halves.
    fn next_target(&self) -> i16 {
        let Proved { low, high, .. } = self.proved;
        let outward = |near: i16, far: i16| (near + 1 + near / 4).min((near + far + 1) / 2);
        match self.aim {
            Aim::Target(target) => target,
            _ if low > 0 => outward(low, high),
            _ if high < 0 => 1 - outward(-high, -low),
            _ => i16::from(high > 0),
        }
    }
}

pub struct Prover<'a, C> {
    pub rules: &'a dyn Rules<C>,
    pub kind: Kind,
    pub id: &'static str,
    pub fortress_share: u64,
    pub request: &'a Request,
    pub meter: &'a Meter<'a>,
    pub store: &'a mut Store<C>,
    pub workshop: Option<Workshop<'a>>,
    /// Work that tables may still take.
    pub credit: u64,
    /// The work that had been done when the proofs were last saved.
    pub saved_at: u64,
    /// Whether the graph, and a fortress, have been found not to fit in memory.
    pub outgrown: [bool; 2],
}

impl<C: Code> Prover<'_, C> {
    pub fn table_memory(&self) -> u64 {
        self.request.memory.saturating_sub(self.store.bytes_beside_tables().max(self.request.memory / 8))
    }

    fn is_building(&self) -> bool {
        self.workshop.as_ref().is_some_and(|workshop| !workshop.is_done())
    }

    fn free_memory(&self) -> u64 {
        self.request.memory.saturating_sub(self.store.tables.bytes() + self.store.bytes_beside_tables())
    }

    /// What a memo may grow by. Tables that are still to come have the first claim.
    fn memo_memory(&self) -> u64 {
        let share = (self.request.memory / 8).saturating_sub(self.store.bytes_beside_tables());
        if self.is_building() { share.min(self.free_memory()) } else { self.free_memory() }
    }

    /// Adds what is known without any search.
    pub fn refresh(&self, goal: &mut Goal<C>) {
        let (store, code, hash) = (&*self.store, goal.code, hash(&goal.code));
        let is_held = |is_defending: bool| i16::from(store.fortress.contains(&(code, is_defending)));
        let findings = [
            Some(self.rules.known(&code, &store.tables)),
            store.graph.get(&code),
            (self.kind == Kind::Cyclic).then(|| Proved::between(is_held(true) - 1, 1 - is_held(false))),
            store.scores.get(&code, hash).map(|note| Proved::between(note.low.into(), note.high.into())),
            store.proofs.get(&code, hash).map(|note| note.proved()),
            store.distances.get(&code, hash).map(|note| note.proved()),
        ];
        findings.into_iter().flatten().for_each(|finding| goal.learn(finding));
    }

    /// Builds the next tables, for `credit` more work.
    pub fn build(&mut self, credit: u64) -> Result<(), Error> {
        let memory = self.table_memory();
        self.credit = self.credit.saturating_add(credit);
        let Some(workshop) = self.workshop.as_mut().filter(|workshop| !workshop.is_done()) else { return Ok(()) };
        workshop.advance(&mut self.store.tables, &mut self.credit, memory)?;
        if workshop.is_done() { workshop.recall_all(&mut self.store.tables, memory) } else { Ok(()) }
    }

    /// Tries to solve all that can follow the goal's position.
    pub fn map_out(&mut self, goal: &mut Goal<C>, effort: u64) -> Result<(), Limit> {
        let stint = self.meter.stint(effort);
        let graph = Graph::new(&goal.code, self.rules, &self.store.tables, &stint, self.free_memory());
        self.outgrown[0] |= matches!(graph, Err(Limit::Memory));
        self.store.graph = graph?;
        self.refresh(goal);
        Ok(())
    }

    /// Works on the goals until `is_enough`, until none is open, or until `allowance` is spent.
    ///
    /// Without an allowance it also builds tables, and tries to map out the first goal.
    pub fn pursue(
        &mut self,
        goals: &mut [Goal<C>],
        allowance: Option<u64>,
        is_enough: &dyn Fn(&[Goal<C>]) -> bool,
    ) -> Result<(), Error> {
        let until = self.meter.spent().saturating_add(allowance.unwrap_or(u64::MAX));
        let mut effort = FIRST_EFFORT;
        loop {
            goals.iter_mut().for_each(|goal| self.refresh(goal));
            let open: Vec<usize> = (0..goals.len()).filter(|&index| goals[index].is_open()).collect();
            if open.is_empty() || is_enough(goals) {
                return Ok(());
            }
            let is_building = allowance.is_none() && self.is_building();
            let most = match is_building {
                true if self.rules.is_opening(&goals[0].code) => EFFORT_BEFORE_OPENING / open.len() as u64,
                true => EFFORT_BESIDE_TABLES / open.len() as u64,
                false => GREATEST_EFFORT,
            };
            let each = effort.min(most);
            if allowance.is_none() {
                self.meter.watcher.progress(Progress::Searching { proved: goals[0].proved, work: self.meter.spent() });
            }
            for &index in &open {
                let spent = self.meter.spent();
                self.meter.spend(1)?;
                if spent >= until || is_enough(goals) {
                    return Ok(());
                }
                self.attack(&mut goals[index], each.min(until - spent));
                self.save_proofs(CHECKPOINT)?;
            }
            if allowance.is_none() && goals.iter().any(Goal::is_open) {
                self.widen(&mut goals[0], each * open.len() as u64)?;
                self.build(effort.saturating_mul(open.len() as u64))?;
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Between rounds: the graph for a game with cycles, and the easy outer bounds for one with a margin.
    fn widen(&mut self, goal: &mut Goal<C>, effort: u64) -> Result<(), Limit> {
        if self.kind == Kind::Cyclic {
            let may_map =
                !self.outgrown[0] && self.request.method.is_none() && self.store.graph.get(&goal.code).is_none();
            if may_map && effort >= 1 << 20 && self.map_out(goal, effort / 2).is_ok() {
                return Ok(());
            }
            return if self.store.proofs.is_overrun() && !self.is_building() { Err(Limit::Memory) } else { Ok(()) };
        }
        for is_low in [true, false] {
            let until = self.meter.spent() + effort / 32;
            while self.kind == Kind::Scored && goal.proved.low < 0 && goal.proved.high > 0 {
                let target = if is_low { goal.proved.low + 1 } else { goal.proved.high };
                if self.test(goal, target, until).is_none() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether every line from the goal's position comes to a table that is held, with no cycle on the way.
    fn ends_in_tables(&self, goal: &Goal<C>) -> bool {
        let is_held = |workshop: &Workshop<'_>| workshop.is_held(&self.store.tables);
        self.rules.is_opening(&goal.code) && self.workshop.as_ref().is_some_and(is_held)
    }

    fn attack(&mut self, goal: &mut Goal<C>, effort: u64) {
        let until = self.meter.spent() + effort;
        match goal.aim {
            Aim::Distance { mover_wins, most } => {
                if self.kind == Kind::Cyclic && goal.proved.score().is_some() && goal.proved.within.is_none() {
                    self.prove(goal, mover_wins.into(), effort);
                }
                if self.measure(goal, mover_wins, most, effort) == Some(None) {
                    goal.aim = Aim::Nothing;
                }
            }
            _ if self.kind != Kind::Cyclic || self.ends_in_tables(goal) => {
                while goal.is_open() && self.test(goal, goal.next_target(), until).is_some() {}
            }
            aim => {
                for target in [1, 0].into_iter().filter(|&target| aim == Aim::Score || aim == Aim::Target(target)) {
                    let is_open = |goal: &Goal<C>| goal.proved.reaches(target).is_none();
                    if is_open(goal) {
                        self.prove(goal, target, effort);
                    }
                    if is_open(goal) {
                        self.measure(goal, target == 1, u16::MAX, effort.min(EFFORT_BESIDE_TABLES) / 4);
                    }
                    if is_open(goal) && !self.outgrown[1] {
                        self.fortify(goal, target == 0, effort);
                    }
                }
            }
        }
    }

    fn test(&mut self, goal: &mut Goal<C>, target: i16, until: u64) -> Option<()> {
        let effort = until.checked_sub(self.meter.spent())?;
        self.store.scores.make_room(self.memo_memory());
        let (rules, Store { tables, scores, .. }, target) = (self.rules, &*self.store, target - goal.banked);
        let bound = self.meter.race(effort, &|stint| rules.test(&goal.code, target, tables, scores, stint))?;
        let (low, high) = if bound >= target { (bound, i8::MAX.into()) } else { (i8::MIN.into(), bound) };
        goal.learn(Proved::between(low, high));
        Some(())
    }

    fn prove(&mut self, goal: &mut Goal<C>, target: i16, effort: u64) {
        self.store.proofs.make_room(self.memo_memory() / 2);
        let (rules, Store { tables, proofs, .. }) = (self.rules, &*self.store);
        let found =
            self.meter.race(effort, &|stint| proof_numbers::test(&goal.code, target, rules, tables, proofs, stint));
        found.into_iter().for_each(|proved| goal.learn(proved));
    }

    fn measure(&mut self, goal: &mut Goal<C>, mover_wins: bool, most: u16, effort: u64) -> Option<Option<u16>> {
        self.store.distances.make_room(self.memo_memory() / 8);
        let (Store { tables, distances, .. }, stint) = (&*self.store, self.meter.stint(effort));
        let plies = distance::measure(&goal.code, mover_wins, most, self.rules, tables, distances, &stint)?;
        plies.into_iter().for_each(|plies| goal.learn(Proved::after_plies(1, plies).turned(mover_wins)));
        Some(plies)
    }

    fn fortify(&mut self, goal: &mut Goal<C>, mover_defends: bool, effort: u64) {
        let (root, stint) = ((goal.code, mover_defends), self.meter.stint(effort / 2 * self.fortress_share));
        match fortress::find(root, self.rules, &self.store.tables, &self.store.fortress, &stint, self.free_memory()) {
            Ok(Some(posts)) => {
                self.store.fortress.extend(posts);
                self.refresh(goal);
            }
            Ok(None) if effort >= EFFORT_BEFORE_FALL => goal.learn(Proved::exactly(-1).turned(mover_defends)),
            Err(Limit::Memory) => self.outgrown[1] = true,
            Ok(None) | Err(Limit::Time) => {}
        }
    }

    fn proofs_file(&self) -> Option<(PathBuf, String)> {
        let path = self.request.folder.as_ref()?.join(format!("{}.proofs", self.id));
        Some((path, format!("the proofs of {}", self.id)))
    }

    /// Saves what the search has proved, if it has done `least` work since the last time.
    pub fn save_proofs(&mut self, least: u64) -> Result<(), Error> {
        if self.meter.spent() - self.saved_at < least {
            return Ok(());
        }
        self.saved_at = self.meter.spent();
        let Some((path, label)) = self.proofs_file() else { return Ok(()) };
        let (Store { scores, proofs, .. }, most) = (&*self.store, self.request.memory / 32);
        let bytes = if self.kind == Kind::Cyclic { proofs.export(most) } else { scores.export(most) };
        if !bytes.is_empty() {
            file::write(&path, &label, &[&bytes])?;
        }
        Ok(())
    }

    /// Takes up an earlier run's proofs. A run that is to verify, or to use one method, trusts none.
    pub fn load_proofs(&mut self) -> Result<(), Error> {
        let is_wanted = !self.request.verify && matches!(self.request.method, None | Some(Method::Search));
        let Some((path, label)) = self.proofs_file().filter(|_| is_wanted) else { return Ok(()) };
        if let Some(size) = file::size(&path).filter(|&size| size < self.free_memory() / 2) {
            let ([bytes], spare) = (file::read(&path, &label)?, self.memo_memory().min(self.free_memory() - size));
            match self.kind {
                Kind::Cyclic => self.store.proofs.import(&bytes, spare),
                Kind::Finite | Kind::Scored => self.store.scores.import(&bytes, spare),
            }
        }
        Ok(())
    }
}
