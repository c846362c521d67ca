//! The plotter that draws the annotator's graph, the match report and the training losses.

use pretty_assertions::assert_eq;
use zeka::support::plot::{Axis, Plot, range_around};

/// The text of each `<text>` element.
fn labels(plot: &Plot) -> Vec<String> {
    let svg = plot.document();
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim().to_owned())).collect()
}

fn unit_axis() -> Axis {
    Axis::labelled(0.0..1.0, Vec::new())
}

#[test]
fn an_axis_shows_round_numbers_no_finer_than_asked() {
    let ticks = |range, finest| labels(&Plot::new(Axis::numbered(range, finest), unit_axis(), "")).join(" ");
    assert_eq!(ticks(-130.0..140.0, 1.0).trim(), "-100 -50 0 50 100");
    assert_eq!(ticks(0.095..0.405, 0.1).trim(), "0.1 0.2 0.3 0.4");
    assert_eq!(ticks(1.0..3.0, 1.0).trim(), "1 2 3");
}

#[test]
fn a_curve_runs_from_corner_to_corner_with_larger_values_higher() {
    let mut plot = Plot::new(unit_axis(), unit_axis(), "");
    plot.curve(None, &[(0.0, 0.0), (1.0, 1.0)]);
    assert!(plot.document().contains(r#"points="56.0,236.0 776.0,20.0 ""#));
}

#[test]
fn a_single_value_or_none_still_makes_a_picture() {
    for values in [&[][..], &[2.0], &[f64::NAN]] {
        let axis = || Axis::numbered(range_around(values), 0.1);
        let mut plot = Plot::new(axis(), axis(), "");
        plot.curve(None, &[(2.0, 2.0)]);
        let svg = plot.document();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn all_text_is_escaped() {
    let mut plot = Plot::new(Axis::labelled(0.0..1.0, vec![(0.5, "<b>".to_owned())]), unit_axis(), "<b>");
    plot.curve(Some("<b>"), &[]);
    plot.level(0.5, "<b>");
    plot.dot("blunder", (0.5, 0.5), "<b>", "\"<b>");
    let svg = plot.inline("\"<b>");
    assert_eq!((svg.matches("&lt;b&gt;").count(), svg.matches("<b>").count()), (7, 0));
}
