//! A grid as a list of rows: in a model, or somewhere in a piece of JSON, Python, JavaScript, C or Java.

use std::borrow::Cow;

use itertools::Itertools;

use super::row::{Label, Line, Row, Spacing, characters};
use super::stars::stars_in;
use super::{Drawing, Reader};
use crate::base::error::{Error, Result};
use crate::model::builder::check_side;
use crate::text::node::{Node, Value};
use crate::text::paste::json::Parser;

/// Words in the name of a list that is not the puzzle.
const OTHER_LISTS: [&str; 5] = ["solution", "answer", "queens", "stars", "palette"];

/// A list in a text, with the name that it is given there.
struct Named {
    name: String,
    node: Node,
}

impl Named {
    fn items(&self) -> &[Node] {
        self.node.list("a list").unwrap_or_default()
    }

    /// `before` is the text that leads up to the list.
    fn after(before: &str, node: Node) -> Named {
        let name = before.trim_matches(|c: char| !c.is_alphanumeric()).rsplit(',').next();
        Named { name: name.unwrap_or_default().to_lowercase(), node }
    }

    fn is_nested(&self) -> bool {
        matches!(self.items().first(), Some(Node { value: Value::List(_), .. }))
    }
}

impl Reader<'_> {
    /// Each row is a string, or a list of labels. Nothing is taken for a title or for coordinates.
    pub fn list(&self, items: &[Node]) -> Result<Drawing> {
        if let Some(first) = items.first() {
            check_side(items.len()).map_err(|error| self.source.blame_bytes(first.span.clone(), error))?;
        }
        let rows = items.iter().map(|item| match &item.value {
            Value::Text(text) => {
                let quotes = usize::from(item.span.len() > text.len());
                self.split(&Line { text, span: item.span.start + quotes..item.span.end - quotes })
            }
            Value::List(_) => self.labels(item),
            _ => Err(self.source.blame_bytes(item.span.clone(), item.expected("a row in quotes, or a list of labels"))),
        });
        self.finish(&rows.collect::<Result<Vec<_>>>()?)
    }

    fn labels<'a>(&self, list: &'a Node) -> Result<Row<'a>> {
        let labels = list.list("a list")?.iter().map(|node| {
            let text = match &node.value {
                Value::Integer(number) => Ok(Cow::Owned(number.to_string())),
                _ => node.text("a label: a string or a whole number").map(Cow::Borrowed),
            };
            let text = text.map_err(|error| self.source.blame_bytes(node.span.clone(), error))?;
            Ok(Label { text, span: node.span.clone() })
        });
        Ok(Row { labels: labels.collect::<Result<_>>()?, spacing: Spacing::Delimited, span: list.span.clone() })
    }

    /// Reads the one list in the text that is a grid, if the text has lists.
    pub(super) fn list_in_text(&self) -> Result<Option<Drawing>> {
        let mut lists = self.lists()?;
        if lists.is_empty() {
            lists = self.tuples()?;
        }
        let likelihood = |list: &Named| {
            let is_other = OTHER_LISTS.iter().any(|word| list.name.contains(word));
            let is_size = list.name.contains("size") && list.items().len() <= 2;
            let is_named = list.name.contains("region") && self.alphabet.symbols().is_none();
            (!is_size, list.is_nested(), !is_other, is_named)
        };
        let best = lists.iter().map(likelihood).max();
        lists.retain(|list| Some(likelihood(list)) == best);
        let are_rows =
            lists.iter().all(|list| !list.is_nested()) && lists.iter().skip(1).all(|list| list.name.is_empty());
        let mut drawing = match lists.as_slice() {
            [] => return Ok(None),
            [only] if is_run(only.items()) => self.finish(&self.fold(self.labels(&only.node)?, self.shape)?)?,
            [only] => self.list(only.items())?,
            _ if are_rows => self.list(&lists.into_iter().map(|list| list.node).collect_vec())?,
            [_, second, ..] => {
                let error = Error::input("a second grid starts here").help("keep only one list of rows");
                return Err(self.source.blame_bytes(second.node.span.clone(), error));
            }
        };
        let fields = self.source.text.split([',', '\n', '{']);
        for field in fields.filter(|field| !field.contains('[') && field.len() < 200) {
            stars_in(field).map_or(Ok(()), |stars| self.set_stars(stars, self.source.span(field), &mut drawing))?;
        }
        Ok(Some(drawing))
    }

    /// The outermost lists that open a line or follow a name. The code around them need not be understood.
    fn lists(&self) -> Result<Vec<Named>> {
        let (mut lists, mut from) = (Vec::new(), 0);
        let text = self.source.text;
        while let Some(start) = text[from..].find('[').map(|at| from + at).filter(|_| !self.alphabet.has('[')) {
            let line = text[from..start].rsplit('\n').next().unwrap_or_default();
            let (before, inside) = (line.trim_end(), text[start + 1..].trim_start());
            let is_value = before.is_empty() || before.ends_with(['=', ':', '(', ',']);
            let is_surely_list = inside.starts_with(['[', '(', '"', '\'', '{', '/', '#']);
            from = start + 1;
            if !is_value || before.trim_start().starts_with(['#', '/']) {
                continue;
            }
            match Parser::at(self.source, start).node() {
                Ok(node) => {
                    let is_title = !is_surely_list && !text[node.span.clone()].contains(',');
                    let items = node.list("a list")?;
                    if items.first().is_some_and(Node::is_table) {
                        continue;
                    }
                    from = node.span.end;
                    if !is_title && !items.is_empty() {
                        lists.push(Named::after(before, node));
                    }
                }
                Err(error) if is_surely_list => return Err(error),
                Err(_) => from = text[start..].find('\n').map_or(text.len(), |at| start + at),
            }
        }
        Ok(lists)
    }

    /// The lists in round brackets or braces. Titles have these too, so they count only if they look like the grid.
    fn tuples(&self) -> Result<Vec<Named>> {
        let (mut lists, mut from, mut fault) = (Vec::new(), 0, None);
        let text = self.source.text;
        let line_end = |start: usize| text[start..].find('\n').map_or(text.len(), |at| start + at);
        let opens = |c: char| "({".contains(c) && !self.alphabet.has(c);
        while let Some(start) = text[from..].find(opens).map(|at| from + at) {
            let before = text[from..start].rsplit('\n').next().unwrap_or_default().trim();
            let mut parser = Parser::at(self.source, start);
            let is_value = before.is_empty() || before.ends_with(['=', ':', ',', ']']);
            from = start + 1;
            if before.starts_with(['#', '/']) || before.contains("//") || before.contains("# ") {
                from = line_end(start);
            } else if is_value && (text[start..].starts_with('(') || parser.is_braced_list()) {
                match parser.node() {
                    Ok(node) => {
                        from = node.span.end;
                        lists.push(Named::after(before, node));
                    }
                    Err(error) => {
                        fault = Some(error);
                        break;
                    }
                }
            }
        }
        let written = lists.iter().map(|list| &text[list.node.span.clone()]).filter(|list| list.contains(','));
        let fill_text = 2 * written.map(str::len).sum::<usize>() > text.len();
        let is_wide = |row: &Node| matches!(&row.value, Value::List(labels) if labels.len() > 2);
        if !fill_text && !lists.iter().any(|list| list.items().first().is_some_and(is_wide)) {
            return Ok(Vec::new());
        }
        fault.map_or(Ok(lists), Err)
    }
}

/// Whether the items are single squares, and not rows.
fn is_run(items: &[Node]) -> bool {
    items.iter().all(|item| match &item.value {
        Value::Text(text) => characters(text).count() == 1,
        value => matches!(value, Value::Integer(_)),
    })
}
