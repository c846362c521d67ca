//! One game's solver, which keeps its tables and proofs from one position to the next.

use std::fs;
use std::sync::Arc;

use super::answer::Run;
use super::meter::Meter;
use super::methods::graph;
use super::prover::{Prover, Store};
use super::rules::{Code, Erased, Kind, Node, Rules};
use super::tables::{Plan, Slice, Symmetries, Tiering, Workshop};
use super::{Census, Error, Job, Limit, Method, Proved, Request, Solution, Solvable, Watcher};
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
struct Subject<C> {
    id: &'static str,
    rules: Box<dyn Rules<C>>,
    tiering: Option<Box<dyn Tiering>>,
    symmetries: Arc<Symmetries>,
    kind: Kind,
    caveat: Option<&'static str>,
    entry_cost: u64,
    fortress_share: u64,
}

pub struct Session<C> {
    game: Subject<C>,
    root: Box<dyn Node<C>>,
    /// The root's own code, which is not canonical.
    code: C,
    store: Store<C>,
}

impl<C: Code> Session<C> {
    /// `id` names the game in its files.
    pub fn new<G: Solvable<Code = C>>(id: &'static str, position: G) -> Session<C> {
        let symmetries = Arc::new(position.symmetries());
        let game = Subject {
            id,
            rules: Box::new(Erased { symmetries: symmetries.clone(), game: position }),
            tiering: position.tiering(&symmetries),
            symmetries,
            kind: G::KIND,
            caveat: G::CAVEAT,
            entry_cost: G::ENTRY_COST,
            fortress_share: G::FORTRESS_SHARE,
        };
        Session { game, root: Box::new(position), code: position.encode(), store: Store::new(G::KIND) }
    }

    /// `G` must be the game that the session was made for.
    pub fn move_to<G: Solvable<Code = C>>(&mut self, position: G) {
        self.root = Box::new(position);
        self.code = position.encode();
    }

    /// Reads or builds the root's table, and returns the root's slice.
    fn obtain_table(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Slice, Error> {
        let Session { game, root, store: Store { tables, .. }, .. } = self;
        let (slice, tiering) = root.slice().zip(game.tiering.as_deref()).ok_or_else(|| game.no_table())?;
        if tables.holds(slice) && !request.verify {
            return Ok(slice);
        }
        // The engine asks at every move, so the hopeless cases are spared even the plan.
        if tiering.estimate(slice) > request.memory {
            return Err(Limit::Memory.into());
        }
        let meter = Meter::new(&Request { work: u64::MAX, ..request.clone() }, watcher);
        let mut workshop = game.workshop(&[slice], request, &meter)?;
        let mut credit = workshop.cost(tables, request.memory).ok_or(Limit::Memory)?;
        if credit > request.work {
            return Err(Limit::Time.into());
        }
        make_folder(request)?;
        workshop.advance(tables, &mut credit, request.memory)?;
        if tables.holds(slice) { Ok(slice) } else { Err(Limit::Memory.into()) }
    }
}

impl<C> Subject<C> {
    fn no_table(&self) -> Error {
        Error::NoTable(self.id)
    }

    fn workshop<'a>(
        &'a self,
        roots: &[Slice],
        request: &'a Request,
        meter: &'a Meter<'a>,
    ) -> Result<Workshop<'a>, Error> {
        let tiering = self.tiering.as_deref().filter(|_| !roots.is_empty()).ok_or_else(|| self.no_table())?;
        let mut workshop = Workshop::new(&*self.rules, tiering, meter, roots);
        (workshop.id, workshop.entry_cost) = (self.id, self.entry_cost);
        (workshop.folder, workshop.verify) = (request.folder.as_deref(), request.verify);
        Ok(workshop)
    }
}

fn make_folder(request: &Request) -> Result<(), Error> {
    let Some(folder) = &request.folder else { return Ok(()) };
    fs::create_dir_all(folder)
        .map_err(|error| Error::Usage(format!("cannot use the folder {}: {error}", folder.display())))
}

impl<C: Code> Solver for Session<C> {
    fn solve(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Solution, Error> {
        let Session { game, root, store, .. } = self;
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
        let (rules, workshop) = (&*game.rules, game.workshop(&roots, request, meter).ok());
        let Subject { kind, id, fortress_share, .. } = *game;
        let prover = Prover {
            fortress_share,
            rules,
            kind,
            id,
            request,
            meter,
            store,
            workshop,
            credit: 0,
            saved_at: 0,
            outgrown: [false; 2],
        };
        let solution = Run { prover, symmetries: &game.symmetries, limit: None }.answer(&**root)?;
        Ok(Solution { caveat: game.caveat, ..solution })
    }

    fn count(&self, request: &Request, watcher: &dyn Watcher) -> Result<u64, Error> {
        let meter = Meter::new(&Request { threads: 1, ..request.clone() }, watcher);
        Ok(graph::count(&self.code, &*self.game.rules, &meter, request.memory)?)
    }

    fn jobs(&self) -> Result<Vec<Job>, Error> {
        let roots = self.root.endings();
        let tiering = self.game.tiering.as_deref().filter(|_| !roots.is_empty()).ok_or_else(|| self.game.no_table())?;
        let tiers = Plan::new(tiering, &roots).tiers.into_iter();
        let mut jobs: Vec<Job> = tiers
            .map(|tier| Job { level: tier.level, tier: tiering.name(tier.slices[0]), positions: tier.estimate })
            .collect();
        jobs.sort_by_key(|job| job.level);
        Ok(jobs)
    }

    fn build(&mut self, tier: &str, request: &Request, watcher: &dyn Watcher) -> Result<(), Error> {
        let meter = Meter::new(request, watcher);
        let mut workshop = self.game.workshop(&self.root.endings(), request, &meter)?;
        let place = workshop.plan.tiers.iter().position(|planned| workshop.name(planned) == tier);
        let unknown = || Error::Usage(format!("no tier {} follows this position; --jobs lists them", quoted(tier)));
        let place = place.ok_or_else(unknown)?;
        make_folder(request)?;
        workshop.obtain_alone(&mut self.store.tables, place, request.memory)
    }

    fn look_up(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Proved, Error> {
        if !self.root.is_finished() {
            self.obtain_table(request, watcher)?;
        }
        Ok(self.game.rules.known(&self.code, &self.store.tables).shifted(self.root.banked()))
    }

    fn census(&mut self, request: &Request, watcher: &dyn Watcher) -> Result<Vec<Census>, Error> {
        let slice = self.obtain_table(request, watcher)?;
        Ok(self.game.tiering.iter().flat_map(|tiering| self.store.tables.census(&**tiering, slice)).collect())
    }
}
