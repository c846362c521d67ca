//! One run of the solver: the value, then the moves that keep it, then a line of best play.

use std::cmp::Reverse;
use std::slice;

use super::erased::{PositionFacts, SolverMove};
use super::goal::{Goal, GoalKind};
use super::rules::Kind;
use super::scheduler::Scheduler;
use super::{Error, Limit, Method, MoveValue, Proved, Request, Solution, Wdl};

/// Tables that take no more work than this are built without a second thought.
const INSTANT_TABLES: u64 = 1 << 22;
/// Tables that add little to what a search finds are built only up to this work.
const QUICK_TABLES: u64 = 1 << 28;
/// Up to this work, tables are worth their whole answer even where a search finds the value sooner.
const WORTHWHILE_TABLES: u64 = 1 << 32;
/// The work of a first look, by search and by graph.
const FIRST_LOOK: u64 = 1 << 20;
/// The least that is allowed for each thing beyond the value: the distance, further best moves, the line.
const EXTRA_WORK: u64 = 1 << 23;
/// A win this near is a puzzle, whose answer is wanted at once. The values of the other moves are not waited for.
const SHORT_WIN: u16 = 5;
const WORK_AFTER_SHORT_WIN: u64 = 1 << 15;
/// A run that did less than this has no proofs worth saving.
const WORTH_SAVING: u64 = 1 << 22;
/// Where a draw may go on for ever, the line stops here.
const DRAWN_LINE: usize = 30;

/// Answers the request of `scheduler` about `root`, whose moves are `successors`.
pub fn answer(
    scheduler: Scheduler<'_>,
    root: PositionFacts,
    successors: Vec<SolverMove<'_>>,
) -> Result<Solution, Error> {
    Inquiry { scheduler, limit: None }.answer(root, successors)
}

/// The moves of one position, each with the question about where it leads.
struct MoveGoals<'a> {
    successors: Vec<SolverMove<'a>>,
    goals: Vec<Goal>,
}

struct RankedMove<'a> {
    value: MoveValue,
    successor: SolverMove<'a>,
    /// What is proved of the position after the move, for the side that is then to move.
    onward: Proved,
}

impl<'a> MoveGoals<'a> {
    /// `question` is given what is proved after the move, and whether the move keeps the turn.
    fn ask(&mut self, question: &dyn Fn(Proved, bool) -> GoalKind) {
        for (goal, successor) in self.goals.iter_mut().zip(&self.successors) {
            goal.question = question(goal.proved, successor.keeps_turn);
        }
    }

    /// No move is better than the position that it is made in.
    fn cap(&mut self, parent: Proved) {
        let ceiling = Proved::between(i8::MIN.into(), parent.high);
        for (goal, successor) in self.goals.iter_mut().zip(&self.successors) {
            goal.proved = goal.proved.and(ceiling.turned(successor.keeps_turn));
        }
    }

    /// The bounds that the moves put on their position, if there are any moves.
    fn bounds(&self) -> Option<Proved> {
        let low = move_values(&self.successors, &self.goals).map(|mv| mv.low).max()?;
        let high = move_values(&self.successors, &self.goals).map(|mv| mv.high).max()?;
        Some(Proved::between(low, high))
    }

    /// The best first.
    fn ranked(self) -> Vec<RankedMove<'a>> {
        let mut moves = Vec::new();
        for (successor, goal) in self.successors.into_iter().zip(self.goals) {
            let proved = goal.proved.before(successor.keeps_turn);
            let value = MoveValue { text: successor.text.clone(), notation: successor.notation.clone(), proved };
            moves.push(RankedMove { value, successor, onward: goal.proved });
        }
        moves.sort_by(|a, b| a.value.proved.by_merit(&b.value.proved));
        moves
    }
}

