//! What a session keeps between questions, and what it hands to one run.

use super::Request;
use super::erased::MethodState;
use super::meter::Meter;
use super::rules::{Code, Kind, Rules};
use super::tables::{Tables, Workshop};

/// All that is kept from one question to the next.
pub struct Store<C> {
    pub tables: Tables,
    pub methods: MethodState<C>,
}

impl<C: Code> Store<C> {
    pub fn new(kind: Kind) -> Store<C> {
        Store { tables: Tables::new(kind), methods: MethodState::default() }
    }
}

/// The fields of a [`super::scheduler::Scheduler`], while the code still has its width.
pub struct Prover<'a, C> {
    pub rules: &'a dyn Rules<C>,
    pub kind: Kind,
    pub id: &'static str,
    pub fortress_share: u64,
    pub request: &'a Request,
    pub meter: &'a Meter<'a>,
    pub store: &'a mut Store<C>,
    pub workshop: Option<Workshop<'a>>,
    pub credit: u64,
    pub saved_at: u64,
    pub outgrown: [bool; 2],
}
