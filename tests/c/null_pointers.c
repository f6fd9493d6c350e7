/* Passes NULL for each pointer of each function. CI fails if a function is missing here. */
#include "check.h"

/* The call must name the argument, and must fail in the same way with no `error` to write to. */
#define REFUSES(name, function, ...)                                                               \
    do {                                                                                           \
        FAILS(function(__VA_ARGS__, &error), GEOLECT_ERROR_NULL_POINTER, "`" name "` is NULL");    \
        CHECK(function(__VA_ARGS__, NULL) == GEOLECT_ERROR_NULL_POINTER);                          \
    } while (0)

static const geolect_text null_text = {NULL, 3}, word = {"en", 2};
static const geolect_bounds box = {0, 0, 1, 1};

static void loading_refuses_null(void) {
    geolect_grid_model *loaded = model;
    geolect_tag_translator *mined = translator;
    geolect_model_kind kind;
    REFUSES("data", geolect_model_kind_of, NULL, 24, &kind);
    REFUSES("out", geolect_model_kind_of, "x", 1, NULL);

    REFUSES("path", geolect_grid_model_load, NULL, &loaded);
    REFUSES("out", geolect_grid_model_load, "x", NULL);
    REFUSES("data", geolect_grid_model_from_bytes, NULL, 1, &loaded);
    REFUSES("out", geolect_grid_model_from_bytes, "x", 1, NULL);
    REFUSES("data", geolect_grid_model_from_borrowed, NULL, 1, NULL, NULL, &loaded);
    REFUSES("out", geolect_grid_model_from_borrowed, "x", 1, NULL, NULL, NULL);
    REFUSES("model", geolect_grid_model_save, NULL, "x");
    REFUSES("path", geolect_grid_model_save, model, NULL);

    REFUSES("path", geolect_tag_translator_load, NULL, &mined);
    REFUSES("out", geolect_tag_translator_load, "x", NULL);
    REFUSES("data", geolect_tag_translator_from_bytes, NULL, 1, &mined);
    REFUSES("out", geolect_tag_translator_from_bytes, "x", 1, NULL);
    REFUSES("data", geolect_tag_translator_from_borrowed, NULL, 1, NULL, NULL, &mined);
    REFUSES("out", geolect_tag_translator_from_borrowed, "x", 1, NULL, NULL, NULL);
    REFUSES("translator", geolect_tag_translator_save, NULL, "x");
    REFUSES("path", geolect_tag_translator_save, translator, NULL);
    CHECK(loaded == NULL && mined == NULL);
}

static void locating_refuses_null(void) {
    geolect_estimate estimate;
    geolect_status status;
    geolect_surface *surface;
    geolect_cells *cells;
    geolect_explanation *explanation;
    geolect_local_terms *terms;
    geolect_evaluation *evaluation;
    const geolect_post no_text = {null_text, {1, 1}, word};
    REFUSES("model", geolect_grid_model_locate, NULL, word, &estimate);
    REFUSES("text", geolect_grid_model_locate, model, null_text, &estimate);
    REFUSES("out", geolect_grid_model_locate, model, word, NULL);
    REFUSES("model", geolect_grid_model_locate_within, NULL, word, 1, &estimate);
    REFUSES("text", geolect_grid_model_locate_within, model, null_text, 1, &estimate);
    REFUSES("out", geolect_grid_model_locate_within, model, word, 1, NULL);
    REFUSES("model", geolect_grid_model_locate_batch, NULL, &word, 1, 1, 1, &estimate, &status);
    REFUSES("texts", geolect_grid_model_locate_batch, model, NULL, 1, 1, 1, &estimate, &status);
    REFUSES("estimates", geolect_grid_model_locate_batch, model, &word, 1, 1, 1, NULL, &status);
    REFUSES("statuses", geolect_grid_model_locate_batch, model, &word, 1, 1, 1, &estimate, NULL);
    REFUSES("model", geolect_grid_model_posterior, NULL, word, &surface);
    REFUSES("text", geolect_grid_model_posterior, model, null_text, &surface);
    REFUSES("out", geolect_grid_model_posterior, model, word, NULL);
    REFUSES("model", geolect_grid_model_prior, NULL, &surface);
    REFUSES("out", geolect_grid_model_prior, model, NULL);
    REFUSES("model", geolect_grid_model_cells, NULL, &cells);
    REFUSES("out", geolect_grid_model_cells, model, NULL);
    REFUSES("model", geolect_grid_model_explain, NULL, word, &explanation);
    REFUSES("text", geolect_grid_model_explain, model, null_text, &explanation);
    REFUSES("out", geolect_grid_model_explain, model, word, NULL);
    REFUSES("model", geolect_grid_model_local_terms, NULL, &terms);
    REFUSES("out", geolect_grid_model_local_terms, model, NULL);
    REFUSES("model", geolect_grid_model_evaluate, NULL, landmarks, 1, &evaluation);
    REFUSES("posts", geolect_grid_model_evaluate, model, NULL, 1, &evaluation);
    REFUSES("text", geolect_grid_model_evaluate, model, &no_text, 1, &evaluation);
    REFUSES("out", geolect_grid_model_evaluate, model, landmarks, 1, NULL);
}

