use super::{FIJI, MARKUP, posts, trained};
use crate::harness::{SAMPLE_POSTS, Sandbox};

/// The cells of the first table row that has this heading.
#[track_caller]
fn row<'a>(page: &'a str, heading: &str) -> Vec<&'a str> {
    let (_, rest) = page.split_once(&format!("\"row\">{heading}</th>")).expect(heading);
    let cells = rest.split_once("</tr>").unwrap().0.split_terminator("</td>");
    cells.map(|cell| cell.rsplit('>').next().unwrap()).collect()
}

/// The columns of the printed line that starts with this heading.
#[track_caller]
fn printed<'a>(stdout: &'a str, heading: &str) -> Vec<&'a str> {
    let line = stdout.lines().find_map(|line| line.strip_prefix(heading)).expect(heading);
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

#[track_caller]
fn assert_has(page: &str, charts: usize, parts: &[&str]) {
    assert_eq!(page.matches("class=\"chart\"").count(), charts);
    parts.iter().for_each(|part| assert!(page.contains(part), "{part} is missing"));
    let page = page.replace("http://www.w3.org/2000/svg", "");
    ["<script", "<img", "src=", "url(", "http:", "https:"]
        .iter()
        .for_each(|part| assert!(!page.contains(part), "{part}"));
}

#[test]
fn a_locators_page_has_the_printed_figures_and_names_no_folder() {
    let sandbox = Sandbox::with_locator();
    let run = sandbox.run(&["eval", "model", SAMPLE_POSTS, "--report", "page.html"]).success();
    assert_eq!(run.stdout, sandbox.run(&["eval", "model", SAMPLE_POSTS]).stdout);
    let page = sandbox.text("page.html");
    assert_has(
        &page,
        5,
        &["constant guess", "share of posts placed", "promised: 90%", "Where the errors are"],
    );
    assert_eq!(row(&page, "mean error"), printed(&run.stdout, "mean error"));
    assert_eq!(row(&page, "default")[0], printed(&run.stdout, "placed by default")[0]);
    assert_eq!(row(&page, "default")[2], printed(&run.stdout, "mean error")[0]);
    assert!(!page.contains("examples"));
}

#[test]
fn each_limit_on_the_page_places_the_share_that_it_says() {
    let sandbox = Sandbox::with_locator();
    sandbox.run(&["eval", "model", SAMPLE_POSTS, "--report", "page.html"]).success();
    let page = sandbox.text("page.html");
    let headings = page.split("\"row\">").filter_map(|rest| rest.split('<').next());
    let limits: Vec<_> = headings.filter(|heading| heading.parse::<f64>().is_ok()).collect();
    assert!(limits.len() > 3);
    for limit in limits {
        let statuses =
            sandbox.run(&["locate", "model", SAMPLE_POSTS, "--max-error", limit]).column("status");
        let share =
            statuses.iter().filter(|status| *status == "ok").count() as f64 / statuses.len() as f64;
        assert_eq!(row(&page, limit)[0], format!("{:.1}%", 100.0 * share));
    }
}

#[test]
fn one_unknown_post_from_elsewhere_still_gives_a_page() {
    let sandbox = trained(&FIJI, 0.1, &[]).file("one.csv", "lat,lon,text\n48.1,11.5,qwerty\n");
    sandbox.run(&["eval", "model", "one.csv", "--report", "page.html"]).success();
    let page = sandbox.text("page.html");
    assert_has(&page, 2, &["outside the model’s region"]);
    super::assert_is_finite(&page);
}

#[test]
fn the_search_has_the_papers_table_and_figures() {
    let sandbox = posts(&FIJI, 0.3);
    sandbox.run(&["tune", "posts.csv", "--report", "page.html"]).success();
    let page = sandbox.text("page.html");
    assert_has(&page, 3, &["Table 1.", "Figure 1.", "Figure 2.", "Figure 3.", "d = 1"]);
    assert_eq!(row(&page, "constant guess").len(), 5);
    assert_eq!(page.matches("<td class=\"best\"").count(), 1);
}

#[test]
fn a_translators_page_lists_wrong_answers_as_text() {
    let cell = format!("\"{}\"", MARKUP.replace('"', "\"\""));
    let photos: String =
        (0..8).map(|owner| format!("{owner},25.03,121.5,龍山寺|Longshan Temple\n")).collect();
    let sandbox = Sandbox::new()
        .file("photos.csv", format!("author,lat,lon,tags\n{photos}9,25.1,121.6,貓|cat\n"))
        .file("known.csv", format!("name,lang,translation\n<b>北門,en,{cell}\n"))
        .file("gold.csv", "name,accepted\n龍山寺,<i>Lungshan\n<b>北門,North Gate\n");
    sandbox.run(&["mine", "photos.csv", "--gazetteer", "known.csv", "-o", "model"]).success();
    sandbox.run(&["eval", "model", "gold.csv", "--to", "en", "--report", "page.html"]).success();
    let page = sandbox.text("page.html");
    let escaped = ["&lt;script&gt;alert(&quot;&amp;&quot;)", "&lt;b&gt;北門", "&lt;i&gt;Lungshan"];
    assert_has(&page, 1, &escaped);
    assert_has(
        &page,
        1,
        &["Longshan Temple", "<td>8</td><td>8</td>", "source: gazetteer", "SB + PN"],
    );
    assert!(!page.contains("<b>") && !page.contains("<i>"));
}

#[test]
fn a_report_never_replaces_a_file_of_posts_or_the_model() {
    let sandbox = trained(&FIJI, 0.1, &[]);
    let before = sandbox.text("posts.csv");
    sandbox
        .run(&["eval", "model", "--report", "posts.csv", SAMPLE_POSTS])
        .fails(2, "must end in .html");
    sandbox
        .run(&["tune", "posts.csv", "-o", "a.html", "--report", "./a.html"])
        .fails(2, "same file");
    sandbox.run(&["eval", "model", "posts.csv", "--report", "nowhere/a.html"]).fails(1, "nowhere");
    assert_eq!((sandbox.text("posts.csv"), sandbox.files().len()), (before, 2));
}
