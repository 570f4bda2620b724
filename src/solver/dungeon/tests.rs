use std::collections::{BTreeSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::solver::grid::{Route, Size, ones};
use crate::solver::testing::*;
use crate::solver::{Cell, ErrorKind, WorkLimit};

#[derive(Clone, Debug)]
struct NaiveDungeon {
    rows: Vec<Vec<char>>,
    size: Size,
    rogue: Cell,
    moves: RogueMoves,
}

impl NaiveDungeon {
    fn at(&self, cell: Cell) -> char {
        self.rows[cell.row][cell.col]
    }

    fn parsed(&self) -> Dungeon {
        let dungeon = Dungeon::parse(&text_of(&self.rows)).unwrap();
        Dungeon {
            moves: self.moves,
            ..dungeon
        }
    }

    fn steps_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_step =
            move |&next: &Cell| self.moves == RogueMoves::King || cell.squared_distance(next) == 1;
        around(self.size, cell).filter(is_step)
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
            for next in self
                .steps_from(cell)
                .filter(|&next| !"#m".contains(self.at(next)))
            {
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

fn moves_for(seed: u64) -> RogueMoves {
    [RogueMoves::King, RogueMoves::Cardinal][(seed >> 32) as usize % 2]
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
                NaiveDungeon {
                    rows,
                    size,
                    rogue,
                    moves: moves_for(seed),
                }
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn gold_and_statuses_match_a_search_that_tracks_who_saw_the_rogue(naive in dungeons()) {
        let dungeon = naive.parsed();
        let work = WorkLimit::default();
        let safe = naive.reachable(true);
        let if_none_woke = naive.reachable(false);
        let reach = dungeon.explore(&work).unwrap();
        prop_assert!(reach.cells.cells().eq(safe.iter().copied()));
        prop_assert_eq!(reach.gold(), safe.iter().filter(|&&cell| naive.at(cell) == '$').count());

        let pieces = reach.pieces(&work).unwrap();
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
        let dungeon = naive.parsed();
        let work = WorkLimit::default();
        let reach = dungeon.explore(&work).unwrap();
        let route = first_walk(&reach, search_budget);
        let cells: Vec<_> = route.cells().collect();
        prop_assert_eq!(cells[0], naive.rogue);
        for step in cells.windows(2) {
            prop_assert!(naive.steps_from(step[0]).any(|near| near == step[1]));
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
    let reach = dungeon.explore(&WorkLimit::default()).unwrap();
    let steps = |max_turns| {
        let tour = reach.tour(Ending::LastPiece, max_turns, &WorkLimit::default());
        tour.unwrap().map(|tour| tour.route.steps())
    };
    assert_eq!((steps(1000), steps(10)), (Some(599), None));
}

fn first_walk(reach: &Reach, search_budget: usize) -> Route {
    let work = WorkLimit::default();
    let search = &mut search::BreadthFirst::new(&reach.adjacency, &work);
    let limits = nearest_first::Limits {
        search_budget,
        max_turns: usize::MAX,
    };
    let walk =
        nearest_first::nearest_first(search, reach.dungeon.rogue, reach.collectable(), limits);
    walk.unwrap().unwrap()
}

#[test]
fn the_walk_for_gold_is_the_shortest_and_ignores_exits() {
    let dungeon = Dungeon::parse(">$.@$....$").unwrap();
    let work = WorkLimit::default();
    let tour = dungeon
        .explore(&work)
        .unwrap()
        .tour(Ending::LastPiece, 9, &work);
    assert_eq!(tour.unwrap().map(|tour| tour.route.steps()), Some(10));
}

fn everything() -> LevelCheck {
    LevelCheck::new().with_walk().with_repair()
}

impl NaiveDungeon {
    fn random(size: Size, weights: &[(char, u32)], seed: u64) -> Self {
        let mut rows = random_rows(size, weights, seed);
        let rogue = Cell::new(seed as usize % size.rows, seed as usize / 7 % size.cols);
        rows[rogue.row][rogue.col] = '@';
        Self {
            rows,
            size,
            rogue,
            moves: RogueMoves::King,
        }
    }

    fn check(&self, question: LevelCheck) -> LevelReport {
        self.parsed()
            .check(question, &WorkLimit::default())
            .unwrap()
    }

    fn cells_of(&self, symbols: &str) -> Vec<Cell> {
        self.size
            .all_cells()
            .filter(|&cell| symbols.contains(self.at(cell)))
            .collect()
    }

    fn without(&self, removed: &[Cell]) -> Self {
        let mut changed = self.clone();
        for cell in removed {
            changed.rows[cell.row][cell.col] = '.';
        }
        changed
    }

    fn missed(&self, rules: Rules) -> Vec<Cell> {
        let safe = self.reachable(true);
        let has_exit = self.cells_of(">").iter().any(|exit| safe.contains(exit));
        let wanted = self.cells_of(if has_exit && !rules.contains(LevelRule::AllExits) {
            "$"
        } else {
            "$>"
        });
        wanted
            .into_iter()
            .filter(|cell| !safe.contains(cell))
            .collect()
    }

    fn breaks(&self, rule: LevelRule) -> bool {
        let reaches_all = |symbols, reached: BTreeSet<Cell>| {
            self.cells_of(symbols)
                .iter()
                .all(|cell| reached.contains(cell))
        };
        match rule {
            LevelRule::Exit => self.cells_of(">").is_empty(),
            LevelRule::Gold => self.cells_of("$").is_empty(),
            LevelRule::GoldOrExit => self.cells_of("$>").is_empty(),
            LevelRule::Enclosed => {
                let area = self.without(&self.cells_of("m")).reachable(false);
                area.into_iter()
                    .any(|cell| around(self.size, cell).count() < 8)
            }
            LevelRule::AllExits => !reaches_all(">", self.reachable(true)),
            LevelRule::Connected => {
                !reaches_all(".$>m", self.without(&self.cells_of("m")).reachable(false))
            }
        }
    }

    /// Whether it is as good as removals can make it.
    fn is_mended(&self, rules: Rules) -> bool {
        self.missed(rules).is_empty()
            && !(rules.contains(LevelRule::Connected) && self.breaks(LevelRule::Connected))
    }

    fn is_legal(&self, from: Cell, to: Cell) -> bool {
        self.steps_from(from).any(|next| next == to)
            && !"#m".contains(self.at(to))
            && self.watchers(from).is_disjoint(&self.watchers(to))
    }

    /// Checks that the walk is legal, collects all that it can, and ends at an exit if it can.
    fn assert_whole_walk(&self, route: &Route) {
        let cells: Vec<_> = route.cells().collect();
        let safe = self.reachable(true);
        assert_eq!(cells[0], self.rogue);
        assert!(cells.windows(2).all(|step| self.is_legal(step[0], step[1])));
        assert!(
            self.cells_of("$")
                .iter()
                .all(|piece| cells.contains(piece) == safe.contains(piece))
        );
        assert_eq!(
            self.at(route.end()) == '>',
            self.cells_of(">").iter().any(|exit| safe.contains(exit))
        );
    }

    /// Searches breadth first over the rogue's cell and the pieces that are left.
    fn shortest_walk(&self) -> usize {
        let safe = self.reachable(true);
        let needs_exit = self.cells_of(">").iter().any(|exit| safe.contains(exit));
        let pieces: Vec<_> = self
            .cells_of("$")
            .into_iter()
            .filter(|piece| safe.contains(piece))
            .collect();
        let mut queue = VecDeque::from([(self.rogue, pieces, 0)]);
        let mut seen = BTreeSet::new();
        loop {
            let (cell, left, steps) = queue.pop_front().unwrap();
            if left.is_empty() && (!needs_exit || self.at(cell) == '>') {
                return steps;
            }
            for next in around(self.size, cell).filter(|&next| self.is_legal(cell, next)) {
                let left: Vec<_> = left
                    .iter()
                    .copied()
                    .filter(|&piece| piece != next)
                    .collect();
                if seen.insert((next, left.clone())) {
                    queue.push_back((next, left, steps + 1));
                }
            }
        }
    }

    fn is_edge_wall(&self, cell: Cell) -> bool {
        self.at(cell) == '#' && around(self.size, cell).count() < 8
    }

    fn is_outer_wall(&self, cell: Cell, rules: Rules) -> bool {
        let leaks_from = |rogue| {
            Self {
                rogue,
                ..self.without(&[cell])
            }
            .breaks(LevelRule::Enclosed)
        };
        let must_stay_enclosed =
            rules.contains(LevelRule::Enclosed) && !self.breaks(LevelRule::Enclosed);
        self.is_edge_wall(cell) || must_stay_enclosed && self.at(cell) == '#' && leaks_from(cell)
    }

    /// Whether removing `count` of `candidates` can make the level good.
    fn can_be_mended(&self, candidates: &[Cell], count: usize) -> bool {
        if count == 0 {
            return self
                .parsed()
                .explore(&WorkLimit::default())
                .unwrap()
                .missed(Rules::default())
                .count()
                == 0;
        }
        (0..candidates.len()).any(|first| {
            self.without(&[candidates[first]])
                .can_be_mended(&candidates[first + 1..], count - 1)
        })
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    prop::sample::subsequence(Vec::from_iter(Rules::all()), 0..=4).prop_map(Rules::from_iter)
}

fn levels(most_rows: usize, most_cols: usize) -> impl Strategy<Value = NaiveDungeon> {
    (
        1..=most_rows,
        1..=most_cols,
        0..70u32,
        0..15u32,
        0..8u32,
        0..3u32,
        any::<u64>(),
    )
        .prop_map(|(rows, cols, walls, monsters, gold, exits, seed)| {
            let weights = [
                ('#', walls),
                ('m', monsters),
                ('$', gold),
                ('>', exits),
                ('.', 30),
            ];
            let moves = moves_for(seed);
            NaiveDungeon {
                moves,
                ..NaiveDungeon::random(Size { rows, cols }, &weights, seed)
            }
        })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn causes_and_cut_off_areas_match_naive_searches(naive in levels(9, 70), rules in rules()) {
        let report = naive.check(LevelCheck { required: rules, walk: false, repair: false, ..everything() });
        let if_none_woke = naive.reachable(false);
        let emptied = naive.without(&naive.cells_of("m"));
        let mut seen = emptied.reachable(false);
        let fault = |cell| Fault {
            kind: if naive.at(cell) == '$' { FaultKind::Gold } else { FaultKind::Exit },
            cell,
            cause: match (if_none_woke.contains(&cell), seen.contains(&cell)) {
                (true, _) => Cause::Guarded,
                (false, true) => Cause::BlockedByMonster,
                (false, false) => Cause::BehindWalls,
            },
        };
        prop_assert_eq!(report.unmet, rules::in_force(rules).iter().filter(|&rule| naive.breaks(rule)).collect::<Vec<_>>());
        prop_assert_eq!(report.faults, naive.missed(rules).into_iter().map(fault).collect::<Vec<_>>());

        let mut areas = Vec::new();
        for first in emptied.cells_of(".$>") {
            if !seen.contains(&first) {
                let area = NaiveDungeon { rogue: first, ..emptied.clone() }.reachable(false);
                areas.push((first, area.len()));
                seen.extend(area);
            }
        }
        areas.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        prop_assert_eq!(report.cut_off, areas);
    }

    #[test]
    fn an_optimal_walk_is_legal_and_as_short_as_brute_force(naive in levels(6, 7)) {
        let walk = naive.check(everything()).walk.unwrap();
        naive.assert_whole_walk(&walk.route);
        prop_assert!(walk.is_optimal);
        prop_assert_eq!(walk.route.steps(), naive.shortest_walk());
    }

    #[test]
    fn every_repair_makes_the_level_good_with_no_edit_to_spare(naive in levels(9, 16), rules in rules()) {
        let fixes = naive.check(LevelCheck { required: rules, ..everything() }).repair.unwrap();
        let cells: Vec<_> = fixes.iter().map(|fix| fix.cell).collect();
        prop_assert!(naive.without(&cells).is_mended(rules));
        for (index, fix) in fixes.iter().enumerate() {
            prop_assert_eq!(naive.at(fix.cell), if fix.action == RepairAction::Dig { '#' } else { 'm' });
            let others = [&cells[..index], &cells[index + 1..]].concat();
            prop_assert!(!naive.without(&others).is_mended(rules));
        }
        let mut inner = naive.cells_of("#m");
        inner.retain(|&cell| !naive.is_outer_wall(cell, rules));
        let digs_edge = cells.iter().any(|&cell| naive.is_outer_wall(cell, rules));
        // To dig every inner wall may also open an area that is not connected.
        let is_exact = !rules.contains(LevelRule::Connected);
        prop_assert!(!is_exact || digs_edge != naive.without(&inner).is_mended(rules));
    }

    #[test]
    fn a_tiny_levels_repair_is_as_small_as_brute_force_finds(naive in levels(4, 5), rules in rules()) {
        let candidates = naive.cells_of("#m");
        prop_assume!(candidates.len() <= 11);
        let outer: Vec<_> = candidates.iter().filter(|&&cell| naive.is_outer_wall(cell, rules)).collect();
        let rank = |cells: &[Cell]| (cells.iter().filter(|cell| outer.contains(cell)).count(), cells.len());
        let subset = |bits: u64| Vec::from_iter(ones(bits).map(|index| candidates[index]));
        let mut subsets: Vec<_> = (0..1 << candidates.len()).map(subset).collect();
        subsets.sort_by_key(|cells| rank(cells));
        let best = subsets.iter().find(|cells| naive.without(cells).is_mended(rules)).unwrap();

        let fixes = naive.check(LevelCheck { required: rules, ..everything() }).repair.unwrap();
        prop_assert_eq!(rank(&Vec::from_iter(fixes.iter().map(|fix| fix.cell))), rank(best));
    }
}

#[test]
fn repairs_are_within_a_tenth_of_the_fewest_edits() {
    let weights = [('#', 50), ('m', 8), ('$', 8), ('>', 2), ('.', 25)];
    let mut used = 0;
    let mut fewest = 0;
    for seed in 0..300 {
        let naive = NaiveDungeon::random(Size { rows: 6, cols: 7 }, &weights, seed);
        let mut candidates = naive.cells_of("#m");
        candidates.retain(|&cell| !naive.is_edge_wall(cell));
        let edits = naive.check(everything()).repair.unwrap().len();
        used += edits;
        fewest += (0..edits)
            .find(|&count| naive.can_be_mended(&candidates, count))
            .unwrap_or(edits);
    }
    assert!(
        fewest > 400 && used * 10 <= fewest * 11,
        "{used} against {fewest}"
    );
}

#[test]
fn a_walk_over_many_pieces_is_legal_and_shorter_than_nearest_first() {
    let work = WorkLimit::default();
    let mut improved = 0;
    let mut nearest_first = 0;
    for seed in 0..12 {
        let exits = seed as u32 % 2;
        let weights = [('#', 50), ('m', 2), ('$', 12), ('>', exits), ('.', 200)];
        let naive = NaiveDungeon::random(Size { rows: 24, cols: 40 }, &weights, seed);
        let walk = naive.check(everything()).walk.unwrap();
        naive.assert_whole_walk(&walk.route);
        if exits == 0 && !walk.is_optimal {
            let dungeon = naive.parsed();
            let plain = first_walk(&dungeon.explore(&work).unwrap(), usize::MAX);
            improved += walk.route.steps();
            nearest_first += plain.steps();
        }
    }
    assert!(
        improved > 0 && improved * 10 <= nearest_first * 9,
        "{improved} against {nearest_first}"
    );
}

#[test]
fn a_level_that_is_too_broken_is_refused() {
    let cells = ("$#".repeat(500) + "\n" + &"#".repeat(1000) + "\n").repeat(500);
    let dungeon = Dungeon::parse(&cells.replacen('$', "@", 1)).unwrap();
    let refusal = dungeon
        .check(everything(), &WorkLimit::default())
        .err()
        .unwrap();
    assert_eq!(refusal.kind(), ErrorKind::LimitExceeded);
}
