//! Scanning a grid's JSON by hand, to find its rows.
//!
//! Lists with equally long rows are cut into rows by arithmetic. Whatever these functions do not
//! recognise is left to serde, as are all error messages.

use memchr::memchr;

/// Where the item at `index` starts, in the list that starts at the offset `list`.
pub(crate) fn item_offset(json: &[u8], list: usize, index: usize) -> Option<usize> {
    let (mut depth, mut items, mut in_string) = (0, 0, false);
    for (place, byte) in json.iter().enumerate().skip(list) {
        match byte {
            b'"' if !is_escaped(json, place) => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
        if depth == 1 && !in_string && matches!(byte, b'[' | b',') {
            if items == index {
                return Some(json.len() - json[place + 1..].trim_ascii_start().len());
            }
            items += 1;
        }
    }
    None
}

pub(super) fn is_escaped(json: &[u8], place: usize) -> bool {
    let before = json[..place].iter().rev();
    before.take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// Rows of one length, with the same bytes between each two.
///
/// ```text
/// ["..W.", ".W..", "...."]
///   ^^^^^^^^^^^^^^^^^^^^    bytes
///   ^^^^                    length
///       ^^^^                gap
/// ```
pub(crate) struct EvenRows<'a> {
    pub bytes: &'a [u8],
    pub length: usize,
    pub gap: &'a [u8],
}

impl<'a> EvenRows<'a> {
    /// The items of a list, if the first stands between `opening` and `closing` and has a
    /// successor.
    pub fn in_list(json: &'a [u8], opening: u8, closing: u8) -> Option<Self> {
        let items = trim(trim(json).strip_prefix(b"[")?.strip_suffix(b"]")?);
        let bytes = items.strip_prefix(&[opening])?.strip_suffix(&[closing])?;
        let length = memchr(closing, bytes)?;
        let comma_and_blanks = memchr(opening, &bytes[length + 1..])?;
        let gap = &bytes[length..length + comma_and_blanks + 2];
        let is_sound = trim(&gap[1..=comma_and_blanks]) == b"," && !bytes.ends_with(gap);
        is_sound.then_some(Self { bytes, length, gap })
    }

    /// The rows of a flat list, supposing that its `items` are single digits, evenly spaced.
    pub fn of_digits(items: &'a [u8], cols: usize) -> Option<Self> {
        let gap: &[u8] = if items.get(2) == Some(&b' ') {
            b", "
        } else {
            b","
        };
        let length = cols.checked_mul(1 + gap.len())?.checked_sub(gap.len())?;
        (cols > 1 && !items.ends_with(gap)).then_some(Self {
            bytes: items,
            length,
            gap,
        })
    }

    pub fn count(&self) -> usize {
        self.bytes.len().div_ceil(self.length + self.gap.len())
    }

    /// Each row, or `None` for one that is followed by anything but the gap or the end.
    pub fn iter(&self) -> impl Iterator<Item = Option<&'a [u8]>> {
        self.bytes
            .chunks(self.length + self.gap.len())
            .map(|chunk| {
                let (row, rest) = chunk.split_at_checked(self.length)?;
                (rest.is_empty() || rest == self.gap).then_some(row)
            })
    }
}

/// Copies the digits out of `0,1,0`, where `STEP` is 2, or out of `0, 1, 0`, where it is 3.
/// Returns whether the row was just that.
pub(crate) fn single_digits<const STEP: usize>(row: &[u8], digits: &mut [u8]) -> bool {
    let (cells, &[last]) = row.as_chunks::<STEP>() else {
        return false;
    };
    // With no early exit, this loop vectorises.
    let mut is_plain = last.is_ascii_digit();
    for (digit, cell) in digits.iter_mut().zip(cells) {
        *digit = cell[0];
        is_plain &= cell[0].is_ascii_digit();
        is_plain &= cell[1] == b',';
        is_plain &= STEP == 2 || cell[STEP - 1] == b' ';
    }
    digits[cells.len()] = last;
    is_plain
}

/// Drops JSON's white space, which is ASCII's without the form feed.
fn trim(json: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !b" \t\r\n".contains(byte);
    let start = json.iter().position(is_content).unwrap_or(0);
    let end = json.iter().rposition(is_content).map_or(0, |last| last + 1);
    &json[start..end]
}
