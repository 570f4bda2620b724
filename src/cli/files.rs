//! Finding the files that a path stands for.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;

pub(super) struct FoundFile {
    pub path: PathBuf,
    /// Its path below the folder that was named, or else its own name.
    pub name: PathBuf,
    /// Whether the user named this very file, and not a folder or a glob.
    pub is_named: bool,
    pub is_in_named_folder: bool,
    /// What a pipe gave, or why the file cannot even be tried.
    outcome: Option<Result<Bytes, String>>,
}

impl FoundFile {
    /// `-` is stdin.
    pub fn named(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            name: path.file_name().unwrap_or_default().into(),
            is_named: true,
            is_in_named_folder: false,
            outcome: None,
        }
    }

    pub fn unnamed(self) -> Self {
        Self {
            is_named: false,
            ..self
        }
    }

    pub fn shown(&self) -> String {
        self.path.display().to_string()
    }

    /// It may be called again, even for a pipe.
    pub fn read(&mut self) -> Result<Bytes, String> {
        if let Some(outcome) = &self.outcome {
            return outcome.clone();
        }
        let is_stdin = self.path == Path::new("-");
        let mut bytes = Vec::new();
        let read = if is_stdin {
            io::stdin().read_to_end(&mut bytes)
        } else {
            File::open(&self.path).and_then(|mut file| file.read_to_end(&mut bytes))
        };
        let outcome = read
            .map(|_| bytes.into())
            .map_err(|error| error.to_string());
        self.outcome = (is_stdin || !self.path.is_file()).then(|| outcome.clone());
        outcome
    }
}

fn found(path: PathBuf, name: PathBuf, trouble: Option<String>) -> FoundFile {
    FoundFile {
        path,
        name,
        is_named: false,
        is_in_named_folder: true,
        outcome: trouble.map(Err),
    }
}

/// `path` itself, or every file under it that is not hidden, in order of name. Links are followed.
pub(super) fn find(path: &Path) -> Vec<FoundFile> {
    if !path.is_dir() {
        return vec![FoundFile::named(path)];
    }
    let mut files = Vec::new();
    add_folder(path, Path::new(""), &mut HashSet::new(), &mut files);
    if files.is_empty() {
        // A gate that passes because its folder is empty would be no gate.
        files.push(found(
            path.to_owned(),
            PathBuf::new(),
            Some("The folder has no files.".to_owned()),
        ));
    }
    files
}

fn add_folder(
    folder: &Path,
    name: &Path,
    visited: &mut HashSet<PathBuf>,
    files: &mut Vec<FoundFile>,
) {
    // A link may lead back to a folder that it is in.
    if folder
        .canonicalize()
        .is_ok_and(|real| !visited.insert(real))
    {
        return;
    }
    let mut entries = match folder
        .read_dir()
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
    {
        Ok(entries) => entries,
        Err(error) => {
            return files.push(found(
                folder.to_owned(),
                name.to_owned(),
                Some(error.to_string()),
            ));
        }
    };
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let path = entry.path();
        let name = name.join(entry.file_name());
        if !path.is_dir() {
            // Reading a pipe or a device might never end.
            let is_special = path.exists() && !path.is_file();
            let trouble = is_special.then(|| "This is not a regular file.".to_owned());
            files.push(found(path, name, trouble));
        } else {
            add_folder(&path, &name, visited, files);
        }
    }
}