static void training_refuses_null(void) {
    geolect_grid_model *trained;
    geolect_tuning *tuning;
    const geolect_post no_text = {null_text, {1, 1}, word}, no_author = {word, {1, 1}, null_text};
    REFUSES("corpus", geolect_corpus_push, NULL, landmarks);
    REFUSES("post", geolect_corpus_push, corpus, NULL);
    REFUSES("text", geolect_corpus_push, corpus, &no_text);
    REFUSES("author", geolect_corpus_push, corpus, &no_author);
    REFUSES("corpus", geolect_grid_model_train, NULL, NULL, &trained);
    REFUSES("out", geolect_grid_model_train, corpus, NULL, NULL);
    REFUSES("trainer", geolect_trainer_set_bounds, NULL, box);
    REFUSES("trainer", geolect_trainer_check, NULL);
    REFUSES("options", geolect_bigram_options_set_language_model, NULL, 0);
    REFUSES("options", geolect_bigram_options_set_flag, NULL, GEOLECT_BIGRAM_MISC, true);
    REFUSES("corpus", geolect_grid_model_tune, NULL, NULL, &tuning);
    REFUSES("out", geolect_grid_model_tune, corpus, NULL, NULL);
    REFUSES("tuner", geolect_tuner_set_split, NULL, GEOLECT_SPLIT_POST);
    REFUSES("tuner", geolect_tuner_set_bounds, NULL, box);
    REFUSES("tuner", geolect_tuner_check, NULL);
}

