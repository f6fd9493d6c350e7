/* Place names, from an invented gazetteer and the built-in world, and a model's region. */
#include "check.h"

static geolect_gazetteer *invented_gazetteer(void) {
    const geolect_text others[] = {text("Фарнвик")};
    const geolect_lat_lon avenue[] = {{51.0, -1.0}, {51.04, -1.0}};
    const geolect_lat_lon street[] = {{51.035, -1.01}, {51.035, -0.95}};
    const geolect_gazetteer_place places[] = {
        {text("Farnwick"), {51.31, -1.42}, GEOLECT_PLACE_TOWN, 5200, 0, others, 1, NULL, 0},
        {text("Quell Avenue"), {51.02, -1.0}, GEOLECT_PLACE_STREET, 0, 0, NULL, 0, avenue, 2},
        {text("Orrin Street"), {51.035, -0.98}, GEOLECT_PLACE_STREET, 0, 0, NULL, 0, street, 2},
    };
    geolect_gazetteer *gazetteer = geolect_gazetteer_new();
    for (size_t index = 0; index < COUNT(places); index++)
        WORKS(geolect_gazetteer_push(gazetteer, &places[index], &error));

    geolect_gazetteer_place bad = places[1];
    bad.kind = 99;
    FAILS(geolect_gazetteer_push(gazetteer, &bad, &error), GEOLECT_ERROR_INVALID_ARGUMENT, "99");
    bad = places[1];
    bad.name = text(" ");
    FAILS(geolect_gazetteer_push(gazetteer, &bad, &error), GEOLECT_ERROR_INVALID_ARGUMENT, "name");
    CHECK(geolect_gazetteer_count(gazetteer) == COUNT(places));
    return gazetteer;
}

static geolect_named_estimate *locate(const geolect_grid_model *locator, const char *post) {
    const double limit = geolect_grid_model_info(locator)->default_max_error_km;
    geolect_named_estimate *named = NULL;
    WORKS(geolect_grid_model_locate_named(locator, text(post), limit, &named, &error));
    return named;
}

static void a_gazetteer_alone_makes_a_model(const geolect_gazetteer *gazetteer) {
    geolect_grid_model *trained = NULL;
    WORKS(geolect_grid_model_train_with_gazetteer(NULL, gazetteer, NULL, &trained, &error));

    geolect_named_estimate *named = locate(trained, "пожар в Фарнвик");
    CHECK(named->status == GEOLECT_OK && reads(named->place->name, "Farnwick"));
    CHECK(named->place->kind == GEOLECT_PLACE_TOWN);
    CHECK(named->place->start == strlen("пожар в ") &&
          named->place->end == strlen("пожар в Фарнвик"));
    geolect_named_estimate_free(named);

    named = locate(trained, "flooding at Orrin St and Quell Ave");
    CHECK(geolect_distance_km(named->estimate.location, (geolect_lat_lon){51.035, -1.0}) < 0.01);
    geolect_named_estimate_free(named);

    named = locate(trained, "Earthquake in Istanbul");
    CHECK(named->status == GEOLECT_ELSEWHERE && reads(named->place->name, "Istanbul"));
    geolect_named_estimate_free(named);
    geolect_grid_model_free(trained);
}

static void the_atlas_can_be_left_out(const geolect_gazetteer *gazetteer) {
    geolect_trainer *trainer = geolect_trainer_new();
    geolect_grid_model *trained = NULL;
    geolect_trainer_set_atlas(trainer, false);
    WORKS(geolect_grid_model_train_with_gazetteer(NULL, gazetteer, trainer, &trained, &error));
    CHECK(geolect_grid_model_info(trained)->places == 3 &&
          !geolect_grid_model_info(trained)->atlas);

    geolect_named_estimate *named = locate(trained, "Earthquake in Istanbul");
    CHECK(named->status == GEOLECT_NO_EVIDENCE && named->place == NULL && named->details == NULL);
    geolect_named_estimate_free(named);
    geolect_grid_model_free(trained);
    geolect_trainer_free(trainer);
}

static void the_world_explains_its_places(void) {
    geolect_grid_model *world = NULL;
    geolect_explanation *why = NULL;
    WORKS(geolect_grid_model_world(&world, &error));
    WORKS(geolect_grid_model_explain(world, text("Wildfire near Athens, Greece"), &why, &error));
    geolect_grid_model_free(world);
    CHECK(why->status == GEOLECT_OK && why->place_count > 1);
    CHECK(reads(why->places[0].place.name, "Athens") &&
          why->places[0].about > why->places[1].about);
    geolect_explanation_free(why);
}

