//! The one Dijkstra search. With a heuristic, it is A*.

use super::labels::Labels;
use super::queue::{BucketQueue, WeightRange};
use crate::solver::grid::{Around, Route, Size, strides};
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

/// A graph whose nodes are a grid's cells. Its edges are steps, with whole-number weights.
pub(in crate::solver::maze) trait Graph {
    fn size(&self) -> Size;

    fn has_diagonals(&self) -> bool {
        false
    }

    fn successors(&self, from: Cell) -> Directions;

    /// Whether the neighbour on `from_side` may step to `cell`. Most steps go both ways.
    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        self.successors(cell).contains(from_side)
    }

    /// The weights of the steps from a cell, which is given by its place in reading order. Where
    /// there is no step, any weight will do.
    fn weights_from(&self, from: usize) -> Around<u64>;

    /// The same for the steps into it. Most cost the same both ways.
    #[inline]
    fn weights_into(&self, to: usize) -> Around<u64> {
        self.weights_from(to)
    }

    /// It covers the steps between neighbours. A link may weigh more, but not less.
    fn weight_range(&self) -> WeightRange;

    /// The links that can be taken from a cell, each by the cell that it leads to.
    #[inline]
    fn links_from(&self, _from: usize) -> impl Iterator<Item = LinkStep> {
        std::iter::empty()
    }

    /// The same for those into it, each by the cell that it comes from.
    fn links_into(&self, _to: usize) -> impl Iterator<Item = LinkStep> {
        std::iter::empty()
    }
}

#[derive(Clone, Copy)]
pub(in crate::solver::maze) struct LinkStep {
    pub far_end: Cell,
    pub length: f64,
    pub weight: u64,
}

/// What to do at a cell whose cost has become final.
pub(in crate::solver::maze) enum Visit {
    Expand,
    /// Go on, but not through this cell.
    Skip,
    Stop,
}

/// The cheapest costs found so far, from the nearest source.
///
/// A label is `SOURCE - 2 * cost`, and one more once it is final. So a cheaper way always has a
/// greater label, and any label is greater than the 0 of a cell that has not been reached.
pub(in crate::solver::maze) struct Dijkstra(pub(super) Labels);

/// It leaves room above it, so that adding a weight to a label cannot overflow.
pub(super) const SOURCE: u64 = 3 << 62;

/// Scattered sources each touch a new page of the labels.
pub(super) const WORK_FOR_A_SOURCE: Work = Work(2000);

impl Dijkstra {
    pub fn new(labels: Labels) -> Self {
        Self(labels)
    }

    pub fn into_labels(self) -> Labels {
        self.0
    }

    /// Shows cells to `visit` with their costs, cheapest first. Returns the one it stopped at.
    pub fn search(
        &mut self,
        graph: &impl Graph,
        sources: &[Cell],
        work: &WorkLimit,
        visit: impl FnMut(Cell, u64) -> Visit,
    ) -> Result<Option<Cell>> {
        work.spend(WORK_FOR_A_SOURCE * sources.len())?;
        let queue = self.begin(graph.size(), sources, graph.weight_range(), 0);
        self.run(graph, queue, |_| 0, work, visit)
    }

    /// As `search`, in the order of the cost plus a `heuristic` for what remains. No step may lower
    /// the heuristic by more than its weight.
    pub fn search_with_heuristic(
        &mut self,
        graph: &impl Graph,
        start: Cell,
        heuristic: impl Fn(Cell) -> u64,
        work: &WorkLimit,
        visit: impl FnMut(Cell, u64) -> Visit,
    ) -> Result<Option<Cell>> {
        let weight_range = WeightRange {
            slack: 1,
            widest_step: 2 * graph.weight_range().widest_step,
        };
        let queue = self.begin(graph.size(), &[start], weight_range, heuristic(start));
        self.run(graph, queue, heuristic, work, visit)
    }

    fn begin(
        &mut self,
        size: Size,
        sources: &[Cell],
        weight_range: WeightRange,
        total: u64,
    ) -> BucketQueue {
        let mut queue = BucketQueue::new(weight_range, total);
        self.0.wipe();
        for &source in sources {
            self.0.set(size.index(source), SOURCE);
            queue.push(total, size.index(source) as u32);
        }
        queue
    }

