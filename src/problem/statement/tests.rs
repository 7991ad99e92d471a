use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scraper::Html;

use super::render;

const LINK: &str = r#"target="_blank" rel="noreferrer""#;

fn html(markdown: &str) -> String {
    render(markdown, "pictures/").html.replace("&#x2f;", "/").replace(LINK, "…").trim().to_owned()
}

#[test]
fn renders_what_statements_hold() {
    for (markdown, expected) in [
        ("\u{feff}# Title\r\n\r\nText\r\n\r\n# Next", "<p>Text</p>\n<h1>Next</h1>"),
        ("$n^2$", "<p><math><msup><mi>n</mi><mn>2</mn></msup></math></p>"),
        ("$\\nonsense<$", "<p><code>\\nonsense&lt;</code></p>"),
        ("It costs $5 or $6.", "<p>It costs $5 or $6.</p>"),
        ("10<sup>5</sup><BR/>", "<p>10<sup>5</sup><br></p>"),
        ("Read <a> <b> into a List<int>.", "<p>Read &lt;a&gt; &lt;b&gt; into a List&lt;int&gt;.</p>"),
        (
            "<!-- if a < b,\n\n<b>swap</b> -->\n<p class=\"x\" style=\"top:0\">1 &lt; 2&nbsp;< 3</p>",
            "<p>1 &lt; 2&nbsp;&lt; 3</p>",
        ),
        ("<ul>\n\n\t<li>one</li>\n</ul>", "<ul>\n<li>one</li>\n</ul>"),
        ("    <n> lines", "<pre><code>&lt;n&gt; lines</code></pre>"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("[a](https://example.org) [b](JavaScript:x) [c](/x)", r#"<p><a href="https://example.org" …>a</a> b c</p>"#),
        ("![a \"b\"](./art/a%20b.png)", r#"<p><img src="pictures/art/a%20b.png" alt="a &quot;b&quot;"></p>"#),
        ("![](https://example.org/a.png)", r#"<p><a href="https://example.org/a.png" …>Picture</a></p>"#),
        ("![a](../a.png) ![b](/b.png) ![c](%2e%2e/c.png) ![d](//example.org/d.png)", "<p>a b c d</p>"),
    ] {
        assert_eq!(html(markdown), expected, "{markdown}");
    }
}

#[test]
fn lists_its_own_pictures() {
    let pictures = render("![](a%20b.png) <img src='./c/d.svg?v=1'> ![](../e.png) `![](f.png)`", "").pictures;
    assert_eq!(Vec::from_iter(pictures), ["a b.png", "c/d.svg"]);
}

#[test]
fn survives_deep_formulas() {
    for formula in [format!("{}x{}", "{".repeat(1990), "}".repeat(1990)), format!("{}x", "\\bar".repeat(990))] {
        assert!(html(&format!("${formula}$")).contains('x'));
    }
    assert!(html(&format!("${}x$", "\\sqrt".repeat(10_000))).starts_with("<p><code>"));
}

const PIECES: &str = "<|>|</|\"|'|=| |\n|\n\n|    |$|$$|`|[|](|)|![|&|&lt;|<!--|-->|<a href=|</a>|<img src=|<p |</p>|<td |</td>\
    |<script>|<svg>|<math>|<style>|javascript:x|https://x/| onload=x| style=x|x.png|\\text{|}|\\label{|\\eqref{|\\color{red}\
    |$\\text{<i>}$|$$\\begin{cases}a&b\\end{cases}$$|$\\operatorname{<img>}$";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_active_gets_through(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..30)
    ) {
        let page = Html::parse_fragment(&render(&pieces.concat(), "pictures/").html);
        for element in page.tree.values().filter_map(|node| node.as_element()) {
            prop_assert!(!["script", "svg", "style"].contains(&element.name()));
            for (name, value) in element.attrs() {
                prop_assert!(!name.starts_with("on") && name != "style", "{name}");
                prop_assert!(name != "src" || value.starts_with("pictures/"), "{value}");
                prop_assert!(name != "href" || value.starts_with("https://") || value.starts_with('#'), "{value}");
            }
        }
    }
}
