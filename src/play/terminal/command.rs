//! The words that are not moves. Both languages' words work at all times.

use crate::game::messages::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypedCommand {
    Moves,
    Hint,
    Undo,
    Back,
    Forward,
    End,
    Comment,
    Mark,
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
const COMMANDS: [(TypedCommand, [&str; 2], [&str; 2]); 21] = [
    (TypedCommand::Moves, ["moves", "hamleler"], ["list the legal moves", "oynanabilecek hamleleri gösterir"]),
    (TypedCommand::Hint, ["hint", "ipucu"], ["ask zeka for a move", "bir hamle önerir"]),
    (TypedCommand::Undo, ["undo", "geri"], ["take back your last move", "son hamleni geri alır"]),
    (TypedCommand::Back, ["back", "önceki"], ["look one move back, or try another there", "bir hamle önceye bakar"]),
    (TypedCommand::Forward, ["next", "sonraki"], ["look one move on", "bir hamle sonraya bakar"]),
    (TypedCommand::End, ["end", "son"], ["go to the game's last move", "oyunun son hamlesine gider"]),
    (TypedCommand::Comment, ["comment TEXT", "yorum METİN"], ["add a comment here", "buraya yorum ekler"]),
    (TypedCommand::Mark, ["mark !?", "işaret !?"], ["mark the last move", "son hamleyi işaretler"]),
    (TypedCommand::Draw, ["draw", "berabere"], ["offer or accept a draw", "beraberlik önerir ya da kabul eder"]),
    (TypedCommand::Resign, ["resign", "terk"], ["give up the game", "oyunu terk eder"]),
    (TypedCommand::New, ["new", "yeni"], ["start a new game, or the next set", "yeni oyunu ya da sonraki seti başlatır"]),
    (TypedCommand::Level, ["level N", "düzey N"], ["play on against zeka at that level", "zeka ile o düzeyde sürdürür"]),
    (TypedCommand::Board, ["board", "tahta"], ["draw the board again", "tahtayı yeniden çizer"]),
    (TypedCommand::Flip, ["flip", "çevir"], ["turn the board round", "tahtayı çevirir"]),
    (TypedCommand::Fen, ["fen", "fen"], ["print the position", "konumu yazar"]),
    (TypedCommand::Sheet, ["sheet", "notasyon"], ["print the game so far", "oynanan hamleleri yazar"]),
    (TypedCommand::Save, ["save FILE", "kaydet DOSYA"], ["write the game as PGN", "oyunu PGN olarak kaydeder"]),
    (TypedCommand::Load, ["load FILE", "yükle DOSYA"], ["read a game or a FEN", "bir oyun ya da FEN yükler"]),
    (TypedCommand::Rules, ["rules", "kurallar"], ["show the rules in brief", "kuralları kısaca anlatır"]),
    (TypedCommand::Help, ["help", "yardım"], ["show this list", "bu listeyi gösterir"]),
    (TypedCommand::Quit, ["quit", "çık"], ["leave", "programdan çıkar"]),
];

fn name(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

/// In lower case, as a keyboard without Turkish letters would type it.
fn plain(word: &str) -> String {
    word.replace(['İ', 'ı'], "i").to_lowercase().replace('ç', "c").replace('ü', "u").replace('ö', "o").replace('ş', "s")
}

impl TypedCommand {
    pub fn named(word: &str) -> Option<TypedCommand> {
        let word = plain(word);
        let found = COMMANDS.iter().find(|(_, usages, _)| usages.iter().any(|usage| plain(name(usage)) == word));
        found.map(|&(command, ..)| command).or(match word.as_str() {
            "?" => Some(TypedCommand::Help),
            "exit" => Some(TypedCommand::Quit),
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
