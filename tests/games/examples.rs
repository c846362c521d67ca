//! The worked examples of the rules, game by game.

use pretty_assertions::assert_eq;
use zeka::catalogue::{self, Driver};
use zeka::game::Side::{self, Black, White};

struct Example(Box<dyn Driver>);

fn start(id: &str) -> Example {
    Example(catalogue::find(id).unwrap().driver())
}

#[track_caller]
fn at(id: &str, fen: &str) -> Example {
    let mut example = start(id);
    example.0.load(fen).unwrap();
    example
}

impl Example {
    #[track_caller]
    fn play(&mut self, moves: &str) -> &mut Self {
        for mv in moves.split_whitespace() {
            self.0.play(mv).unwrap();
        }
        self
    }

    #[track_caller]
    fn gives(&mut self, fen: &str) -> &mut Self {
        assert_eq!(self.0.fen(), fen);
        self
    }

    /// All the legal moves, in ASCII order.
    #[track_caller]
    fn has(&mut self, moves: &str) -> &mut Self {
        self.has_beginning("", moves)
    }

    #[track_caller]
    fn has_beginning(&mut self, start: &str, moves: &str) -> &mut Self {
        let mut legal = self.0.legal();
        legal.retain(|mv| mv.starts_with(start));
        legal.sort();
        assert_eq!(legal.join(" "), moves);
        self
    }

    #[track_caller]
    fn counts(&mut self, moves: usize) -> &mut Self {
        assert_eq!(self.0.legal().len(), moves);
        self
    }

    #[track_caller]
    fn goes_on(&mut self) -> &mut Self {
        assert_eq!(self.0.outcome(), None);
        self
    }

    #[track_caller]
    fn is_drawn(&mut self) {
        assert_eq!(self.0.outcome().map(|outcome| outcome.winner), Some(None));
    }

    #[track_caller]
    fn is_won(&mut self, winner: Side) {
        assert_eq!(self.0.outcome().map(|outcome| outcome.winner), Some(Some(winner)));
    }

    #[track_caller]
    fn is_won_by(&mut self, winner: Side, margin: u8) {
        assert_eq!(self.0.outcome().map(|outcome| (outcome.winner, outcome.margin)), Some((Some(winner), margin)));
    }
}

#[test]
fn alquerque() {
    const ID: &str = "alquerque";
    start(ID)
        .has("b2c3 c2c3 d2c3 d3c3")
        .play("d3c3")
        .has("b3d3")
        .play("b3d3")
        .gives("bbbbb/bbbbb/b2bw/wwwww/wwwww w 0");
    at(ID, "4b/5/1b3/1bb2/w1w2 w 0").has("a1c3a3 c1a3c3c1");
    at(ID, "4b/5/1b3/bb3/w4 w 3").has("a1a3c1 a1a3c3a1").play("a1a3c3a1").gives("4b/5/5/5/w4 b 0");
    at(ID, "4b/5/1b1b1/2w2/5 w 0").has("c2b2 c2c1 c2c3 c2d2");
    at(ID, "5/5/b1b2/bb3/wbb2 w 0").has("").is_won(Black);
}

#[test]
fn conquer() {
    at("conquer-5x5", "w1w1b/2b1b/wbb1b/w1w1w/bb1wb w 0 5").play("d1d3").gives("w1w1b/2b1b/wwwwb/w1w1w/bb2b b 0 0");
    let mut wall = at("conquer", "wbbbbbbb/1w5b/2w4b/3w3b/4w2b/7b/w5wb/wwwwwwwb w 0 0");
    wall.goes_on().play("f1f3").gives("wbbbbbbb/1w5b/2w4b/3w3b/4w2b/5w1b/w5wb/wwwww1wb b 0 1").has("").is_won(White);
    let mut passes = start("conquer-4x4");
    passes.play("0000").gives("wbbb/w2b/w2b/wwwb b 1 1").play("0000").gives("wbbb/w2b/w2b/wwwb w 2 2").is_drawn();
    at("conquer-4x4", "wwbb/1w1b/w1bb/b1wb w 0 0").play("c1b1").gives("wwbb/1w1b/w1bb/bw1b b 0 1");
}

