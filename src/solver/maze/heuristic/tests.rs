use proptest::prelude::*;

use super::{Heuristic, place_landmarks};
use crate::solver::WorkLimit;
use crate::solver::grid::Regions;
use crate::solver::maze::data::{Link, Links, Maze, Moves};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::search::{Dijkstra, Labels, Visit};
use crate::solver::maze::testing::{edited, edits_in, maze_with_terrain};
use crate::solver::testing::{cell_in, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    /// A router makes a perimeter only for routes that are longer than most of these mazes.
    #[test]
    fn a_search_with_a_perimeter_finds_what_one_with_no_heuristic_does(
        (maze, starts, goals, ends) in maze_with_terrain().prop_flat_map(|maze| {
            let cells = |count| prop::collection::vec(cell_in(maze.size()), count);
            (Just(maze.clone()), cells(4..=8), cells(1..=3), cells(0..=6))
        }),
        moves in prop::sample::select(&Moves::ON_SQUARES[..]),
        area in 1..150usize,
    ) {
        let (size, work) = (maze.size(), WorkLimit::default());
        let Some(goals) = GoalSet::of(maze.open_among(&goals)) else { return Ok(()) };
        let links: Vec<_> = ends.chunks_exact(2).map(|ends| Link::new(ends[0], ends[1])).collect();
        let links = Links::joined(size, None, &links).unwrap();
        let graph = MazeGraph::new(Network { maze: &maze, moves, links: links.as_deref() });
        let regions = Regions::label(&maze.open, moves.passes_corners(), &work).unwrap();
        let landmarks = place_landmarks(&maze, moves, &regions, 2 + area % 7, &work).unwrap();
        let heuristic = Heuristic::new(&graph, &goals, Some(&landmarks), Some(area), &work).unwrap();

        let visit = |cell, _| if goals.contains(cell) { Visit::Stop } else { Visit::Expand };
        let mut search = Dijkstra::new(Labels::new(size.cells()));
        for start in maze.open_among(&starts) {
            let mut weight_with = |bound: &dyn Fn(_) -> u64| {
                let end = search.search_with_heuristic(&graph, start, bound, &work, visit).unwrap()?;
                search.cost(size.index(end))
            };
            prop_assert_eq!(weight_with(&|cell| heuristic.at(cell)), weight_with(&|_| 0));
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn so_does_one_with_landmarks_from_before_some_cells_were_opened(
        (before, edits, starts, goals, ends) in maze_with_terrain().prop_flat_map(|maze| {
            let cells = |count| prop::collection::vec(cell_in(maze.size()), count);
            (Just(maze.clone()), edits_in(maze.size(), 4), cells(4..=8), cells(1..=2), cells(0..=5))
        }),
        moves in prop::sample::select(&Moves::ON_SQUARES[..]),
        area in prop::option::of(1..150usize),
    ) {
        let (maze, size, work) = (edited(&before, &edits), before.size(), WorkLimit::default());
        let Some(goals) = GoalSet::of(maze.open_among(&goals)) else { return Ok(()) };
        let cost = |maze: &Maze, cell| maze.cost(cell).unwrap_or(f64::INFINITY);
        let eased = size.all_cells().filter(|&cell| cost(&maze, cell) < cost(&before, cell));
        let eased: Vec<_> = eased.collect();
        // Some links start or end at those cells.
        let ends: Vec<_> = ends.into_iter().chain(eased.iter().copied().step_by(7)).take(8).collect();
        let links: Vec<_> = ends.chunks_exact(2).map(|ends| Link::new(ends[0], ends[1])).collect();
        let links = Links::joined(size, None, &links).unwrap();
        let graph = MazeGraph::new(Network { maze: &maze, moves, links: links.as_deref() });
        let regions = Regions::label(&before.open, moves.passes_corners(), &work).unwrap();
        let landmarks = place_landmarks(&before, moves, &regions, 8, &work).unwrap().despite(&eased).unwrap();
        let heuristic = Heuristic::new(&graph, &goals, Some(&landmarks), area, &work).unwrap();

        let visit = |cell, _| if goals.contains(cell) { Visit::Stop } else { Visit::Expand };
        let mut search = Dijkstra::new(Labels::new(size.cells()));
        for start in maze.open_among(&starts) {
            let mut weight_with = |bound: &dyn Fn(_) -> u64| {
                let end = search.search_with_heuristic(&graph, start, bound, &work, visit).unwrap()?;
                search.cost(size.index(end))
            };
            prop_assert_eq!(weight_with(&|cell| heuristic.at(cell)), weight_with(&|_| 0));
        }
    }
}
