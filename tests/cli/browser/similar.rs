//! The page of `judge similar`.

use super::{Chromium, check_page};
use crate::workspace::Workspace;

#[test]
fn pairs_stand_side_by_side_and_passages_lead_to_each_other() {
    let workspace = Workspace::new();
    workspace.copy("tests/fixtures/similar", "class");
    workspace.write("class/disguised/note.py", "# </pre><script>alert(1)</script><img src=x>\n");
    workspace.judge(&["similar", "class", "--report", "html=similar.html"]).expect_code(0);

    let mut browser = Chromium::start();
    browser.open(&workspace.path("similar.html"));
    let columns = "new Set([...document.querySelectorAll('#pair-1 section')].map(side => side.offsetLeft)).size";
    for (width, expected) in [(340, 1), (1280, 2)] {
        browser.emulate("light", width);
        assert_eq!(browser.ask(columns), expected);
    }
    browser.ask("document.querySelector('#passage-1-0-1').click()");
    assert_eq!(browser.ask("document.querySelector(':target').id"), "passage-1-1-1");
    check_page(&mut browser);
}
