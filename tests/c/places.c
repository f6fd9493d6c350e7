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
    CHECK(named->status == GEOLECT_NO_EVIDENCE && named->place == NULL);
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
    bounds_limit_a_model();
    posts_without_authors_must_be_called_anonymous();
    geolect_gazetteer_free(gazetteer);
}
