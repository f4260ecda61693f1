//! What a table shows of each report.

use crate::model::Model;
use crate::render::schema::{self, Field};
use crate::render::words::title;

/// A column that a b-file can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// The number of solutions.
    Count,
    /// The number of their classes.
    Distinct,
    /// The optimum.
    Objective,
}

/// The columns of a [`Table`](crate::Table): the parameters, and then the fields that suit a question.
/// The model is that of any row.
#[derive(Clone, Debug)]
#[must_use]
pub struct Columns {
    pub(super) title: String,
    pub(super) params: Vec<String>,
    pub(super) fields: Vec<Field>,
    pub(super) value: Field,
    pub(super) is_by_pieces: bool,
}

impl Columns {
    /// For rows of [`Report::solve`](crate::Report::solve). A b-file holds the objective.
    pub fn solve(model: &Model) -> Self {
        Columns::new(model, [schema::SECONDS, schema::ENGINE]).value(Column::Objective)
    }

    /// For rows of [`Report::count`](crate::Report::count). A b-file holds the count.
    pub fn count(model: &Model) -> Self {
        Columns::new(model, [schema::COUNT, schema::DISTINCT, schema::SYMMETRIES, schema::SECONDS, schema::ENGINE])
    }

    /// For reports of [`Model::count_by`], each of which makes a row for each number of pieces.
    /// A b-file holds the triangle of counts, row by row.
    pub fn count_by(model: &Model) -> Self {
        Columns { is_by_pieces: true, ..Columns::new(model, [schema::COUNT, schema::DISTINCT]) }
    }

    /// For rows of [`Report::compare`](crate::Report::compare). A b-file holds the count.
    pub fn compare(model: &Model) -> Self {
        let (varisat, backtrack) = (Field::seconds_of("varisat"), Field::seconds_of("backtrack"));
        Columns::new(model, [schema::COUNT, schema::AGREE, varisat, backtrack, schema::CONFLICTS, schema::NODES])
    }

    fn new(model: &Model, own_fields: impl IntoIterator<Item = Field>) -> Self {
        let mut fields = vec![schema::STATUS];
        if model.has_objective() {
            fields.extend([schema::OBJECTIVE, schema::BOUND]);
        }
        fields.extend(own_fields);
        let params = model.params().map(|(name, _)| name.to_owned()).collect();
        Columns { title: title(model), params, fields, value: schema::COUNT, is_by_pieces: false }
    }

    /// Shows these parameters, which tell the rows apart, in place of all of them. A b-file needs exactly one.
    pub fn params(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Columns { params: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Leaves out the columns of classes, for counts that were made without them.
    pub fn without_distinct(mut self) -> Self {
        self.fields.retain(|field| ![schema::DISTINCT, schema::SYMMETRIES].contains(field));
        self
    }

    /// Picks what a b-file holds.
    pub fn value(self, column: Column) -> Self {
        let value = match column {
            Column::Count => schema::COUNT,
            Column::Distinct => schema::DISTINCT,
            Column::Objective => schema::OBJECTIVE,
        };
        Columns { value, ..self }
    }

    pub(super) fn headings(&self) -> Vec<String> {
        self.params.iter().cloned().chain(self.fields.iter().map(|field| field.name().to_owned())).collect()
    }
}