static void geometry_refuses_null(void) {
    geolect_cells *cells, *no_cells;
    geolect_surface *surface, *no_surface;
    geolect_region *region, *no_region;
    geolect_geo_smoother *smoother, *no_smoother;
    geolect_outline *outline;
    geolect_cell cell;
    const geolect_site site = {{0, 0}, 1};
    double number = 1;
    size_t index;
    bool inside;
    WORKS(geolect_cells_from_sites(&site, 1, &cells, &error));
    WORKS(geolect_surface_new(cells, &number, 1, &surface, &error));
    WORKS(geolect_surface_region(surface, 1, &region, &error));
    WORKS(geolect_geo_smoother_kernel(1, &smoother, &error));

    REFUSES("out", geolect_cells_from_grid, three_by_three, NULL);
    REFUSES("sites", geolect_cells_from_sites, NULL, 1, &no_cells);
    REFUSES("out", geolect_cells_from_sites, &site, 1, NULL);
    REFUSES("cells", geolect_cells_get, NULL, 0, &cell);
    REFUSES("out", geolect_cells_get, cells, 0, NULL);
    REFUSES("cells", geolect_cells_at, NULL, kumamoto, &cell);
    REFUSES("out", geolect_cells_at, cells, kumamoto, NULL);
    REFUSES("cells", geolect_cells_outline, NULL, 0, &outline);
    REFUSES("out", geolect_cells_outline, cells, 0, NULL);
    REFUSES("cells", geolect_surface_new, NULL, &number, 1, &no_surface);
    REFUSES("values", geolect_surface_new, cells, NULL, 1, &no_surface);
    REFUSES("out", geolect_surface_new, cells, &number, 1, NULL);
    REFUSES("surface", geolect_surface_cells, NULL, &no_cells);
    REFUSES("out", geolect_surface_cells, surface, NULL);
    REFUSES("surface", geolect_surface_values_per_km2, NULL, &number, 1);
    REFUSES("out", geolect_surface_values_per_km2, surface, NULL, 1);
    REFUSES("surface", geolect_surface_top_cells, NULL, &index, 1, &index);
    REFUSES("out", geolect_surface_top_cells, surface, NULL, 1, &index);
    REFUSES("count", geolect_surface_top_cells, surface, &index, 1, NULL);
    REFUSES("surface", geolect_surface_normalized, NULL, &no_surface);
    REFUSES("out", geolect_surface_normalized, surface, NULL);
    REFUSES("surface", geolect_surface_probability_in_box, NULL, box, &number);
    REFUSES("out", geolect_surface_probability_in_box, surface, box, NULL);
    REFUSES("surface", geolect_surface_probability_in_circle, NULL, kumamoto, 1, &number);
    REFUSES("out", geolect_surface_probability_in_circle, surface, kumamoto, 1, NULL);
    REFUSES("surface", geolect_surface_region, NULL, 0.9, &no_region);
    REFUSES("out", geolect_surface_region, surface, 0.9, NULL);
    REFUSES("region", geolect_region_contains, NULL, kumamoto, &inside);
    REFUSES("out", geolect_region_contains, region, kumamoto, NULL);
    REFUSES("region", geolect_region_outline, NULL, &outline);
    REFUSES("out", geolect_region_outline, region, NULL);
    REFUSES("out", geolect_geo_smoother_kernel, 1, NULL);
    REFUSES("out", geolect_geo_smoother_rings, 0.5, 1, NULL);
    REFUSES("smoother", geolect_geo_smoother_smooth, NULL, surface, &no_surface);
    REFUSES("surface", geolect_geo_smoother_smooth, smoother, NULL, &no_surface);
    REFUSES("out", geolect_geo_smoother_smooth, smoother, surface, NULL);
    FAILS(geolect_geo_smoother_kernel(0, &no_smoother, &error), GEOLECT_ERROR_INVALID_ARGUMENT, "");
    CHECK(no_cells == NULL && no_surface == NULL && no_region == NULL && no_smoother == NULL);
    CHECK(geolect_surface_values(surface, NULL)[0] == 1);
    CHECK(geolect_region_cells(region, NULL)[0] == 0);

    geolect_cells_free(cells);
    geolect_surface_free(surface);
    geolect_region_free(region);
    geolect_geo_smoother_free(smoother);
}

