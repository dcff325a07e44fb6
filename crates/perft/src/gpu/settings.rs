//! The settings of the shaders that take several. Each mirrors the `Settings` struct of its WGSL file.

use std::ops::Range;

/// For `list.wgsl`. The default lists every move.
#[derive(Default)]
pub(super) struct ListSettings {
    /// The number of bits in a class, or 0 to ignore classes.
    pub(super) class_bits: usize,
    /// Only the moves whose child is in one of these classes are listed.
    pub(super) classes: Range<usize>,
    /// Whether to list nothing, and count the children of each class instead.
    pub(super) takes_census: bool,
}

impl ListSettings {
    pub(super) fn words(&self) -> [usize; 4] {
        [self.class_bits, self.classes.start, self.classes.end, self.takes_census.into()]
    }
}

/// For `merge.wgsl`.
pub(super) struct MergeSettings {
    /// The number of links that the host expects. The shader checks it.
    pub(super) links: usize,
    /// The size of the merge table.
    pub(super) slots: usize,
    /// The most slots that a link tries. With 0, nothing is merged.
    pub(super) probes: usize,
}

impl MergeSettings {
    pub(super) fn words(&self) -> [usize; 3] {
        [self.links, self.slots, self.probes]
    }
}

/// For `gather.wgsl`.
pub(super) struct GatherSettings {
    /// The children whose counts are ready.
    pub(super) children: Range<usize>,
    /// The number of 32-bit words in a child's count, and in a parent's total.
    pub(super) child_limbs: usize,
    pub(super) parent_limbs: usize,
}

impl GatherSettings {
    pub(super) fn words(&self) -> [usize; 4] {
        [self.children.start, self.children.end, self.child_limbs, self.parent_limbs]
    }
}