    /// Makes one cell final at a time, and labels each neighbour that is cheaper to reach through it.
    fn run(
        &mut self,
        graph: &impl Graph,
        mut queue: BucketQueue,
        heuristic: impl Fn(Cell) -> u64,
        work: &WorkLimit,
        mut visit: impl FnMut(Cell, u64) -> Visit,
    ) -> Result<Option<Cell>> {
        let size = graph.size();
        let strides = strides(size.cols);
        while let Some(index) = queue.pop() {
            let here = index as usize;
            let label = self.0.get(here);
            // A cell is queued again each time that it gets cheaper, and only its first turn counts.
            if is_final(label) {
                continue;
            }
            self.0.replace(here, label + 1);
            work.spend(Work::CELL)?;
            let cell = size.cell_at(index);
            match visit(cell, cost_of(label)) {
                Visit::Expand => {}
                Visit::Skip => continue,
                Visit::Stop => return Ok(Some(cell)),
            }

            let successors = graph.successors(cell);
            let labels = self.0.around(here, size.cols);
            let weights = graph.weights_from(here);
            // A step lowers a label by twice its weight, and the greater label is the cheaper.
            let is_cheaper = |side: usize| labels[side] + 2 * weights[side] < label;
            let cheaper = Directions::of_sides(graph.has_diagonals(), is_cheaper);
            // The step along the row comes last, so the next tie lies beside this cell in memory.
            for side in cheaper.and(successors).sides_backwards() {
                let next = here.wrapping_add_signed(strides[side]);
                let onward = label - 2 * weights[side];
                self.0.set(next, onward);
                let remainder = heuristic(cell.step(Direction::ALL[side]));
                queue.push(cost_of(onward) + remainder, next as u32);
            }
            for LinkStep {
                far_end, weight, ..
            } in graph.links_from(here)
            {
                work.spend(Work::CELL)?;
                let next = size.index(far_end);
                if self.0.get(next) + 2 * weight < label {
                    let onward = label - 2 * weight;
                    self.0.set(next, onward);
                    queue.push(cost_of(onward) + heuristic(far_end), next as u32);
                }
            }
        }
        Ok(None)
    }

    /// The cost of the cheapest way found to a cell.
    #[inline]
    pub fn cost(&self, index: usize) -> Option<u64> {
        let label = self.0.get(index);
        (label != 0).then(|| cost_of(label))
    }

    /// A test of whether the neighbour on a side comes just before `cell` on some cheapest route.
    /// The cost of `cell` must be final.
    #[inline(always)]
    pub fn leads_to(&self, graph: &impl Graph, cell: Cell) -> impl Fn(usize) -> bool {
        let size = graph.size();
        let here = size.index(cell);
        let label = self.0.get(here);
        let labels = self.0.around(here, size.cols);
        let weights = graph.weights_into(here);
        #[inline(always)]
        move |side| {
            label + 2 * weights[side] == labels[side]
                && graph.has_step_into(cell, Direction::ALL[side])
        }
    }

    /// The direction from `cell` to the one before it on a cheapest route, `preferred` if that is one.
    /// A source has none, and nor has a cell that only a link leads to. Every weight must be above 0.
    #[inline(always)]
    pub fn parent(
        &self,
        graph: &impl Graph,
        cell: Cell,
        preferred: Option<Direction>,
    ) -> Option<Direction> {
        let leads_here = self.leads_to(graph, cell);
        if preferred.is_some_and(|way| leads_here(way.side())) {
            return preferred;
        }
        let side = (0..8).find(|&side| leads_here(side))?;
        Some(Direction::ALL[side])
    }

    /// A link that comes just before `cell` on some cheapest route.
    pub fn parent_link(&self, graph: &impl Graph, cell: Cell) -> Option<LinkStep> {
        let size = graph.size();
        let label = self.0.get(size.index(cell));
        let mut links = graph.links_into(size.index(cell));
        links.find(|link| label + 2 * link.weight == self.0.get(size.index(link.far_end)))
    }

    /// A cheapest route from a source to `end`, which turns only when it must.
    pub fn route_to(&self, graph: &impl Graph, end: Cell) -> Route {
        let mut route = Route::starting_at(end);
        let mut at = end;
        loop {
            if let Some(direction) = self.parent(graph, at, route.heading()) {
                route.extend(direction, 1);
                at = at.step(direction);
            } else if let Some(link) = self.parent_link(graph, at) {
                route.take_link(link.far_end, link.length);
                at = link.far_end;
            } else {
                return route.reversed();
            }
        }
    }
}

#[inline]
fn is_final(label: u64) -> bool {
    label % 2 == 1
}

#[inline]
fn cost_of(label: u64) -> u64 {
    SOURCE / 2 - label / 2
}
