//! Positions and methods without the width of the game's code, so that the code that steers them compiles once.

use rustc_hash::FxHashSet;

use super::memo::{Memo, hash};
use super::meter::{Meter, Quota};
use super::methods::alphabeta::ScoreNote;
use super::methods::dfpn::{self, ProofNote};
use super::methods::distance::{self, DistanceNote};
use super::methods::fortress::{self, Member};
use super::methods::graph::Graph;
use super::rules::{Code, CodeRules, Kind, PositionMove, SolverPosition};
use super::tables::{Slice, Symmetries, Tables};
use super::{Limit, Proved};

/// A code of any width, padded with zeros.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WideCode([u64; 21]);

impl WideCode {
    fn new<C: Code>(code: C) -> WideCode {
        const { assert!(size_of::<C>() <= size_of::<WideCode>()) };
        let words = code.as_ref();
        let mut wide = WideCode::default();
        wide.0[..words.len()].copy_from_slice(words);
        wide
    }

    fn narrow<C: Code>(&self) -> C {
        let mut code = C::default();
        let words = code.as_mut();
        words.copy_from_slice(&self.0[..words.len()]);
        code
    }
}

/// What a run needs to know of a position.
#[derive(Clone, Copy)]
pub struct PositionFacts {
    pub code: WideCode,
    pub banked: i16,
    pub slice: Option<Slice>,
    pub is_finished: bool,
}

impl PositionFacts {
    pub fn of<C: Code>(node: &dyn SolverPosition<C>, symmetries: &Symmetries) -> PositionFacts {
        let code = WideCode::new(node.code(symmetries));
        PositionFacts { code, banked: node.banked(), slice: node.slice(), is_finished: node.is_finished() }
    }
}

/// A legal move and where it leads.
pub struct SolverMove<'a> {
    pub text: String,
    pub notation: String,
    pub keeps_turn: bool,
    pub priority: i32,
    pub position: PositionFacts,
    /// Lists the moves of that position.
    pub successors: Box<dyn Fn() -> Vec<SolverMove<'a>> + 'a>,
}

pub fn successors<'a, C: Code>(node: &dyn SolverPosition<C>, symmetries: &'a Symmetries) -> Vec<SolverMove<'a>> {
    let mut list = Vec::new();
    for PositionMove { text, notation, keeps_turn, priority, node } in node.steps() {
        let position = PositionFacts::of(&*node, symmetries);
        let successors = Box::new(move || successors(&*node, symmetries));
        list.push(SolverMove { text, notation, keeps_turn, priority, position, successors });
    }
    list
}

/// What one call of a method may use.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub tables: &'a Tables,
    pub meter: &'a Meter<'a>,
    pub effort: u64,
    /// The bytes that the method may take, or grow by.
    pub memory: u64,
}

impl Resources<'_> {
    fn quota(&self) -> Quota<'_> {
        self.meter.quota(self.effort)
    }
}

/// The methods of `solve::methods`, with what they keep from one call to the next.
pub trait Methods {
    fn bytes(&self) -> u64;
    /// See [`super::Solvable::HAS_OPENING`].
    fn is_opening(&self, code: &WideCode) -> bool;
    /// All that is known of a position without any search.
    fn findings(&self, code: &WideCode, tables: &Tables) -> [Option<Proved>; 6];

