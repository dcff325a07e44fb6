//! A game's tags, in their order.

use std::collections::HashSet;

use crate::error::Fault;
use crate::texts::{Span, Texts};

/// Names match in any letter case. Of several tags with one name, the first counts.
#[derive(Clone, Default)]
pub(crate) struct TagList {
    texts: Texts,
    /// Each tag's name and value.
    spans: Vec<[Span; 2]>,
}

impl TagList {
    pub(crate) fn with_usual_room() -> TagList {
        const USUAL_TAGS: usize = 24;
        TagList { texts: Texts::default(), spans: Vec::with_capacity(USUAL_TAGS) }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.spans.iter().map(|&[name, value]| (self.texts.get(name), self.texts.get(value)))
    }

    pub(crate) fn distinct(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = HashSet::with_capacity(self.spans.len());
        self.iter().filter(move |&(name, _)| seen.insert(name))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.texts.get(self.spans[index][1]))
    }

    pub(crate) fn check_room(&self, value: &str) -> Result<(), Fault> {
        self.texts.check_room(value)
    }

    #[inline]
    pub(crate) fn add_utf8(&mut self, name: &[u8], value: &[u8]) {
        self.spans.push([self.texts.keep(name), self.texts.keep(value)]);
    }

    pub(crate) fn add(&mut self, name: &str, value: &str) {
        self.add_utf8(name.as_bytes(), value.as_bytes());
    }

    /// Changes or adds a tag. Control characters become spaces.
    pub(crate) fn put(&mut self, name: &str, value: &str) {
        let value = value.replace(char::is_control, " ");
        let Some(changed) = self.index_of(name) else { return self.add(name, &value) };
        // The list is built anew, so that old values do not pile up in its text.
        let tags = self.iter().enumerate();
        *self = tags
            .map(|(index, tag)| if index == changed { (tag.0, &*value) } else { tag })
            .collect();
    }

    /// Changes a tag if the game has it.
    pub(crate) fn update(&mut self, name: &str, value: impl ToString) {
        if self.index_of(name).is_some() {
            self.put(name, &value.to_string());
        }
    }

    /// Removes every tag of this name.
    pub(crate) fn remove(&mut self, name: &str) {
        if self.index_of(name).is_some() {
            *self = self.iter().filter(|(own, _)| !own.eq_ignore_ascii_case(name)).collect();
        }
    }

    fn index_of(&self, wanted: &str) -> Option<usize> {
        self.spans.iter().position(|&[name, _]| self.texts.is_in_any_case(name, wanted))
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for TagList {
    fn from_iter<T: IntoIterator<Item = (&'a str, &'a str)>>(tags: T) -> TagList {
        let mut list = TagList::with_usual_room();
        tags.into_iter().for_each(|(name, value)| list.add(name, value));
        list
    }
}
