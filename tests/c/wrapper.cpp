// Tests geolect.hpp, on invented data: wrapper SCRATCH_FILE. It is meant to run under Valgrind.
#undef NDEBUG
#include <geolect.hpp>

#include <cassert>
#include <cmath>
#include <iostream>

using namespace geolect;

static const Post posts[] = {{"fog on the bridge", {37.8199, -122.4783}},
                             {"picnic in dolores park", {37.7596, -122.4269}}};
static const LatLon kumamoto{32.8062, 130.7058};

template <class Call> static bool fails(geolect_status status, Call call) {
    try {
        call();
    } catch (const Error &error) {
        return error.status() == status && *error.what() != '\0';
    }
    return false;
}

static Corpus invented_corpus() {
    Corpus corpus;
    for (int number = 0; number < 80; number++) {
        const Post &post = posts[number % 2];
        corpus.push({post.text, post.location, std::to_string(number)});
    }
    return corpus;
}

static void a_model_answers_with_optionals(const GridModel &model) {
    assert(geolect_distance_km(model.locate(posts[1].text).value().location, posts[1].location) <
           0.5);
    assert(!model.locate("qwerty") && !model.locate({}) && !model.locate_within("dolores", -1));
    assert(fails(GEOLECT_ERROR_INVALID_UTF8, [&] { model.locate("caf\xe9"); }));
    const auto batch = model.locate_batch({posts[0].text, "caf\xe9"});
    assert(batch[0].status == GEOLECT_OK && batch[1].status == GEOLECT_ERROR_INVALID_UTF8);
    assert(view(model.explain("FOG")->terms[0].text) == "fog");
    assert(model.local_terms()->cell_count == model.cells().size());
    assert(model.evaluate({posts[0], posts[1]})->share_placed == 1);
    assert(model.posterior(posts[0].text).probability_in_circle(posts[0].location, 4) >
           model.prior().probability_in_circle(posts[0].location, 4));
}

static void borrowed_bytes_are_kept_while_they_are_used(const GridModel &model, const char *path) {
    model.save(path);
    assert(GridModel::load(path).info().posts == 80);
    assert(fails(GEOLECT_ERROR_WRONG_MODEL_KIND, [&] { TagTranslator::load(path); }));

    const auto bytes = std::make_shared<std::string>(model.bytes().begin(), model.bytes().end());
    assert(GridModel::from_bytes(bytes->data(), bytes->size()).locate(posts[0].text));
    {
        const auto borrowed = GridModel::from_borrowed(bytes->data(), bytes->size(), bytes);
        assert(bytes.use_count() == 2 && borrowed.locate(posts[0].text));
    }
    assert(fails(GEOLECT_ERROR_TRUNCATED_MODEL,
                 [&] { GridModel::from_borrowed(bytes->data(), 30, bytes); }));
    assert(bytes.use_count() == 1);
}

static void a_callback_can_cancel_or_throw(const Corpus &corpus) {
    Trainer trainer;
    assert(fails(GEOLECT_ERROR_CANCELLED,
                 [&] { trainer.train(corpus, [](const auto &) { return false; }); }));
    std::string caught;
    try {
        trainer.train(corpus, [](const auto &) -> bool { throw std::range_error("mine"); });
    } catch (const std::range_error &error) {
        caught = error.what();
    }
    assert(caught == "mine");
}

static void a_search_feeds_a_trainer(const Corpus &corpus) {
    auto options = BigramOptions::paper();
    options.set_stopwords(0);
    options.set_flag(GEOLECT_BIGRAM_KEEP_LINKS, true);
    Tuner tuner;
    tuner.set_options(options);
    tuner.set_grids(2, 2);
    Trainer trainer;
    trainer.set_bigram(tuner.tune(corpus));
    const auto model = trainer.train(corpus);
    assert(model.cells().as_grid().value().rows == 2);
    assert((model.info().bigram->flags & GEOLECT_BIGRAM_KEEP_LINKS) != 0);
}

static void a_surface_of_ones_own_can_be_smoothed() {
    const Cells cells(Grid{{-1.5, 0, 1.5, 3}, 3, 3});
    assert(cells.at({0, 1.5}).value().index == 4 && !cells.at(kumamoto) && cells[8].centre.lat < 0);
    assert(!Cells(std::vector<Site>{{kumamoto, 1}}).as_grid() &&
           cells.outline(0)->polygon_count == 1);
    const auto surface = GeoSmoother::rings(0.5, 1).smooth({cells, {0, 0, 0, 0, 1, 0, 0, 0, 0}});
    assert(surface.values()[4] == 0.5 && surface.values_per_km2().size() == 9);
    assert(surface.top_cells(1) == std::vector<size_t>{4} && surface.top_cells(99).size() == 9);
    const auto region = surface.normalized().region(0.5);
    assert(region.cells().size() == 1 && region.contains({0, 1.5}) && region.probability() == 0.5);
    assert(fails(GEOLECT_ERROR_INVALID_ARGUMENT, [] { GeoSmoother::kernel(NAN); }));
}

