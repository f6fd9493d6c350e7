#include "check.h"

static const char *const castle = "熊本城";

static bool translates(const geolect_target *target, const char *name, const char *expected) {
    geolect_answer *answer;
    WORKS(geolect_target_translate(target, text(name), NULL, &answer, &error));
    const bool is_right = reads(answer->translation, expected);
    geolect_answer_free(answer);
    return is_right;
}

static bool cancel(void *context, const geolect_progress *progress) {
    (void)context, (void)progress;
    return false;
}

static void an_answer_carries_its_evidence(void) {
    geolect_answer *answer;
    geolect_ranking *ranking;
    WORKS(geolect_target_translate(english, text(castle), NULL, &answer, &error));
    const geolect_candidate *best = answer->candidates;
    CHECK(answer->status == GEOLECT_OK && reads(answer->translation, "Kumamoto Castle"));
    CHECK(best->photos == 12 && best->owners == 12 && best->source == GEOLECT_SOURCE_PHOTOS);
    CHECK(best->confidence > 0.5 && best->distance_km < 1);
    geolect_answer_free(answer);

    WORKS(geolect_target_candidates(english, text(castle), &kumamoto, &ranking, &error));
    CHECK(ranking->candidate_count >= 2 && reads(ranking->candidates[0].text, "Kumamoto Castle"));
    geolect_ranking_free(ranking);
}

static void a_batch_has_a_status_for_each_name(void) {
    const geolect_place places[] = {
        {text(castle), kumamoto, true}, {.name = text("Qwerty")},        {.name = not_utf8},
        {text(castle), {NAN, 0}, true}, {text(castle), {-33, 18}, true},
    };
    const geolect_status expected[] = {GEOLECT_OK, GEOLECT_UNKNOWN_NAME, GEOLECT_ERROR_INVALID_UTF8,
                                       GEOLECT_ERROR_INVALID_POSITION, GEOLECT_TOO_UNCERTAIN};
    geolect_answer *answers[COUNT(places)];
    geolect_status statuses[COUNT(places)];
    WORKS(geolect_target_translate_batch(english, places, COUNT(places), 2, answers, statuses,
                                         &error));
    for (size_t item = 0; item < COUNT(places); item++) {
        CHECK(statuses[item] == expected[item] && (answers[item] == NULL) == (expected[item] < 0));
        CHECK(answers[item] == NULL ||
              reads(answers[item]->translation, item == 0 ? "Kumamoto Castle" : ""));
        geolect_answer_free(answers[item]);
    }
}

static void a_targets_options_change_its_answers(void) {
    const geolect_status invalid = GEOLECT_ERROR_INVALID_ARGUMENT;
    const geolect_place place = {.name = text(castle)};
    geolect_target *target;
    geolect_answer *answer;
    FAILS(geolect_tag_translator_target(translator, text("english"), NULL, 0, &target, &error),
          invalid, "BCP 47");
    WORKS(geolect_tag_translator_target(translator, text("en"), &place, 1, &target, &error));
    FAILS(geolect_target_set_method(target, 4, &error), invalid, "geolect_translation_method");
    FAILS(geolect_target_set_paper_method(target, UINT32_MAX, true, true, 2, &error), invalid,
          "geolect_paper_score");
    FAILS(geolect_target_set_paper_method(target, 0, true, true, NAN, &error), invalid, "NaN");
    FAILS(geolect_target_set_min_confidence(target, NAN, &error), invalid, "NaN");
    CHECK(translates(target, castle, "Kumamoto Castle"));

    WORKS(geolect_target_set_min_confidence(target, 1, &error));
    CHECK(geolect_target_translate(target, place.name, NULL, &answer, NULL) ==
          GEOLECT_TOO_UNCERTAIN);
    CHECK(reads(answer->translation, "") && reads(answer->candidates[0].text, "Kumamoto Castle"));
    geolect_answer_free(answer);

    WORKS(
        geolect_target_set_paper_method(target, GEOLECT_PAPER_FREQUENCY, false, false, 2, &error));
    WORKS(geolect_target_translate(target, place.name, NULL, &answer, &error));
    CHECK(answer->candidates[0].score == 12 && isnan(answer->candidates[0].confidence));
    geolect_answer_free(answer);

    const geolect_gazetteer_entry entry = {place, text("en"), text("Ginkgo Castle")};
    WORKS(geolect_target_set_method(target, GEOLECT_TRANSLATION_GAZETTEER, &error));
    WORKS(geolect_target_add_gazetteer(target, &entry, 1, &error));
    CHECK(translates(target, castle, "Ginkgo Castle"));
    geolect_target_free(target);
}

