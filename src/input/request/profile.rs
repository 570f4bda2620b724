//! The `profile` field.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::fields::Fields;
use super::legend::InQueryAsJson;
use crate::solver::maze::Profile;

/// Other costs for some kinds of cell: 0 for impassable, or from 0.01 to 10,000. `wall` is a kind, and `floor` is that of
/// every other cell that has none. `{"floor": 0, "water": 1}` is a boat.
#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(try_from = "BTreeMap<String, f64>")]
#[schema(as = Profile, value_type = BTreeMap<String, f64>)]
pub(crate) struct GivenProfile(pub Profile);

impl TryFrom<BTreeMap<String, f64>> for GivenProfile {
    type Error = String;

    fn try_from(costs: BTreeMap<String, f64>) -> Result<Self, String> {
        let profile = costs
            .iter()
            .try_fold(Profile::new(), |profile, (kind, &cost)| {
                profile.with_cost(kind, cost)
            });
        profile.map(Self).map_err(|error| {
            error
                .to_string()
                .trim_end_matches('.')
                .replacen('A', "a", 1)
        })
    }
}

impl GivenProfile {
    pub fn declare(fields: &mut impl Fields) -> Profile {
        let about = r#"Other costs for some kinds of cell, for this request alone, such as `{"wall": 20}`."#;
        fields
            .option("profile", about)
            .map(|InQueryAsJson(Self(profile))| profile)
            .unwrap_or_default()
    }
}
