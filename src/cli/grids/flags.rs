//! The flags that stand for a request's options. They are made from its declaration, as the spec is.

use std::borrow::Cow;
use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use serde_json::{Map, Value};

use crate::api::{QueryOption, query_options};
use crate::editors::Placement;
use crate::input::request::{GivenCell, Query, Request, Value as _};

#[derive(Args)]
pub(in crate::cli) struct ReadingFlags<R: Request> {
    /// Your own symbols, as in '{"floor": "+"}', or an editor's names and selectors, as in '{"wall": ["Walls"]}'
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    pub legend: Option<Map<String, Value>>,
    /// One level of an LDtk project
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Where an editor's tile counts, if it is drawn elsewhere than its cell
    #[arg(long, value_name = "WHERE")]
    pub tiles: Option<Placement>,
    #[command(flatten)]
    pub options: OptionFlags<R>,
}

/// Options by their names, as text.
pub(in crate::cli) type Given = Vec<(String, String)>;

/// A flag for each option that `R` takes in a query string, but for the legend.
pub(in crate::cli) struct OptionFlags<R> {
    pub given: Given,
    request: PhantomData<R>,
}

impl<R: Request> OptionFlags<R> {
    fn options() -> impl Iterator<Item = QueryOption> {
        query_options::<R>().filter(|option| option.name != "legend")
    }
}

impl<R: Request> Args for OptionFlags<R> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(|option| {
            let flag = Arg::new(&option.name)
                .long(option.name.replace('_', "-"))
                .help(option.about);
            if option.is_boolean {
                flag.action(ArgAction::SetTrue)
            } else {
                flag.value_name("VALUE")
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Request> FromArgMatches for OptionFlags<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |QueryOption {
                         name, is_boolean, ..
                     }| {
            let text = if is_boolean {
                matches.get_flag(&name).then(|| "true".to_owned())
            } else {
                matches.get_one(&name).cloned()
            };
            Some((name, text?))
        };
        Ok(Self {
            given: Self::options().filter_map(given).collect(),
            request: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl<R: Request> ReadingFlags<R> {
    pub fn or(mut self, other: Self) -> Self {
        let given = &mut self.options.given;
        for option in other.options.given {
            if given.iter().all(|(name, _)| *name != option.0) {
                given.push(option);
            }
        }
        Self {
            legend: self.legend.or(other.legend),
            level: self.level.or(other.level),
            tiles: self.tiles.or(other.tiles),
            ..self
        }
    }
}

pub(super) fn as_query(given: &Given) -> Query<'_> {
    given
        .iter()
        .map(|(name, text)| (Cow::from(name), Cow::from(text)))
        .collect()
}

fn json_object(text: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(text)
        .map_err(|_| r#"it must be a JSON object, such as '{"wall": "*"}'"#.to_owned())
}

pub(in crate::cli) fn cell_as_json(text: &str) -> Result<Value, String> {
    let [row, col] = GivenCell::from_query(text)?.coordinates();
    Ok(serde_json::json!({"row": row, "col": col}))
}
