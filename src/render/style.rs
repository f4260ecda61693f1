//! What the reader's screen can show.

/// The width of text whose reader's screen is unknown.
const USUAL_WIDTH: usize = 100;

/// Settings for the formats that people read. The default is plain text, as for a file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Style {
    pub(super) width: usize,
    is_terminal: bool,
    pub(super) has_colour: bool,
    pub(super) has_tips: bool,
}

impl Default for Style {
    fn default() -> Self {
        Style { width: USUAL_WIDTH, is_terminal: false, has_colour: false, has_tips: false }
    }
}

impl Style {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fits text to a screen: solutions stand side by side, and a board that is too wide gets an overview.
    pub fn terminal(self, is_terminal: bool) -> Self {
        Style { is_terminal, ..self }
    }

    /// Draws text boards with chess glyphs and ANSI colours, fitted to a screen as by [`terminal`](Self::terminal).
    pub fn colour(self, has_colour: bool) -> Self {
        Style { has_colour, ..self }
    }

    /// How many columns a line of text may take. The default is 100.
    pub fn width(self, width: usize) -> Self {
        Style { width, ..self }
    }

    /// Lets sentences name the commands and flags of the `queens` program that would help next.
    pub fn tips(self, has_tips: bool) -> Self {
        Style { has_tips, ..self }
    }

    /// Whether a person is taken to be looking, and not a program.
    pub(super) fn is_watched(&self) -> bool {
        self.is_terminal || self.has_colour
    }
}
