//! How the checks read what the server has stored.

use rusqlite::{Connection, Params, Row};

/// Every row that the query finds, each as a tuple of its columns.
pub(crate) fn rows<T>(sql: &Connection, query: &str, values: impl Params) -> Vec<T>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    let mut query = sql.prepare_cached(query).expect("the query fits the schema");
    let found = query.query_map(values, |row| T::try_from(row)).and_then(Iterator::collect);
    found.expect("the rows can be read")
}
