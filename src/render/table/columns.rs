//! What a table shows of each report.

use crate::base::error::{Error, Result, Setting};
use crate::base::named::named_enum;
use crate::model::Model;
use crate::render::schema::{self, Field};
use crate::render::words::title;

named_enum! {
    "column",
    /// A column that a b-file can hold.
    pub enum Column {
        /// The number of solutions.
        Count,
        /// The number of their classes.
        Distinct,
        /// The optimum.
        Objective,
    }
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
    /// The characters of the longest name in the column `file`.
    pub(super) longest_file: usize,
    has_bound: bool,
    /// Whether the rows are known to skip or repeat a value of their parameter.
    pub(crate) has_gaps: bool,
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

    /// For reports of [`Model::compare_encodings`], each of which makes a row for each encoding.
    pub fn compare_encodings(model: &Model) -> Self {
        use schema::{AGREE, BOARDS, CLAUSES, CONFLICTS, CONSTRAINT, ENCODING, SECONDS, VARIABLES};
        Columns::new(model, [CONSTRAINT, ENCODING, VARIABLES, CLAUSES, CONFLICTS, BOARDS, SECONDS, AGREE])
    }

    pub(crate) fn marks(model: &Model, longest_file: usize) -> Self {
        Columns { fields: vec![schema::FILE, schema::AGREE, schema::MESSAGE], longest_file, ..Columns::new(model, []) }
    }

    /// For rows of [`Model::compare_first`], which counts nothing.
    pub fn without_count(mut self) -> Self {
        self.fields.retain(|field| *field != schema::COUNT);
        self
    }

    pub(super) fn has(&self, field: &Field) -> bool {
        self.fields.contains(field)
    }

    fn new(model: &Model, own_fields: impl IntoIterator<Item = Field>) -> Self {
        let mut fields = vec![schema::STATUS];
        if model.has_objective() {
            fields.extend([schema::OBJECTIVE, schema::BOUND]);
        }
        fields.extend(own_fields);
        let params = model.params().map(|(name, _)| name.to_owned()).collect();
        Columns {
            title: title(model),
            params,
            fields,
            value: schema::COUNT,
            is_by_pieces: false,
            longest_file: 0,
            has_bound: model.bound().is_some(),
            has_gaps: false,
        }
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

    /// Adds the column `checked`, for rows that an outside solver answers.
    pub fn with_checked(mut self) -> Self {
        self.fields.insert(1, schema::CHECKED);
        self
    }

    /// Adds the column `confirmed`, for rows that get a second opinion.
    pub fn with_confirmed(mut self) -> Self {
        self.fields.insert(1, schema::CONFIRMED);
        self
    }

    /// The headings of the parameters. One that a field has too gets an underscore after it.
    pub fn param_headings(&self) -> Vec<String> {
        let mut headings: Vec<String> = Vec::new();
        for name in &self.params {
            let is_taken = |heading: &String| {
                self.fields.iter().any(|field| field.name() == heading)
                    || headings.contains(heading)
                    || heading != name && self.params.contains(heading)
            };
            headings.push(
                std::iter::successors(Some(name.clone()), |name| Some(format!("{name}_")))
                    .find(|name| !is_taken(name))
                    .unwrap_or_default(),
            );
        }
        headings
    }

    pub(super) fn headings(&self) -> Vec<String> {
        self.param_headings().into_iter().chain(self.fields.iter().map(|field| field.name().to_owned())).collect()
    }

    /// Refuses a table that cannot be a b-file.
    pub(super) fn admit_bfile(&self) -> Result<()> {
        let (is_optimum, is_known) = (self.value == schema::OBJECTIVE, self.fields.contains(&self.value));
        let (message, help) = if self.has(&schema::AGREE) && !self.has(&schema::COUNT) && !is_known {
            ("this comparison has no count for a b-file", "choose `csv`")
        } else if self.params.len() != 1 {
            ("a b-file has one index", "give exactly one parameter a range")
        } else if self.has_gaps {
            return Err(gap_in_bfile());
        } else if is_optimum && !is_known {
            ("the model has no objective to write", "count the solutions for a b-file of counts")
        } else if is_optimum && self.has_bound {
            ("with a bound, the objective is not the optimum", "leave the bound out")
        } else if is_optimum && self.is_by_pieces {
            ("a triangle holds counts", "choose the column `count` or `distinct`")
        } else if !self.fields.contains(&schema::COUNT) && !is_known {
            ("solving does not count the solutions", "use `count`")
        } else if !is_known {
            return Err(Error::input("the classes are not counted").mended_by(Setting::Distinct));
        } else {
            return Ok(());
        };
        Err(Error::input(message).help(help))
    }
}

pub(super) fn gap_in_bfile() -> Error {
    Error::input("each index of a b-file must be one more than the last")
        .help("give one range, such as 4..12, or choose `csv`")
}
