//! The look that all drawings share: a caption, the picture, and a key below it.

use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};
use svg::{Document, Node};

// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. Shapes
// differ too.
pub(super) const BLUE: &str = "#0072b2";
pub(super) const GREEN: &str = "#009e73";
pub(super) const ORANGE: &str = "#e69f00";
pub(super) const VERMILION: &str = "#d55e00";
pub(super) const PURPLE: &str = "#cc79a7";
pub(super) const INK: &str = "#1f2933";
pub(super) const ROCK: &str = "#52606d";
pub(super) const OPEN: &str = "#f1f4f7";
pub(super) const WHITE: &str = "#fff";

/// From low to high, evenly darker.
pub(super) const EARTH_SHADES: [&str; 10] = [
    "#fbf6ec", "#f1e7d3", "#e6d7ba", "#dac6a2", "#cdb48b", "#bfa276", "#b08f62", "#9f7d51",
    "#8d6b42", "#7a5935",
];

const FONTS: &str = "system-ui, sans-serif";
const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 30.0;
const KEY_LINE_HEIGHT: f64 = 24.0;
/// Generous for the common sans-serif fonts, since the viewer chooses the font.
const CAPTION_LETTER_WIDTH: f64 = 9.6;
const KEY_LETTER_WIDTH: f64 = 7.2;

/// How something is drawn, both in the picture and in the key.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Area(&'static str),
    Line(&'static str),
    Dashes(&'static str),
    Dot(&'static str),
    Ring(&'static str),
    Diamond(&'static str),
    Triangle(&'static str),
    Cross(&'static str),
    /// An outlined square as large as a cell.
    Tile(&'static str),
    /// A circle around another mark.
    Halo(&'static str),
}

impl Mark {
    fn radius_in_key(self) -> f64 {
        match self {
            Self::Tile(_) | Self::Halo(_) => 4.5,
            _ => 7.0,
        }
    }

    /// The mark around (`x`, `y`), reaching `radius` from there.
    pub fn at(self, x: f64, y: f64, radius: f64) -> Box<dyn Node> {
        let x = tidy(x);
        let y = tidy(y);
        let r = tidy(radius);
        let d = tidy(2.0 * radius);
        let circle = |r: f64| Circle::new().set("cx", x).set("cy", y).set("r", tidy(r));
        let path = |moves: String| Path::new().set("d", format!("M{x} {y}{moves}"));
        let stroke = |path: Path, colour| {
            path.set("stroke", colour)
                .set("stroke-width", tidy(r / 2.0))
                .into()
        };
        match self {
            Self::Area(colour) => path(format!("m-{r} -{r}h{d}v{d}h-{d}z"))
                .set("fill", colour)
                .into(),
            Self::Line(colour) => stroke(path(format!("m-{r} 0h{d}")), colour),
            Self::Dashes(colour) => {
                let dash = tidy(r * 0.7);
                stroke(
                    path(format!("m-{r} 0h{d}")).set("stroke-dasharray", dash),
                    colour,
                )
            }
            Self::Dot(colour) => circle(r)
                .set("fill", colour)
                .set("stroke", WHITE)
                .set("stroke-width", tidy(r / 5.0))
                .into(),
            Self::Ring(colour) => circle(r * 0.8)
                .set("fill", WHITE)
                .set("stroke", colour)
                .set("stroke-width", tidy(r * 0.45))
                .into(),
            Self::Diamond(colour) => path(format!("m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z"))
                .set("fill", colour)
                .into(),
            Self::Triangle(colour) => path(format!("m0 -{r}l{r} {d}h-{d}z"))
                .set("fill", colour)
                .into(),
            Self::Tile(colour) => {
                let d = tidy(r * 2.8);
                let r = tidy(r * 1.4);
                let square = path(format!("m-{r} -{r}h{d}v{d}h-{d}z")).set("fill", colour);
                square
                    .set("stroke", INK)
                    .set("stroke-width", tidy(r / 6.0))
                    .into()
            }
            Self::Halo(colour) => circle(r * 1.6)
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", tidy(r / 2.0))
                .into(),
            Self::Cross(colour) => {
                let d = tidy(r * 1.5);
                let r = tidy(r * 0.75);
                stroke(path(format!("m-{r} -{r}l{d} {d}m0 -{d}l-{d} {d}")), colour)
            }
        }
    }
}

/// Keeps numbers short in the file.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// A line through `points`.
pub(super) fn line(points: impl IntoIterator<Item = (f64, f64)>, colour: &str, width: f64) -> Path {
    let moves: String = points
        .into_iter()
        .enumerate()
        .map(|(index, (x, y))| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' }))
        .collect();
    let path = Path::new()
        .set("d", moves)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", tidy(width));
    path.set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
}

pub(super) struct Sheet {
    pub caption: String,
    pub picture: Group,
    /// The picture's width and height, in its own units.
    pub extent: (f64, f64),
    /// Pixels to each of those units.
    pub scale: f64,
    pub key: Vec<(Mark, String)>,
}

impl Sheet {
    pub fn finish(self) -> String {
        let picture_width = self.extent.0 * self.scale;
        let picture_height = self.extent.1 * self.scale;
        let width = picture_width.max(320.0);
        // A long caption gets smaller letters, so that the picture keeps its size and place.
        let caption_scale =
            (width / (self.caption.chars().count() as f64 * CAPTION_LETTER_WIDTH)).min(1.0);
        let text = |content: &str, x: f64, y: f64| {
            Text::new(content)
                .set("x", tidy(x))
                .set("y", tidy(y))
                .set("fill", INK)
        };

        let mut key = Group::new().set("font-size", 13);
        let mut x = 0.0;
        let mut y = MARGIN + CAPTION_HEIGHT + picture_height + KEY_LINE_HEIGHT;
        for (mark, label) in &self.key {
            let entry_width = 20.0 + label.chars().count() as f64 * KEY_LETTER_WIDTH;
            if x > 0.0 && x + entry_width > width {
                x = 0.0;
                y += KEY_LINE_HEIGHT;
            }
            key = key
                .add(mark.at(MARGIN + x + 7.0, y - 4.5, mark.radius_in_key()))
                .add(text(label, MARGIN + x + 20.0, y));
            x += entry_width + 14.0;
        }

        let full_width = (width + 2.0 * MARGIN).ceil();
        let full_height = (y + MARGIN).ceil();
        let placement = format!(
            "translate({MARGIN} {}) scale({})",
            MARGIN + CAPTION_HEIGHT,
            self.scale
        );
        Document::new()
            .set("width", full_width)
            .set("height", full_height)
            .set("viewBox", (0, 0, full_width, full_height))
            .set("font-family", FONTS)
            .set("role", "img")
            .add(Title::new(&self.caption))
            .add(
                Rectangle::new()
                    .set("width", "100%")
                    .set("height", "100%")
                    .set("fill", WHITE),
            )
            .add(
                text(&self.caption, MARGIN, MARGIN + 15.0)
                    .set("font-size", tidy(16.0 * caption_scale))
                    .set("font-weight", 600),
            )
            .add(self.picture.set("transform", placement))
            .add(key)
            .to_string()
    }
}

/// Whether a file starts as `Sheet::finish` starts every drawing.
pub(crate) fn is_own_drawing(file: &[u8]) -> bool {
    file.starts_with(format!(r#"<svg font-family="{FONTS}" height=""#).as_bytes())
}

/// "1 step", "2 steps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
