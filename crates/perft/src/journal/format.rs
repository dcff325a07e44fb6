//! The journal's lines, which `docs/long-runs.md` specifies.

use bitply_core::{Position, Variant};

use crate::{Kind, Stats};

const MAGIC: &str = "bitply-journal ";
const VERSION: u32 = 1;
/// The same, with the variant's name before the position. Standard chess is always version 1.
const VARIANT_VERSION: u32 = 2;
/// No line that we write comes near this.
pub(super) const MAX_LINE: u64 = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) kind: Kind,
    pub(super) depth: u32,
    pub(super) split_ply: u32,
    pub(super) units: usize,
    pub(super) variant: Variant,
    pub(super) position: String,
}

pub(super) fn kind_name(kind: Kind) -> &'static str {
    if kind == Kind::Stats { "stats" } else { "nodes" }
}

fn checksum(text: &str, seed: u32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

fn sealed(text: &str, seed: u32) -> String {
    format!("{text} {:08x}\n", checksum(text, seed))
}

fn unsealed(line: &str, seed: u32) -> Option<&str> {
    let (text, sum) = line.trim_end_matches(['\n', '\r']).rsplit_once(' ')?;
    (sum == format!("{:08x}", checksum(text, seed))).then_some(text)
}

impl Header {
    /// The error completes "the file ...".
    pub(super) fn read(line: &str) -> Result<Header, String> {
        let rest = line.strip_prefix(MAGIC).ok_or("is not a bitply journal")?;
        match rest.split(' ').next().map(str::parse::<u32>) {
            Some(Ok(version)) if ![VERSION, VARIANT_VERSION].contains(&version) => Err(format!(
                "has format version {version}, but this release knows only versions {VERSION} and {VARIANT_VERSION}"
            )),
            _ => Header::read_fields(line).ok_or("has a damaged first line".into()),
        }
    }

    fn read_fields(line: &str) -> Option<Header> {
        let mut fields = unsealed(line, 0)?.split(' ').skip(1);
        let has_variant = fields.next()?.parse() == Ok(VARIANT_VERSION);
        let kind = fields.next()?;
        Some(Header {
            kind: [Kind::Nodes, Kind::Stats].into_iter().find(|&known| kind_name(known) == kind)?,
            depth: fields.next()?.parse().ok()?,
            split_ply: fields.next()?.parse().ok()?,
            units: fields.next()?.parse().ok()?,
            variant: if has_variant { fields.next()?.parse().ok()? } else { Variant::Chess },
            position: fields.collect::<Vec<_>>().join(" "),
        })
    }

    /// A journal does not say whether its position is Chess960. It is taken as such only if it must be.
    pub(super) fn read_position(&self) -> Option<Position> {
        let position = self.variant.read_fen(&self.position, true).ok()?;
        Some(position.to_setup().set_chess960(false).to_position().unwrap_or(position))
    }

    fn text(&self) -> String {
        let Header { kind, depth, split_ply, units, variant, position } = self;
        let count = format!("{} {depth} {split_ply} {units}", kind_name(*kind));
        match variant {
            Variant::Chess => format!("{MAGIC}{VERSION} {count} {position}"),
            _ => format!("{MAGIC}{VARIANT_VERSION} {count} {variant} {position}"),
        }
    }

    pub(super) fn line(&self) -> String {
        sealed(&self.text(), 0)
    }

    pub(super) fn records(&self) -> Records {
        let figures = if self.kind == Kind::Stats { Stats::default().0.len() } else { 1 };
        Records { seed: checksum(&self.text(), 0), figures, units: self.units }
    }
}

/// Reads and writes one journal's records. Their checksums continue the header's, so a record from
/// another journal does not pass.
pub(super) struct Records {
    seed: u32,
    figures: usize,
    units: usize,
}

impl Records {
    pub(super) fn line(&self, unit: usize, count: Stats) -> String {
        let figures: String =
            count.0[..self.figures].iter().map(|figure| format!(" {figure}")).collect();
        sealed(&format!("{unit}{figures}"), self.seed)
    }

    pub(super) fn read(&self, line: &str) -> Option<(usize, Stats)> {
        let mut fields = unsealed(line, self.seed)?.split(' ');
        let mut count = Stats::default();
        let unit = fields.next()?.parse().ok().filter(|&unit| unit < self.units)?;
        for figure in &mut count.0[..self.figures] {
            *figure = fields.next()?.parse().ok()?;
        }
        fields.next().is_none().then_some((unit, count))
    }
}