static void translating_refuses_null(void) {
    geolect_tag_translator *mined;
    geolect_target *target;
    geolect_answer *answer;
    geolect_ranking *ranking;
    geolect_found_names *found;
    geolect_translation_evaluation *evaluation;
    geolect_status status;
    geolect_miner *miner = geolect_miner_new();
    const geolect_place place = {.name = word}, no_name = {.name = null_text};
    const geolect_gazetteer_entry entries[] = {
        {no_name, word, word}, {place, null_text, word}, {place, word, null_text}};
    const geolect_gold_name gold[] = {{place, NULL, 1}, {place, &null_text, 1}};
    const geolect_photo bad[] = {{.tags = NULL, .tag_count = 1},
                                 {.tags = &null_text, .tag_count = 1},
                                 {.author = null_text}};
    const geolect_tag tags[] = {{null_text, word}, {word, null_text}};
    const geolect_feature features[] = {{place, NULL, 1}, {place, tags, 1}, {place, &tags[1], 1}};
    REFUSES("target", geolect_target_add_map, NULL, features, 0);
    REFUSES("features", geolect_target_evaluate_map, english, NULL, 1, &evaluation);
    REFUSES("feature", geolect_target_translate_feature, english, NULL, &answer);
    REFUSES("tags", geolect_target_translate_feature, english, &features[0], &answer);
    REFUSES("key", geolect_target_translate_feature, english, &features[1], &answer);
    REFUSES("value", geolect_target_translate_feature, english, &features[2], &answer);
    geolect_miner_set_anonymous(NULL, true);
    REFUSES("photos", geolect_photo_set_push, NULL, bad);
    REFUSES("photo", geolect_photo_set_push, photos, NULL);
    REFUSES("tags", geolect_photo_set_push, photos, &bad[0]);
    REFUSES("tag", geolect_photo_set_push, photos, &bad[1]);
    REFUSES("author", geolect_photo_set_push, photos, &bad[2]);
    REFUSES("photos", geolect_tag_translator_mine, NULL, miner, &mined);
    REFUSES("out", geolect_tag_translator_mine, photos, miner, NULL);
    REFUSES("miner", geolect_miner_check, NULL);
    REFUSES("miner", geolect_miner_add_region, NULL, word, word);
    REFUSES("name", geolect_miner_add_region, miner, null_text, word);
    REFUSES("parent", geolect_miner_add_region, miner, word, null_text);
    REFUSES("miner", geolect_miner_add_gazetteer, NULL, entries, 1);
    REFUSES("entries", geolect_miner_add_gazetteer, miner, NULL, 1);
    REFUSES("name", geolect_miner_add_gazetteer, miner, &entries[0], 1);
    REFUSES("language", geolect_miner_add_gazetteer, miner, &entries[1], 1);
    REFUSES("translation", geolect_miner_add_gazetteer, miner, &entries[2], 1);
    REFUSES("translator", geolect_tag_translator_target, NULL, word, NULL, 0, &target);
    REFUSES("language", geolect_tag_translator_target, translator, null_text, NULL, 0, &target);
    REFUSES("map_names", geolect_tag_translator_target, translator, word, NULL, 1, &target);
    REFUSES("out", geolect_tag_translator_target, translator, word, NULL, 0, NULL);
    REFUSES("target", geolect_target_set_min_confidence, NULL, 0.5);
    REFUSES("target", geolect_target_set_method, NULL, GEOLECT_TRANSLATION_PAPER);
    REFUSES("target", geolect_target_set_paper_method, NULL, GEOLECT_PAPER_SCARCITY, true, true, 2);
    REFUSES("out", geolect_tag_translator_world, NULL);
    REFUSES("target", geolect_target_set_sources, NULL, NULL, 0);
    REFUSES("sources", geolect_target_set_sources, english, NULL, 1);
    REFUSES("target", geolect_target_set_names_language, NULL, word);
    REFUSES("language", geolect_target_set_names_language, english, null_text);
    REFUSES("target", geolect_target_add_gazetteer, NULL, entries, 1);
    REFUSES("entries", geolect_target_add_gazetteer, english, NULL, 1);
    REFUSES("target", geolect_target_translate, NULL, word, NULL, &answer);
    REFUSES("name", geolect_target_translate, english, null_text, NULL, &answer);
    REFUSES("out", geolect_target_translate, english, word, NULL, NULL);
    REFUSES("target", geolect_target_translate_batch, NULL, &place, 1, 1, &answer, &status);
    REFUSES("places", geolect_target_translate_batch, english, NULL, 1, 1, &answer, &status);
    REFUSES("answers", geolect_target_translate_batch, english, &place, 1, 1, NULL, &status);
    REFUSES("statuses", geolect_target_translate_batch, english, &place, 1, 1, &answer, NULL);
    REFUSES("target", geolect_target_candidates, NULL, word, NULL, &ranking);
    REFUSES("name", geolect_target_candidates, english, null_text, NULL, &ranking);
    REFUSES("out", geolect_target_candidates, english, word, NULL, NULL);
    REFUSES("target", geolect_target_confident_pairs, NULL, 1, &found);
    REFUSES("out", geolect_target_confident_pairs, english, 1, NULL);
    REFUSES("target", geolect_target_cut_down, NULL, 1, &mined);
    REFUSES("out", geolect_target_cut_down, english, 1, NULL);
    REFUSES("target", geolect_target_evaluate, NULL, gold, 1, &evaluation);
    REFUSES("gold", geolect_target_evaluate, english, NULL, 1, &evaluation);
    REFUSES("accepted", geolect_target_evaluate, english, &gold[0], 1, &evaluation);
    REFUSES("text", geolect_target_evaluate, english, &gold[1], 1, &evaluation);
    REFUSES("out", geolect_target_evaluate, english, gold, 1, NULL);
    geolect_miner_free(miner);
}

