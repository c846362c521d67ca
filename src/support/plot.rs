//! Curves, bands and dots over two axes, as SVG. A page's style sheet can recolour each part by its class.

use std::ops::Range;

use html_escape::{encode_double_quoted_attribute, encode_text};

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 44.0;
/// About how many numbers an axis shows.
const TICKS: f64 = 7.0;
/// The curves take them in turn.
const COLOURS: [&str; 2] = ["steelblue", "chocolate"];
const LEGEND_SPACING: f64 = 120.0;

/// The values that one direction of a plot spans, and the labels along it.
pub struct Axis {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// With these labels at these values.
    pub fn labelled(range: Range<f64>, ticks: Vec<(f64, String)>) -> Axis {
        let Range { start, end } = range;
        let range = if !start.is_finite() || !end.is_finite() {
            0.0..1.0
        } else if start < end {
            start..end
        } else {
            start..start + 1.0
        };
        Axis { range, ticks }
    }

    /// With round numbers that are at least `finest` apart, which must be more than 0.
    pub fn numbered(range: Range<f64>, finest: f64) -> Axis {
        let mut axis = Axis::labelled(range, Vec::new());
        let Range { start, end } = axis.range;
        let rough = ((end - start) / TICKS).max(finest);
        let unit = 10_f64.powf(rough.log10().floor());
        let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= rough).unwrap_or(10.0);
        let step = factor * unit;
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        for index in (start / step).ceil() as i64..=(end / step).floor() as i64 {
            let value = index as f64 * step;
            axis.ticks.push((value, format!("{value:.decimals$}")));
        }
        axis
    }

    /// From 0 at the start of the axis to 1 at its end.
    fn fraction(&self, value: f64) -> f64 {
        (value - self.range.start) / (self.range.end - self.range.start)
    }
}

/// The range that holds all `values`, with some room at both ends.
pub fn range_around(values: &[f64]) -> Range<f64> {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let room = (high - low) * 0.08;
    low - room..high + room
}

/// A picture that is being drawn. Points are `(x, y)` in the units of the axes, and all text is escaped.
pub struct Plot {
    x: Axis,
    y: Axis,
    /// The grid and the labels.
    frame: String,
    /// What is cut off at the ends of the vertical axis.
    clipped: String,
    on_top: String,
    curves: usize,
}

impl Plot {
    /// `caption` stands under the horizontal axis.
    pub fn new(x: Axis, y: Axis, caption: &str) -> Plot {
        let mut plot = Plot { x, y, frame: String::new(), clipped: String::new(), on_top: String::new(), curves: 0 };
        let mut frame = text((LEFT + RIGHT) / 2.0, HEIGHT - 6.0, "middle", caption);
        for (value, label) in &plot.x.ticks {
            frame += &text(plot.across(*value), BOTTOM + 18.0, "middle", label);
        }
        for (value, label) in &plot.y.ticks {
            let y = plot.down(*value);
            frame += &format!(r#"<path class="grid" stroke="gainsboro" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
            frame += &text(LEFT - 8.0, y + 4.0, "end", label);
        }
        plot.frame = frame;
        plot
    }

    /// A line through `points`. With a `name` it is in the legend.
    pub fn curve(&mut self, name: Option<&str>, points: &[(f64, f64)]) {
        let colour = COLOURS[self.curves % COLOURS.len()];
        let points = self.coordinates(points);
        self.clipped += &format!(
            r#"<polyline class="curve" fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round" points="{points}"/>"#
        );
        if let Some(name) = name {
            let x = LEFT + LEGEND_SPACING * self.curves as f64;
            self.on_top += &format!(r#"<g fill="{colour}">{}</g>"#, text(x, TOP - 6.0, "start", name));
        }
        self.curves += 1;
    }

    /// The area between two lines that run the same way.
    pub fn band(&mut self, class: &str, lower: &[(f64, f64)], upper: &[(f64, f64)]) {
        let mut outline = upper.to_vec();
        outline.extend(lower.iter().rev());
        self.clipped += &format!(r#"<polygon class="{class}" points="{}"/>"#, self.coordinates(&outline));
    }

    /// A dashed level across the plot.
    pub fn level(&mut self, value: f64, label: &str) {
        let y = self.down(value);
        self.on_top +=
            &format!(r#"<path class="level" stroke="gray" stroke-dasharray="6 4" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
        self.on_top += &text(LEFT + 6.0, y - 5.0, "start", label);
    }

    /// A dot that shows `title` under the pointer, and leads to the element with the id `target`.
    pub fn dot(&mut self, class: &str, (x, y): (f64, f64), title: &str, target: &str) {
        self.on_top += &format!(
            r##"<a href="#{}"><circle class="{class}" cx="{:.1}" cy="{:.1}" r="6"><title>{}</title></circle></a>"##,
            encode_double_quoted_attribute(target),
            self.across(x),
            self.down(y),
            encode_text(title),
        );
    }

    /// For a place in an HTML page. `description` is for those who cannot see it.
    pub fn inline(&self, description: &str) -> String {
        format!(
            r#"<svg class="graph" viewBox="0 0 {WIDTH} {HEIGHT}" role="group" aria-label="{}">{}</svg>"#,
            encode_double_quoted_attribute(description),
            self.contents(),
        )
    }

    /// For a file of its own.
    pub fn document(&self) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">
<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>{}
</svg>
"#,
            self.contents(),
        )
    }

    fn contents(&self) -> String {
        let Plot { frame, clipped, on_top, .. } = self;
        let height = BOTTOM - TOP;
        // An inner picture clips what lies outside it.
        format!(
            r#"{frame}<svg y="{TOP}" width="{WIDTH}" height="{height}" viewBox="0 {TOP} {WIDTH} {height}">{clipped}</svg>{on_top}"#
        )
    }

    fn across(&self, x: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * self.x.fraction(x)
    }

    fn down(&self, y: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * self.y.fraction(y)
    }

    fn coordinates(&self, points: &[(f64, f64)]) -> String {
        points.iter().map(|&(x, y)| format!("{:.1},{:.1} ", self.across(x), self.down(y))).collect()
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    if words.is_empty() {
        return String::new();
    }
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, encode_text(words))
}
