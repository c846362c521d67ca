//! One run of the solver: the value, then the moves that keep it, then a line of best play.

use super::prover::{Aim, Goal, Prover};
use super::rules::{Code, Kind, Node, Step};
use super::tables::Symmetries;
use super::{Error, Limit, Method, MoveValue, Proved, Solution, Value};

/// Tables that take no more work than this are built without a second thought.
const INSTANT_TABLES: u64 = 1 << 22;
/// Tables that add little to what a search finds are built only up to this work.
const QUICK_TABLES: u64 = 1 << 28;
/// Up to this work, tables are worth their whole answer even where a search finds the value sooner.
const WORTHWHILE_TABLES: u64 = 1 << 32;
/// The work of a first look, by search and by graph.
const GLANCE: u64 = 1 << 20;
/// The least that is allowed for each thing beyond the value: the distance, further best moves, the line.
const EXTRA_WORK: u64 = 1 << 23;
/// A run that did less than this has no proofs worth saving.
const WORTH_SAVING: u64 = 1 << 22;
/// Where a draw may go on for ever, the line stops here.
const DRAWN_LINE: usize = 30;

/// The moves of one position, each with the question about where it leads.
struct Choices<C> {
    steps: Vec<Step<C>>,
    goals: Vec<Goal<C>>,
}

impl<C> Choices<C> {
    fn aim(&mut self, aim: impl Fn(Proved, bool) -> Aim) {
        for (goal, step) in self.goals.iter_mut().zip(&self.steps) {
            goal.aim = aim(goal.proved, step.keeps_turn);
        }
    }

    /// No move is better than the position that it is made in.
    fn cap(&mut self, parent: Proved) {
        for (goal, step) in self.goals.iter_mut().zip(&self.steps) {
            goal.proved = goal.proved.and(Proved::between(i8::MIN.into(), parent.high).turned(step.keeps_turn));
        }
    }

    fn ranked(self) -> Vec<(MoveValue, Box<dyn Node<C>>, Proved)> {
        let value = |(Step { text, notation, keeps_turn, node, .. }, goal): (Step<C>, Goal<C>)| {
            (MoveValue { text, notation, proved: goal.proved.before(keeps_turn) }, node, goal.proved)
        };
        let mut moves: Vec<_> = self.steps.into_iter().zip(self.goals).map(value).collect();
        moves.sort_by(|a, b| a.0.proved.by_merit(&b.0.proved));
        moves
    }
}

fn any_move<C>(steps: &[Step<C>], goals: &[Goal<C>], is_right: impl Fn(Proved) -> bool) -> bool {
    steps.iter().zip(goals).any(|(step, goal)| is_right(goal.proved.before(step.keeps_turn)))
}

/// Whether a move is proved to keep all that is proved of its position.
fn keeps(mv: Proved, position: Proved) -> bool {
    position.value() != Value::Unknown && mv.value() == position.value() && mv.low >= position.low
}

/// Asks for the distance of a win or a loss.
fn distance_aim(proved: Proved) -> Aim {
    match proved.value() {
        Value::Win | Value::Loss => Aim::Distance { mover_wins: proved.low > 0, most: u16::MAX },
        Value::Draw | Value::Unknown => Aim::Nothing,
    }
}

pub struct Run<'a, C> {
    pub prover: Prover<'a, C>,
    pub symmetries: &'a Symmetries,
    pub limit: Option<Limit>,
}

