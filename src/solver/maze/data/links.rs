//! Links: steps between cells that need not be neighbours, such as stairs, teleporters, or the
//! edges of a world that wraps.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::solver::grid::{Size, SparseSet, Window};
use crate::solver::{Cell, Error, Result};

pub(crate) const MAX_LINKS: usize = 10_000;
pub(crate) const LINK_LENGTHS: RangeInclusive<f64> = 1.0..=10_000.0;
/// A heuristic looks at each bundle for each cell, so there are only this many.
const MOST_BUNDLES: usize = 48;

/// A step between two cells that need not be neighbours. It costs its length times the cost of the
/// cell that it enters.
///
/// ```
/// use wayfare::{Cancel, Link, Maze, Moves};
///
/// let mut maze: Maze = "S#E".parse()?;
/// let cancel = Cancel::default();
/// maze.add_links(&[Link::new(maze.start(), maze.goal()).with_length(5.0)], &cancel)?;
/// let route = maze.router(Moves::Cardinal).route(maze.start(), maze.goal(), &cancel)?;
/// assert_eq!(route.map(|route| route.cost()), Some(5.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) length: f64,
    pub(crate) is_one_way: bool,
}

impl Link {
    /// A link of length 1 that leads both ways.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self {
            from,
            to,
            length: 1.0,
            is_one_way: false,
        }
    }

    /// Gives it a length, from 1 to 10,000.
    #[must_use]
    pub fn with_length(self, length: f64) -> Self {
        Self { length, ..self }
    }

    /// Lets it lead only from its first cell to its second.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self {
            is_one_way: true,
            ..self
        }
    }

    /// From which cell it leads to which, for each way that it does.
    pub(crate) fn ways(&self) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        let ways = [(self.from, self.to), (self.to, self.from)];
        ways.into_iter().take(if self.is_one_way { 1 } else { 2 })
    }

    fn check(&self, size: Size) -> Result<()> {
        size.check_inside("end of a link", &[self.from, self.to])?;
        if LINK_LENGTHS.contains(&self.length) {
            return Ok(());
        }
        let (least, most) = LINK_LENGTHS.into_inner();
        let message = format!(
            "A link's length is from {least} to {most}, not {:?}.",
            self.length
        );
        Err(Error::request("length", message))
    }
}

/// One way across a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub from: Cell,
    pub to: Cell,
    pub length: f64,
}

/// Crossings that lie close together: each leads from some cell of `from` to some cell of `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bundle {
    pub from: Window,
    pub to: Window,
    pub least_length: f64,
}

/// A maze's links, and the ways to look them up.
#[derive(Debug, PartialEq)]
pub(crate) struct Links {
    pub given: Vec<Link>,
    pub forward: Crossings,
    /// The same, with each crossing turned round.
    pub backward: Crossings,
    pub bundles: Vec<Bundle>,
    pub total_length: f64,
}

/// Crossings by the cell that they leave.
#[derive(Debug, PartialEq)]
pub(crate) struct Crossings {
    /// Sorted by that cell.
    all: Vec<Crossing>,
    starts: SparseSet,
    /// For each of `starts`, and one past the last, the index of its first crossing.
    firsts: Vec<usize>,
}

impl Links {
    /// Those of `earlier` and `more`, or `None` if there are none.
    pub fn joined(
        size: Size,
        earlier: Option<&Arc<Self>>,
        more: &[Link],
    ) -> Result<Option<Arc<Self>>> {
        if more.is_empty() {
            return Ok(earlier.cloned());
        }
        more.iter().try_for_each(|link| link.check(size))?;
        let links = Self::new(size, earlier.map(Arc::as_ref), more)?;
        Ok(Some(Arc::new(links)))
    }

