//! JSON, and the looser lists of Python, JavaScript and C. The parser is our own because errors need each row's place.

use super::row::whole_float;
use super::source::Source;
use crate::base::error::{Error, Result};
use crate::text::node::{Entry, Node, Value};

const MAX_DEPTH: usize = 64;

pub(super) struct Parser<'a> {
    source: Source<'a>,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    pub fn at(source: Source<'a>, start: usize) -> Self {
        Parser { source, rest: &source.text[start..] }
    }

    /// The next whole value.
    pub fn node(&mut self) -> Result<Node> {
        self.nested(0)
    }

    fn position(&self) -> usize {
        self.source.text.len() - self.rest.len()
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("//") || self.rest.starts_with("# ") {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        self.rest.chars().next()
    }

    fn take(&mut self, sign: char) -> bool {
        let found = self.peek() == Some(sign);
        if found {
            self.rest = &self.rest[sign.len_utf8()..];
        }
        found
    }

    fn fault(&self, error: Error) -> Error {
        let at = self.position().min(self.source.text.trim_end().len());
        self.source.blame_bytes(at..at + 1, error)
    }

    fn expected(&self, what: &str) -> Error {
        let ending = if self.rest.is_empty() { ", but the input ends" } else { "" };
        self.fault(Error::input(format!("expected {what}{ending}")))
    }

    fn nested(&mut self, depth: usize) -> Result<Node> {
        let first = self.peek();
        let start = self.position();
        let value = if depth == MAX_DEPTH {
            return Err(self.fault(Error::limit(format!("lists are nested past the limit of {MAX_DEPTH} levels"))));
        } else if self.rest.starts_with("[|") && self.take('[') && self.take('|') {
            // MiniZinc ends each row of a matrix with a bar.
            let mut rows = Vec::new();
            while !self.take(']') {
                let start = self.position();
                let value = Value::List(self.items('|', |parser| parser.nested(depth + 1))?);
                rows.push(Node { span: start..self.position(), value });
            }
            Value::List(rows)
        } else if self.take('[') {
            Value::List(self.items(']', |parser| parser.nested(depth + 1))?)
        } else if self.take('(') {
            Value::List(self.items(')', |parser| parser.nested(depth + 1))?)
        } else if self.is_braced_list() && self.take('{') {
            Value::List(self.items('}', |parser| parser.nested(depth + 1))?)
        } else if self.take('{') {
            Value::Table(self.items('}', |parser| parser.entry(depth + 1))?)
        } else if let Some(quote @ ('"' | '\'')) = first {
            Value::Text(self.string(quote)?)
        } else {
            self.bare_word()?
        };
        Ok(Node { span: start..self.position(), value })
    }

    /// Whether a list in the braces of C or Java comes next, and not an object.
    pub fn is_braced_list(&self) -> bool {
        let mut ahead = Parser { source: self.source, rest: self.rest };
        if !ahead.take('{') {
            return false;
        }
        let has_item = match ahead.peek() {
            Some('{' | '[' | '(') => return true,
            Some(quote @ ('"' | '\'')) => ahead.string(quote).is_ok(),
            _ => ahead.word().is_some(),
        };
        has_item && matches!(ahead.peek(), Some(',' | '}'))
    }

    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            // NumPy prints its rows with spaces alone.
            let is_spaced = self.rest.starts_with(char::is_whitespace) && self.peek().is_some();
            if !self.take(',') && self.peek() != Some(close) && !is_spaced {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn entry(&mut self, depth: usize) -> Result<Entry> {
        let first = self.peek();
        let start = self.position();
        let key = match first {
            Some(quote @ ('"' | '\'')) => self.string(quote)?,
            _ => self.word().ok_or_else(|| self.expected("a key"))?.to_owned(),
        };
        let key_span = start..self.position();
        if !self.take(':') {
            return Err(self.expected("`:`"));
        }
        Ok(Entry { key, key_span, node: self.nested(depth)? })
    }

    fn string(&mut self, quote: char) -> Result<String> {
        let body = &self.rest[1..];
        let mut escaped = false;
        let end = body.find(|c| {
            let ends = c == '\n' || (c == quote && !escaped);
            escaped = c == '\\' && !escaped;
            ends
        });
        let Some(end) = end.filter(|&end| body[end..].starts_with(quote)) else {
            return Err(self.fault(Error::input("this string has no closing quote")));
        };
        let written = &body[..end];
        let text = if written.contains('\\') {
            serde_json::from_str(&format!("\"{written}\""))
                .map_err(|_| self.fault(Error::input("this string has an escape that JSON does not know")))?
        } else {
            written.to_owned()
        };
        self.rest = &body[end + 1..];
        Ok(text)
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || "+-._".contains(c));
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// A number, or a name that stands for itself, as in `[RED, BLUE]`.
    fn bare_word(&mut self) -> Result<Value> {
        let word = self.word().ok_or_else(|| self.expected("a list, an object or a string in straight quotes"))?;
        Ok(match word {
            "null" | "None" | "undefined" => Value::Other("a missing value"),
            _ => {
                whole_float(word).unwrap_or(word).parse().map_or_else(|_| Value::Text(word.to_owned()), Value::Integer)
            }
        })
    }
}
