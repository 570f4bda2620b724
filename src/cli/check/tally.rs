//! How a whole run went.

use std::process::ExitCode;

use crate::render::counted;
use crate::solver::dungeon::Dungeon;

#[derive(Default)]
pub(super) struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub unreadable: usize,
    gold: usize,
    exits: usize,
    levels_with_neither: usize,
}

impl Tally {
    pub fn add_contents(&mut self, level: &Dungeon) {
        let (gold, exits) = (level.total_gold(), level.exits.count());
        self.gold += gold;
        self.exits += exits;
        self.levels_with_neither += usize::from(gold + exits == 0);
    }

    pub fn lines(&self) -> [String; 2] {
        let Self {
            passed,
            failed,
            unreadable,
            ..
        } = self;
        [
            format!(
                "checked {} and {}; {} had neither",
                counted(self.gold, "gold piece"),
                counted(self.exits, "exit"),
                counted(self.levels_with_neither, "level")
            ),
            format!("{passed} passed, {failed} failed, {unreadable} could not be read"),
        ]
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self {
                unreadable: 1.., ..
            } => 2,
            Self { failed: 1.., .. } => 1,
            _ => 0,
        })
    }
}