    /// Those of `earlier` after each of the `changes`, with one new index for them all.
    ///
    /// A change first removes each link that leads from the first to the second of some pair of cells. Then it
    /// adds those of its own links that are not there already.
    pub fn changed<'a>(
        size: Size,
        earlier: Option<&Arc<Self>>,
        changes: impl IntoIterator<Item = (&'a [(Cell, Cell)], &'a [Link])>,
    ) -> Result<Option<Arc<Self>>> {
        let mut changes = changes
            .into_iter()
            .filter(|(removed, added)| !removed.is_empty() || !added.is_empty())
            .peekable();
        if changes.peek().is_none() {
            return Ok(earlier.cloned());
        }
        let mut list = LinkList::default();
        list.extend(earlier.iter().flat_map(|links| &links.given).copied());
        for (removed, added) in changes {
            removed.iter().for_each(|&way| list.remove(way));
            let new_links = added.iter().filter(|link| !list.contains(link));
            list.extend(new_links.copied().collect::<Vec<_>>());
        }
        let links: Vec<Link> = list.links.into_iter().flatten().collect();
        Self::joined(size, None, &links)
    }

    /// Those of `earlier`, if there are any, and `more`. Every end lies inside a grid of this `size`.
    fn new(size: Size, earlier: Option<&Self>, more: &[Link]) -> Result<Self> {
        let given = [earlier.map_or(&[][..], |links| &links.given), more].concat();
        if given.len() > MAX_LINKS {
            let message = format!(
                "With those that it has already, the maze would have {} links, over the limit of \
                 {MAX_LINKS}.",
                given.len()
            );
            return Err(Error::limit(message).in_field("links"));
        }
        let mut forward = Vec::new();
        for &Link {
            from,
            to,
            length,
            is_one_way,
        } in &given
        {
            let there = Crossing { from, to, length };
            forward.push(there);
            if !is_one_way {
                forward.push(there.turned_round());
            }
        }
        let backward = forward.iter().map(Crossing::turned_round).collect();
        Ok(Self {
            bundles: bundles_of(&forward),
            total_length: given.iter().map(|link| link.length).sum(),
            forward: Crossings::new(size, forward),
            backward: Crossings::new(size, backward),
            given,
        })
    }

    /// About the memory that they take.
    pub fn byte_count(&self) -> usize {
        const FOR_LOOK_UP: usize = 16;
        size_of_val(&self.given[..])
            + 2 * self.forward.all.len() * (size_of::<Crossing>() + FOR_LOOK_UP)
    }
}

/// Links in their order, while they are being changed.
#[derive(Default)]
struct LinkList {
    links: Vec<Option<Link>>,
    /// The places in `links` of those that lead from one cell to another.
    by_way: HashMap<(Cell, Cell), Vec<usize>>,
}

impl LinkList {
    fn extend(&mut self, links: impl IntoIterator<Item = Link>) {
        for link in links {
            for way in link.ways() {
                self.by_way.entry(way).or_default().push(self.links.len());
            }
            self.links.push(Some(link));
        }
    }

    fn remove(&mut self, way: (Cell, Cell)) {
        for place in self.by_way.remove(&way).unwrap_or_default() {
            self.links[place] = None;
        }
    }

    fn contains(&self, link: &Link) -> bool {
        let places = self.by_way.get(&(link.from, link.to));
        places.is_some_and(|places| places.iter().any(|&place| self.links[place] == Some(*link)))
    }
}

impl Crossing {
    fn turned_round(&self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            length: self.length,
        }
    }
}

impl Crossings {
    fn new(size: Size, mut all: Vec<Crossing>) -> Self {
        all.sort_by_key(|crossing| crossing.from);
        let starts = all.iter().map(|crossing| size.index(crossing.from) as u32);
        let mut firsts = vec![0];
        for group in all.chunk_by(|one, other| one.from == other.from) {
            firsts.push(firsts[firsts.len() - 1] + group.len());
        }
        Self {
            starts: SparseSet::new(starts.collect()),
            all,
            firsts,
        }
    }

    pub fn all(&self) -> &[Crossing] {
        &self.all
    }

    /// Those that leave a cell, which is given by its place in reading order.
    #[inline]
    pub fn leaving(&self, index: usize) -> &[Crossing] {
        match self.starts.position(index) {
            Some(start) => &self.all[self.firsts[start]..self.firsts[start + 1]],
            None => &[],
        }
    }
}

/// A few crossings are a bundle each. More are bundled by the blocks of the grid that they join,
/// with the smallest blocks that give few enough.
fn bundles_of(crossings: &[Crossing]) -> Vec<Bundle> {
    let mut block_side = 1;
    loop {
        if let Some(bundles) = bundles_by_block(crossings, block_side) {
            return bundles;
        }
        block_side *= 2;
    }
}

fn bundles_by_block(crossings: &[Crossing], block_side: usize) -> Option<Vec<Bundle>> {
    let block = |cell: Cell| (cell.row / block_side, cell.col / block_side);
    let mut blocks = Vec::new();
    let mut bundles: Vec<Bundle> = Vec::new();
    for &Crossing { from, to, length } in crossings {
        let joined = (block(from), block(to));
        match blocks.iter().position(|&known| known == joined) {
            Some(index) => {
                let bundle = &mut bundles[index];
                bundle.from = bundle.from.including(from);
                bundle.to = bundle.to.including(to);
                bundle.least_length = bundle.least_length.min(length);
            }
            None if bundles.len() == MOST_BUNDLES => return None,
            None => {
                blocks.push(joined);
                bundles.push(Bundle {
                    from: Window::of(from),
                    to: Window::of(to),
                    least_length: length,
                });
            }
        }
    }
    Some(bundles)
}
