//! Finding the files that a path stands for.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

pub(super) struct FoundFile {
    pub path: PathBuf,
    /// Its path below the folder that was named, or else its own name.
    pub name: PathBuf,
    /// Why it cannot even be tried.
    trouble: Option<io::Error>,
}

impl FoundFile {
    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        match self.trouble.take() {
            Some(trouble) => Err(trouble),
            None => std::fs::read(&self.path),
        }
    }
}

/// `path` itself, or every file under it that is not hidden, in order of name. Links are followed.
pub(super) fn find(path: &Path) -> Vec<FoundFile> {
    let itself = |trouble| FoundFile {
        path: path.to_owned(),
        name: path.file_name().unwrap_or_default().into(),
        trouble,
    };
    if !path.is_dir() {
        return vec![itself(None)];
    }
    let mut files = Vec::new();
    add_folder(path, Path::new(""), &mut HashSet::new(), &mut files);
    if files.is_empty() {
        // A gate that passes because its folder is empty would be no gate.
        files.push(itself(Some(io::Error::other("The folder has no files."))));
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
            return files.push(FoundFile {
                path: folder.to_owned(),
                name: name.to_owned(),
                trouble: Some(error),
            });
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
            let trouble = is_special.then(|| io::Error::other("This is not a regular file."));
            files.push(FoundFile {
                path,
                name,
                trouble,
            });
        } else {
            add_folder(&path, &name, visited, files);
        }
    }
}
