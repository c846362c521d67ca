//! The words that are not moves. Both languages' words work at all times.

use crate::game::messages::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Moves,
    Hint,
    Undo,
    Draw,
    Resign,
    New,
    Level,
    Board,
    Flip,
    Fen,
    Sheet,
    Save,
    Load,
    Rules,
    Help,
    Quit,
}

/// Each command's English and Turkish usage, and what it does in each.
#[rustfmt::skip]
const COMMANDS: [(Command, [&str; 2], [&str; 2]); 16] = [
    (Command::Moves, ["moves", "hamleler"], ["list the legal moves", "oynanabilecek hamleleri gösterir"]),
    (Command::Hint, ["hint", "ipucu"], ["ask zeka for a move", "bir hamle önerir"]),
    (Command::Undo, ["undo", "geri"], ["take back your last move", "son hamleni geri alır"]),
    (Command::Draw, ["draw", "berabere"], ["offer or accept a draw", "beraberlik önerir ya da kabul eder"]),
    (Command::Resign, ["resign", "terk"], ["give up the game", "oyunu terk eder"]),
    (Command::New, ["new", "yeni"], ["start a new game, or the next set", "yeni oyunu ya da sonraki seti başlatır"]),
    (Command::Level, ["level N", "düzey N"], ["play on against zeka at that level", "zeka ile o düzeyde sürdürür"]),
    (Command::Board, ["board", "tahta"], ["draw the board again", "tahtayı yeniden çizer"]),
    (Command::Flip, ["flip", "çevir"], ["turn the board round", "tahtayı çevirir"]),
    (Command::Fen, ["fen", "fen"], ["print the position", "konumu yazar"]),
    (Command::Sheet, ["sheet", "notasyon"], ["print the game so far", "oynanan hamleleri yazar"]),
    (Command::Save, ["save FILE", "kaydet DOSYA"], ["write the game as PGN", "oyunu PGN olarak kaydeder"]),
    (Command::Load, ["load FILE", "yükle DOSYA"], ["read a game or a FEN", "bir oyun ya da FEN yükler"]),
    (Command::Rules, ["rules", "kurallar"], ["show the rules in brief", "kuralları kısaca anlatır"]),
    (Command::Help, ["help", "yardım"], ["show this list", "bu listeyi gösterir"]),
    (Command::Quit, ["quit", "çık"], ["leave", "programdan çıkar"]),
];

fn name(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

/// In lower case, as a keyboard without Turkish letters would type it.
fn plain(word: &str) -> String {
    word.replace(['İ', 'ı'], "i").to_lowercase().replace('ç', "c").replace('ü', "u")
}

impl Command {
    pub fn named(word: &str) -> Option<Command> {
        let word = plain(word);
        let found = COMMANDS.iter().find(|(_, usages, _)| usages.iter().any(|usage| plain(name(usage)) == word));
        found.map(|&(command, ..)| command).or(match word.as_str() {
            "?" => Some(Command::Help),
            "exit" => Some(Command::Quit),
            _ => None,
        })
    }

    pub fn names(lang: Lang) -> impl Iterator<Item = String> {
        COMMANDS.iter().map(move |(_, usages, _)| name(usages[lang as usize]).to_owned())
    }
}

pub(super) fn help(lang: Lang) -> String {
    COMMANDS
        .iter()
        .map(|(_, usages, does)| format!("  {:<14}{}\n", usages[lang as usize], does[lang as usize]))
        .collect()
}
