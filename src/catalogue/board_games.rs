//! The board games, one line each.

use super::erased::GameDriver;
use super::{Driver, Effort, Family, GameInfo};
use crate::boards::alquerque::{self, Alquerque};
use crate::boards::conquer::{self, Conquer};
use crate::boards::corners::{self, Corners};
use crate::boards::fanorona::{self, Fanorona, HandoutFanorona};
use crate::boards::five_path::{self, FiveFieldKono, FivePath};
use crate::boards::four_stones::{self, FourStones};
use crate::boards::hexxagon::{self, Hexxagon};
use crate::boards::international_draughts::{self, InternationalDraughts};
use crate::boards::kit::Full;
use crate::boards::kit::scene::Visible;
use crate::boards::kit::words::Explained;
use crate::boards::ko_no::{self, KoNo};
use crate::boards::mangala::{self, Mangala};
use crate::boards::morris::{self, Morris};
use crate::boards::petteia::{self, Petteia};
use crate::boards::reversi::{self, Othello, Reversi};
use crate::boards::search::{AlphaBeta, Strategy};
use crate::boards::surakarta::{self, Surakarta};
use crate::boards::three_mens_morris::{self, ThreeMensMorris};
use crate::boards::trap::{self, Trap};
use crate::boards::turkish_draughts::{self, TurkishDraughts};
use crate::boards::victorious::{self, Victorious};
use crate::game::{CastlingStyle, Game};
use crate::solve::Solvable;

fn driver<G: Strategy + Solvable + Visible + Explained>(game: &GameInfo, start: G) -> Box<dyn Driver> {
    GameDriver::<G, AlphaBeta<G>>::boxed(game, start)
}

/// Under each look: the id, the English and Turkish names, any aliases, the start, and what it takes to solve it if
/// that is known and is more than a wait. The full size comes first.
macro_rules! entries {
    ($($look:path { $($id:literal, $name:literal, $name_tr:literal $(, $alias:literal)*
            => $start:expr $(, $effort:expr)?;)+ })+)
            => {
        &[$($(GameInfo {
            id: $id,
            rules_id: $id,
            fairy: None,
            file: None,
            name: $name,
            name_tr: $name_tr,
            aliases: &[$($alias),*],
            family: Family::Board,
            castling_style: CastlingStyle::KingSteps,
            look: &$look,
            has_fide_rules: false,
            solving: [$(Some($effort),)? None][0],
            new_driver: |game| driver(game, $start),
        }),+),+]
    };
}

/// The geometry of another size of a game.
macro_rules! size {
    ($game:ident: $($dimension:literal),+) => {
        const { &$game::Geometry::new($($dimension),+) }
    };
}

