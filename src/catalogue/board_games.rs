//! The board games, one line each.

use super::Entry;
use crate::boards::conquer::Conquer;
use crate::boards::corners::Corners;
use crate::boards::draughts::{Alquerque, Draughts, International, Turkish};
use crate::boards::fanorona::Fanorona;
use crate::boards::five_path::FivePath;
use crate::boards::four_stones::FourStones;
use crate::boards::hexxagon::Hexxagon;
use crate::boards::ko_no::KoNo;
use crate::boards::mangala::Mangala;
use crate::boards::morris::Morris;
use crate::boards::petteia::Petteia;
use crate::boards::reversi::{Othello, Reversi};
use crate::boards::search::{AlphaBeta, Strategy};
use crate::boards::surakarta::Surakarta;
use crate::boards::three_mens_morris::ThreeMensMorris;
use crate::boards::trap::Trap;
use crate::boards::victorious::Victorious;
use crate::solve::Solvable;

const fn game<G: Strategy + Solvable>(id: &'static str, name: &'static str, name_tr: &'static str) -> Entry {
    Entry::new::<G, AlphaBeta<G>>(id, name, name_tr)
}

const fn also_called(aliases: &'static [&'static str], entry: Entry) -> Entry {
    Entry { aliases, ..entry }
}

pub(super) static ENTRIES: &[Entry] = &[
    also_called(&["Dama"], game::<Draughts<Turkish>>("turkish-draughts", "Turkish draughts", "Türk Daması")),
    also_called(
        &["Polonya Daması", "10x10 Çapraz Dama", "Polish draughts"],
        game::<Draughts<International>>("international-draughts", "International draughts", "Çapraz Dama"),
    ),
    also_called(&["Ugolki"], game::<Corners<8, 3>>("corners", "Corners", "Çin Daması")),
    game::<Corners<4, 2>>("corners-4x4", "Corners 4x4", "Çin Daması 4x4"),
    game::<Corners<5, 2>>("corners-5x5", "Corners 5x5", "Çin Daması 5x5"),
    also_called(&["9 Taş"], game::<Morris<9>>("nine-mens-morris", "Nine men's morris", "Dokuz Taş")),
    game::<Morris<6>>("six-mens-morris", "Six men's morris", "Altı Taş"),
    also_called(&["3 Taş"], game::<ThreeMensMorris>("three-mens-morris", "Three men's morris", "Üç Taş")),
    also_called(&["4 Taş"], game::<FourStones>("four-stones", "Four Stones", "Dört Taş")),
    game::<Draughts<Alquerque>>("alquerque", "Alquerque", "Alquerque"),
    game::<KoNo<5>>("ko-no", "Ko No", "Ko No"),
    game::<KoNo<4>>("ko-no-4x4", "Ko No 4x4", "Ko No 4x4"),
    game::<FivePath<false>>("five-path", "Five Path", "Five Path"),
    game::<FivePath<true>>("five-field-kono", "Five Field Kono", "Five Field Kono"),
    game::<Surakarta>("surakarta", "Surakarta", "Surakarta"),
    game::<Petteia<8>>("petteia", "Petteia", "Petteia"),
    game::<Petteia<4>>("petteia-4x4", "Petteia 4x4", "Petteia 4x4"),
    game::<Petteia<5>>("petteia-5x5", "Petteia 5x5", "Petteia 5x5"),
    game::<Petteia<6>>("petteia-6x6", "Petteia 6x6", "Petteia 6x6"),
    also_called(&["Ming Mang"], game::<Conquer<8>>("conquer", "Conquer", "Conquer")),
    game::<Conquer<4>>("conquer-4x4", "Conquer 4x4", "Conquer 4x4"),
    game::<Conquer<5>>("conquer-5x5", "Conquer 5x5", "Conquer 5x5"),
    game::<Conquer<6>>("conquer-6x6", "Conquer 6x6", "Conquer 6x6"),
    game::<Reversi<8>>("reversi", "Reversi", "Reversi"),
    game::<Reversi<4>>("reversi-4x4", "Reversi 4x4", "Reversi 4x4"),
    game::<Reversi<6>>("reversi-6x6", "Reversi 6x6", "Reversi 6x6"),
    game::<Othello<8>>("othello", "Othello", "Othello"),
    game::<Othello<4>>("othello-4x4", "Othello 4x4", "Othello 4x4"),
    game::<Othello<6>>("othello-6x6", "Othello 6x6", "Othello 6x6"),
    game::<Fanorona<9, 5>>("fanorona", "Fanorona", "Fanorona"),
    game::<Fanorona<9, 5, true>>("fanorona-handout", "Fanorona, school rules", "Fanorona, okul kuralları"),
    game::<Fanorona<3, 3>>("fanorona-3x3", "Fanorona 3x3", "Fanorona 3x3"),
    game::<Fanorona<5, 3>>("fanorona-5x3", "Fanorona 5x3", "Fanorona 5x3"),
    game::<Fanorona<7, 3>>("fanorona-7x3", "Fanorona 7x3", "Fanorona 7x3"),
    game::<Fanorona<9, 3>>("fanorona-9x3", "Fanorona 9x3", "Fanorona 9x3"),
    game::<Fanorona<3, 5>>("fanorona-3x5", "Fanorona 3x5", "Fanorona 3x5"),
    game::<Fanorona<5, 5>>("fanorona-5x5", "Fanorona 5x5", "Fanorona 5x5"),
    game::<Fanorona<7, 5>>("fanorona-7x5", "Fanorona 7x5", "Fanorona 7x5"),
    game::<Fanorona<3, 7>>("fanorona-3x7", "Fanorona 3x7", "Fanorona 3x7"),
    game::<Fanorona<5, 7>>("fanorona-5x7", "Fanorona 5x7", "Fanorona 5x7"),
    game::<Fanorona<3, 9>>("fanorona-3x9", "Fanorona 3x9", "Fanorona 3x9"),
    game::<Hexxagon<58>>("hexxagon", "Hexxagon", "Hexxagon"),
    game::<Hexxagon<61>>("hexxagon-61", "Hexxagon, 61 cells", "Hexxagon, 61 hücre"),
    game::<Hexxagon<19>>("hexxagon-19", "Hexxagon, 19 cells", "Hexxagon, 19 hücre"),
    also_called(&["Konane"], game::<Trap<8, 8>>("trap", "Trap", "Trap")),
    game::<Trap<4, 4>>("trap-4x4", "Trap 4x4", "Trap 4x4"),
    game::<Trap<5, 5>>("trap-5x5", "Trap 5x5", "Trap 5x5"),
    game::<Trap<6, 5>>("trap-6x5", "Trap 6x5", "Trap 6x5"),
    game::<Trap<6, 6>>("trap-6x6", "Trap 6x6", "Trap 6x6"),
    also_called(&["Victourious", "Fangqi"], game::<Victorious<7, 8>>("victorious", "Victorious", "Victorious")),
    game::<Victorious<4, 4>>("victorious-4x4", "Victorious 4x4", "Victorious 4x4"),
    game::<Mangala<6, 4>>("mangala", "Mangala", "Mangala"),
    game::<Mangala<4, 3>>("mangala-4x3", "Mangala 4x3", "Mangala 4x3"),
    game::<Mangala<6, 2>>("mangala-6x2", "Mangala 6x2", "Mangala 6x2"),
    game::<Mangala<6, 3>>("mangala-6x3", "Mangala 6x3", "Mangala 6x3"),
];
