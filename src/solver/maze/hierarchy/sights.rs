//! Each cell's ways up to its hubs, worked out beforehand, so that a query needs no search at all.
//!
//! The cells of an area all see the same few nodes, so one list serves them all. Those nodes share most
//! of their hubs, and the list has only the ascents that some cell of the area needs.

use std::collections::HashMap;

use super::graph::{Hierarchy, distance};
use super::hubs::{Ascent, Candidates, Hubs};
use super::search::{Meeting, label_for, weight_of};
use crate::solver::maze::search::Labels;
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

const WORK_FOR_AN_ASCENT: Work = Work(3);

pub(super) struct Sights {
    hubs: Hubs,
    cols: usize,
    /// For each cell, where its list starts.
    starts: Vec<u32>,
    /// Each list is its length, and then the indices of its ascents.
    lists: Vec<u32>,
}

impl Sights {
    /// It runs out of work if it would take over `most_bytes`.
    pub fn new(hierarchy: &Hierarchy, most_bytes: usize, work: &WorkLimit) -> Result<Self> {
        let size = hierarchy.open().size();
        let room = most_bytes.checked_sub(size.cells() * size_of::<u32>());
        let room = room.ok_or_else(Error::out_of_work)?;
        let mut sights = Self {
            hubs: Hubs::new(hierarchy, room / 2, work)?,
            cols: size.cols,
            starts: vec![0; size.cells()],
            lists: Vec::new(),
        };
        let mut candidates = Candidates::new(hierarchy.node_count());
        // For each ascent, the start of the latest list that has it.
        let mut listed_in = vec![u32::MAX; sights.hubs.ascents.len()];
        for (seen, cells) in areas(hierarchy, room, work)? {
            let start = sights.lists.len() as u32;
            let mut list = Vec::new();
            for index in cells {
                sights.starts[index as usize] = start;
                let cell = size.cell_at(index);
                let above = seen
                    .iter()
                    .map(|&node| (node, distance(cell, hierarchy.cell_of(node))));
                for &(_, ascent) in candidates.needed(&sights.hubs, above, work)? {
                    if std::mem::replace(&mut listed_in[ascent as usize], start) != start {
                        list.push(ascent);
                    }
                }
            }
            list.sort_unstable();
            sights.lists.push(list.len() as u32);
            sights.lists.extend(list);
            if sights.byte_count() > most_bytes {
                return Err(Error::out_of_work());
            }
        }
        sights.lists.shrink_to_fit();
        Ok(sights)
    }

    /// The ascents from an open cell, each with its index. Several may lead to one hub.
    #[inline]
    pub fn of(&self, cell: Cell) -> impl ExactSizeIterator<Item = (u32, &Ascent)> {
        let start = self.starts[cell.row * self.cols + cell.col] as usize;
        let list = &self.lists[start + 1..][..self.lists[start] as usize];
        list.iter()
            .map(|&index| (index, &self.hubs.ascents[index as usize]))
    }

    /// The cheapest way from `start` to any of `goals` that passes a node.
    pub fn meet(
        &self,
        start: Cell,
        goals: &[Cell],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<Meeting>> {
        let lists = goals.iter().chain([&start, &start]);
        work.spend(WORK_FOR_AN_ASCENT * lists.map(|&cell| self.of(cell).len()).sum())?;
        let by_hub = labels.untracked();
        for (_, ascent) in self.of(start) {
            let label = &mut by_hub[ascent.hub as usize];
            *label = label_for(ascent.weight_from(start)).max(*label);
        }
        let (mut weight, mut descent, mut goal) = (weight_of(0), 0, start);
        for &end in goals {
            for (index, ascent) in self.of(end) {
                let total = weight_of(by_hub[ascent.hub as usize]) + ascent.weight_from(end);
                if total < weight {
                    (weight, descent, goal) = (total, index, end);
                }
            }
        }
        for (_, ascent) in self.of(start) {
            by_hub[ascent.hub as usize] = 0;
        }
        if weight == weight_of(0) {
            return Ok(None);
        }

        let top = self.hubs.ascents[descent as usize].hub;
        let to_top = self.of(start).filter(|(_, ascent)| ascent.hub == top);
        let (ascent, _) = to_top
            .min_by_key(|(_, ascent)| ascent.weight_from(start))
            .expect("the start has labelled that hub");
        let mut nodes = Vec::with_capacity(Meeting::USUAL_NODES);
        nodes.extend(self.hubs.nodes_along(descent));
        nodes.pop();
        let below_top = nodes.len();
        nodes.extend(self.hubs.nodes_along(ascent));
        nodes[below_top..].reverse();
        Ok(Some(Meeting {
            weight,
            goal,
            nodes,
        }))
    }

    pub fn byte_count(&self) -> usize {
        self.hubs.byte_count() + size_of_val(&self.starts[..]) + size_of_val(&self.lists[..])
    }
}

/// Some nodes, and the cells that see just those, by their places in reading order.
type Area = (Box<[u32]>, Vec<u32>);

fn areas(hierarchy: &Hierarchy, mut room: usize, work: &WorkLimit) -> Result<Vec<Area>> {
    let size = hierarchy.open().size();
    let mut numbers: HashMap<Box<[u32]>, usize> = HashMap::new();
    let mut cells: Vec<Vec<u32>> = Vec::new();
    let mut seen = Vec::new();
    for cell in hierarchy.open().cells() {
        seen.clear();
        hierarchy.first_nodes(cell, work, |node| seen.push(node))?;
        seen.sort_unstable();
        let number = match numbers.get(&seen[..]) {
            Some(&number) => number,
            None => {
                let bytes = 2 * size_of::<Area>() + size_of_val(&seen[..]);
                room = room.checked_sub(bytes).ok_or_else(Error::out_of_work)?;
                numbers.insert(seen[..].into(), cells.len());
                cells.push(Vec::new());
                cells.len() - 1
            }
        };
        cells[number].push(size.index(cell) as u32);
    }
    let with_cells = |(seen, number): (_, usize)| (seen, std::mem::take(&mut cells[number]));
    let mut areas: Vec<Area> = numbers.into_iter().map(with_cells).collect();
    areas.sort_unstable_by_key(|(_, cells)| cells[0]);
    Ok(areas)
}