static void the_miners_options_reach_the_translator(void) {
    geolect_tag_translator *mined;
    geolect_miner *miner = geolect_miner_new();
    const geolect_gazetteer_entry entries[] = {
        {{.name = text("富士山")}, text("en"), text("Mount Fuji")},
        {{.name = text("琵琶湖")}, text("en"), not_utf8},
    };
    FAILS(geolect_miner_add_gazetteer(miner, entries, 2, &error), GEOLECT_ERROR_INVALID_UTF8,
          "entries[1]: `translation`");
    WORKS(geolect_miner_add_gazetteer(miner, entries, 1, &error));
    WORKS(geolect_miner_add_region(miner, text("熊本"), text("九州"), &error));
    geolect_miner_set_anonymous(miner, true);
    geolect_miner_set_threads(miner, 2);
    geolect_miner_set_progress(miner, cancel, NULL);
    FAILS(geolect_tag_translator_mine(photos, miner, &mined, &error), GEOLECT_ERROR_CANCELLED, "");
    geolect_miner_set_progress(miner, NULL, NULL);
    WORKS(geolect_tag_translator_mine(photos, miner, &mined, &error));

    const geolect_translator_info *info = geolect_tag_translator_info(mined);
    CHECK(info->photos == geolect_photo_set_count(photos) && info->located_photos == PHOTOS - 3);
    CHECK(info->regions == 2 && info->gazetteer_entries == 1 && reads(info->language, ""));
    geolect_tag_translator_free(mined);

    WORKS(geolect_miner_add_region(miner, text("九州"), text("熊本"), &error));
    FAILS(geolect_miner_check(miner, &error), GEOLECT_ERROR_INVALID_ARGUMENT, "九州");
    geolect_miner_free(miner);
}

static void confident_pairs_can_be_listed_and_shipped(void) {
    geolect_found_names *found;
    geolect_tag_translator *small, *loaded;
    geolect_target *target;
    size_t len;
    WORKS(geolect_target_confident_pairs(english, 1, &found, &error));
    WORKS(geolect_target_cut_down(english, 1, &small, &error));
    const uint8_t *bytes = geolect_tag_translator_bytes(small, &len);
    WORKS(geolect_tag_translator_from_bytes(bytes, len, &loaded, &error));
    WORKS(geolect_tag_translator_target(loaded, text("en"), NULL, 0, &target, &error));
    CHECK(found->name_count >= 3 && reads(geolect_tag_translator_info(loaded)->language, "en"));
    for (const geolect_found_name *name = found->names; name < found->names + found->name_count;
         name++) {
        CHECK(name->place.has_location && name->place.location.lon > 130 && name->spread_km < 1);
        CHECK(translates(target, name->place.name.data, name->answer->translation.data));
    }
    geolect_found_names_free(found);
    geolect_tag_translator_free(small);
    geolect_tag_translator_free(loaded);
    geolect_target_free(target);
}