static void a_target_outlives_its_translator() {
    PhotoSet photos;
    for (int number = 0; number < 12; number++)
        photos.push({"熊本城", "Kumamoto Castle"}, kumamoto, std::to_string(number));
    Miner miner;
    miner.add_gazetteer({{{"富士山"}, "en", "Mount Fuji"}});
    const Target target = miner.mine(photos).target("en");
    assert(target.translate("熊本城", kumamoto).translation() == "Kumamoto Castle");
    assert(target.translate("富士山").candidates()[0].source == GEOLECT_SOURCE_GAZETTEER);
    assert(!target.translate("Qwerty").translation());
    Target world = TagTranslator::world().target("en");
    world.set_sources({GEOLECT_SOURCE_COMPOSED});
    world.set_names_language("zh");
    assert(world.translate("白云路").translation() == "Baiyun Road");
    const auto batch = target.translate_batch({{"熊本城"}, {"caf\xe9"}});
    assert(batch[0].answer.value().translation() == "Kumamoto Castle" && !batch[1].answer);
    assert(target.candidates("熊本城")->candidates[0].photos == 12);
    assert(target.confident_pairs()->name_count == 2);
    assert(view(target.cut_down().info().language) == "en");
    assert(target.evaluate({{{"熊本城"}, {"Ginkgo Castle", "Kumamoto Castle"}}})->answers[0].rank ==
           1);
}

static void places_are_named() {
    Gazetteer gazetteer;
    gazetteer.push({"Farnwick",
                    {51.31, -1.42},
                    GEOLECT_PLACE_TOWN,
                    5200,
                    0,
                    {"Фарнвик"},
                    {},
                    "GB",
                    "England",
                    77});
    assert(fails(GEOLECT_ERROR_INVALID_ARGUMENT, [&] { gazetteer.push({"", {0, 1}}); }));
    const NamedEstimate named =
        Trainer().train(Corpus(), gazetteer).locate_named("пожар в Фарнвик");
    assert(gazetteer.size() == 1 && view(named->place->name) == "Farnwick");
    assert(view(named->details->country) == "GB" && named->details->geonames_id == 77);
    assert(GridModel::world().locate_named("Hochwasser in Koeln")->details->geonames_id == 2886242);

    Trainer trainer;
    trainer.set_world(true);
    trainer.set_atlas(false);
    assert(fails(GEOLECT_ERROR_INVALID_ARGUMENT, [&] { trainer.check(); }));
}

static void found_places_are_a_range() {
    const GridModel world = GridModel::world();
    const std::string_view text = "Flying from London to Tokyo";
    std::string countries;
    for (const PlaceDetails &found : world.places(text))
        countries += view(found.country);
    assert(countries == "GBJP" && world.places({}).empty());
    const FoundPlaces batch = world.places_batch({"", text});
    assert(batch.size() == 2 && batch[1].text_index == 1);
    assert(text.substr(batch[1].place.start) == "Tokyo");

    const auto [answers, places] = world.locate_named_batch({"", "Storm in Paris, Texas"});
    assert(answers[1].status == GEOLECT_OK && view(places[0].state) == "Texas");
    assert(world.with_min_confidence(0).locate("Flooding in Springfield"));
    assert(!world.with_min_confidence(0.99).locate("Flooding in Springfield"));
}

static void a_set_of_posts_is_counted() {
    Counter counter = GridModel::world().counter(1);
    counter.add({"Flooding in Rotterdam", "Rotterdam is under water", "Rain in Hamburg"});
    const Census census = counter.finish();
    std::vector<Area> areas;
    areas.push_back(Area::of({{{{50.7, 3.3}, {50.7, 7.2}, {53.6, 7.2}, {53.6, 3.3}}}}));
    assert(!areas[0].was_repaired() && areas[0].km2() > 0 &&
           areas[0].outline()->polygon_count == 1);
    const Counts counts = census.count(areas);
    assert(std::abs(counts.areas[0].posts - 2) < 0.1 && std::abs(counts.outside.posts - 1) < 0.1);
    assert(view(census.info().places[0].place.name) == "Rotterdam");
    const Breakdown countries = census.count_by(GEOLECT_BY_COUNTRY);
    assert(view(countries.begin()->country) == "NL" && countries->outside.posts == 0);
    assert(std::isnan(countries.begin()->share.low) && census.info().unplaced == 0);
    assert(census.relative().size() == census.surface().values().size());
}

int main(int argc, char **argv) try {
    assert(argc == 2);
    const Corpus corpus = invented_corpus();
    const GridModel model = Trainer().train(corpus);
    a_model_answers_with_optionals(model);
    borrowed_bytes_are_kept_while_they_are_used(model, argv[1]);
    a_callback_can_cancel_or_throw(corpus);
    a_search_feeds_a_trainer(corpus);
    places_are_named();
    found_places_are_a_range();
    a_set_of_posts_is_counted();
    a_surface_of_ones_own_can_be_smoothed();
    a_target_outlives_its_translator();
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
