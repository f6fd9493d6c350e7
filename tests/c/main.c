/* Tests the installed C library: tests SCRATCH_FILE. It is meant to run under Valgrind. */
#include "check.h"

geolect_error *error;
static int checks, failures;

const geolect_post landmarks[LANDMARKS] = {
    {{"fog on the bridge", 17}, {37.8199, -122.4783}, {NULL, 0}},
    {{"picnic in dolores park", 22}, {37.7596, -122.4269}, {NULL, 0}},
    {{"gulls at pier 39", 16}, {37.8087, -122.4098}, {NULL, 0}},
    {{"penguins of the zoo", 19}, {37.7329, -122.5030}, {NULL, 0}},
};
const geolect_text not_utf8 = {"caf\xe9", 4};
const geolect_lat_lon kumamoto = {32.8062, 130.7058};
const geolect_grid three_by_three = {{-1.5, 0.0, 1.5, 3.0}, 3, 3};

geolect_corpus *corpus;
geolect_grid_model *model;
geolect_photo_set *photos;
geolect_tag_translator *translator;
geolect_target *english;

void check(bool holds, const char *claim, const char *file, int line) {
    checks++;
    if (!holds) {
        failures++;
        fprintf(stderr, "%s:%d: %s\n", file, line, claim);
    }
}

void check_status(geolect_status actual, geolect_status expected, const char *words,
                  const char *file, int line) {
    const char *message = geolect_error_message(error);
    char claim[512];
    snprintf(claim, sizeof claim, "expected %d \"%s\", got %d \"%s\"", expected, words, actual,
             message);
    check(actual == expected && geolect_error_status(error) == (actual < 0 ? actual : GEOLECT_OK) &&
              strstr(message, words) != NULL,
          claim, file, line);
    geolect_error_free(error);
    error = NULL;
}

static void train_on_invented_posts(void) {
    corpus = geolect_corpus_new();
    for (int number = 0; number < POSTS; number++) {
        char author[32];
        snprintf(author, sizeof author, "author %d", number % 97);
        geolect_post post = landmarks[number % LANDMARKS];
        post.author = text(author);
        post.location.lat += 1e-4 * (number % 7 - 3);
        post.location.lon += 1e-4 * (number % 11 - 5);
        if (number % 5 == 0)
            post.text = text("good morning");
        WORKS(geolect_corpus_push(corpus, &post, &error));
    }
    WORKS(geolect_grid_model_train(corpus, NULL, &model, &error));
}

static void mine_invented_photos(void) {
    const char *names[][2] = {
        {"熊本城", "Kumamoto Castle"}, {"東京タワー", "Tokyo Tower"}, {"金閣寺", "Kinkakuji"}};
    const geolect_lat_lon places[] = {kumamoto, {35.6586, 139.7454}, {35.0394, 135.7292}};
    photos = geolect_photo_set_new();
    for (int number = 0; number < PHOTOS; number++) {
        char author[32];
        snprintf(author, sizeof author, "author %d", number);
        const char **name = names[number % 3];
        const geolect_text tags[] = {text(name[0]), text(name[1]), text("travel")};
        const geolect_photo photo = {tags, number % 2 ? 2 : 3, text(author), places[number % 3],
                                     number >= 3};
        WORKS(geolect_photo_set_push(photos, &photo, &error));
    }
    WORKS(geolect_tag_translator_mine(photos, NULL, &translator, &error));
    WORKS(geolect_tag_translator_target(translator, text("en"), NULL, 0, &english, &error));
}

static void the_library_is_the_headers_version(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", GEOLECT_VERSION_MAJOR, GEOLECT_VERSION_MINOR,
             GEOLECT_VERSION_PATCH);
    CHECK(strncmp(geolect_version(), version, strlen(version)) == 0);
    CHECK(geolect_abi_version() == GEOLECT_ABI_VERSION);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    the_library_is_the_headers_version();
    train_on_invented_posts();
    mine_invented_photos();
    if (failures == 0) {
        test_null_pointers();
        test_files(argv[1]);
        test_locating();
        test_counting();
        test_training();
        test_places();
        test_surfaces();
        test_translating();
        test_threads();
    }
    geolect_corpus_free(corpus);
    geolect_grid_model_free(model);
    geolect_photo_set_free(photos);
    geolect_tag_translator_free(translator);
    geolect_target_free(english);
    printf("%d checks, %d failed\n", checks, failures);
    return failures > 0;
}
