//! The files of the page, embedded in the binary.

use std::borrow::Cow;

use crate::catalogue;

macro_rules! files {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

#[rustfmt::skip]
static FILES: &[(&str, &str)] = files! {
    "api.js" "dom.js" "icon.svg" "main.js" "page.css" "sound.js" "storage.js" "texts.js" "words.js"
    "board/art.svg" "board/board.css" "board/board.js" "board/controls.js" "board/gesture.js" "board/marks.js"
    "board/motion.js" "board/painter.js" "board/premove.js"
    "games/comments.js" "games/files.js" "games/library.js" "games/links.js" "games/migration.js" "games/session.js"
    "games/tree.js"
    "screens/editor.js" "screens/gallery.js" "screens/library.js" "screens/screens.css" "screens/worksheet.js"
    "table/clock.js" "table/keys.js" "table/lessons.js" "table/notes.js" "table/offers.js" "table/panel.js"
    "table/referee.js" "table/review.js" "table/seat.js" "table/setup.js" "table/share.js" "table/sheet.js"
    "table/status.js" "table/study.js" "table/table.css" "table/table.js" "table/tables.js" "table/tabs.css"
};

/// The page as a static site has it, but pointed at the server, and with the games listed for a reader without scripts.
fn index() -> String {
    let item = |game: &catalogue::GameInfo| {
        let [name, name_tr] = [game.name, game.name_tr].map(html_escape::encode_text);
        format!("<li>{name}, <span lang=\"tr\">{name_tr}</span>: <code>{}</code></li>", game.id)
    };
    let games = format!("<ul>{}</ul>", catalogue::all().map(item).collect::<String>());
    include_str!("page/index.html")
        .replace(r#"content="worker""#, r#"content="server""#)
        .replace("<!--games-->", &games)
}

/// The media type and the text of the file at a URL's path.
pub(super) fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let name = path.strip_prefix('/')?;
    if matches!(name, "" | "index.html") {
        return Some(("text/html", index().into()));
    }
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript",
        "css" => "text/css",
        _ => "image/svg+xml",
    };
    Some((media_type, (*text).into()))
}
