//! The rules of the chess variants in words.

use crate::boards::kit::words::*;

pub(super) const CHESS960: Rulebook = Rulebook { summary: ["Chess with the back rank shuffled, so no opening can be learnt by heart.", "Arka sıra karıştırılır; açılış ezberi işe yaramaz."], rules: &[Rule::new("Each new game draws one of 960 starts. The bishops stand on opposite colours and the king between the rooks.", "Her yeni oyunda 960 dizilişten biri çekilir. Filler ayrı renklerde, şah iki kalenin arasındadır.").allows("bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w GEge -", "b2b3"), Rule::new("To castle, move the king onto its rook. Both end where they would in chess.", "Rok için şahı kalesinin üzerine oyna. İkisi de satrançtaki yerlerine gider.").allows("4k3/8/8/8/8/8/8/1R3KR1 w GB -", "f1b1"), Rule::new("Everything else is chess.", "Gerisi satrançla aynıdır.").allows("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8")] };

pub(super) const THREE_CHECK: Rulebook = Rulebook {
    summary: ["Give check three times and you win.", "Üç kez şah çeken kazanır."],
    rules: &[
        Rule::new(
            "The pieces move as in chess, and checkmate still wins.",
            "Taşlar satrançtaki gibi oynar; mat da kazandırır.",
        )
        .allows("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8"),
        Rule::new(
            "The number beside each player counts the checks given.",
            "Oyuncunun yanındaki sayı, çektiği şahları gösterir.",
        )
        .allows(START, "e2e4 d7d5 f1b5"),
    ],
};

pub(super) const KING_OF_THE_HILL: Rulebook = Rulebook {
    summary: ["March your king to the centre.", "Şahını merkeze yürüt."],
    rules: &[
        Rule::new(
            "A king that reaches d4, e4, d5 or e5 wins at once. It may not step into check on the way.",
            "d4, e4, d5 ya da e5 karesine varan şah hemen kazanır. Yolda tehdit altındaki bir kareye giremez.",
        )
        .allows("4k3/p7/8/8/8/4K3/8/8 w - -", "e3e4"),
        Rule::new(
            "Checkmate still wins, and everything else is chess.",
            "Mat da kazandırır; gerisi satrançla aynıdır.",
        )
        .allows("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8"),
    ],
};

pub(super) const RACING_KINGS: Rulebook = Rulebook {
    summary: ["The first king to the eighth rank wins.", "Sekizinci yataya ilk varan şah kazanır."],
    rules: &[
        Rule::new(
            "Both sides start on the first two ranks, without pawns. Captures are allowed, but no move may give check.",
            "İki taraf da piyonsuz olarak ilk iki yatayda başlar. Taş alınabilir ama şah çekilemez.",
        )
        .forbids("8/8/8/8/8/k7/7R/6K1 w - -", "h2h3"),
        Rule::new(
            "If White arrives and Black arrives on the very next move, it is a draw.",
            "Beyaz vardıktan hemen sonra siyah da varırsa oyun berabere biter.",
        )
        .allows("8/k5K1/8/8/8/8/8/8 w - -", "g7g8 a7a8"),
    ],
};

pub(super) const HORDE: Rulebook = Rulebook {
    summary: ["Thirty-six pawns against a whole army.", "Otuz altı piyon, koca bir orduya karşı."],
    rules: &[
        Rule::new(
            "White has only pawns and wins by checkmate. Black wins by capturing everything that White has.",
            "Beyazın yalnızca piyonları vardır ve mat ederek kazanır. Siyah, beyazın bütün taşlarını alarak kazanır.",
        )
        .allows("4k3/8/8/3q4/8/8/3P4/8 b - -", "d5d2"),
        Rule::new(
            "A pawn on the first rank may also step two squares. Pawns promote as usual.",
            "Birinci yataydaki piyon da iki kare gidebilir. Piyonlar her zamanki gibi terfi eder.",
        )
        .allows("4k3/8/8/8/8/8/8/3P4 w - -", "d1d3"),
    ],
};

