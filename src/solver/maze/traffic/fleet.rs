//! The units, and what each move is worth to each of them.

use super::distances::{Distances, Move, OpenTiles, Shared, WAIT};
use super::memory::{Memory, too_large};
use super::query::TrafficQuery;
use super::roads::{Node, Roads};
use crate::solver::grid::Regions;
use crate::solver::maze::graph::Network;
use crate::solver::maze::query::Obstacle;
use crate::solver::{Cell, Directions, Result, WorkLimit};

/// A unit's place in the query.
pub(super) type UnitId = u16;

/// A unit's node at each tick. It stays at the last.
pub(super) type Path = Vec<Node>;

pub(super) struct Member {
    pub start: Node,
    /// `None` if it has none that it could reach.
    pub goal: Option<Node>,
    pub obstacle: Option<Obstacle>,
    pub priority: i32,
    /// From its start to its goal, as a delay.
    pub distance: u64,
    distances: Option<Distances>,
}

pub(super) struct Fleet<'a> {
    pub roads: &'a Roads<'a>,
    pub memory: &'a Memory,
    pub work: &'a WorkLimit,
    pub members: Vec<Member>,
    shared: Shared<'a>,
}

impl<'a> Fleet<'a> {
    pub fn new(
        query: &TrafficQuery,
        network: Network,
        roads: &'a Roads<'a>,
        regions: &Regions,
        memory: &'a Memory,
        work: &'a WorkLimit,
    ) -> Result<Self> {
        let tiles = network
            .is_four_way_and_even()
            .then(|| OpenTiles::of(&network.maze.open));
        let shared = Shared {
            roads,
            tiles,
            memory,
            work,
        };
        let known_obstacle = |start: Cell, goal: Cell| match network.maze.is_open(goal) {
            false => Some(Obstacle::GoalBlocked),
            true => (regions.of(start) != regions.of(goal)).then_some(Obstacle::NoRoute),
        };
        let trips = query
            .units
            .iter()
            .filter_map(|unit| Some((unit.start, unit.goal?)));
        let gaps = trips
            .filter(|&(start, goal)| known_obstacle(start, goal).is_none())
            .map(|(start, goal)| (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col)));
        if gaps
            .map(|gap| Distances::least_bytes(&shared, gap))
            .sum::<usize>()
            > memory.left()
        {
            return Err(too_large());
        }

        let mut members = Vec::with_capacity(query.units.len());
        for unit in &query.units {
            let mut member = Member {
                start: roads.node(unit.start),
                goal: None,
                obstacle: unit.goal.and_then(|goal| known_obstacle(unit.start, goal)),
                priority: unit.priority,
                distance: 0,
                distances: None,
            };
            if let Some(goal) = unit.goal.filter(|_| member.obstacle.is_none()) {
                match Distances::new(&shared, unit.start, goal)? {
                    None => member.obstacle = Some(Obstacle::NoRoute),
                    Some((distances, distance)) => {
                        (member.goal, member.distances) = (Some(roads.node(goal)), Some(distances));
                        member.distance = distance;
                    }
                }
            }
            members.push(member);
        }
        Ok(Self {
            roads,
            memory,
            work,
            members,
            shared,
        })
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        0..self.members.len() as UnitId
    }

    #[inline(always)]
    pub fn member(&self, unit: UnitId) -> &Member {
        &self.members[usize::from(unit)]
    }

    #[inline(always)]
    pub fn goal(&self, unit: UnitId) -> Option<Node> {
        self.member(unit).goal
    }

    /// Whether it has nowhere to go from there.
    #[inline(always)]
    pub fn is_content_at(&self, unit: UnitId, node: Node) -> bool {
        self.goal(unit).is_none_or(|goal| goal == node)
    }

    /// Gives a unit its goal again, or `None` to plan it as if it had none. After moves without it, it must not get it back.
    pub fn set_goal(&mut self, unit: UnitId, goal: Option<Node>) {
        self.members[usize::from(unit)].goal = goal;
    }

    /// The steps from a node along a unit's cheapest routes.
    #[inline]
    pub fn closer(&mut self, unit: UnitId, from: Node) -> Result<Directions> {
        match &mut self.members[usize::from(unit)] {
            Member {
                goal: Some(_),
                distances: Some(distances),
                ..
            } => distances.closer(&self.shared, from),
            _ => Ok(Directions::default()),
        }
    }

    /// Whether a move lies on one of them.
    pub fn is_closer(&mut self, unit: UnitId, from: Node, to: Node) -> Result<bool> {
        let roads = self.roads;
        if roads.graph.links.is_none() {
            return Ok(self
                .closer(unit, from)?
                .sides()
                .any(|side| roads.beside(from, side) == to));
        }
        let mut moves = Vec::new();
        self.list_moves(unit, from, &mut moves)?;
        Ok(moves.contains(&Move { to, delay: 0 }))
    }

    /// Adds all that it can do at a node. The wait comes first, and is free where it is content. Each move delays a unit
    /// that has no goal.
    #[inline]
    pub fn list_moves(&mut self, unit: UnitId, from: Node, moves: &mut Vec<Move>) -> Result<()> {
        let delay = if self.is_content_at(unit, from) {
            0
        } else {
            WAIT
        };
        moves.push(Move { to: from, delay });
        match &mut self.members[usize::from(unit)] {
            Member {
                goal: Some(_),
                distances: Some(distances),
                ..
            } => distances.list_moves(&self.shared, from, moves),
            _ => {
                moves.extend(
                    self.roads
                        .neighbours(from)
                        .map(|to| Move { to, delay: WAIT }),
                );
                Ok(())
            }
        }
    }
}