static void every_place_is_found_with_its_bytes(const geolect_grid_model *world) {
    geolect_found_places *found = NULL;
    WORKS(geolect_grid_model_places(world, text(" 🛫 Flying from London to Tokyo"), &found,
                                    &error));
    CHECK(found->place_count == 2);
    const geolect_place_details *london = &found->places[0];
    CHECK(reads(london->place.name, "London") && london->place.kind == GEOLECT_PLACE_TOWN);
    CHECK(london->place.start == strlen(" 🛫 Flying from ") &&
          london->place.end == strlen(" 🛫 Flying from London"));
    CHECK(reads(london->country, "GB") && reads(london->state, "England"));
    CHECK(london->geonames_id == 2643743 && london->radius_km > 5 && london->radius_km < 200);
    CHECK(london->confidence > 0 && london->confidence <= 1);
    CHECK(reads(found->places[1].country, "JP"));
    geolect_found_places_free(found);

    WORKS(geolect_grid_model_places(world, text(""), &found, &error));
    CHECK(found->place_count == 0);
    geolect_found_places_free(found);
    FAILS(geolect_grid_model_places(world, not_utf8, &found, &error), GEOLECT_ERROR_INVALID_UTF8,
          "byte 3");
}

static void a_long_text_keeps_all_its_places(const geolect_grid_model *world) {
    enum { SENTENCES = 3000 };
    const char sentence[] = "We flew from London to Tokyo. ";
    const size_t len = strlen(sentence);
    char *article = malloc(SENTENCES * len);
    for (size_t at = 0; at < SENTENCES * len; at++)
        article[at] = sentence[at % len];
    geolect_found_places *found = NULL;
    WORKS(
        geolect_grid_model_places(world, (geolect_text){article, SENTENCES * len}, &found, &error));
    free(article);
    size_t right = 0;
    for (size_t index = 0; index < found->place_count; index++)
        right += reads(found->places[index].country, index % 2 ? "JP" : "GB") &&
                 found->places[index].place.start / len == index / 2;
    CHECK(right == found->place_count && right / 2 == SENTENCES);
    geolect_found_places_free(found);
}

static void a_batch_says_which_text_names_each_place(const geolect_grid_model *world) {
    const geolect_text texts[] = {text(""), text("Storm in Paris, Texas"), not_utf8};
    geolect_found_places *found = NULL;
    WORKS(geolect_grid_model_places_batch(world, texts, 2, 0, &found, &error));
    CHECK(found->places[0].text_index == 1 && reads(found->places[0].state_code, "US-TX"));
    geolect_found_places_free(found);
    FAILS(geolect_grid_model_places_batch(world, texts, 3, 0, &found, &error),
          GEOLECT_ERROR_INVALID_UTF8, "texts[2]");

    geolect_estimate estimates[COUNT(texts)];
    geolect_status statuses[COUNT(texts)];
    const double limit = geolect_grid_model_info(world)->default_max_error_km;
    WORKS(geolect_grid_model_locate_named_batch(world, texts, COUNT(texts), limit, 0, estimates,
                                                statuses, &found, &error));
    CHECK(statuses[0] == GEOLECT_NO_EVIDENCE && statuses[1] == GEOLECT_OK &&
          statuses[2] == GEOLECT_ERROR_INVALID_UTF8);
    CHECK(found->place_count == 1 && found->places[0].text_index == 1);
    CHECK(reads(found->places[0].place.name, "Paris") && reads(found->places[0].state, "Texas"));
    CHECK(is_near(estimates[1].location.lat, found->places[0].place.location.lat));
    geolect_found_places_free(found);
}

static void check_doubtful_place(const geolect_grid_model *locator, bool is_taken) {
    const char *post = "Flooding in Springfield";
    geolect_named_estimate *named = locate(locator, post);
    CHECK(named->status == (is_taken ? GEOLECT_OK : GEOLECT_TOO_UNCERTAIN));
    CHECK(reads(named->details->country, "US") && named->details->confidence < 0.99);
    geolect_estimate estimate;
    CHECK(geolect_grid_model_locate(locator, text(post), &estimate, NULL) == named->status);
    geolect_named_estimate_free(named);
    geolect_found_places *found = NULL;
    WORKS(geolect_grid_model_places(locator, text(post), &found, &error));
    CHECK((found->place_count > 0) == is_taken);
    geolect_found_places_free(found);
}

