//! Which players can be compared: those who have met, and those who have taken points from each other.

use super::Meeting;

/// Everyone who is reached from `start` and not yet `seen`, each after all that it leads to.
fn visit(links: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut path = Vec::from_iter((!seen[start]).then_some((start, 0)));
    seen[start] = true;
    while let Some((player, index)) = path.pop() {
        let Some(&next) = links[player].get(index) else {
            finished.push(player);
            continue;
        };
        path.push((player, index + 1));
        if !std::mem::replace(&mut seen[next], true) {
            path.push((next, 0));
        }
    }
    finished
}

/// Each player's strongly connected component, by Kosaraju's method.
fn components(players: usize, arrows: &[[usize; 2]]) -> Vec<usize> {
    let mut forward = vec![Vec::new(); players];
    let mut backward = vec![Vec::new(); players];
    for &[from, to] in arrows {
        forward[from].push(to);
        backward[to].push(from);
    }
    let mut seen = vec![false; players];
    let order: Vec<usize> = (0..players).flat_map(|player| visit(&forward, player, &mut seen)).collect();
    seen.fill(false);
    let mut components = vec![0; players];
    for &leader in order.iter().rev() {
        for player in visit(&backward, leader, &mut seen) {
            components[player] = leader;
        }
    }
    components
}

/// Players with one number are linked by games.
pub(super) fn by_games(players: usize, meetings: &[Meeting]) -> Vec<usize> {
    let both_ways =
        meetings.iter().flat_map(|&Meeting { players: [first, second], .. }| [[first, second], [second, first]]);
    components(players, &both_ways.collect::<Vec<_>>())
}

/// Between players with different numbers, all points have gone one way, and the best fit is infinite.
pub(super) fn by_points(players: usize, meetings: &[Meeting]) -> Vec<usize> {
    let mut arrows = Vec::new();
    for &Meeting { players: [first, second], results: [losses, draws, wins] } in meetings {
        arrows.extend((wins + draws > 0).then_some([first, second]));
        arrows.extend((losses + draws > 0).then_some([second, first]));
    }
    components(players, &arrows)
}