    /// Solves every position that can follow, in place of the last graph.
    fn solve_graph(&mut self, code: &WideCode, resources: Resources<'_>) -> Result<(), Limit>;
    fn is_in_graph(&self, code: &WideCode) -> bool;
    fn graph_positions(&self) -> u64;

    /// See [`super::Solvable::likely_score`].
    fn likely_score(&self, code: &WideCode) -> Option<i16>;
    /// A lower bound that reaches `target`, or an upper bound that does not.
    fn alphabeta(&mut self, code: &WideCode, target: i16, resources: Resources<'_>) -> Option<i16>;
    fn dfpn(&mut self, code: &WideCode, target: i16, resources: Resources<'_>) -> Option<Proved>;
    /// Makes df-pn guess afresh what its open questions cost.
    fn forget_costs(&mut self);
    /// Whether df-pn has so little memory that it gets nowhere.
    fn is_dfpn_overrun(&self) -> bool;
    /// See [`distance::measure`].
    fn distance(
        &mut self,
        code: &WideCode,
        mover_wins: bool,
        most: u16,
        resources: Resources<'_>,
    ) -> Result<Option<u16>, Limit>;
    /// Whether the defender has a fortress. One that is found is kept.
    fn fortress(&mut self, code: &WideCode, mover_defends: bool, resources: Resources<'_>) -> Result<bool, Limit>;

    /// The dearest proofs, in `most` bytes or fewer.
    fn export_proofs(&self, most: u64) -> Vec<u8>;
    fn import_proofs(&mut self, bytes: &[u8], spare_memory: u64);
    /// See [`Memo::join`].
    fn join_proofs<'b>(&self, old: &'b [u8], new: &mut [u8]) -> Vec<&'b [u8]>;
}

/// What the methods have found.
#[derive(Default)]
pub struct MethodState<C> {
    graph: Graph<C>,
    fortress: FxHashSet<Member<C>>,
    scores: Memo<C, ScoreNote>,
    proofs: Memo<C, ProofNote>,
    distances: Memo<C, DistanceNote>,
}

/// The methods for the codes of one game.
pub struct GameMethods<'a, C> {
    pub rules: &'a dyn CodeRules<C>,
    pub kind: Kind,
    pub state: &'a mut MethodState<C>,
}

impl<C: Code> Methods for GameMethods<'_, C> {
    fn bytes(&self) -> u64 {
        let MethodState { graph, fortress, scores, proofs, distances } = &*self.state;
        let fortress_bytes = (fortress.capacity() * size_of::<Member<C>>()) as u64 * 5 / 4;
        graph.bytes() + fortress_bytes + scores.bytes() + proofs.bytes() + distances.bytes()
    }

    fn is_opening(&self, code: &WideCode) -> bool {
        self.rules.is_opening(&code.narrow())
    }

    fn findings(&self, code: &WideCode, tables: &Tables) -> [Option<Proved>; 6] {
        let state = &*self.state;
        let code: C = code.narrow();
        let hash = hash(&code);
        let by_fortress = || {
            let low = if state.fortress.contains(&Member { code, is_defending: true }) { 0 } else { -1 };
            let high = if state.fortress.contains(&Member { code, is_defending: false }) { 0 } else { 1 };
            Proved::between(low, high)
        };
        [
            Some(self.rules.known(&code, tables)),
            state.graph.get(&code),
            (self.kind == Kind::Cyclic).then(by_fortress),
            state.scores.get(&code, hash).map(|note| Proved::between(note.low.into(), note.high.into())),
            state.proofs.get(&code, hash).map(|note| note.proved()),
            state.distances.get(&code, hash).map(|note| note.proved()),
        ]
    }

    fn solve_graph(&mut self, code: &WideCode, resources: Resources<'_>) -> Result<(), Limit> {
        let Resources { tables, memory, .. } = resources;
        self.state.graph = Graph::new(&code.narrow(), self.rules, tables, &resources.quota(), memory)?;
        Ok(())
    }

    fn is_in_graph(&self, code: &WideCode) -> bool {
        self.state.graph.get(&code.narrow()).is_some()
    }

    fn graph_positions(&self) -> u64 {
        self.state.graph.positions()
    }

    fn likely_score(&self, code: &WideCode) -> Option<i16> {
        self.rules.likely_score(&code.narrow())
    }

    fn alphabeta(&mut self, code: &WideCode, target: i16, resources: Resources<'_>) -> Option<i16> {
        let Resources { tables, meter, effort, memory } = resources;
        self.state.scores.make_room(memory);
        let code: C = code.narrow();
        meter.race(effort, &|quota| self.rules.test(&code, target, tables, &self.state.scores, quota))
    }

    fn dfpn(&mut self, code: &WideCode, target: i16, resources: Resources<'_>) -> Option<Proved> {
        let Resources { tables, meter, effort, memory } = resources;
        self.state.proofs.make_room(memory);
        let code: C = code.narrow();
        meter.race(effort, &|quota| dfpn::test(&code, target, self.rules, tables, &self.state.proofs, quota))
    }

    fn forget_costs(&mut self) {
        self.state.proofs.revise(ProofNote::keep_only_proofs);
    }

    fn is_dfpn_overrun(&self) -> bool {
        self.state.proofs.is_overrun()
    }

    fn distance(
        &mut self,
        code: &WideCode,
        mover_wins: bool,
        most: u16,
        resources: Resources<'_>,
    ) -> Result<Option<u16>, Limit> {
        let memo = &mut self.state.distances;
        memo.make_room(resources.memory);
        distance::measure(&code.narrow(), mover_wins, most, self.rules, resources.tables, memo, &resources.quota())
    }

    fn fortress(&mut self, code: &WideCode, mover_defends: bool, resources: Resources<'_>) -> Result<bool, Limit> {
        let Resources { tables, memory, .. } = resources;
        let root = Member { code: code.narrow(), is_defending: mover_defends };
        let found = fortress::find(root, self.rules, tables, &self.state.fortress, &resources.quota(), memory)?;
        let Some(members) = found else { return Ok(false) };
        self.state.fortress.extend(members);
        Ok(true)
    }

    fn export_proofs(&self, most: u64) -> Vec<u8> {
        match self.kind {
            Kind::Cyclic => self.state.proofs.export(most),
            Kind::Finite | Kind::Scored => self.state.scores.export(most),
        }
    }

    fn import_proofs(&mut self, bytes: &[u8], spare_memory: u64) {
        match self.kind {
            Kind::Cyclic => self.state.proofs.import(bytes, spare_memory),
            Kind::Finite | Kind::Scored => self.state.scores.import(bytes, spare_memory),
        }
    }

    fn join_proofs<'b>(&self, old: &'b [u8], new: &mut [u8]) -> Vec<&'b [u8]> {
        match self.kind {
            Kind::Cyclic => Memo::<C, ProofNote>::join(old, new),
            Kind::Finite | Kind::Scored => Memo::<C, ScoreNote>::join(old, new),
        }
    }
}