static void an_evaluation_judges_each_answer(void) {
    const geolect_text accepted[] = {text("Kumamoto Castle"), text("Skytree"), text("Mount Fuji")};
    const geolect_gold_name gold[] = {{{.name = text(castle)}, &accepted[0], 1},
                                      {{.name = text("東京タワー")}, &accepted[1], 1},
                                      {{.name = text("Fujisan")}, &accepted[2], 1}};
    geolect_translation_evaluation *result;
    WORKS(geolect_target_evaluate(english, gold, COUNT(gold), &result, &error));
    const geolect_figures figures = result->curve[0].figures;
    CHECK(result->answerable == 3 && result->answer_count == 3 && result->curve_count == 20);
    CHECK(figures.answered == 2 && figures.precision == 0.5 && is_near(figures.recall, 1.0 / 3));
    CHECK(result->answers[0].rank == 1 && result->answers[1].is_wrong);
    CHECK(result->answers[2].rank == 0 &&
          result->answers[2].answer->status == GEOLECT_UNKNOWN_NAME);
    CHECK(result->method_count > 9 && reads(result->methods[0].group, "Baselines"));
    geolect_translation_evaluation_free(result);
}

static void the_world_translates_without_photos(void) {
    const uint32_t sources[] = {GEOLECT_SOURCE_COMPOSED, 99};
    geolect_tag_translator *world;
    geolect_target *target;
    geolect_answer *answer;
    WORKS(geolect_tag_translator_world(&world, &error));
    WORKS(geolect_tag_translator_target(world, text("en"), NULL, 0, &target, &error));
    CHECK(translates(target, "尖沙咀 Tsim Sha Tsui", "Tsim Sha Tsui"));
    CHECK(geolect_target_translate(target, text("Central Park"), NULL, &answer, NULL) ==
          GEOLECT_SAME_NAME);
    geolect_answer_free(answer);

    FAILS(geolect_target_set_sources(target, sources, 2, &error), GEOLECT_ERROR_INVALID_ARGUMENT,
          "geolect_source");
    WORKS(geolect_target_set_sources(target, sources, 1, &error));
    WORKS(geolect_target_set_names_language(target, text("zh"), &error));
    WORKS(geolect_target_translate(target, text("白云路"), NULL, &answer, &error));
    CHECK(reads(answer->translation, "Baiyun Road"));
    CHECK(answer->candidates[0].source == GEOLECT_SOURCE_COMPOSED);
    geolect_answer_free(answer);
    geolect_target_free(target);
    geolect_tag_translator_free(world);
}

static void a_features_tags_bear_on_its_name(void) {
    const geolect_tag reading = {text("name:ja-Hira"), text("にっぽんばしえき")};
    const geolect_tag named = {text("name:en"), text("Sunny Cove")};
    const geolect_feature map[] = {{{.name = text("日本橋駅")}, &reading, 1},
                                   {{.name = text("晴灣")}, &named, 1}};
    geolect_tag_translator *world;
    geolect_target *target;
    geolect_answer *answer;
    geolect_translation_evaluation *result;
    WORKS(geolect_tag_translator_world(&world, &error));
    WORKS(geolect_tag_translator_target(world, text("en"), NULL, 0, &target, &error));
    WORKS(geolect_target_evaluate_map(target, map, COUNT(map), &result, &error));
    CHECK(result->answerable == 1 && result->answers[0].rank == 0);
    WORKS(geolect_target_add_map(target, map, COUNT(map), &error));
    CHECK(translates(target, "晴灣", "Sunny Cove"));
    WORKS(geolect_target_translate_feature(target, map, &answer, &error));
    CHECK(reads(answer->translation, "Nipponbashi Station"));
    geolect_answer_free(answer);
    geolect_translation_evaluation_free(result);
    geolect_target_free(target);
    geolect_tag_translator_free(world);
}

void test_translating(void) {
    an_answer_carries_its_evidence();
    a_batch_has_a_status_for_each_name();
    a_targets_options_change_its_answers();
    the_miners_options_reach_the_translator();
    confident_pairs_can_be_listed_and_shipped();
    an_evaluation_judges_each_answer();
    the_world_translates_without_photos();
    a_features_tags_bear_on_its_name();
}
