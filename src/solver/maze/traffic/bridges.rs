//! The moves that lie on no cycle, and the tree of blocks that they join.
//!
//! Within a block, every move lies on a cycle, so a unit can always push the others round. Only at a bridge can it be stuck.

use super::roads::{Node, Roads};
use crate::solver::{Result, Work, WorkLimit};

/// Blocks are numbered in the order in which a depth-first search has left them, so each comes after those below it.
pub(super) type BlockId = u32;

pub(super) struct Block {
    /// `None` for a root.
    pub parent: Option<BlockId>,
    pub root: BlockId,
    /// The first block of its subtree.
    pub first: BlockId,
    /// The nodes of its subtree.
    pub nodes: u32,
    /// The ends of the bridge to its parent: its own, and the parent's.
    pub bridge: [Node; 2],
}

pub(super) struct BridgeTree {
    /// By node, one more than its block.
    blocks_by_node: Vec<u32>,
    pub blocks: Vec<Block>,
}

/// A node on the search's way down.
struct Visit {
    node: Node,
    /// How many of its neighbours have been tried.
    tried: u32,
    /// The earliest node that a move leads back to, from it or from below it.
    earliest: u32,
    /// How many blocks there were, and how many nodes had none yet, when it was entered.
    blocks_before: u32,
    pending_before: u32,
}

impl BridgeTree {
    pub const BYTES_FOR_A_NODE: usize = 3 * size_of::<u32>() + size_of::<Visit>();

    /// For the regions around `starts`, by Tarjan's search. It takes each move to lead both ways.
    pub fn new(roads: &Roads, starts: &[Node], work: &WorkLimit) -> Result<Self> {
        let mut tree = Self {
            blocks_by_node: vec![0; roads.node_count()],
            blocks: Vec::new(),
        };
        // The order in which each node was found, from 1.
        let (mut numbers, mut found) = (vec![0; roads.node_count()], 0);
        let (mut stack, mut pending, mut neighbours) =
            (Vec::<Visit>::new(), Vec::new(), Vec::new());
        for &start in starts {
            let mut entered = (numbers[start as usize] == 0).then_some(start);
            loop {
                if let Some(node) = entered.take() {
                    work.spend(Work::CELL)?;
                    found += 1;
                    numbers[node as usize] = found;
                    let (blocks_before, pending_before) =
                        (tree.blocks.len() as u32, pending.len() as u32);
                    stack.push(Visit {
                        node,
                        tried: 0,
                        earliest: found,
                        blocks_before,
                        pending_before,
                    });
                    pending.push(node);
                }
                let Some((visit, above)) = stack.split_last_mut() else {
                    break;
                };
                let parent = above.last().map(|parent| parent.node);
                roads.list_either_way(visit.node, &mut neighbours);
                while entered.is_none()
                    && let Some(&next) = neighbours.get(visit.tried as usize)
                {
                    visit.tried += 1;
                    match numbers[next as usize] {
                        0 => entered = Some(next),
                        number if Some(next) != parent => {
                            visit.earliest = visit.earliest.min(number)
                        }
                        _ => {}
                    }
                }
                if entered.is_some() {
                    continue;
                }
                if visit.earliest == numbers[visit.node as usize] {
                    let bridge = [visit.node, parent.unwrap_or(visit.node)];
                    let nodes = found + 1 - visit.earliest;
                    tree.blocks.push(Block {
                        parent: None,
                        root: 0,
                        first: visit.blocks_before,
                        nodes,
                        bridge,
                    });
                    for node in pending.drain(visit.pending_before as usize..) {
                        tree.blocks_by_node[node as usize] = tree.blocks.len() as u32;
                    }
                } else if let Some(parent) = above.last_mut() {
                    parent.earliest = parent.earliest.min(visit.earliest);
                }
                stack.pop();
            }
        }
        for id in (0..tree.blocks.len()).rev() {
            let parent = Some(tree.block_of(tree.blocks[id].bridge[1]))
                .filter(|&parent| parent as usize != id);
            tree.blocks[id].root = parent.map_or(id as BlockId, |parent| tree.block(parent).root);
            tree.blocks[id].parent = parent;
        }
        Ok(tree)
    }

    #[inline]
    pub fn block_of(&self, node: Node) -> BlockId {
        self.blocks_by_node[node as usize] - 1
    }

    #[inline]
    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id as usize]
    }

    /// Whether `block` is in the subtree of `top`.
    #[inline]
    pub fn is_under(&self, block: BlockId, top: BlockId) -> bool {
        (self.block(top).first..=top).contains(&block)
    }

    /// The child of `top` whose subtree has `block`.
    pub fn child_towards(&self, top: BlockId, block: BlockId) -> BlockId {
        let mut child = top - 1;
        while !self.is_under(block, child) {
            child = self.block(child).first - 1;
        }
        child
    }
}
