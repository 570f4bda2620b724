//! A folder that a command writes into, without overwriting anything but its own earlier files.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::render::is_own_drawing;

/// One kind of file that a command writes.
#[derive(Clone, Copy)]
pub(super) enum Output {
    LevelDrawing,
    RouteDrawing,
    FlightDrawing,
    FlightLog,
}

impl Output {
    /// What ends each drawing. The service's own look alike, and a user may have saved one.
    fn signature(self) -> &'static str {
        match self {
            Self::LevelDrawing => "\n<!-- wayfare check -->\n",
            Self::RouteDrawing => "\n<!-- wayfare route -->\n",
            Self::FlightDrawing => "\n<!-- wayfare referee -->\n",
            Self::FlightLog => "",
        }
    }

    fn flag_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::LevelDrawing | Self::RouteDrawing | Self::FlightDrawing => ("--svg", "svg"),
            Self::FlightLog => ("--logs", "log"),
        }
    }

    /// Whether a file is one of this kind. A log is empty if its bot never started.
    pub fn is(self, file: &[u8]) -> bool {
        match self {
            Self::FlightLog => file.is_empty() || file.starts_with(b"--- turn 1\n"),
            _ => is_own_drawing(file) && file.ends_with(self.signature().as_bytes()),
        }
    }

    pub fn cannot_write(self, path: &Path, error: &std::io::Error) -> String {
        let (flag, _) = self.flag_and_extension();
        format!("cannot write {} ({flag}): {error}", path.display())
    }

    /// Whether something else stands at `path`.
    fn is_kept_from(self, path: &Path) -> bool {
        let is_own = |found: fs::Metadata| {
            found.is_file() && fs::read(path).is_ok_and(|file| self.is(&file))
        };
        path.symlink_metadata().is_ok_and(|found| !is_own(found))
    }

    /// For a file that the user has named. An empty one, as from `mktemp`, has nothing to lose.
    pub fn write_unless_taken(self, path: &Path, text: String) -> Result<(), String> {
        if self.is_kept_from(path) && path.metadata().is_ok_and(|found| found.len() > 0) {
            let cause =
                std::io::Error::other("another file has that name; delete it, or choose another");
            return Err(self.cannot_write(path, &cause));
        }
        self.write(path, text)
    }

    pub fn write(self, path: &Path, text: String) -> Result<(), String> {
        let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = folder_made.and_then(|()| fs::write(path, text + self.signature()));
        written.map_err(|error| self.cannot_write(path, &error))
    }
}

pub(super) struct OutputFolder {
    output: Output,
    folder: PathBuf,
    claimed: HashSet<PathBuf>,
}

impl OutputFolder {
    /// `None` if no folder was asked for.
    pub fn create(folder: Option<&Path>, output: Output) -> Result<Option<Self>, String> {
        let Some(folder) = folder else {
            return Ok(None);
        };
        fs::create_dir_all(folder).map_err(|error| output.cannot_write(folder, &error))?;
        Ok(Some(Self {
            output,
            folder: folder.to_owned(),
            claimed: HashSet::new(),
        }))
    }

    /// Where to write `caves/1`: to `caves/1.svg`, or if that is taken, to `caves/1.2.svg`.
    pub fn claim(&mut self, stem: &Path) -> PathBuf {
        self.claim_if(stem, |_| true)
    }

    /// As `claim`, for a path that must also be `suitable`.
    pub fn claim_if(&mut self, stem: &Path, suitable: impl Fn(&Path) -> bool) -> PathBuf {
        let (_, extension) = self.output.flag_and_extension();
        let named = |ending: String| {
            let mut path = OsString::from(self.folder.join(stem));
            path.push(ending);
            PathBuf::from(path)
        };
        let mut path = named(format!(".{extension}"));
        let mut number = 1;
        while self.claimed.contains(&path) || self.output.is_kept_from(&path) || !suitable(&path) {
            number += 1;
            path = named(format!(".{number}.{extension}"));
        }
        self.claimed.insert(path.clone());
        path
    }
}