static void getters_of_null_give_nothing(void) {
    size_t counts[] = {1, 1, 1, 1, 1};
    CHECK(geolect_grid_model_bytes(NULL, &counts[0]) == NULL && counts[0] == 0);
    CHECK(geolect_tag_translator_bytes(NULL, &counts[1]) == NULL && counts[1] == 0);
    CHECK(geolect_surface_values(NULL, &counts[2]) == NULL && counts[2] == 0);
    CHECK(geolect_region_cells(NULL, &counts[3]) == NULL && counts[3] == 0);
    CHECK(geolect_distances_sorted_km(NULL, &counts[4]) == NULL && counts[4] == 0);
    CHECK(geolect_distances_sorted_km(NULL, NULL) == NULL);
    CHECK(geolect_grid_model_bytes(model, NULL) && geolect_tag_translator_bytes(translator, NULL));
    CHECK(geolect_grid_model_info(NULL) == NULL && geolect_tag_translator_info(NULL) == NULL);
    CHECK(geolect_corpus_count(NULL) == 0 && geolect_photo_set_count(NULL) == 0);
    CHECK(geolect_cells_count(NULL) == 0 && !geolect_cells_as_grid(NULL, NULL));
    CHECK(isnan(geolect_region_probability(NULL)) && isnan(geolect_region_area_km2(NULL)));
    CHECK(isnan(geolect_distances_mean_km(NULL)) && isnan(geolect_distances_quantile_km(NULL, 1)));
    CHECK(isnan(geolect_distances_share_within(NULL, 1)));
    CHECK(geolect_error_status(NULL) == GEOLECT_OK && *geolect_error_message(NULL) == '\0');
    CHECK(geolect_text_of(NULL).len == 0);
}

/* These return nothing: the test is that they do return, and that Valgrind sees no access. */
static void setters_and_frees_ignore_null(void) {
    geolect_trainer_set_cells(NULL, 1);
    geolect_trainer_set_min_authors(NULL, 1);
    geolect_trainer_set_keep_rare_mentions(NULL, true);
    geolect_trainer_set_max_size(NULL, 1);
    geolect_trainer_set_bigram(NULL, NULL);
    geolect_trainer_set_threads(NULL, 1);
    geolect_trainer_set_progress(NULL, NULL, NULL);
    geolect_bigram_options_set_grid(NULL, 1);
    geolect_bigram_options_set_alpha(NULL, 1);
    geolect_bigram_options_set_diameter(NULL, 1);
    geolect_bigram_options_set_bigram_weight(NULL, 1);
    geolect_bigram_options_set_stopwords(NULL, 1);
    geolect_tuner_set_options(NULL, NULL);
    geolect_tuner_set_grids(NULL, 1, 1);
    geolect_tuner_set_seed(NULL, 1);
    geolect_tuner_set_threads(NULL, 1);
    geolect_tuner_set_progress(NULL, NULL, NULL);
    geolect_miner_set_threads(NULL, 1);
    geolect_miner_set_progress(NULL, NULL, NULL);

    geolect_answer_free(NULL);
    geolect_bigram_options_free(NULL);
    geolect_cells_free(NULL);
    geolect_corpus_free(NULL);
    geolect_error_free(NULL);
    geolect_evaluation_free(NULL);
    geolect_explanation_free(NULL);
    geolect_found_names_free(NULL);
    geolect_geo_smoother_free(NULL);
    geolect_grid_model_free(NULL);
    geolect_local_terms_free(NULL);
    geolect_miner_free(NULL);
    geolect_outline_free(NULL);
    geolect_photo_set_free(NULL);
    geolect_ranking_free(NULL);
    geolect_region_free(NULL);
    geolect_surface_free(NULL);
    geolect_tag_translator_free(NULL);
    geolect_target_free(NULL);
    geolect_trainer_free(NULL);
    geolect_translation_evaluation_free(NULL);
    geolect_tuner_free(NULL);
    geolect_tuning_free(NULL);
}

