//! One game's solver, which keeps its tables and proofs from one position to the next.

use std::fs;
use std::sync::Arc;

use super::answer::answer;
use super::erased::{self, GameMethods, MethodState, PositionFacts};
use super::meter::Meter;
use super::methods::graph;
use super::rules::{Code, CodeRules, GameRules, Kind, SolverPosition};
use super::scheduler::{Scheduler, SchedulerState};
use super::tables::{Plan, Slice, Symmetries, TableLoader, Tables, Tiering};
use super::{Census, Error, Job, Limit, Method, Proved, Request, Solution, Solvable, Unwatched, Watcher};
use crate::support::files::remove_dead_drafts;
use crate::support::text::quoted;

/// Answers questions about one position.
pub trait Solver {
    /// A limit is no error: the solution then has only what was proved.
    fn solve(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Solution, Error>;
    /// The positions that can be reached: this one and finished ones too, without symmetry or counters.
    fn count(&self, request: &Request, watcher: &dyn Watcher) -> Result<u64, Error>;
    /// The tiers that can be reached, by level.
    fn jobs(&self) -> Result<Vec<Job>, Error>;
    /// Builds one of the jobs, and whatever it needs that is missing.
    fn build(&mut self, tier: &str, request: &Request, watcher: &dyn Watcher) -> Result<(), Error>;
    /// The position's value from its table. Nothing is begun that the request's work would not finish.
    fn look_up(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Proved, Error>;
    /// Builds the position's table, and counts the values in each slice of it, its own first.
    fn census(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Vec<Census>, Error>;
}

/// A game with its type erased.
struct SolvedGame<C> {
    id: &'static str,
    rules: Box<dyn CodeRules<C>>,
    tiering: Option<Box<dyn Tiering>>,
    symmetries: Arc<Symmetries>,
    kind: Kind,
    caveat: Option<&'static str>,
    entry_cost: u64,
    fortress_share: u64,
}

pub struct Session<C> {
    game: SolvedGame<C>,
    root: Box<dyn SolverPosition<C>>,
    /// The root's own code, which is not canonical.
    code: C,
    tables: Tables,
    methods: MethodState<C>,
}

impl<C: Code> Session<C> {
    /// `id` names the game in its files.
    pub fn new<G: Solvable<Code = C>>(id: &'static str, position: G) -> Session<C> {
        let symmetries = Arc::new(position.symmetries());
        let game = SolvedGame {
            id,
            rules: Box::new(GameRules { symmetries: symmetries.clone(), game: position }),
            tiering: position.tiering(&symmetries),
            symmetries,
            kind: G::KIND,
            caveat: G::CAVEAT,
            entry_cost: G::ENTRY_COST,
            fortress_share: G::FORTRESS_SHARE,
        };
        let tables = Tables::new(G::KIND);
        Session { game, root: Box::new(position), code: position.encode(), tables, methods: MethodState::default() }
    }

    /// `G` must be the game that the session was made for.
    pub fn move_to<G: Solvable<Code = C>>(&mut self, position: G) {
        self.root = Box::new(position);
        self.code = position.encode();
    }

    /// Maps those of the tables below the root that lie in the request's folder, as far as its memory holds them.
    pub fn into_stored_tables(mut self, request: &Request) -> Result<Tables, Error> {
        let meter = Meter::new(request, &Unwatched);
        self.game.loader(&self.root.endings(), request, &meter)?.reload_all(&mut self.tables, request.memory)?;
        Ok(self.tables)
    }

    /// Reads or builds the root's table, and returns the root's slice.
    fn obtain_table(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Slice, Error> {
        let Session { game, root, tables, .. } = self;
        let slice = root.slice().ok_or_else(|| game.no_table())?;
        let tiering = game.tiering_for(&[slice])?;
        if tables.holds(slice) && !request.verify {
            return Ok(slice);
        }
        // The engine asks at every move, so the hopeless cases are spared even the plan.
        if tiering.estimate(slice) > request.memory {
            return Err(Limit::Memory.into());
        }
        let meter = Meter::new(&Request { work: u64::MAX, ..request.clone() }, watcher);
        let mut loader = game.loader(&[slice], request, &meter)?;
        let mut credit = loader.cost(tables, request.memory).ok_or(Limit::Memory)?;
        if credit > request.work {
            return Err(Limit::Time.into());
        }
        make_folder(request)?;
        loader.advance(tables, &mut credit, request.memory)?;
        if tables.holds(slice) { Ok(slice) } else { Err(Limit::Memory.into()) }
    }
}

impl<C> SolvedGame<C> {
    fn no_table(&self) -> Error {
        Error::NoTable(self.id)
    }

    fn tiering_for(&self, roots: &[Slice]) -> Result<&dyn Tiering, Error> {
        match &self.tiering {
            Some(tiering) if !roots.is_empty() => Ok(&**tiering),
            _ => Err(self.no_table()),
        }
    }

    fn loader<'a>(
        &'a self,
        roots: &[Slice],
        request: &'a Request,
        meter: &'a Meter<'a>,
    ) -> Result<TableLoader<'a>, Error> {
        let mut loader = TableLoader::new(&*self.rules, self.tiering_for(roots)?, meter, roots);
        loader.id = self.id;
        loader.entry_cost = self.entry_cost;
        loader.folder = request.folder.as_deref();
        loader.verify = request.verify;
        Ok(loader)
    }
}

fn make_folder(request: &Request) -> Result<(), Error> {
    let Some(folder) = &request.folder else { return Ok(()) };
    fs::create_dir_all(folder)
        .map_err(|error| Error::Usage(format!("cannot use the folder {}: {error}", folder.display())))?;
    remove_dead_drafts(folder);
    Ok(())
}

impl<C: Code> Solver for Session<C> {
    fn solve(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Solution, Error> {
        let Session { game, root, tables, methods, .. } = self;
        let roots = match request.method {
            Some(Method::Tables) if root.slice().is_none() && !root.is_finished() => return Err(game.no_table()),
            Some(Method::Graph) if game.kind == Kind::Scored => {
                return Err(Error::Usage(format!("the graph method finds no margins, so it cannot solve {}", game.id)));
            }
            Some(Method::Graph | Method::Search) => Vec::new(),
            Some(Method::Tables) | None => root.endings(),
        };
        make_folder(request)?;
        let meter = &Meter::new(request, watcher);
        let scheduler = Scheduler {
            kind: game.kind,
            id: game.id,
            fortress_share: game.fortress_share,
            request,
            meter,
            methods: &mut GameMethods { rules: &*game.rules, kind: game.kind, state: methods },
            tables,
            loader: game.loader(&roots, request, meter).ok(),
            state: SchedulerState::default(),
        };
        let facts = PositionFacts::of(&**root, &game.symmetries);
        let solution = answer(scheduler, facts, erased::successors(&**root, &game.symmetries))?;
        Ok(Solution { caveat: game.caveat, ..solution })
    }

    fn count(&self, request: &Request, watcher: &dyn Watcher) -> Result<u64, Error> {
        let meter = Meter::new(&Request { threads: 1, ..request.clone() }, watcher);
        Ok(graph::count(&self.code, &*self.game.rules, &meter, request.memory)?)
    }

    fn jobs(&self) -> Result<Vec<Job>, Error> {
        let roots = self.root.endings();
        let tiering = self.game.tiering_for(&roots)?;
        let mut jobs = Vec::new();
        for tier in Plan::new(tiering, &roots).tiers {
            jobs.push(Job { level: tier.level, tier: tiering.name(tier.slices[0]), positions: tier.estimate });
        }
        jobs.sort_by_key(|job| job.level);
        Ok(jobs)
    }

    fn build(&mut self, tier: &str, request: &Request, watcher: &dyn Watcher) -> Result<(), Error> {
        let meter = Meter::new(request, watcher);
        let mut loader = self.game.loader(&self.root.endings(), request, &meter)?;
        let place = loader.plan.tiers.iter().position(|planned| loader.name(planned) == tier);
        let unknown = || Error::Usage(format!("no tier {} follows this position; --jobs lists them", quoted(tier)));
        let place = place.ok_or_else(unknown)?;
        make_folder(request)?;
        loader.obtain_alone(&mut self.tables, place, request.memory)
    }

    fn look_up(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Proved, Error> {
        if !self.root.is_finished() {
            self.obtain_table(request, watcher)?;
        }
        Ok(self.game.rules.known(&self.code, &self.tables).shifted(self.root.banked()))
    }

    fn census(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Vec<Census>, Error> {
        let slice = self.obtain_table(request, watcher)?;
        Ok(self.tables.census(self.game.tiering_for(&[slice])?, slice))
    }
}
