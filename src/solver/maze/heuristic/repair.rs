//! Keeping landmarks true when cells open or get cheaper.
//!
//! Their bound holds as long as no two neighbours' distances differ by more than the step between
//! them. A costlier step keeps that true. Around a cheaper one, each distance that breaks it is lowered,
//! and then those of its neighbours, for as far as that goes. Mostly it is a few dozen cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::landmarks::{Landmarks, UNREACHED};
use super::symmetric::SymmetricGraph;
use crate::solver::grid::Window;
use crate::solver::maze::data::{Maze, Moves};
use crate::solver::maze::search::Graph;
use crate::solver::{Direction, Result, Work, WorkLimit};

impl Landmarks {
    /// `maze` has changed, and has become easier only within the `eased` windows. If this fails, the
    /// landmarks are no longer true.
    pub fn repair(
        &mut self,
        maze: &Maze,
        moves: Moves,
        eased: &[Window],
        work: &WorkLimit,
    ) -> Result<()> {
        let (size, graph) = (maze.size(), SymmetricGraph::new(maze, moves, self.units));
        let distances = Arc::make_mut(&mut self.distances);
        // An opened cell also lets its neighbours step past its corners.
        let near: Vec<Window> = eased
            .iter()
            .map(|window| window.with_border(size))
            .collect();
        for landmark in 0..distances.count {
            work.spend(
                near.iter()
                    .map(|window| Work::CELL * window.size().cells())
                    .sum(),
            )?;
            let cells = near.iter().flat_map(|window| window.cells());
            let indices = cells
                .filter(|&cell| maze.is_open(cell))
                .map(|cell| size.index(cell));
            let mut queue: BinaryHeap<_> = indices
                .map(|index| Reverse((distances.of_mut(index)[landmark], index as u32)))
                .collect();
            while let Some(Reverse((distance, index))) = queue.pop()
                && distance != UNREACHED
            {
                if distance > distances.of_mut(index as usize)[landmark] {
                    continue;
                }
                work.spend(Work::CELL * 2)?;
                let cell = size.cell_at(index);
                let weights = graph.weights_from(index as usize);
                for side in graph.successors(cell).sides_backwards() {
                    let next = size.index(cell.step(Direction::ALL[side]));
                    let onward =
                        i32::try_from(distance as u64 + weights[side]).unwrap_or(UNREACHED);
                    if onward < distances.of_mut(next)[landmark] {
                        distances.of_mut(next)[landmark] = onward;
                        queue.push(Reverse((onward, next as u32)));
                    }
                }
            }
        }
        Ok(())
    }
}