#[test]
fn corners() {
    let mut opening = start("corners");
    opening.counts(20).has_beginning("0", "").play("f3e4").counts(21);
    opening.play("b7d5f3").gives("bbb5/b1b5/bbb5/8/4w3/5bww/5www/5www w 0");
    at("corners-4x4", "ww2/w1b1/2bb/2bw w 0").has("d1b1 d1b3 d1d3");
    at("corners-4x4", "ww2/w1b1/1b1b/2bw w 0").has_beginning("d1b", "d1b1 d1b1b3");
    at("corners-4x4", "ww2/w3/1wbb/1bb1 w 0").has("0000 b2a2 b2b3").play("b2b3").is_won(White);
    let mut waiting = at("corners", "bwww4/www5/www5/8/8/6bb/5bbb/5bbb w 0");
    waiting.has("0000").play("0000").has("0000").play("0000");
    waiting.gives("bwww4/www5/www5/8/8/6bb/5bbb/5bbb w 2").is_won_by(White, 1);
}

#[test]
fn fanorona() {
    const ID: &str = "fanorona";
    at(ID, "9/9/bbw1bb1b1/9/9 w 6").has("c3d3A c3d3W").play("c3d3A").gives("9/9/bb1w3b1/9/9 b 0");
    at(ID, "9/9/1bw2b3/9/8b w 0").has("c3d3W");
    let chain = "2b6/9/b2b5/1b7/2w1b4 w 0";
    at(ID, chain).has("c1d1A c1d1Ad2A c1d1Ad2Ac2A");
    at("fanorona-handout", chain).has("c1d1Ad2Ac2A").play("c1d1Ad2Ac2A").gives("2b6/9/b8/2w6/9 b 0");
    at(ID, "b7b/9/9/3ww4/9 w 0").has_beginning("e2", "e2e1 e2e3 e2f2");
    at("fanorona-handout", "b7b/9/9/3ww4/9 w 0").has("").is_drawn();
}

#[test]
fn five_path() {
    const ID: &str = "five-path";
    start(ID).has("a1b2 a2a3 a2b3 b1b2 b1c2 c1b2 c1c2 c1d2 d1c2 d1d2 e1d2 e2d3 e2e3");
    start("five-field-kono").has("a1b2 a2b3 b1c2 c1b2 c1d2 d1c2 e1d2 e2d3");
    at(ID, "wwwbb/4b/w1bb1/1www1/1b1b1 w 40").play("a3a4").gives("wwwbb/w3b/2bb1/1www1/1b1b1 b 41").is_won(White);
    at(ID, "wwbbb/4b/w1bb1/1wwww/1b3 w 40").play("a3a4").gives("wwbbb/w3b/2bb1/1wwww/1b3 b 41").goes_on();
    at(ID, "wwwbb/w4/2bbb/1www1/1b1b1 b 41").play("e3e4").gives("wwwbb/w3b/2bb1/1www1/1b1b1 w 42").is_won(White);
    at(ID, "5/4b/bb1b1/wbbbw/wwwww b 41").play("e4e3").gives("5/5/bb1bb/wbbbw/wwwww w 42").has("").is_drawn();
}

#[test]
fn four_stones() {
    const ID: &str = "four-stones";
    let mut opening = start(ID);
    opening.has("c2b2 c2c3 d3c3 d3d4 d3e3").play("d3c3").has("b3a3 b3b2 b3d3 c4d4");
    opening.play("b3d3").gives("--b--/-bb1-/3b1/-1ww-/--w-- w 6 6 0").has("a3 b2 b3 c3 d4 e3");
    opening.play("e3").gives("--b--/-bb1-/3bw/-1ww-/--w-- b 5 6 1");
    at(ID, "--1--/-3-/wb1b1/-3-/--1-- w 0 0 9").has("a3c3").play("a3c3").gives("--1--/-3-/2wb1/-3-/--1-- b 0 0 0");
    start(ID).play(&"c2b2 c4d4 b2c2 d4c4 ".repeat(2)).play("c2b2 c4d4").goes_on().play("b2c2").is_won(Black);
}

