//! A game's tags, in their order.

use std::collections::{HashMap, HashSet};

use either::Either;

use crate::{
    error::Fault,
    texts::{Span, Texts},
};

/// A list with more tags than this gets an index when it is first changed.
const MOST_SCANNED: usize = 64;
/// In place of a removed tag's name, so that the other tags keep their places.
const REMOVED: Span = Span::MAX;

/// Names match in any letter case. Of several tags with one name, the first counts.
#[derive(Clone, Default)]
pub(crate) struct TagList {
    texts: Texts,
    /// Each tag's name and value.
    spans: Vec<[Span; 2]>,
    /// The bytes of `texts` that are no longer in use.
    waste: usize,
    /// The places of each name, in lower case.
    index: Option<HashMap<String, Vec<usize>>>,
}

impl TagList {
    pub(crate) fn with_usual_room() -> TagList {
        const USUAL_TAGS: usize = 24;
        TagList { spans: Vec::with_capacity(USUAL_TAGS), ..TagList::default() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.spans.iter().filter(|[name, _]| *name != REMOVED).map(|&tag| self.texts_of(tag))
    }

    pub(crate) fn distinct(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = HashSet::with_capacity(self.spans.len());
        self.iter().filter(move |&(name, _)| seen.insert(name))
    }

    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = (&str, &str)> {
        self.places(name).map(|place| self.texts_of(self.spans[place]))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.places(name).next().map(|place| self.texts.get(self.spans[place][1]))
    }

    pub(crate) fn check_room(&self, value: &str) -> Result<(), Fault> {
        self.texts.check_room(value)
    }

    /// Only for a list that has not been changed.
    #[inline]
    pub(crate) fn add_utf8(&mut self, name: &[u8], value: &[u8]) {
        self.spans.push([self.texts.keep(name), self.texts.keep(value)]);
    }

    pub(crate) fn add(&mut self, name: &str, value: &str) {
        if let Some(index) = &mut self.index {
            index.entry(name.to_ascii_lowercase()).or_default().push(self.spans.len());
        }
        self.add_utf8(name.as_bytes(), value.as_bytes());
    }

    /// Adds a tag after so many others.
    pub(crate) fn insert(&mut self, place: usize, name: &str, value: &str) {
        *self =
            self.iter().take(place).chain([(name, value)]).chain(self.iter().skip(place)).collect();
    }

    /// Changes or adds a tag. Control characters become spaces.
    pub(crate) fn put(&mut self, name: &str, value: &str) {
        self.tidy();
        let value = value.replace(char::is_control, " ");
        let Some(place) = self.places(name).next() else { return self.add(name, &value) };
        self.waste += self.texts.get(self.spans[place][1]).len() + 1;
        self.spans[place][1] = self.texts.keep(value.as_bytes());
    }

    /// Changes a tag if the game has it.
    pub(crate) fn update(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_some() {
            self.put(name, &value.to_string());
        }
    }

    /// Removes every tag of this name.
    pub(crate) fn remove(&mut self, name: &str) {
        self.tidy();
        for place in Vec::from_iter(self.places(name)) {
            self.waste += name.len() + self.texts.get(self.spans[place][1]).len() + 2;
            self.spans[place][0] = REMOVED;
        }
        if let Some(index) = &mut self.index {
            index.remove(&name.to_ascii_lowercase());
        }
    }

    /// Before each change, so that any series of changes takes linear time and memory.
    fn tidy(&mut self) {
        if self.waste > self.texts.len() / 2 {
            *self = self.iter().collect();
        }
        if self.index.is_none() && self.spans.len() > MOST_SCANNED {
            let mut indexed = TagList { index: Some(HashMap::new()), ..TagList::default() };
            self.iter().for_each(|(name, value)| indexed.add(name, value));
            *self = indexed;
        }
    }

    fn places(&self, wanted: &str) -> impl Iterator<Item = usize> {
        let is_named = move |&place: &usize| {
            let [name, _] = self.spans[place];
            name != REMOVED && self.texts.is_in_any_case(name, wanted)
        };
        match &self.index {
            Some(index) => {
                Either::Left(index.get(&wanted.to_ascii_lowercase()).into_iter().flatten().copied())
            }
            None => Either::Right((0..self.spans.len()).filter(is_named)),
        }
    }

    fn texts_of(&self, [name, value]: [Span; 2]) -> (&str, &str) {
        (self.texts.get(name), self.texts.get(value))
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for TagList {
    fn from_iter<T: IntoIterator<Item = (&'a str, &'a str)>>(tags: T) -> TagList {
        let mut list = TagList::with_usual_room();
        tags.into_iter().for_each(|(name, value)| list.add(name, value));
        list
    }
}
