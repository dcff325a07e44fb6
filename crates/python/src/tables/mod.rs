//! PGN as Arrow streams, with a row for each game or for each move.

mod columns;
mod stream;

use std::{
    io::Empty,
    sync::{Arc, atomic::AtomicBool},
};

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::{Field, Schema, SchemaRef, ffi::FFI_ArrowSchema};
use bitply_pgn::Reader;
use columns::{Column, OF_GAMES, OF_MOVES};
use pyo3::{prelude::*, types::PyCapsule};
use stream::Stream;

use crate::{
    convert::whole,
    errors,
    pgn::{
        options::{self, ReadOptions},
        source,
    },
};

/// All that a stream needs.
struct Plan {
    source: Py<PyAny>,
    /// Set once a source that can be read only once has been. A plain file's path has none.
    is_used_up: Option<AtomicBool>,
    settings: Reader<Empty>,
    threads: usize,
    encoding: Option<String>,
    is_wanted: Option<Py<PyAny>>,
    on_error: Option<Py<PyAny>>,
    columns: Vec<Column>,
    schema: SchemaRef,
    /// For a table of moves: the most rows of one game.
    most_plies: Option<usize>,
}

/// Rows that are read from PGN as they are asked for. Pass it to pyarrow, Polars or DuckDB.
#[pyclass(module = "bitply.tables", frozen)]
pub struct Table(Arc<Plan>);

fn bad_argument(message: String) -> PyErr {
    errors::other("bad_argument", message)
}

fn move_column(name: &str) -> PyResult<(&str, Column)> {
    OF_MOVES.into_iter().find(|(known, _)| *known == name).ok_or_else(|| {
        let names = OF_MOVES.map(|(name, _)| name).join(", ");
        bad_argument(format!("there is no column {name:?}; there are {names}"))
    })
}

#[pymethods]
impl Table {
    /// With no `columns`, it is a table of games.
    #[new]
    fn new(
        source: Bound<PyAny>,
        columns: Option<Vec<String>>,
        tags: Vec<String>,
        max_plies: Option<i64>,
        threads: Option<i64>,
        reading: ReadOptions,
    ) -> PyResult<Table> {
        let mut named: Vec<(&str, Column)> = match &columns {
            Some(names) => names.iter().map(|name| move_column(name)).collect::<PyResult<_>>()?,
            None => OF_GAMES.into(),
        };
        named.extend(tags.iter().map(|name| (&**name, Column::Tag(name.clone()))));
        let mut names = std::collections::HashSet::new();
        if let Some((name, _)) = named.iter().find(|(name, _)| !names.insert(*name)) {
            return Err(bad_argument(format!("two columns would be named {name:?}")));
        }
        if named.is_empty() {
            return Err(bad_argument("a table needs a column or a tag".into()));
        }
        let field = |(name, column): &(&str, Column)| {
            Field::new(*name, column.begin().finish(&[]).data_type().clone(), true)
        };
        let most_plies = max_plies.map_or(Ok(usize::MAX), |plies| whole("max_plies", plies))?;
        let is_plain_file = source::check(&source, reading.encoding.as_deref())?;
        Ok(Table(Arc::new(Plan {
            settings: reading.settings(source.py())?,
            is_used_up: (!is_plain_file).then(AtomicBool::default),
            source: source.unbind(),
            threads: options::threads(threads)?,
            encoding: reading.encoding,
            is_wanted: reading.r#where,
            on_error: reading.on_error,
            schema: Schema::new(named.iter().map(field).collect::<Vec<_>>()).into(),
            most_plies: columns.is_some().then_some(most_plies),
            columns: named.into_iter().map(|(_, column)| column).collect(),
        })))
    }

    /// Each stream reads a plain file from its start. The columns' types are fixed.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let stream = FFI_ArrowArrayStream::new(Box::new(Stream::new(self.0.clone())));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.0.schema);
        let schema = schema.map_err(|error| bad_argument(error.to_string()))?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self.0.schema.fields().iter().map(|field| &**field.name()).collect();
        format!("<Table of {}>", names.join(", "))
    }
}
