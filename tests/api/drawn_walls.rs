//! Rooms whose walls are drawn freely, against a search over their pixels.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::check_command::check;
use crate::commands::folder_of;

const CELL: i32 = 16;
const SIDE: i32 = 11 * CELL;
const HERO: [i32; 2] = [CELL / 2; 2];
const KEY: [i32; 2] = [SIDE / 2; 2];
const LEGEND: &str = r#"{"wall": ["Wall"], "rogue": ["Hero"], "gold": ["Key"]}"#;

/// The first pixel and the one past the last, across and then down.
type Wall = [[i32; 2]; 2];

/// Four walls around the key, each in two pieces, and whether those of one wall leave a wide doorway.
fn random_room(random: &mut Xoshiro256PlusPlus) -> (Vec<Wall>, bool) {
    let mut thickness = || match random.random_range(0..3) {
        0 => random.random_range(1..=3),
        1 => random.random_range(4..=12),
        _ => random.random_range(13..=20),
    };
    let thicknesses = [(); 4].map(|()| thickness());
    // Half of the walls are within a few pixels of a grid line.
    let mut place = |cell: i32| match random.random() {
        true => cell * CELL + random.random_range(-3..=3),
        false => cell * CELL + random.random_range(-8..=8),
    };
    let [left, right, top, bottom] = [2, 8, 2, 8].map(&mut place);
    let bands = [
        [
            [left, left + thicknesses[0]],
            [right, right + thicknesses[1]],
        ],
        [
            [top, top + thicknesses[2]],
            [bottom, bottom + thicknesses[3]],
        ],
    ];

    let side_with_gap = random.random_range(0..6);
    let mut has_doorway = false;
    let mut walls = Vec::new();
    for (side, (axis, far)) in [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().enumerate() {
        let band = bands[axis][far];
        let [[first, _], [_, last]] = bands[1 - axis];
        let width = match side == side_with_gap {
            true => random.random_range(8..=CELL),
            false => random.random_range(-3..=0),
        };
        has_doorway |= width >= CELL * 3 / 4;
        let gap = random.random_range(4..7) * CELL + random.random_range(0..=CELL - width.max(0));
        // The second piece is a little out of line with the first, and still touches it.
        let slip = random
            .random_range(-2..=2)
            .min(band[1] - band[0] - 1)
            .max(band[0] - band[1] + 1);
        for (band, along) in [
            (band, [first - 2, gap]),
            (band.map(|at| at + slip), [gap + width, last + 2]),
        ] {
            walls.push(if axis == 0 {
                [band, along]
            } else {
                [along, band]
            });
        }
    }
    (walls, has_doorway)
}

fn a_pixel_reaches_the_key(walls: &[Wall]) -> bool {
    let mut is_done = vec![[false; SIDE as usize]; SIDE as usize];
    for &[across, down] in walls {
        for y in down[0]..down[1] {
            is_done[y as usize][across[0] as usize..across[1] as usize].fill(true);
        }
    }
    let mut to_visit = vec![HERO];
    while let Some([x, y]) = to_visit.pop() {
        if [x, y] == KEY {
            return true;
        }
        let is_on_the_map = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        if is_on_the_map && !std::mem::replace(&mut is_done[y as usize][x as usize], true) {
            to_visit.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
        }
    }
    false
}

fn tmx(walls: &[Wall], as_polygons: bool) -> String {
    let mut objects = String::new();
    for (name, [x, y]) in [("Hero", HERO), ("Key", KEY)] {
        objects += &format!(r#"<object type="{name}" x="{x}" y="{y}"><point/></object>"#);
    }
    for &[[x, right], [y, bottom]] in walls {
        let (width, height) = (right - x, bottom - y);
        objects += &format!(r#"<object type="Wall" x="{x}" y="{y}" "#);
        objects += &match as_polygons {
            true => format!(
                r#"><polygon points="0,0 {width},0 {width},{height} 0,{height}"/></object>"#
            ),
            false => format!(r#"width="{width}" height="{height}"/>"#),
        };
    }
    let cells = SIDE / CELL;
    format!(
        r#"<map orientation="orthogonal" width="{cells}" height="{cells}" tilewidth="{CELL}" tileheight="{CELL}">
        <objectgroup name="Room">{objects}</objectgroup></map>"#
    )
}

#[test]
fn a_closed_fence_is_never_passed_and_a_wide_doorway_is_never_closed() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let rooms: Vec<_> = (0..1500).map(|_| random_room(&mut random)).collect();
    let folder = folder_of(&[]);
    for (number, (walls, _)) in rooms.iter().enumerate() {
        let path = folder.path().join(format!("room-{number}.tmx"));
        std::fs::write(path, tmx(walls, number % 2 == 0)).unwrap();
    }
    let (_, output) = check(&folder, &[".", "--legend", LEGEND]);
    assert!(output.contains(" 0 could not be read"), "{output}");

    let (mut fences, mut doorways) = (0, 0);
    for (number, (walls, has_doorway)) in rooms.iter().enumerate() {
        let has_failed = output.contains(&format!("room-{number}.tmx: x 5, y 5: gold cannot"));
        if !a_pixel_reaches_the_key(walls) {
            assert!(has_failed && !has_doorway, "{}", tmx(walls, false));
            fences += 1;
        } else if *has_doorway {
            assert!(!has_failed, "{}", tmx(walls, false));
            doorways += 1;
        }
    }
    assert!(fences > 300 && doorways > 300, "{fences} {doorways}");
}

#[test]
fn a_problem_says_when_only_partly_covered_cells_are_in_the_way() {
    let barrier = |gap: [i32; 2]| [[[32, 48], [0, gap[0]]], [[32, 48], [gap[1], SIDE]]];
    for (gap, cause) in [([38, 44], "partly covered"), ([32, 32], "behind walls")] {
        let map = tmx(&barrier(gap), false);
        let folder = folder_of(&[("room.tmx", map.as_bytes())]);
        let (code, output) = check(folder, &["room.tmx", "--legend", LEGEND]);
        assert!(code == 1 && output.contains(cause), "{output}");
    }
}
