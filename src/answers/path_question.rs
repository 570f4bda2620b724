//! The question that `POST /maze/path` and `wayfare route` both ask.

use super::listing::PathFormat;
use super::options::{self, StartAndGoals, UnitOptions};
use super::summary::GridSummary;
use crate::input::request::Fields;
use crate::solver::Result;
use crate::solver::maze::{Query, Router};

pub(crate) struct PathQuestion {
    pub ends: StartAndGoals,
    pub unit: UnitOptions,
    pub path_format: PathFormat,
    allow_partial: bool,
}

impl PathQuestion {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let question = Self {
            ends: StartAndGoals::declare(fields),
            unit: UnitOptions::declare_with_ends(fields),
            path_format: options::path_format(fields),
            allow_partial: options::allow_partial(fields),
        };
        fields.checked(question.unit.check_format(question.path_format));
        question
    }

    pub fn query(&self, router: &Router, summary: &mut GridSummary) -> Result<Query> {
        self.ends.echoed_query(
            router.view().floor(),
            self.unit,
            self.allow_partial,
            summary,
        )
    }
}
