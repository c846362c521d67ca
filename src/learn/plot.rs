//! The losses of a training run, as an SVG picture.

use super::trainer::Losses;

pub fn svg(losses: &[Losses]) -> String {
    let all = losses.iter().flat_map(|losses| [losses.training, losses.held_out]);
    let (low, high) = all.fold((f32::MAX, 0_f32), |(low, high), loss| (low.min(loss), high.max(loss)));
    let x = |epoch: usize| 80.0 + 540.0 * epoch as f32 / (losses.len().max(2) - 1) as f32;
    let y = |loss: f32| 300.0 - 260.0 * (loss - low) / (high - low).max(f32::MIN_POSITIVE);
    let curve = |name: &str, colour: &str, legend_at: u32, loss: fn(&Losses) -> f32| {
        let points: Vec<_> = losses
            .iter()
            .map(loss)
            .enumerate()
            .map(|(epoch, loss)| format!("{:.1},{:.1}", x(epoch), y(loss)))
            .collect();
        format!(
            r#"<polyline fill="none" stroke="{colour}" stroke-width="2" points="{}"/><text x="{legend_at}" y="24" fill="{colour}">{name}</text>"#,
            points.join(" ")
        )
    };
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" font-family="sans-serif" font-size="13">
<rect width="640" height="340" fill="white"/><path d="M80 36V304H624" fill="none" stroke="gray"/>
<g text-anchor="end"><text x="72" y="44">{high:.5}</text><text x="72" y="304">{low:.5}</text><text x="624" y="324">epoch {}</text></g>
<text x="80" y="324">epoch 1</text>
{}
{}
</svg>
"#,
        losses.len(),
        curve("training loss", "steelblue", 400, |losses| losses.training),
        curve("held-out loss", "chocolate", 520, |losses| losses.held_out),
    )
}
