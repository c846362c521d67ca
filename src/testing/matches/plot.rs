//! A figure over the games of a match, as inline SVG.

use std::fmt::Write;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 44.0;

pub(super) struct Point {
    pub games: u64,
    pub value: f64,
    /// Half the height of the band around it.
    pub error: f64,
}

/// Round numbers from `low` to `high`, at least `finest` apart.
fn ticks(low: f64, high: f64, finest: f64) -> impl Iterator<Item = f64> {
    let rough = ((high - low) / 7.0).max(finest);
    let unit = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit).find(|&step| step >= rough).unwrap_or(10.0 * unit);
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |index| index as f64 * step)
}

/// `marks` are dashed levels with their labels, which always show.
pub(super) fn svg(label: &str, points: &[Point], marks: &[(f64, &str)]) -> String {
    // The first few games swing so widely that they would flatten the rest.
    let settled =
        points[points.len() / 10..].iter().flat_map(|point| [point.value - point.error, point.value + point.error]);
    let levels = settled.chain(marks.iter().map(|&(level, _)| level));
    let (low, high) = levels.fold((-1_f64, 1_f64), |(low, high), level| (low.min(level), high.max(level)));
    let (low, high) = (low - (high - low) * 0.08, high + (high - low) * 0.08);
    let games = points.last().map_or(1, |point| point.games) as f64;
    let x = |count: f64| LEFT + (RIGHT - LEFT) * count / games;
    let y = |level: f64| BOTTOM - (BOTTOM - TOP) * (level - low) / (high - low);
    let at =
        |point: &Point, side: f64| format!("{:.1},{:.1} ", x(point.games as f64), y(point.value + side * point.error));
    let rule = |class: &str, level: f64| format!(r#"<path class="{class}" d="M{LEFT} {:.1}H{RIGHT}"/>"#, y(level));
    let text = |x: f64, y: f64, anchor: &str, words: &dyn std::fmt::Display| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
    };

    let mut svg = format!(r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label} over games">"#);
    for level in ticks(low, high, 0.5) {
        svg.extend([rule("grid", level), text(LEFT - 8.0, y(level) + 4.0, "end", &level)]);
    }
    svg.extend(ticks(0.0, games, 1.0).map(|count| text(x(count), BOTTOM + 18.0, "middle", &count)));
    svg += &text((LEFT + RIGHT) / 2.0, HEIGHT - 6.0, "middle", &"games");
    for &(level, name) in marks {
        svg.extend([rule("mark", level), text(LEFT + 6.0, y(level) - 5.0, "start", &name)]);
    }
    let band: String =
        points.iter().map(|point| at(point, 1.0)).chain(points.iter().rev().map(|point| at(point, -1.0))).collect();
    let curve: String = points.iter().map(|point| at(point, 0.0)).collect();
    // An inner picture clips what lies beyond the axes.
    let height = BOTTOM - TOP;
    let _ = write!(
        svg,
        r#"<svg y="{TOP}" width="{WIDTH}" height="{height}" viewBox="0 {TOP} {WIDTH} {height}"><polygon class="band" points="{band}"/><polyline class="curve" points="{curve}"/></svg></svg>"#
    );
    svg
}