static void places_refuse_null(void) {
    geolect_gazetteer *gazetteer = geolect_gazetteer_new();
    geolect_gazetteer_place place = {word, {1, 1}, 0, 0, 0, NULL, 1, NULL, 0};
    geolect_grid_model *made = NULL;
    geolect_named_estimate *named = NULL;
    REFUSES("gazetteer", geolect_gazetteer_push, NULL, &place);
    REFUSES("place", geolect_gazetteer_push, gazetteer, NULL);
    REFUSES("alternate_names", geolect_gazetteer_push, gazetteer, &place);
    place.alternate_name_count = 0;
    place.line_count = 2;
    REFUSES("line", geolect_gazetteer_push, gazetteer, &place);
    place.line_count = 0;
    REFUSES("gazetteer", geolect_gazetteer_push_with_details, NULL, &place, word, word, 1);
    REFUSES("place", geolect_gazetteer_push_with_details, gazetteer, NULL, word, word, 1);
    REFUSES("country", geolect_gazetteer_push_with_details, gazetteer, &place, null_text, word, 1);
    REFUSES("state", geolect_gazetteer_push_with_details, gazetteer, &place, word, null_text, 1);
    REFUSES("gazetteer", geolect_grid_model_train_with_gazetteer, corpus, NULL, NULL, &made);
    REFUSES("out", geolect_grid_model_train_with_gazetteer, corpus, gazetteer, NULL, NULL);
    REFUSES("out", geolect_grid_model_world, NULL);
    REFUSES("model", geolect_grid_model_within, NULL, box, &made);
    REFUSES("out", geolect_grid_model_within, model, box, NULL);
    REFUSES("model", geolect_grid_model_locate_named, NULL, word, 1, &named);
    REFUSES("text", geolect_grid_model_locate_named, model, null_text, 1, &named);
    REFUSES("out", geolect_grid_model_locate_named, model, word, 1, NULL);
    REFUSES("model", geolect_grid_model_with_min_confidence, NULL, 0.5, &made);
    REFUSES("out", geolect_grid_model_with_min_confidence, model, 0.5, NULL);
    CHECK(geolect_gazetteer_count(NULL) == 0);
    geolect_trainer_set_world(NULL, true);
    geolect_trainer_set_anonymous(NULL, true);
    geolect_trainer_set_atlas(NULL, true);
    geolect_tuner_set_anonymous(NULL, true);
    geolect_tuner_set_min_authors(NULL, 1);
    geolect_named_estimate_free(NULL);
    geolect_gazetteer_free(NULL);
    geolect_gazetteer_free(gazetteer);
}

static void finding_places_refuses_null(void) {
    geolect_found_places *found;
    geolect_estimate at;
    geolect_status status;
    REFUSES("model", geolect_grid_model_places, NULL, word, &found);
    REFUSES("text", geolect_grid_model_places, model, null_text, &found);
    REFUSES("out", geolect_grid_model_places, model, word, NULL);
    REFUSES("model", geolect_grid_model_places_batch, NULL, &word, 1, 1, &found);
    REFUSES("texts", geolect_grid_model_places_batch, model, NULL, 1, 1, &found);
    REFUSES("text", geolect_grid_model_places_batch, model, &null_text, 1, 1, &found);
    REFUSES("out", geolect_grid_model_places_batch, model, &word, 1, 1, NULL);
#define NAMED_BATCH geolect_grid_model_locate_named_batch
    REFUSES("model", NAMED_BATCH, NULL, &word, 1, 1, 1, &at, &status, &found);
    REFUSES("texts", NAMED_BATCH, model, NULL, 1, 1, 1, &at, &status, &found);
    REFUSES("estimates", NAMED_BATCH, model, &word, 1, 1, 1, NULL, &status, &found);
    REFUSES("statuses", NAMED_BATCH, model, &word, 1, 1, 1, &at, NULL, &found);
    REFUSES("out", NAMED_BATCH, model, &word, 1, 1, 1, &at, &status, NULL);
    CHECK(found == NULL);
    geolect_found_places_free(NULL);
}

