//! Opens the `html` page in Chromium, and uses it as a reader would.

use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use assert_cmd::Command;

use crate::common::Folder;

/// Runs after the page's own script. `look` notes what is visible: the position, the pieces, the dots and the sentence.
const HARNESS: &str = r#"
const seen = [];
const visible = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const click = (selector) => {
  const box = visible(selector)[0].getBoundingClientRect();
  document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).dispatchEvent(new MouseEvent("click", { bubbles: true }));
};
const dotted = () => {
  const path = visible("figure")[0].querySelector(".attacked");
  const names = [4, 3, 2, 1].flatMap((rank) => [..."abcd"].map((file) => file + rank));
  return names.filter((_, i) => path.isPointInFill(new DOMPoint((i % 4) * 100 + 50, Math.floor(i / 4) * 100 + 50)));
};
const look = () => seen.push([
  document.getElementById("position").textContent,
  visible("figure:not([hidden]) .piece").map((piece) => piece.ariaLabel.slice(-2)).join(" "),
  dotted().join(" "),
  document.getElementById("selection").textContent,
].join(" | "));
"#;

/// What the steps see on the page of the two solutions of 4 queens.
fn browse(steps: &str) -> Vec<String> {
    browse_page(&Folder::default().run("list nqueens -n 4 --sorted --format html", 0).out, steps)
}

fn browse_page(page: &str, steps: &str) -> Vec<String> {
    open(page, &format!("{HARNESS}{steps}"), "1000,900")
}

/// Runs a script after the page's own, in a window of this size, and gives the lines that it pushed onto `seen`.
pub fn open(page: &str, script: &str, window: &str) -> Vec<String> {
    let folder = Folder::default();
    let script = format!(
        "<script>{script}; document.body.removeAttribute('class'); document.body.textContent = seen.join('\\n');</script></body>"
    );
    folder.write("page.html", page.replace("</body>", &script));

    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        &format!("--window-size={window}"),
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--disable-sync", "--dump-dom"]);
    // Chromium's sandbox refuses to start for root.
    if folder.path("page.html").metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    chromium.arg(format!("file://{}", folder.path("page.html").display()));
    let dom = String::from_utf8(chromium.timeout(Duration::from_secs(120)).unwrap().stdout).unwrap();
    let body = dom.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>")).unwrap().0;
    body.trim().lines().map(str::to_owned).collect()
}

const FIRST: &str = "Solution 1 of 2 | b4 d3 a2 c1 |  | Select a piece to see what it attacks.";
const SECOND: &str = "Solution 2 of 2 | c4 a3 d2 b1 |  | Select a piece to see what it attacks.";
const SELECTED: &str =
    "Solution 1 of 2 | b4 d3 a2 c1 | a4 c4 d4 a3 b3 c3 b2 d2 b1 | The queen on b4 attacks 9 squares.";

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_steps_and_selects() {
    let seen = browse(
        "look(); for (const key of ['ArrowRight', 'ArrowRight', 'ArrowLeft', 'End', 'Home']) { press(key); look(); }
         visible('.piece')[0].focus(); press('Enter'); look(); press('Escape'); look()",
    );
    assert_eq!(seen, [FIRST, SECOND, SECOND, FIRST, SECOND, FIRST, SELECTED, FIRST]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_mouse_steps_and_selects() {
    let seen = browse(
        "for (const it of ['#next', '#previous', '.piece', '.piece', '.piece', '#last']) { click(it); look(); }",
    );
    assert_eq!(seen, [SECOND, FIRST, SELECTED, FIRST, SELECTED, SECOND]);
}

#[test]
#[ignore = "needs Chromium"]
fn attacks_are_dotted_on_hexagons_and_in_other_layers() {
    let steps = "click('.piece');
        const [path, middle] = [document.querySelector('.attacked'), (box) => new DOMPoint(box.x + 50, box.y + 50)];
        const isDotted = (piece) => path.isPointInFill(middle(piece.querySelector('rect').getBBox()));
        seen.push(visible('.piece').filter(isDotted).map((piece) => piece.ariaLabel.slice(8)).join(' '))";
    for (board, pieces, attacked) in [
        ("shape = 'hexagon', size = 3", "c5 e5 a3 d3 c1", "e5 a3 c1"),
        ("size = 2, dimensions = 4", "a2.1.1 a2.2.1 a2.1.2 b1.2.2", "a2.2.1 a2.1.2"),
    ] {
        let folder = Folder::default();
        folder.write("m.toml", format!("board = {{ {board} }}\npieces.rook = 'any'"));
        assert_eq!(browse_page(&folder.feed(pieces, "check m.toml - --format html", 0).out, steps), [attacked]);
    }
}
