//! What each symbol of a maze or a dungeon means.

use super::legend::{Legend, Role};
use super::symbol::Symbol;

/// Which built-in symbols apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Maze,
    MovingAi,
    Dungeon,
}

impl Dialect {
    pub fn role(self, symbol: Symbol) -> Option<Role> {
        let Symbol::Char(char) = symbol else {
            return None;
        };
        match (self, char) {
            (Self::Maze, '.' | ' ' | '0') => Some(Role::Floor),
            (Self::Maze, 'W' | 'w' | '#' | 'X' | 'x' | '█' | '1') => Some(Role::Wall),
            (Self::Maze, 'S') => Some(Role::Start),
            (Self::Maze, 'E') => Some(Role::Goal),
            (Self::MovingAi, '.' | 'G' | 'S') => Some(Role::Floor),
            (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Some(Role::Wall),
            (Self::Dungeon, '.' | ' ') => Some(Role::Floor),
            (Self::Dungeon, '#') => Some(Role::Wall),
            (Self::Dungeon, '@') => Some(Role::Rogue),
            (Self::Dungeon, '$') => Some(Role::Gold),
            (Self::Dungeon, 'a'..='z' | 'A'..='Z' | '*' | '&') => Some(Role::Monster),
            _ => None,
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Maze => {
                "A maze has . 0 or space for floor, W w # X x █ or 1 for walls, and the markers \
                 S and E"
            }
            Self::MovingAi => "A Moving AI map has . G or S for floor and @ O T or W for walls",
            Self::Dungeon => {
                "A dungeon has . or space for floor, # for walls, @, $, and letters, * or & for \
                 monsters"
            }
        }
    }
}

/// The built-in symbols and the legend together.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub dialect: Dialect,
    pub legend: &'a Legend,
}

impl Alphabet<'_> {
    pub fn role(&self, symbol: Symbol) -> Option<Role> {
        let given = self.legend.role(symbol).or(self.legend.other);
        given.or_else(|| self.dialect.role(symbol))
    }
}