static void a_least_confidence_leaves_doubtful_places_out(const geolect_grid_model *world) {
    geolect_grid_model *lenient = NULL, *strict = NULL, *part = NULL;
    WORKS(geolect_grid_model_with_min_confidence(world, 0, &lenient, &error));
    WORKS(geolect_grid_model_with_min_confidence(world, 0.99, &strict, &error));
    WORKS(geolect_grid_model_within(strict, (geolect_bounds){25, -125, 49, -66}, &part, &error));
    check_doubtful_place(lenient, true);
    check_doubtful_place(strict, false);
    check_doubtful_place(part, false);
    geolect_grid_model_free(lenient);
    geolect_grid_model_free(strict);
    geolect_grid_model_free(part);
    FAILS(geolect_grid_model_with_min_confidence(world, NAN, &strict, &error),
          GEOLECT_ERROR_INVALID_ARGUMENT, "0 to 1");
}

/* The position is just inside Arkansas, to show that the given state is used. */
static void a_gazetteer_gives_its_places_parents(void) {
    const geolect_gazetteer_place place = {.name = text("Farnwick"), .location = {33.44, -94.0}};
    geolect_gazetteer *gazetteer = geolect_gazetteer_new();
    geolect_grid_model *trained = NULL;
    WORKS(geolect_gazetteer_push_with_details(gazetteer, &place, text("US"), text("Texas"), 77,
                                              &error));
    WORKS(geolect_grid_model_train_with_gazetteer(NULL, gazetteer, NULL, &trained, &error));
    geolect_named_estimate *named = locate(trained, "Fire in Farnwick");
    CHECK(reads(named->details->country, "US") && reads(named->details->state, "Texas"));
    CHECK(named->details->geonames_id == 77);
    geolect_named_estimate_free(named);
    geolect_grid_model_free(trained);
    geolect_gazetteer_free(gazetteer);
}

static void the_world_takes_no_bounds(void) {
    geolect_trainer *trainer = geolect_trainer_new();
    geolect_trainer_set_world(trainer, true);
    WORKS(geolect_trainer_check(trainer, &error));
    WORKS(geolect_trainer_set_bounds(trainer, (geolect_bounds){0, 0, 1, 1}, &error));
    FAILS(geolect_trainer_check(trainer, &error), GEOLECT_ERROR_INVALID_ARGUMENT, "world");
    geolect_trainer_free(trainer);
}

static void bounds_limit_a_model(void) {
    geolect_grid_model *world = NULL, *texas = NULL;
    WORKS(geolect_grid_model_world(&world, &error));
    WORKS(geolect_grid_model_within(
        world, (geolect_bounds){.south = 26, .west = -106, .north = 36, .east = -94}, &texas,
        &error));
    geolect_grid_model_free(world);
    geolect_estimate estimate;
    WORKS(geolect_grid_model_locate(texas, text("Flooding in Houston"), &estimate, &error));
    CHECK(geolect_grid_model_locate(texas, text("Earthquake in Istanbul"), &estimate, NULL) ==
          GEOLECT_ELSEWHERE);
    CHECK(isnan(estimate.location.lat));
    geolect_grid_model_free(texas);
}

static void posts_without_authors_must_be_called_anonymous(void) {
    geolect_corpus *posts = geolect_corpus_new();
    geolect_trainer *trainer = geolect_trainer_new();
    geolect_grid_model *trained = NULL;
    for (int number = 0; number < POSTS; number++) {
        geolect_post post = landmarks[number % LANDMARKS];
        const int lap = number / LANDMARKS;
        post.location.lat += 1e-4 * lap;
        WORKS(geolect_corpus_push(posts, &post, &error));
    }
    FAILS(geolect_grid_model_train(posts, trainer, &trained, &error), GEOLECT_ERROR_TOO_LITTLE_DATA,
          "anonymous");
    geolect_trainer_set_anonymous(trainer, true);
    WORKS(geolect_grid_model_train(posts, trainer, &trained, &error));
    const geolect_model_info *info = geolect_grid_model_info(trained);
    CHECK(info->anonymous && info->region_count == 1 && info->regions[0].posts == info->posts);
    geolect_grid_model_free(trained);
    geolect_trainer_free(trainer);
    geolect_corpus_free(posts);
}

void test_places(void) {
    geolect_gazetteer *gazetteer = invented_gazetteer();
    a_gazetteer_alone_makes_a_model(gazetteer);
    the_atlas_can_be_left_out(gazetteer);
    the_world_explains_its_places();
    geolect_grid_model *world = NULL;
    WORKS(geolect_grid_model_world(&world, &error));
    every_place_is_found_with_its_bytes(world);
    a_long_text_keeps_all_its_places(world);
    a_batch_says_which_text_names_each_place(world);
    a_least_confidence_leaves_doubtful_places_out(world);
    geolect_grid_model_free(world);
    a_gazetteer_gives_its_places_parents();
    the_world_takes_no_bounds();
    bounds_limit_a_model();
    posts_without_authors_must_be_called_anonymous();
    geolect_gazetteer_free(gazetteer);
}