static void counting_refuses_null(void) {
    const geolect_ring no_corners = {NULL, 3};
    const geolect_polygon no_rings = {NULL, 1}, bad_ring = {&no_corners, 1};
    geolect_area *area, *no_area;
    geolect_outline *outline;
    WORKS(geolect_area_new(NULL, 0, &area, &error));
    REFUSES("polygons", geolect_area_new, NULL, 1, &no_area);
    REFUSES("rings", geolect_area_new, &no_rings, 1, &no_area);
    REFUSES("positions", geolect_area_new, &bad_ring, 1, &no_area);
    REFUSES("out", geolect_area_new, NULL, 0, NULL);
    REFUSES("area", geolect_area_outline, NULL, &outline);
    REFUSES("out", geolect_area_outline, area, NULL);
    CHECK(!geolect_area_was_repaired(NULL) && isnan(geolect_area_km2(NULL)));

    geolect_counter *counter;
    geolect_census *census;
    REFUSES("model", geolect_grid_model_counter, NULL, 1, &counter);
    REFUSES("out", geolect_grid_model_counter, model, 1, NULL);
    WORKS(geolect_grid_model_counter(model, 1, &counter, &error));
    REFUSES("counter", geolect_counter_add, NULL, &word, 1);
    REFUSES("texts", geolect_counter_add, counter, NULL, 1);
    REFUSES("text", geolect_counter_add, counter, &null_text, 1);
    REFUSES("counter", geolect_counter_finish, NULL, &census);
    REFUSES("out", geolect_counter_finish, counter, NULL);
    WORKS(geolect_counter_add(counter, &landmarks[0].text, 1, &error));
    WORKS(geolect_counter_finish(counter, &census, &error));

    const geolect_area *areas[] = {area, NULL};
    geolect_surface *surface;
    geolect_share shares[2];
    double ratio;
    REFUSES("census", geolect_census_surface, NULL, &surface);
    REFUSES("out", geolect_census_surface, census, NULL);
    REFUSES("census", geolect_census_relative, NULL, &ratio, 1);
    REFUSES("out", geolect_census_relative, census, NULL, 1);
    REFUSES("census", geolect_census_count, NULL, areas, 1, shares, NULL);
    REFUSES("areas", geolect_census_count, census, NULL, 1, shares, NULL);
    REFUSES("area", geolect_census_count, census, areas, 2, shares, NULL);
    REFUSES("shares", geolect_census_count, census, areas, 1, NULL, NULL);
    geolect_breakdown *breakdown;
    REFUSES("census", geolect_census_count_by, NULL, GEOLECT_BY_STATE, &breakdown);
    REFUSES("out", geolect_census_count_by, census, GEOLECT_BY_STATE, NULL);
    geolect_breakdown_free(NULL);
    CHECK(geolect_census_get_info(NULL) == NULL);
    geolect_area_free(area);
    geolect_counter_free(counter);
    geolect_census_free(census);
    geolect_area_free(NULL);
    geolect_counter_free(NULL);
    geolect_census_free(NULL);
}

void test_null_pointers(void) {
    loading_refuses_null();
    locating_refuses_null();
    training_refuses_null();
    places_refuse_null();
    finding_places_refuses_null();
    counting_refuses_null();
    geometry_refuses_null();
    translating_refuses_null();
    getters_of_null_give_nothing();
    setters_and_frees_ignore_null();
}