pub(super) const ATOMIC: Rulebook = Rulebook {
    summary: ["Every capture is an explosion.", "Her taş alışı bir patlamadır."],
    rules: &[
        Rule::new(
            "A capture destroys both pieces, and every piece but pawns on the eight squares around.",
            "Alan ve alınan taşla birlikte, çevredeki sekiz karede piyonlar dışındaki bütün taşlar yok olur.",
        )
        .allows(START, "g1f3 a7a6 f3g5 a6a5 g5h7"),
        Rule::new(
            "Blow up the enemy king, or mate it, to win. You may not blow up your own, so a king never captures.",
            "Rakip şahı patlatan ya da mat eden kazanır. Kendi şahını patlatamazsın; bu yüzden şah taş alamaz.",
        )
        .allows(START, "g1f3 a7a6 f3g5 a6a5 g5f7"),
        Rule::new(
            "While the kings touch, neither is in check.",
            "Şahlar yan yanayken ikisine de şah çekilmiş sayılmaz.",
        )
        .allows("8/8/r7/4k3/8/4K3/8/7R w - -", "e3e4"),
    ],
};

pub(super) const ANTICHESS: Rulebook = Rulebook {
    summary: ["Lose all your pieces to win.", "Bütün taşlarını veren kazanır."],
    rules: &[
        Rule::new(
            "If you can capture, you must. The king is an ordinary piece: there is no check and no castling.",
            "Taş alabiliyorsan almak zorundasın. Şah sıradan bir taştır: şah çekme ve rok yoktur.",
        )
        .forbids(START, "e2e4 d7d5 a2a3"),
        Rule::new("A pawn may also become a king.", "Piyon şaha da terfi edebilir.")
            .allows("8/P7/8/8/8/8/7p/8 w - -", "a7a8k"),
        Rule::new("You win when you have no piece left, or no move.", "Taşı ya da hamlesi kalmayan kazanır.")
            .allows("8/8/8/3p4/4P3/8/8/8 b - -", "d5e4"),
    ],
};

pub(super) const GIVEAWAY: Rulebook = Rulebook {
    summary: ["Antichess in which you may castle.", "Rok yapılabilen antisatranç."],
    rules: &[
        Rule::new(
            "If you can capture, you must. The king is an ordinary piece, and a pawn may become one.",
            "Taş alabiliyorsan almak zorundasın. Şah sıradan bir taştır ve piyon şaha terfi edebilir.",
        )
        .forbids(START, "e2e4 d7d5 a2a3"),
        Rule::new("You win when you have no piece left, or no move.", "Taşı ya da hamlesi kalmayan kazanır.")
            .allows("8/8/8/3p4/4P3/8/8/8 b - -", "d5e4"),
    ],
};

pub(super) const SUICIDE: Rulebook = Rulebook {
    summary: ["Antichess in which a stalemate is settled by counting.", "Patın taş sayılarak çözüldüğü antisatranç."],
    rules: &[
        Rule::new(
            "If you can capture, you must. The king is an ordinary piece, and a pawn may become one.",
            "Taş alabiliyorsan almak zorundasın. Şah sıradan bir taştır ve piyon şaha terfi edebilir.",
        )
        .forbids(START, "e2e4 d7d5 a2a3"),
        Rule::new(
            "You win when you have no piece left. If a player cannot move, the side with fewer pieces wins.",
            "Taşı kalmayan kazanır. Bir oyuncu hamle yapamazsa taşı az olan kazanır.",
        )
        .allows("8/8/8/3p4/4P3/8/8/8 b - -", "d5e4"),
    ],
};

pub(super) const CRAZYHOUSE: Rulebook = Rulebook {
    summary: ["Captured pieces change sides and come back.", "Alınan taşlar taraf değiştirip oyuna döner."],
    rules: &[
        Rule::new(
            "Instead of moving, you may drop a piece from your hand on any empty square, even with mate.",
            "Hamle yapmak yerine elindeki bir taşı boş bir kareye koyabilir, böyle mat bile edebilirsin.",
        )
        .allows("4k3/8/8/8/8/8/8/4K3[N] w - -", "N@f6"),
        Rule::new(
            "Pawns are not dropped on the first or last rank. A promoted piece is captured as a pawn.",
            "Piyon ilk ve son yataya konamaz. Terfi etmiş taş, alınınca yeniden piyon olur.",
        )
        .forbids("4k3/8/8/8/8/8/8/4K3[P] w - -", "P@a8"),
        Rule::new("Everything else is chess.", "Gerisi satrançla aynıdır.").allows(START, "e2e4 d7d5 e4d5"),
    ],
};