pub(super) const ENTRIES: &[GameInfo] = entries! {
    turkish_draughts::LOOK {
        "turkish-draughts", "Turkish draughts", "Türk Daması", "Dama" => TurkishDraughts::start();
    }
    international_draughts::LOOK {
        "international-draughts", "International draughts", "Çapraz Dama", "Polonya Daması", "10x10 Çapraz Dama",
            "Polish draughts" => InternationalDraughts::start();
    }
    corners::LOOK {
        "corners", "Corners", "Çin Daması", "Ugolki" => Corners::start_on(Full);
        "corners-4x4", "Corners 4x4", "Çin Daması 4x4" => Corners::start_on(size!(corners: 4, 2)), Effort::new(2, 100);
        "corners-5x5", "Corners 5x5", "Çin Daması 5x5" => Corners::start_on(size!(corners: 5, 2)), Effort::new(3, 300);
    }
    morris::LOOK {
        "nine-mens-morris", "Nine men's morris", "Dokuz Taş", "9 Taş"
            => Morris::<9>::start(), Effort::new(10026, 11000);
    }
    morris::SIX_MENS_LOOK {
        "six-mens-morris", "Six men's morris", "Altı Taş" => Morris::<6>::start(), Effort::new(2, 100);
    }
    three_mens_morris::LOOK {
        "three-mens-morris", "Three men's morris", "Üç Taş", "3 Taş" => ThreeMensMorris::start();
    }
    four_stones::LOOK {
        "four-stones", "Four Stones", "Dört Taş", "4 Taş" => FourStones::start();
    }
    alquerque::LOOK {
        "alquerque", "Alquerque", "Alquerque" => Alquerque::start();
    }
    ko_no::LOOK {
        "ko-no", "Ko No", "Ko No" => KoNo::start_on(Full), Effort::new(243, 600);
        "ko-no-4x4", "Ko No 4x4", "Ko No 4x4" => KoNo::start_on(size!(ko_no: 4));
    }
    five_path::LOOK {
        "five-path", "Five Path", "Five Path" => <FivePath>::start();
    }
    five_path::KONO_LOOK {
        "five-field-kono", "Five Field Kono", "Five Field Kono" => FiveFieldKono::start(), Effort::new(3, 200);
    }
    surakarta::LOOK {
        "surakarta", "Surakarta", "Surakarta" => Surakarta::start();
    }
    petteia::LOOK {
        "petteia", "Petteia", "Petteia" => Petteia::start_on(Full);
        "petteia-4x4", "Petteia 4x4", "Petteia 4x4" => Petteia::start_on(size!(petteia: 4));
        "petteia-5x5", "Petteia 5x5", "Petteia 5x5" => Petteia::start_on(size!(petteia: 5)), Effort::new(523, 600);
        "petteia-6x6", "Petteia 6x6", "Petteia 6x6" => Petteia::start_on(size!(petteia: 6));
    }
    conquer::LOOK {
        "conquer", "Conquer", "Conquer", "Ming Mang" => Conquer::start_on(Full);
        "conquer-4x4", "Conquer 4x4", "Conquer 4x4" => Conquer::start_on(size!(conquer: 4)), Effort::new(2, 100);
        "conquer-5x5", "Conquer 5x5", "Conquer 5x5" => Conquer::start_on(size!(conquer: 5));
        "conquer-6x6", "Conquer 6x6", "Conquer 6x6" => Conquer::start_on(size!(conquer: 6));
    }
    reversi::LOOK {
        "reversi", "Reversi", "Reversi" => Reversi::start_on(Full);
        "reversi-4x4", "Reversi 4x4", "Reversi 4x4" => Reversi::start_on(size!(reversi: 4));
        "reversi-6x6", "Reversi 6x6", "Reversi 6x6" => Reversi::start_on(size!(reversi: 6)), Effort::new(4, 100);
    }
    reversi::OTHELLO_LOOK {
        "othello", "Othello", "Othello" => Othello::start_on(Full);
        "othello-4x4", "Othello 4x4", "Othello 4x4" => Othello::start_on(size!(reversi: 4));
        "othello-6x6", "Othello 6x6", "Othello 6x6" => Othello::start_on(size!(reversi: 6)), Effort::new(162, 4000);
    }
    fanorona::LOOK {
        "fanorona", "Fanorona", "Fanorona" => Fanorona::start_on(Full);
    }
    fanorona::HANDOUT_LOOK {
        "fanorona-handout", "Fanorona, school rules", "Fanorona, okul kuralları"
            => HandoutFanorona::start(), Effort::new(3, 200);
    }
    fanorona::LOOK {
        "fanorona-3x3", "Fanorona 3x3", "Fanorona 3x3" => Fanorona::start_on(size!(fanorona: 3, 3));
        "fanorona-5x3", "Fanorona 5x3", "Fanorona 5x3"
            => Fanorona::start_on(size!(fanorona: 5, 3)), Effort::new(3, 100);
        "fanorona-7x3", "Fanorona 7x3", "Fanorona 7x3"
            => Fanorona::start_on(size!(fanorona: 7, 3)), Effort::new(2, 100);
        "fanorona-9x3", "Fanorona 9x3", "Fanorona 9x3"
            => Fanorona::start_on(size!(fanorona: 9, 3)), Effort::new(10, 200);
        "fanorona-3x5", "Fanorona 3x5", "Fanorona 3x5" => Fanorona::start_on(size!(fanorona: 3, 5));
        "fanorona-5x5", "Fanorona 5x5", "Fanorona 5x5"
            => Fanorona::start_on(size!(fanorona: 5, 5)), Effort::new(4, 200);
        "fanorona-7x5", "Fanorona 7x5", "Fanorona 7x5" => Fanorona::start_on(size!(fanorona: 7, 5));
        "fanorona-3x7", "Fanorona 3x7", "Fanorona 3x7"
            => Fanorona::start_on(size!(fanorona: 3, 7)), Effort::new(2, 100);
        "fanorona-5x7", "Fanorona 5x7", "Fanorona 5x7"
            => Fanorona::start_on(size!(fanorona: 5, 7)), Effort::new(46, 500);
        "fanorona-3x9", "Fanorona 3x9", "Fanorona 3x9"
            => Fanorona::start_on(size!(fanorona: 3, 9)), Effort::new(23, 400);
    }
    hexxagon::LOOK {
        "hexxagon", "Hexxagon", "Hexxagon" => Hexxagon::start();
        "hexxagon-61", "Hexxagon, 61 cells", "Hexxagon, 61 hücre" => Hexxagon::start_on(&hexxagon::CELLS_61);
        "hexxagon-19", "Hexxagon, 19 cells", "Hexxagon, 19 hücre"
            => Hexxagon::start_on(&hexxagon::CELLS_19), Effort::new(179, 300);
    }
    trap::LOOK {
        "trap", "Trap", "Trap", "Konane" => Trap::start_on(Full);
        "trap-4x4", "Trap 4x4", "Trap 4x4" => Trap::start_on(size!(trap: 4, 4));
        "trap-5x5", "Trap 5x5", "Trap 5x5" => Trap::start_on(size!(trap: 5, 5));
        "trap-6x5", "Trap 6x5", "Trap 6x5" => Trap::start_on(size!(trap: 6, 5));
        "trap-6x6", "Trap 6x6", "Trap 6x6" => Trap::start_on(size!(trap: 6, 6)), Effort::new(11, 1400);
    }
    victorious::LOOK {
        "victorious", "Victorious", "Victorious", "Victourious", "Fangqi" => Victorious::start_on(Full);
        "victorious-4x4", "Victorious 4x4", "Victorious 4x4"
            => Victorious::start_on(size!(victorious: 4, 4)), Effort::new(5, 100);
    }
    mangala::LOOK {
        "mangala", "Mangala", "Mangala" => Mangala::start_on(Full, 4), Effort::new(544, 2000);
        "mangala-4x3", "Mangala 4x3", "Mangala 4x3" => Mangala::start_on(size!(mangala: 4), 3);
        "mangala-6x2", "Mangala 6x2", "Mangala 6x2" => Mangala::start_on(Full, 2);
        "mangala-6x3", "Mangala 6x3", "Mangala 6x3" => Mangala::start_on(Full, 3), Effort::new(27, 600);
    }
};
