//! `wayfare check --repaired`.

use std::fs;

use crate::check_command::check;
use crate::commands::folder_of;

const WALLED_OFF: &str = "#####\n#@#$#\n#####\n";

fn utf16(text: &str) -> Vec<u8> {
    let units = format!("\u{feff}{text}");
    units.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_repaired_file_differs_only_in_its_repaired_cell() {
    let plain = |text: &str| text.as_bytes().to_vec();
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    for form in [
        "#####\n#@?$#\n#####\n",
        "The first cave\r\n\r\n#####\r\n#@?$#\r\n#####",
        "#,#,#,#,#\n#,@,?,$,#\n#,#,#,#,#\n",
        "{\n  \"grid\": [\"#####\",  \"#@?$#\", \"#####\"],\n  \"legend\": {}\n}\n",
    ] {
        for save in [plain, marked, utf16] {
            let folder = folder_of(&[
                ("levels/deep/cave.txt", &save(&form.replace('?', "#"))),
                ("levels/good.txt", b"#####\n#@.$#\n#####\n"),
            ]);
            let (code, output) = check(&folder, &["levels", "--repaired", "out"]);
            assert_eq!(code, 1, "{output}");
            let written = fs::read(folder.path().join("out/deep/cave.txt")).unwrap();
            assert_eq!(written, save(&form.replace('?', ".")), "{form}");
            assert!(!folder.path().join("out/good.txt").exists());
            assert_eq!(check(&folder, &["out"]).0, 0);
        }
    }
}

#[test]
fn no_file_is_overwritten() {
    let folder = folder_of(&[
        ("cave.txt", WALLED_OFF.as_bytes()),
        ("out/cave.txt", b"mine"),
    ]);
    for (target, path, content) in [
        ("out", "out/cave.txt", "mine"),
        (".", "cave.txt", WALLED_OFF),
    ] {
        let (code, output) = check(&folder, &["cave.txt", "--repaired", target]);
        assert!(code == 2 && output.contains("cannot write"), "{output}");
        assert_eq!(
            fs::read_to_string(folder.path().join(path)).unwrap(),
            content
        );
    }
}

#[test]
fn an_editors_map_is_not_written() {
    let map = include_bytes!("cases/editors/fence.tmx");
    let folder = folder_of(&[("fence.tmx", map)]);
    let legend = r#"{"wall": ["Fence"], "rogue": ["Hero"], "gold": ["Key"]}"#;
    let (code, output) = check(
        &folder,
        &["fence.tmx", "--legend", legend, "--repaired", "out"],
    );
    assert_eq!(code, 1, "{output}");
    assert!(!folder.path().join("out").exists());
}
