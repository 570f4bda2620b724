//! Printing. A file's name, or a bot's words, must not be able to forge a line, steer the terminal, or
//! give a command to the CI system that reads the log.

use std::io::{self, Write};

use serde::Serialize;

/// GitHub, Azure and TeamCity obey these anywhere in a line.
const CI_COMMANDS: [&str; 3] = ["##[", "##vso[", "##teamcity["];

pub(super) fn print_line(output: impl Write, line: &str) -> io::Result<()> {
    print_lines(output, [line])
}

pub(super) fn print_lines(
    mut output: impl Write,
    lines: impl IntoIterator<Item: AsRef<str>>,
) -> io::Result<()> {
    let text: String = lines
        .into_iter()
        .map(|line| as_text(line.as_ref()) + "\n")
        .collect();
    output.write_all(text.as_bytes())
}

/// The one kind of command that is meant, with users' text escaped inside it.
pub(super) fn print_github_command(
    mut output: impl Write,
    command: &str,
    properties: &[(&str, String)],
    message: &str,
) -> io::Result<()> {
    let escaped = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let property = |(name, value): &(&str, String)| {
        format!(
            "{name}={}",
            escaped(value).replace(':', "%3A").replace(',', "%2C")
        )
    };
    let properties: Vec<_> = properties.iter().map(property).collect();
    writeln!(
        output,
        "::{}",
        as_text(&format!(
            "{command} {}::{}",
            properties.join(","),
            escaped(message)
        ))
    )
}

/// Escapes keep each string's value.
pub(super) fn print_json(mut output: impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut json = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if steers(character) {
            json += &format!("\\u{:04x}", u32::from(character));
        } else {
            json.push(character);
        }
    }
    writeln!(output, "{}", without_ci_commands(json, "\\u005b"))
}

fn as_text(line: &str) -> String {
    let mut text = without_ci_commands(line.replace(steers, "\u{fffd}"), "\\[");
    // GitHub's other commands begin a line.
    if text.trim_start().starts_with("::") {
        text.insert(0, '\\');
    }
    text
}

/// Control characters, other line breaks, and those that turn the direction of the text.
fn steers(character: char) -> bool {
    character.is_control() && character != '\t'
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn without_ci_commands(text: String, escaped_bracket: &str) -> String {
    CI_COMMANDS.iter().fold(text, |text, command| {
        text.replace(command, &command.replace('[', escaped_bracket))
    })
}