#[test]
fn hexxagon() {
    at("hexxagon", "----4b/---6/--7/-4-3/3-w4/4-3-/7--/6---/5---- w 0")
        .has("d4 e5c3 e5c4 e5c5 e5d3 e5d6 e5e3 e5e7 e5f4 e5f7 e5g5 e5g6 e5g7 e6 f5");
    at("hexxagon-19", "--2b/-4/1b3/b1b1-/wb1-- w 7").play("b2").gives("--2b/-4/1w3/www1-/ww1-- b 0");
    at("hexxagon-19", "--2b/-4/1b3/b1b1-/wb1-- w 7").play("a1c3").gives("--2b/-4/1ww2/b1w1-/1b1-- b 8");
    let stuck = "----5/---6/--7/-bbbb-bbb/bbb-bbbbb/wwww-www-/wwwwwww--/wwwwww---/wwwww---- w 0";
    at("hexxagon", stuck).has("").is_won_by(Black, 8);
}

#[test]
fn international_draughts() {
    const ID: &str = "international-draughts";
    at(ID, "W:WK2:B7,8,17,18 0").has("2x2x7x8x17x18");
    at(ID, "W:W15:B9,10,26 0").has("15x13x9x10").play("15x13x9x10").gives("B:W13:B26 0");
    at(ID, "B:W27,28,38,39,42:BK25 0").has("25x33x27x28x39x42").play("25x33x27x28x39x42").has("38x29x33");
    at(ID, "W:W26:B12,K21,31,32 0").has("26x28x31x32 26x8x12x21");
    at(ID, "W:WK1,26:BK50 9").play("26-21").gives("B:WK1,21:BK50 10").is_drawn();
    at(ID, "W:W6,26:BK50 9").play("6-1").gives("B:WK1,26:BK50 0").goes_on();
    at(ID, "B:B24,K17:W33,K31,6").gives("B:W6,K31,33:BK17,24 0");
    at(ID, "W:W31-50:B1-20 0").gives(&start(ID).0.fen());
}

#[test]
fn ko_no() {
    const ID: &str = "ko-no";
    at(ID, "2b1b/2w2/bw3/2w2/b3w w 6").play("c2c3").gives("4b/2w2/1ww2/5/b3w b 0");
    at(ID, "b4/5/w1b1b/1w3/4w w 0").play("b2b3").gives("b4/5/wwb1b/5/4w b 1");
    at(ID, "b3b/2b2/ww3/5/4w b 0").play("c4c3").gives("b3b/5/wwb2/5/4w w 1");
    at(ID, "b3b/5/wwbw1/5/4w w 0").play("d3d2").gives("b3b/5/wwb2/3w1/4w b 1");
    at(ID, "5/5/5/ww3/bb1w1 w 0").play("d1c1").gives("5/5/5/ww3/bbw2 b 1").has("").is_won(White);
}

#[test]
fn mangala() {
    const ID: &str = "mangala";
    start(ID).gives("4,4,4,4,4,4/4,4,4,4,4,4 w 0 0").play("4").gives("4,4,4,4,4,4/4,4,4,1,5,5 w 1 0");
    at(ID, "1,4,0,2,5,3/0,2,1,6,3,1 w 11 9").play("4").gives("1,4,0,2,0,4/0,2,1,1,4,2 b 18 9");
    at(ID, "1,4,0,1,5,3/0,2,3,0,3,1 b 13 12").play("3").gives("1,4,0,0,5,3/0,2,0,0,3,1 w 13 16");
    at(ID, "2,1,0,3,1,2/1,0,3,0,13,1 w 11 10").play("5").gives("3,2,1,0,2,3/2,1,4,0,1,2 b 17 10");
    at(ID, "2,0,4,0,1,3/0,0,0,0,0,1 w 18 19").play("6").gives("0,0,0,0,0,0/0,0,0,0,0,0 b 29 19").is_won_by(White, 10);
    at(ID, "0,0,0,0,0,1/3,0,2,0,0,3 w 20 19").play("6").gives("0,0,0,0,0,0/0,0,0,0,0,0 b 23 25").is_won_by(Black, 2);
}

