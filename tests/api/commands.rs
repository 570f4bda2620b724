//! Running the command line in a folder of files.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{WAYFARE, clean_command};

pub fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn wayfare(folder: impl AsRef<Path>, arguments: &[&str]) -> Outcome {
    let output = clean_command(WAYFARE)
        .args(arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome {
        code: output.status.code().unwrap(),
        stdout,
        stderr,
    }
}

pub fn convert(folder: impl AsRef<Path>, file: &str, legend: &Value) -> Outcome {
    wayfare(folder, &["convert", file, "--legend", &legend.to_string()])
}

impl Outcome {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.code < 2, "{self:?}");
        self.stdout.parse().unwrap()
    }

    /// The rows of a converted map.
    #[track_caller]
    pub fn rows(&self) -> Vec<String> {
        serde_json::from_value(self.json()["grid"].take()).unwrap()
    }

    /// Checks that it stopped with one line, in the command line's own terms, that mentions `cause`.
    #[track_caller]
    pub fn refused(&self, cause: &str) {
        assert_eq!(
            (self.code, &self.stdout[..], self.stderr.lines().count()),
            (2, "", 1),
            "{self:?}"
        );
        assert!(self.stderr.contains(cause), "{self:?}");
        assert!(
            !["body", "query", "field"]
                .iter()
                .any(|word| self.stderr.contains(word)),
            "{self:?}"
        );
    }
}
