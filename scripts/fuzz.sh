#!/usr/bin/env bash
# Fuzzes one function of src/input/fuzz.rs: fuzz.sh grid|game_text [SECONDS]. Needs cargo-fuzz.
#
# The fuzzing crate is written under target/, since a second manifest would break `cargo install --git`.
set -euo pipefail
cd "$(dirname "$0")/.."
name="${1:?grid or game_text}"
crate=target/fuzz
corpus="$crate/corpus/$name"
mkdir -p "$corpus"

cat >"$crate/main.rs" <<END
#![no_main]
libfuzzer_sys::fuzz_target!(|input: &[u8]| wayfare::fuzz::$name(input));
END
cat >"$crate/Cargo.toml" <<END
bin = [{ name = "$name", path = "main.rs" }]
[package]
name = "wayfare-fuzz"
edition = "2024"
metadata.cargo-fuzz = true
[workspace]
[dependencies]
libfuzzer-sys = "0.4"
wayfare = { path = "../.." }
END

# A grid's first byte picks its options: 64 is JSON, and 96 is JSON with three columns.
seeds=('\0S.W\r\n.WE' '\0@,"$",\n.,m,' '\0\t1 -20\n\t3 4' '\0type octile\nheight 1\nwidth 2\nmap\n.T' '@[[0,1],[1,0]]'
  '@["@$.", "#m "]' '@"..\\n.W"' '`[true,"1",0.0]' '3\n0 100\n999 100\n500 900\n100 500 0 0 50 0 0' '15 4'
  '\0Cave\n  012\na @.$\nb ...' '\0,0,1\n0,5,","\n1,6,7' '\0002 3\n# # #\n#   #\n# # #' '\0  ###\n\n #S E#\n\n  ###'
  '\0"010",\n"010"\nby me' '\0~~~\n9;2.000\n1|0\n~~~' '\0211ncols 2\nnrows 1\n1\n-9999'
  '\0\0223NUMPY\01\0\0063\0{"descr":"<f2","fortran_order":False,"shape":(1,2)}\0\0074\0\0')
for index in "${!seeds[@]}"; do
  printf '%b' "${seeds[index]}" >"$corpus/seed-$index"
done
RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir "$crate" --sanitizer none --debug-assertions "$name" -- \
  -max_total_time="${2:-180}" -max_len=600 -timeout=10