#[test]
fn nine_mens_morris() {
    const ID: &str = "nine-mens-morris";
    at(ID, "1--w--w/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 5 5 0")
        .has_beginning("a7", "a7xb2 a7xd2 a7xe5 a7xf4");
    at(ID, "w--w--1/-1-1-1-/--3--/3-2w/--3--/-b-b-b-/1--1--1 w 5 5 0").has_beginning("g7", "g7xb2 g7xd2 g7xf2");
    let mut flying = at(ID, "1--1--b/-1-1-1-/--2w--/2b-2b/--3--/-b-b-b-/w--w--1 w 0 0 7");
    flying.has_beginning("e5g1", "e5g1xc4 e5g1xg4 e5g1xg7").play("e5g1xc4");
    flying.gives("1--1--b/-1-1-1-/--3--/3-2b/--3--/-b-b-b-/w--w--w b 0 0 0");
    at(ID, "b--w--1/-1-1-w-/--3--/w2-2w/--3--/-1-w-1-/b--b--b b 0 0 0").has("").is_won(White);
    at("six-mens-morris", "b-1-1/-bb1-/2-bw/-3-/w-w-1 w 0 0 0")
        .has("a1a3 c1c2 c1e1 e3e1xa5 e3e1xb4 e3e1xc4 e3e1xd3 e3e5");
}

#[test]
fn petteia() {
    const ID: &str = "petteia";
    at(ID, "7b/3w4/3b4/3b4/1wb1bbw1/8/8/b2w4 w 0").play("d1d4").gives("7b/3w4/8/8/1w1w2w1/8/8/b7 b 0");
    at(ID, "7b/6b1/8/1w6/8/8/w7/b1bw4 w 9").play("b5b1").gives("7b/6b1/8/8/8/8/w7/1w1w4 b 0");
    at(ID, "7b/8/8/8/2b1b3/8/8/3w3w w 0").play("d1d4 h8h7").gives("8/7b/8/8/2bwb3/8/8/7w w 2");
    at(ID, "7b/8/8/8/8/w7/bw6/b3w3 w 0").play("e1b1").gives("7b/8/8/8/8/w7/bw6/bw6 b 1");
    at(ID, "bb6/ww6/8/8/8/8/8/2w5 w 0").play("c1c8").gives("bbw5/ww6/8/8/8/8/8/8 b 1").has("").is_won(White);
}

#[test]
fn reversi_and_othello() {
    at("reversi", "8/8/8/8/w7/b1w5/bb6/1bw5 w").play("a1").gives("8/8/8/8/w7/b1w5/bw6/www5 b");
    at("othello", "8/8/8/8/w7/b1w5/bb6/1bw5 w").play("a1").gives("8/8/8/8/w7/w1w5/ww6/www5 b");
    at("othello", "8/8/8/8/w2w4/b1b5/1b6/1bbw4 w").has("a1 a2");
    at("reversi", "8/8/8/8/w2w4/b1b5/1b6/1bbw4 w").has("a2");
    let mut pass = at("othello", "8/8/8/8/8/8/8/wbb5 b");
    pass.has("0000").play("0000").gives("8/8/8/8/8/8/8/wbb5 w");
    pass.play("d1").gives("8/8/8/8/8/8/8/wwww4 b").is_won_by(White, 64);
    at("reversi", "8/8/8/8/8/8/8/wbb5 b").has("").is_won_by(Black, 62);
}

#[test]
fn surakarta() {
    const ID: &str = "surakarta";
    at(ID, "6/6/1b4/6/1w1b2/6 w 0").has("b2a1 b2a2 b2a3 b2b1 b2b3 b2b4 b2c1 b2c2 b2c3 b2d2");
    at(ID, "6/6/6/6/w5/1b3b w 4").play("a2b1").gives("6/6/6/6/6/1w3b b 0");
    at(ID, "6/6/6/1b4/wwb3/1b4 w 0").has_beginning("b2", "b2a1 b2a3 b2c1 b2c3");
    at(ID, "b5/6/6/6/1w4/6 w 0").has("b2a1 b2a2 b2a3 b2b1 b2b3 b2c1 b2c2 b2c3");
    at(ID, "bw4/ww4/6/6/6/6 b 0").has("").is_won(White);
    at(ID, "b4b/6/6/6/6/w5 w 49").goes_on().play("a1b1").is_won_by(Black, 1);
}

#[test]
fn three_mens_morris() {
    const ID: &str = "three-mens-morris";
    at(ID, "1b1/bw1/w2 w 1 1 0").play("c3").gives("1bw/bw1/w2 b 0 1 0").has("").is_won(White);
    at(ID, "2b/1w1/wbw b 0 1 0").has("a2 a3 b3 c2");
    at(ID, "1b1/bww/wb1 w 0 0 0").play("c2c3").gives("1bw/bw1/wb1 b 0 0 1").is_won(White);
    at(ID, "bb1/bw1/ww1 w 0 0 4").has("b1c1 b2c2").play("b2c2").gives("bb1/b1w/ww1 b 0 0 5");
}