/// What each move is worth to the player who makes it.
fn move_values(successors: &[SolverMove<'_>], goals: &[Goal]) -> impl Iterator<Item = Proved> {
    successors.iter().zip(goals).map(|(successor, goal)| goal.proved.before(successor.keeps_turn))
}

/// Whether a move is proved to keep all that is proved of its position.
fn keeps(mv: Proved, position: Proved) -> bool {
    position.value() != Wdl::Unknown && mv.value() == position.value() && mv.low >= position.low
}

/// Asks for the distance of a win or a loss.
fn distance_question(proved: Proved) -> GoalKind {
    match proved.value() {
        Wdl::Win | Wdl::Loss => GoalKind::Distance { mover_wins: proved.low > 0, most: u16::MAX },
        Wdl::Draw | Wdl::Unknown => GoalKind::Nothing,
    }
}

fn is_short(proved: Proved, request: &Request) -> bool {
    proved.plies().is_some_and(|plies| plies <= SHORT_WIN) && !request.all_moves && !request.verify
}

fn never_enough(_: &[Goal]) -> bool {
    false
}

struct Inquiry<'a> {
    scheduler: Scheduler<'a>,
    /// The first limit that ran out.
    limit: Option<Limit>,
}

impl Inquiry<'_> {
    fn answer(mut self, root: PositionFacts, successors: Vec<SolverMove<'_>>) -> Result<Solution, Error> {
        let outcome = self.scheduler.load_proofs();
        self.absorb(outcome)?;
        let mut goal = self.goal(root)?;
        let outcome = self.prepare(root, &mut goal);
        self.absorb(outcome)?;

        // The position and its moves are one list, so that a limit leaves none of them untried.
        let mut moves = self.move_goals(successors)?;
        let asked = if self.scheduler.request.all_moves { moves.goals.len() } else { 0 };
        if asked == 0 && self.limit.is_none() {
            let outcome = self.settle_by_moves(&mut goal, &mut moves);
            self.absorb(outcome)?;
        }
        moves.goals.insert(0, goal);
        if self.limit.is_none() {
            let outcome = self.scheduler.pursue(&mut moves.goals[..=asked], None, &never_enough);
            self.absorb(outcome)?;
        }
        for goal in &mut moves.goals {
            self.scheduler.refresh(goal);
        }
        let mut goal = moves.goals.remove(0);
        if let Some(bounds) = moves.bounds() {
            goal.proved = goal.proved.and(bounds);
        }
        let is_unfinished = goal.is_open() || moves.goals[..asked].iter().any(Goal::is_open);
        let limit = if is_unfinished { self.limit } else { None };

        self.scheduler.state.answer = Some(goal.proved);
        self.complete(&mut goal, &mut moves)?;
        let ranked = moves.ranked();
        let moves: Vec<MoveValue> = ranked.iter().map(|mv| mv.value.clone()).collect();
        let line = self.line(&goal, ranked)?;
        let Scheduler { tables, methods, meter, loader, kind, .. } = &self.scheduler;
        let method = match root.slice {
            Some(slice) if tables.holds(slice) => Method::Tables,
            _ if methods.is_in_graph(&goal.code) => Method::Graph,
            _ => Method::Search,
        };
        let solution = Solution {
            proved: goal.proved,
            has_margin: *kind == Kind::Scored,
            best: moves.iter().take_while(|mv| keeps(mv.proved, goal.proved)).count(),
            moves,
            line,
            method,
            positions: tables.positions() + methods.graph_positions(),
            verified: loader.as_ref().map_or(0, |loader| loader.verified()),
            work: meter.spent(),
            limit,
            caveat: None,
        };
        self.scheduler.save_proofs(WORTH_SAVING)?;
        Ok(solution)
    }

    /// A limit is no error: the run goes on with what is known.
    fn absorb(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        if let Err(Error::Limit(limit)) = outcome {
            self.limit.get_or_insert(limit);
            return Ok(());
        }
        outcome
    }

    fn pursue(&mut self, goals: &mut [Goal], work: u64, is_enough: &dyn Fn(&[Goal]) -> bool) -> Result<(), Error> {
        let outcome = self.scheduler.pursue(goals, Some(work), is_enough);
        self.absorb(outcome)
    }

    fn goal(&mut self, position: PositionFacts) -> Result<Goal, Error> {
        let memory = self.scheduler.table_memory();
        if let Some(loader) = &self.scheduler.loader
            && let Some(slice) = position.slice
        {
            loader.reload(self.scheduler.tables, slice, memory)?;
        }
        let proved = Proved::between(i8::MIN.into(), i8::MAX.into());
        let mut goal =
            Goal { code: position.code, banked: position.banked, proved, question: GoalKind::Score, guess: None };
        self.scheduler.refresh(&mut goal);
        Ok(goal)
    }

    fn move_goals<'s>(&mut self, mut successors: Vec<SolverMove<'s>>) -> Result<MoveGoals<'s>, Error> {
        successors.sort_by_key(|successor| Reverse(successor.priority));
        let mut goals = Vec::new();
        for successor in &successors {
            goals.push(self.goal(successor.position)?);
        }
        Ok(MoveGoals { successors, goals })
    }

    /// Tries the methods that give every move's value and distance at once, where they are cheap or asked for.
    fn prepare(&mut self, root: PositionFacts, goal: &mut Goal) -> Result<(), Error> {
        if root.is_finished {
            return Ok(());
        }
        let scheduler = &mut self.scheduler;
        let request = scheduler.request;
        let left = scheduler.meter.left();
        let table_cost = match &scheduler.loader {
            Some(loader) if root.slice.is_some() => loader.cost(scheduler.tables, scheduler.table_memory()),
            _ => None,
        };
        let tables_fit = |work: u64| table_cost.is_some_and(|cost| cost <= work.min(left));
        match request.method {
            Some(Method::Search) => return Ok(()),
            Some(Method::Graph) => return Ok(scheduler.solve_by_graph(goal, u64::MAX)?),
            Some(Method::Tables) if table_cost.is_some_and(|cost| cost > left) => return Err(Limit::Time.into()),
            Some(Method::Tables) => {
                scheduler.build_tables(if table_cost.is_some() { u64::MAX } else { 0 })?;
                let is_held = root.slice.is_some_and(|slice| scheduler.tables.holds(slice));
                return if is_held { Ok(()) } else { Err(Limit::Memory.into()) };
            }
            None if tables_fit(INSTANT_TABLES) => return scheduler.build_tables(u64::MAX),
            None => {}
        }

        // If a limit then cuts the tables short, this may still have found the value.
        scheduler.pursue(slice::from_mut(goal), Some((FIRST_LOOK / 4).min(left / 8)), &never_enough)?;
        if goal.proved.within.is_some() {
            goal.question = distance_question(goal.proved);
            let outcome = scheduler.pursue(slice::from_mut(goal), Some(FIRST_LOOK.min(left / 8)), &never_enough);
            goal.question = GoalKind::Score;
            outcome?;
        }

        if is_short(goal.proved, request) && request.folder.is_none() {
            return Ok(());
        }
        let has_margin = scheduler.kind == Kind::Scored;
        let wants_tables = request.verify || request.folder.is_some();
        let mut is_in_graph = scheduler.methods.is_in_graph(&goal.code);
        if !is_in_graph && !has_margin && !wants_tables {
            is_in_graph = scheduler.solve_by_graph(goal, (2 * FIRST_LOOK).min(left / 4)).is_ok();
        }
        let is_settled = goal.proved.plies().is_some() && !request.all_moves && !wants_tables;
        let worth = if has_margin || is_settled { QUICK_TABLES } else { WORTHWHILE_TABLES };
        let would_help = wants_tables || (!is_in_graph && !has_margin);
        if would_help && tables_fit(worth) {
            scheduler.build_tables(u64::MAX)?;
        }
        Ok(())
    }

    /// Where margins can be guessed: finds the likeliest move's, and then whether each other move is as good. Tests of
    /// the position itself would refute each move twice, for the margin and again for a tie.
    fn settle_by_moves(&mut self, root: &mut Goal, moves: &mut MoveGoals<'_>) -> Result<(), Error> {
        let scheduler = &mut self.scheduler;
        if !root.is_open() {
            return Ok(());
        }
        let mut order = Vec::new();
        for (index, (goal, successor)) in moves.goals.iter_mut().zip(&moves.successors).enumerate() {
            let Some(guess) = scheduler.methods.likely_score(&goal.code) else { return Ok(()) };
            scheduler.meter.spend(1)?;
            goal.guess = Some(guess);
            order.push((if successor.keeps_turn { -guess } else { guess }, index));
        }
        order.sort_unstable();
        let mut best = None;
        let before = root.proved;
        for (_, index) in order {
            let (goal, keeps_turn) = (&mut moves.goals[index], moves.successors[index].keeps_turn);
            if let Some(best) = best {
                goal.question = GoalKind::Target(if keeps_turn { best } else { 1 - best });
                scheduler.pursue_below(root, goal)?;
                let least = goal.proved.before(keeps_turn).low;
                if least < best {
                    continue;
                }
                goal.guess = Some(if keeps_turn { least } else { -least });
            }
            goal.question = GoalKind::Score;
            scheduler.pursue_below(root, goal)?;
            best = goal.proved.before(keeps_turn).score();
            root.proved = root.proved.and(Proved::between(goal.proved.before(keeps_turn).low, i8::MAX.into()));
        }
        // The position's own tests now take no time, and put it among the saved proofs.
        (root.proved, root.guess) = (before, best);
        Ok(())
    }

    /// Finds the distance and the moves that keep the value, as far as a share of the work so far allows.
    fn complete(&mut self, goal: &mut Goal, moves: &mut MoveGoals<'_>) -> Result<(), Error> {
        let is_short = is_short(goal.proved, self.scheduler.request);
        let work = self.scheduler.meter.spent().max(if is_short { WORK_AFTER_SHORT_WIN } else { EXTRA_WORK });
        let has_distance = self.scheduler.kind != Kind::Scored;
        if has_distance {
            goal.question = distance_question(goal.proved);
            self.pursue(slice::from_mut(goal), 2 * EXTRA_WORK, &never_enough)?;
        }
        self.find_best(goal.proved, moves, work.max(EXTRA_WORK))?;
        // With a margin, telling a tie from a near miss is a closer question than the value was.
        self.pursue(&mut moves.goals, if has_distance { work } else { 2 * work }, &never_enough)?;
        if has_distance {
            moves.ask(&|proved, _| distance_question(proved));
            let work = if self.scheduler.request.all_moves { EXTRA_WORK } else { FIRST_LOOK.min(work) };
            self.pursue(&mut moves.goals, work, &never_enough)?;
        }
        Ok(())
    }

    /// Finds one move that keeps the score and any known distance. Each move is left asked whether it keeps it.
    fn find_best(&mut self, proved: Proved, moves: &mut MoveGoals<'_>, work: u64) -> Result<(), Error> {
        moves.cap(proved);
        let Some(score) = proved.score() else {
            moves.ask(&|_, _| GoalKind::Nothing);
            return Ok(());
        };
        if let Some(plies @ 1..) = proved.plies() {
            moves.ask(&|_, keeps_turn| GoalKind::Distance { mover_wins: (score > 0) == keeps_turn, most: plies - 1 });
            let keeps_distance = |goals: &[Goal]| move_values(&moves.successors, goals).any(|mv| mv == proved);
            self.pursue(&mut moves.goals, work, &keeps_distance)?;
        }
        moves.ask(&|_, keeps_turn| GoalKind::Target(if keeps_turn { score } else { 1 - score }));
        let keeps_score = |goals: &[Goal]| move_values(&moves.successors, goals).any(|mv| mv.low >= score);
        self.pursue(&mut moves.goals, work, &keeps_score)
    }

    /// Best play from the root, whose moves are `ranked`.
    fn line(&mut self, root: &Goal, mut ranked: Vec<RankedMove<'_>>) -> Result<Vec<MoveValue>, Error> {
        let meter = self.scheduler.meter;
        let is_endless = self.scheduler.kind == Kind::Cyclic && root.proved.value() == Wdl::Draw;
        let allowance = if is_endless { FIRST_LOOK } else { EXTRA_WORK + meter.spent() };
        let until = meter.spent() + allowance;
        let mut line = Vec::new();
        let mut met = vec![root.code];
        let mut proved = root.proved;
        while let Some(best) = ranked.into_iter().next()
            && keeps(best.value.proved, proved)
        {
            line.push(best.value);
            let code = best.successor.position.code;
            // Equal codes may differ in who is to move, so only a second return is sure to be a repetition.
            let repeats = met.iter().filter(|&&earlier| earlier == code).count() > 1;
            if repeats || (is_endless && line.len() >= DRAWN_LINE) {
                break;
            }
            met.push(code);
            proved = best.onward;
            let mut moves = self.move_goals((best.successor.successors)())?;
            self.find_best(proved, &mut moves, until.saturating_sub(meter.spent()))?;
            ranked = moves.ranked();
        }
        Ok(line)
    }
}
