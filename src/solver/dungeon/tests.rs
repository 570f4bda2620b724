use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::solver::testing::*;

#[derive(Debug)]
struct NaiveDungeon {
    rows: Vec<Vec<char>>,
    size: Size,
    rogue: Cell,
}

impl NaiveDungeon {
    fn at(&self, cell: Cell) -> char {
        self.rows[cell.row][cell.col]
    }

    fn watchers(&self, cell: Cell) -> BTreeSet<Cell> {
        around(self.size, cell)
            .filter(|&near| self.at(near) == 'm')
            .collect()
    }

    /// Searches over the rogue's cell and the monsters that saw it last turn.
    fn reachable(&self, monsters_wake: bool) -> BTreeSet<Cell> {
        let mut pending = vec![(self.rogue, self.watchers(self.rogue))];
        let mut seen = BTreeSet::from_iter(pending.clone());
        while let Some((cell, saw_last_turn)) = pending.pop() {
            for next in around(self.size, cell).filter(|&next| !"#m".contains(self.at(next))) {
                let see_now = self.watchers(next);
                if (!monsters_wake || see_now.is_disjoint(&saw_last_turn))
                    && seen.insert((next, see_now.clone()))
                {
                    pending.push((next, see_now));
                }
            }
        }
        seen.into_iter().map(|(cell, _)| cell).collect()
    }
}

fn dungeons() -> impl Strategy<Value = NaiveDungeon> {
    sizes().prop_flat_map(|size| {
        (0..50u32, 0..20u32, 1..30u32, any::<u64>(), cell_in(size)).prop_map(
            move |(walls, monsters, gold, seed, rogue)| {
                let weights = [
                    ('#', walls),
                    ('m', monsters),
                    ('$', gold),
                    ('.', 100 - walls - monsters - gold),
                ];
                let mut rows = random_rows(size, &weights, seed);
                rows[rogue.row][rogue.col] = '@';
                NaiveDungeon { rows, size, rogue }
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn gold_and_statuses_match_a_search_that_tracks_who_saw_the_rogue(naive in dungeons()) {
        let dungeon = Dungeon::parse(&text_of(&naive.rows)).unwrap();
        let cancel = Cancel::default();
        let safe = naive.reachable(true);
        let if_none_woke = naive.reachable(false);
        let reach = dungeon.explore(&cancel).unwrap();
        prop_assert!(reach.cells.cells().eq(safe.iter().copied()));
        prop_assert_eq!(reach.gold(), safe.iter().filter(|&&cell| naive.at(cell) == '$').count());

        let pieces = reach.pieces(&cancel).unwrap();
        prop_assert_eq!(pieces.len(), naive.rows.concat().iter().filter(|&&symbol| symbol == '$').count());
        prop_assert!(pieces.is_sorted_by_key(|(cell, _)| cell));
        for (cell, status) in pieces {
            prop_assert_eq!(naive.at(cell), '$');
            prop_assert_eq!(status == PieceStatus::Collected, safe.contains(&cell));
            prop_assert_eq!(status == PieceStatus::WalledOff, !if_none_woke.contains(&cell));
        }
    }

    #[test]
    fn walks_wake_no_monster_and_visit_every_piece(naive in dungeons(), search_budget in prop_oneof![0..100usize, Just(usize::MAX)]) {
        let dungeon = Dungeon::parse(&text_of(&naive.rows)).unwrap();
        let cancel = Cancel::default();
        let reach = dungeon.explore(&cancel).unwrap();
        let limits = walk::Limits { search_budget, max_turns: usize::MAX };
        let route = walk::walk(&reach.links, dungeon.rogue, reach.collectable(), limits, &cancel).unwrap().unwrap();
        let cells: Vec<_> = route.cells().collect();
        prop_assert_eq!(cells[0], naive.rogue);
        for step in cells.windows(2) {
            prop_assert!(around(naive.size, step[0]).any(|near| near == step[1]));
            prop_assert!(!"#m".contains(naive.at(step[1])));
            prop_assert!(naive.watchers(step[0]).is_disjoint(&naive.watchers(step[1])));
        }
        let collected: BTreeSet<_> = cells.iter().filter(|&&cell| naive.at(cell) == '$').collect();
        prop_assert_eq!(collected.len(), reach.gold());
        prop_assert!(route.steps() == 0 || naive.at(route.end()) == '$');
    }
}

#[test]
fn a_room_full_of_gold_is_walked_without_a_wasted_step() {
    let dungeon =
        Dungeon::parse(&("$".repeat(30) + "\n").repeat(20).replacen('$', "@", 1)).unwrap();
    let reach = dungeon.explore(&Cancel::default()).unwrap();
    assert_eq!(
        reach
            .walk(1000, &Cancel::default())
            .unwrap()
            .map(|route| route.steps()),
        Some(599)
    );
    assert_eq!(reach.walk(10, &Cancel::default()), Ok(None));
}
