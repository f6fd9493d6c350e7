//! `places`, and the places that `locate`, `train` and `convert` deal with.

use crate::harness::{SAMPLE_POSTS, Sandbox};

const FLIGHT: &str = "Flying from London to Tokyo";

#[test]
fn each_place_gets_a_row_with_its_facts() {
    let run =
        Sandbox::new().run(&["places", "world", "--text", "hello", "--text", FLIGHT]).success();
    let starts = [
        "id,start,end,text,place,kind,country,state,geonames_id,lat,lon,radius_km,confidence",
        "2,12,18,London,London,town,GB,England,2643743,51.5",
        "2,22,27,Tokyo,Tokyo,town,JP,Tokyo,1850147,35.6",
    ];
    assert_eq!(run.stdout.lines().count(), starts.len());
    assert!(run.stdout.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{run:?}");
}

#[test]
fn offsets_count_the_characters_of_the_cell_as_it_was_given() {
    let befores = ["", "   ", "👨‍👩‍👧 🌧️ ", "Cafe\u{301} ", "İİİ Straße ﬁ ㍿: "];
    let names = ["Sa\u{303}o Paulo", "Tokyo"];
    let texts = befores.map(|before| format!("{before}Flying from {} to {}", names[0], names[1]));
    let file = |header: &str, row: fn(&String) -> String| {
        texts.iter().map(row).fold(header.to_owned(), |file, row| file + &row + "\n")
    };
    for posts in [
        file("n,text\n", |text| format!("0,{text}")),
        file("n,text\n", |text| format!("0,\"{text}\"")),
        file("", |text| serde_json::json!({ "text": text }).to_string()),
    ] {
        let run = Sandbox::new().pipe(&["places", "world"], &posts).success();
        let [ids, starts, ends] = ["id", "start", "end"].map(|column| -> Vec<usize> {
            run.column(column).iter().map(|cell| cell.parse().unwrap()).collect()
        });
        let cut =
            |row: usize| texts[ids[row] - 1].chars().take(ends[row]).skip(starts[row]).collect();
        let found: Vec<String> = (0..ids.len()).map(cut).collect();
        assert_eq!(found, names.repeat(texts.len()), "{posts}");
        assert_eq!(found, run.column("text"));
    }
}

#[test]
fn geojson_is_whole_on_any_number_of_threads_when_the_first_posts_name_nothing() {
    let posts = format!("text\n{}{}", "hello\n".repeat(5000), format!("{FLIGHT}\n").repeat(2000));
    let [one, three] = ["1", "3"].map(|threads| {
        let args = ["places", "world", "--format", "geojson", "--threads", threads];
        Sandbox::new().pipe(&args, &posts).success().says("places found: 4000")
    });
    assert!(one.stdout == three.stdout);
    assert_eq!(one.json()["features"].as_array().unwrap().len(), 4000);
}

#[test]
fn the_least_confidence_moves_the_cut() {
    let ask = |command, least| {
        let text = "Flooding in Springfield";
        Sandbox::new().run(&[command, "world", "--text", text, "--min-confidence", least])
    };
    assert_eq!(["0", "0.99"].map(|least| ask("places", least).column("id").len()), [1, 0]);
    let statuses = ["0", "0.99"].map(|least| ask("locate", least).column("status"));
    assert_eq!(statuses, [["ok"], ["too_uncertain"]]);
    ask("places", "1.5").fails(2, "--min-confidence");
}

#[test]
fn locate_gives_the_facts_and_renames_an_inputs_own() {
    let posts = "text,country\n\"Wildfire near Paradise, California\",mine\n";
    let run = Sandbox::new().pipe(&["locate", "world", "--keep-columns"], posts).success();
    let row =
        ["place", "kind", "country", "state", "input_country"].map(|it| run.column(it).remove(0));
    assert_eq!(row, ["Paradise", "town", "US", "California", "mine"]);
}

#[test]
fn a_model_without_places_says_how_to_get_some() {
    let sandbox = Sandbox::new();
    sandbox.run(&["train", SAMPLE_POSTS, "--no-atlas", "-o", "model"]).success();
    sandbox.run(&["places", "model", "--text", FLIGHT]).fails(1, "--gazetteer");
}

#[test]
fn own_places_are_added_to_the_world_under_the_chosen_column() {
    let sandbox =
        Sandbox::new().file("sites.csv", "name,site,lat,lon\nA1,Quell Depot,39.1,-96.6\n");
    let train =
        ["train", "--gazetteer", "sites.csv", "--name-column", "site", "--world", "-o", "model"];
    sandbox.run(&train).success();
    let run = sandbox.run(&["places", "model", "--text", "Driving from Quell Depot to Toronto"]);
    assert_eq!(run.column("place"), ["Quell Depot", "Toronto"]);
    assert_eq!(run.column("state"), ["Kansas", "Ontario"]);
    let run = sandbox.run(&["locate", "model", "--text", "Quell Depot", "--text", "Snow in Oslo"]);
    assert_eq!([run.column("status"), run.column("country")], [["ok", "ok"], ["US", "NO"]]);
    sandbox.run(&[&train[..], &["--no-atlas"]].concat()).fails(2, "--world");
}

#[test]
fn a_gazetteers_country_state_and_id_are_read() {
    let places =
        "name,lat,lon,Country Code,province,geonameid\nFarnwick,45.0,-79.0,CA,Ontario,123\n";
    let sandbox = Sandbox::new().file("places.csv", places);
    sandbox.run(&["train", "--gazetteer", "places.csv", "-o", "model"]).success();
    for args in
        [["convert", "places.csv", "--as", "places"], ["locate", "model", "--text", "Farnwick"]]
    {
        let run = sandbox.run(&args).success();
        let facts = ["country", "state", "geonames_id"].map(|column| run.column(column));
        assert_eq!(facts, [["CA"], ["Ontario"], ["123"]], "{args:?}");
    }
}
