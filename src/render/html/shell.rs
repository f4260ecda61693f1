//! The head and the heading that every page has.

use crate::render::escape::markup;

const STYLE: &str = include_str!("page.css");

pub fn whole_page(title: &str, body: &str, version: u32) -> String {
    let title = markup(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\" data-queens-format=\"{version}\">\n<head>\n\
         <meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}