impl<C: Code> Run<'_, C> {
    pub fn answer(mut self, root: &dyn Node<C>) -> Result<Solution, Error> {
        let outcome = self.prover.load_proofs();
        self.absorb(outcome)?;
        let mut goal = self.goal(root)?;
        let outcome = self.prepare(root, &mut goal);
        self.absorb(outcome)?;
        let mut choices = self.choices(root)?;
        // The position and its moves are one list, so that a limit leaves none of them untried.
        let asked = if self.prover.request.all_moves { choices.goals.len() } else { 0 };
        choices.goals.insert(0, goal);
        if self.limit.is_none() {
            let outcome = self.prover.pursue(&mut choices.goals[..=asked], None, &|_| false);
            self.absorb(outcome)?;
        }
        choices.goals.iter_mut().for_each(|goal| self.prover.refresh(goal));
        let mut goal = choices.goals.remove(0);
        let worth = || choices.goals.iter().zip(&choices.steps).map(|(goal, step)| goal.proved.before(step.keeps_turn));
        if let (Some(low), Some(high)) = (worth().map(|mv| mv.low).max(), worth().map(|mv| mv.high).max()) {
            goal.proved = goal.proved.and(Proved::between(low, high));
        }
        let limit = self.limit.filter(|_| goal.is_open() || choices.goals[..asked].iter().any(Goal::is_open));
        self.complete(&mut goal, &mut choices)?;
        let ranked = choices.ranked();
        let moves: Vec<MoveValue> = ranked.iter().map(|(value, ..)| value.clone()).collect();
        let line = self.line(&goal, ranked)?;
        let Prover { store, meter, workshop, kind, .. } = &self.prover;
        let method = match root.slice() {
            Some(slice) if store.tables.holds(slice) => Method::Tables,
            _ if store.graph.get(&goal.code).is_some() => Method::Graph,
            _ => Method::Search,
        };
        let solution = Solution {
            proved: goal.proved,
            has_margin: *kind == Kind::Scored,
            best: moves.iter().take_while(|mv| keeps(mv.proved, goal.proved)).count(),
            moves,
            line,
            method,
            positions: store.tables.positions() + store.graph.positions(),
            verified: workshop.as_ref().map_or(0, |workshop| workshop.verified()),
            work: meter.spent(),
            limit,
            caveat: None,
        };
        self.prover.save_proofs(WORTH_SAVING)?;
        Ok(solution)
    }

    /// A limit is no error: the run goes on with what is known.
    fn absorb(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        if let Err(Error::Limit(limit)) = outcome {
            self.limit = self.limit.or(Some(limit));
            return Ok(());
        }
        outcome
    }

    fn pursue(
        &mut self,
        goals: &mut [Goal<C>],
        work: u64,
        is_enough: &dyn Fn(&[Goal<C>]) -> bool,
    ) -> Result<(), Error> {
        let outcome = self.prover.pursue(goals, Some(work), is_enough);
        self.absorb(outcome)
    }

    fn goal(&mut self, node: &dyn Node<C>) -> Result<Goal<C>, Error> {
        let memory = self.prover.table_memory();
        if let (Some(workshop), Some(slice)) = (&mut self.prover.workshop, node.slice()) {
            workshop.recall(&mut self.prover.store.tables, slice, memory)?;
        }
        let proved = Proved::between(i8::MIN.into(), i8::MAX.into());
        let mut goal = Goal { code: node.code(self.symmetries), banked: node.banked(), proved, aim: Aim::Score };
        self.prover.refresh(&mut goal);
        Ok(goal)
    }

    fn choices(&mut self, node: &dyn Node<C>) -> Result<Choices<C>, Error> {
        let mut steps = node.steps();
        steps.sort_by_key(|step| std::cmp::Reverse(step.appeal));
        let goals = steps.iter().map(|step| self.goal(&*step.node)).collect::<Result<_, _>>()?;
        Ok(Choices { steps, goals })
    }

    /// Tries the methods that give every move's value and distance at once, where they are cheap or asked for.
    fn prepare(&mut self, root: &dyn Node<C>, goal: &mut Goal<C>) -> Result<(), Error> {
        let prover = &mut self.prover;
        let (request, left, has_margin) = (prover.request, prover.meter.left(), prover.kind == Kind::Scored);
        if root.is_finished() {
            return Ok(());
        }
        let workshop = prover.workshop.as_ref().filter(|_| root.slice().is_some());
        let cost = workshop.and_then(|workshop| workshop.cost(&prover.store.tables, prover.table_memory()));
        let is_within = |work: u64| cost.is_some_and(|cost| cost <= work.min(left));
        let wants_tables = request.verify || request.folder.is_some();
        match request.method {
            Some(Method::Search) => return Ok(()),
            Some(Method::Graph) => return Ok(prover.map_out(goal, u64::MAX)?),
            Some(Method::Tables) if cost.is_some_and(|cost| cost > left) => return Err(Limit::Time.into()),
            Some(Method::Tables) => {
                prover.build(if cost.is_some() { u64::MAX } else { 0 })?;
                let is_held = root.slice().is_some_and(|slice| prover.store.tables.holds(slice));
                return if is_held { Ok(()) } else { Err(Limit::Memory.into()) };
            }
            None if is_within(INSTANT_TABLES) => return prover.build(u64::MAX),
            None => {}
        }
        // If a limit then cuts the tables short, this may still have found the value.
        prover.pursue(std::slice::from_mut(goal), Some((GLANCE / 4).min(left / 8)), &|_| false)?;
        if goal.proved.within.is_some() {
            goal.aim = distance_aim(goal.proved);
            let outcome = prover.pursue(std::slice::from_mut(goal), Some(GLANCE.min(left / 8)), &|_| false);
            goal.aim = Aim::Score;
            outcome?;
        }
        let is_mapped = prover.store.graph.get(&goal.code).is_some()
            || !has_margin && !wants_tables && prover.map_out(goal, (2 * GLANCE).min(left / 4)).is_ok();
        let is_settled = goal.proved.plies().is_some() && !request.all_moves && !wants_tables;
        let is_worthwhile = is_within(if has_margin || is_settled { QUICK_TABLES } else { WORTHWHILE_TABLES });
        if is_worthwhile && (wants_tables || !is_mapped && !has_margin) {
            prover.build(u64::MAX)?;
        }
        Ok(())
    }

    /// Finds the distance and the moves that keep the value, as far as a share of the work so far allows.
    fn complete(&mut self, goal: &mut Goal<C>, choices: &mut Choices<C>) -> Result<(), Error> {
        let work = EXTRA_WORK.max(self.prover.meter.spent());
        let has_distance = self.prover.kind != Kind::Scored;
        if has_distance {
            goal.aim = distance_aim(goal.proved);
            self.pursue(std::slice::from_mut(goal), 2 * EXTRA_WORK, &|_| false)?;
        }
        self.find_best(goal.proved, choices, work)?;
        self.pursue(&mut choices.goals, work, &|_| false)?;
        if has_distance {
            choices.aim(|proved, _| distance_aim(proved));
            let work = if self.prover.request.all_moves { EXTRA_WORK } else { GLANCE };
            self.pursue(&mut choices.goals, work, &|_| false)?;
        }
        Ok(())
    }

    /// Finds one move that keeps the score and any known distance. Each move is left asked whether it keeps it.
    fn find_best(&mut self, proved: Proved, choices: &mut Choices<C>, work: u64) -> Result<(), Error> {
        choices.cap(proved);
        let Some(score) = proved.score() else {
            choices.aim(|_, _| Aim::Nothing);
            return Ok(());
        };
        if let Some(plies @ 1..) = proved.plies() {
            choices.aim(|_, keeps_turn| Aim::Distance { mover_wins: (score > 0) == keeps_turn, most: plies - 1 });
            let Choices { steps, goals } = choices;
            self.pursue(goals, work, &|goals| any_move(steps, goals, |mv| mv == proved))?;
        }
        choices.aim(|_, keeps_turn| Aim::Target(if keeps_turn { score } else { 1 - score }));
        let Choices { steps, goals } = choices;
        self.pursue(goals, work, &|goals| any_move(steps, goals, |mv| mv.low >= score))
    }

    fn line(
        &mut self,
        root: &Goal<C>,
        ranked: Vec<(MoveValue, Box<dyn Node<C>>, Proved)>,
    ) -> Result<Vec<MoveValue>, Error> {
        let is_endless = self.prover.kind == Kind::Cyclic && root.proved.value() == Value::Draw;
        let until =
            self.prover.meter.spent() + if is_endless { GLANCE } else { EXTRA_WORK + self.prover.meter.spent() };
        let (mut line, mut met, mut proved) = (Vec::new(), vec![root.code], root.proved);
        let mut best = ranked.into_iter().next();
        while let Some((value, node, onward)) = best.filter(|(value, ..)| keeps(value.proved, proved)) {
            let code = node.code(self.symmetries);
            line.push(value);
            // Equal codes may differ in who is to move, so only a second return is sure to be a repetition.
            if met.iter().filter(|&&earlier| earlier == code).count() > 1 || is_endless && line.len() >= DRAWN_LINE {
                break;
            }
            met.push(code);
            proved = onward;
            let mut choices = self.choices(&*node)?;
            self.find_best(proved, &mut choices, until.saturating_sub(self.prover.meter.spent()))?;
            best = choices.ranked().into_iter().next();
        }
        Ok(line)
    }
}
