//! Keeps users' text from acting as anything but text.

/// Without the control characters that a terminal would obey, or those that XML forbids.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}

/// For the content or a quoted attribute of an XML or HTML element.
pub fn markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