#[test]
fn trap() {
    start("trap").has("xa1 xd4 xe5 xh8").play("xa1").has("xa2 xb1");
    start("trap").play("xd4").has("xc4 xd3 xd5 xe4").play("xd5").has("b4d4 d2d4 f4d4");
    let mut runs = at("trap", "8/8/8/8/b7/1b6/b7/wb1b1b2 w");
    runs.has("a1a3 a1a3a5 a1c1 a1c1e1 a1c1e1g1").play("a1c1e1").gives("8/8/8/8/b7/1b6/b7/4wb2 b");
    at("trap-4x4", "4/4/4/wbwb w").has("").is_won(Black);
    start("trap-4x4").has("xa1 xb2 xc3 xd4");
    start("trap-5x5").has("xa1 xa5 xc3 xe1 xe5");
    start("trap-6x5").has("xa1 xa5 xc3");
    start("trap-6x6").has("xa1 xc3 xd4 xf6");
}

#[test]
fn turkish_draughts() {
    const ID: &str = "turkish-draughts";
    at(ID, "8/8/8/8/8/1b1W1b2/8/w6B w 0").has("d3a3 d3g3 d3h3");
    at(ID, "B3B3/2b5/2w5/8/8/8/w6b/8 w 0").has("c6c8");
    at(ID, "1B2B3/2b5/2w5/8/8/8/w7/8 w 0").has("c6c8a8").play("c6c8a8").gives("W3B3/8/8/8/8/8/w7/8 b 0");
    at(ID, "8/8/8/W1b2b2/8/8/w6b/8 w 0").has("a5d5h5h1");
    let mut tour = at(ID, "2B5/b2bbbb1/4bbb1/2w1b3/w5w1/www2w1w/1w2w1w1/8 b 0");
    tour.has("c8c4c2f2f4h4h2c2a2").play("c8c4c2f2f4h4h2c2a2").gives("8/b2bbbb1/4bbb1/4b3/w7/ww6/B7/8 w 0");
    at(ID, "8/8/8/4b3/2bw4/8/8/8 w 7").has("d4b4").play("d4b4").gives("8/8/8/4b3/1w6/8/8/8 b 0").has("").is_drawn();
}

#[test]
fn victorious() {
    const SMALL: &str = "victorious-4x4";
    let mut clearing = at(SMALL, "wwbw/1wbb/wwbb/wwbb b p 0 0 0");
    clearing.play("a3").gives("wwbw/bwbb/wwbb/wwbb w c 1 2 0").has("xa3 xc4");
    clearing.play("xa3").gives("wwbw/1wbb/wwbb/wwbb b c 0 2 0").has("xa4 xb3 xb4 xd4");
    clearing.play("xa4 xb4").gives("2bw/1wbb/wwbb/wwbb b m 0 0 0");
    at(SMALL, "wbwb/bwbw/wbwb/1wbw b p 0 0 0").play("a1").gives("wbwb/bwbw/wbwb/bwbw w c 1 1 0");
    let mut double = at("victorious", "5bb/5bb/7/1w5/4b2/7/w1w4/www4 w m 0 0 9");
    double.play("b5b2xe4").gives("5bb/5bb/7/7/7/7/www4/www4 w m 1 0 0").has("xf7 xf8 xg7 xg8");
    double.play("xf7").gives("5bb/6b/7/7/7/7/www4/www4 b m 0 0 0").is_won(White);
    at(SMALL, "3w/ww2/bbw1/bbw1 b m 0 0 0").has("0000").play("0000").gives("3w/ww2/bbw1/bbw1 w m 0 0 1");
}

#[test]
fn the_third_occurrence_draws() {
    start("ko-no").play("a1a2 a5a4 a2a1 a4a5 a1a2 a5a4 a2a1").goes_on().play("a4a5").is_drawn();
}

#[test]
fn a_loss_outranks_the_counter() {
    at("ko-no", "5/5/5/ww3/bb1w1 w 99").play("d1c1").is_won(White);
    at("ko-no", "5/5/5/ww3/bb1w1 w 99").play("d1e1").is_drawn();
}
