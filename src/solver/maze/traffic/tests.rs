//! The planner's parts, each against a plain version. `tests/api/traffic_referee.rs` checks whole plans.

use proptest::prelude::*;

use super::bridges::BridgeTree;
use super::distances::{Distances, OpenTiles, Shared, WAIT};
use super::memory::Memory;
use super::roads::Roads;
use crate::solver::WorkLimit;
use crate::solver::maze::graph::Network;
use crate::solver::maze::{Maze, Moves};
use crate::solver::testing::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn either_table_gives_each_move_the_delay_that_a_naive_search_does(
        (naive, start, goal) in maze_with_ends(),
        has_bitboards: bool,
    ) {
        let (maze, memory, work) = (Maze::parse(&text_of(&naive.0)).unwrap(), Memory::new(usize::MAX), WorkLimit::default());
        let roads = Roads::new(Network { maze: &maze, moves: Moves::Cardinal, links: None }, &memory, &work).unwrap();
        let shared = Shared { roads: &roads, tiles: has_bitboards.then(|| OpenTiles::of(&maze.open)), memory: &memory, work: &work };
        let costs = naive.costs_from(goal, Moves::Cardinal);
        let distance = |cell| costs.get(&cell).map(|cost| cost / NaiveMaze::STEP * u64::from(WAIT));
        let table = Distances::new(&shared, start, goal).unwrap();
        prop_assert_eq!(table.as_ref().map(|&(_, found)| found), distance(start));
        let Some((mut table, _)) = table else { return Ok(()) };

        // A unit strays a little at a time, so most of these resume the search.
        let mut cells: Vec<_> = costs.keys().copied().collect();
        cells.sort_by_key(|cell| cell.squared_distance(start));
        for cell in cells {
            let mut moves = Vec::new();
            table.list_moves(&shared, roads.node(cell), &mut moves).unwrap();
            prop_assert_eq!(moves.len(), roads.neighbours(roads.node(cell)).count());
            for option in moves {
                let onward = distance(roads.cell(option.to)).unwrap() + u64::from(WAIT);
                prop_assert_eq!(Some(onward - u64::from(option.delay)), distance(cell));
            }
        }
    }

    #[test]
    fn a_bridge_is_a_step_without_which_its_ends_are_apart((naive, start, _) in maze_with_ends()) {
        let (maze, memory, work) = (Maze::parse(&text_of(&naive.0)).unwrap(), Memory::new(usize::MAX), WorkLimit::default());
        let roads = Roads::new(Network { maze: &maze, moves: Moves::Cardinal, links: None }, &memory, &work).unwrap();
        let tree = BridgeTree::new(&roads, &[roads.node(start)], &work).unwrap();
        for next in roads.neighbours(roads.node(start)) {
            let ends = [start, roads.cell(next)];
            let price = |from, to| naive.price(from, to, Moves::Cardinal).filter(|_| !(ends.contains(&from) && ends.contains(&to)));
            let beyond = naive_costs(naive.size(), ends[1], price);
            let [near, far] = ends.map(|end| tree.block_of(roads.node(end)));
            prop_assert_eq!(near == far, beyond.contains_key(&start));
            if near != far {
                prop_assert_eq!((tree.block(far).nodes as usize, tree.child_towards(near, far)), (beyond.len(), far));
            }
        }
    }
}
