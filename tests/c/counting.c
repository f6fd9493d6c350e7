/* Counting a set of posts in areas. */
#include "check.h"

/* A square of two hundredths of a degree, or with `is_crossed`, a bow tie in it. */
static geolect_area *area_around(geolect_lat_lon at, bool is_crossed) {
    const double south = at.lat - 0.01, north = at.lat + 0.01;
    const double west = at.lon - 0.01, east = at.lon + 0.01;
    const geolect_lat_lon corners[] = {{south, west},
                                       {south, east},
                                       {north, is_crossed ? west : east},
                                       {north, is_crossed ? east : west}};
    const geolect_ring ring = {corners, COUNT(corners)};
    const geolect_polygon polygon = {&ring, 1};
    geolect_area *area = NULL;
    WORKS(geolect_area_new(&polygon, 1, &area, &error));
    return area;
}

static void a_crossed_ring_keeps_both_loops(void) {
    geolect_area *square = area_around(kumamoto, false), *bow_tie = area_around(kumamoto, true);
    CHECK(!geolect_area_was_repaired(square) && geolect_area_was_repaired(bow_tie));
    CHECK(fabs(geolect_area_km2(bow_tie) / geolect_area_km2(square) - 0.5) < 1e-3);
    geolect_outline *outline;
    WORKS(geolect_area_outline(bow_tie, &outline, &error));
    CHECK(outline->polygon_count == 2);
    geolect_outline_free(outline);
    geolect_area_free(square);
    geolect_area_free(bow_tie);
}

/* Three posts in four are from the first landmark, and the rest from the second. */
static geolect_census *census_of_two_landmarks(void) {
    geolect_counter *counter;
    geolect_census *census;
    WORKS(geolect_grid_model_counter(model, 1, &counter, &error));
    FAILS(geolect_counter_finish(counter, &census, &error), GEOLECT_ERROR_TOO_LITTLE_DATA,
          "no post");
    FAILS(geolect_counter_add(counter, &not_utf8, 1, &error), GEOLECT_ERROR_INVALID_UTF8,
          "texts[0]");
    for (int number = 0; number < 200; number++)
        WORKS(geolect_counter_add(counter, &landmarks[number % 4 == 0].text, 1, &error));
    WORKS(geolect_counter_finish(counter, &census, &error));
    geolect_counter_free(counter);
    return census;
}

static void each_area_gets_its_share(const geolect_census *census) {
    geolect_area *bridge = area_around(landmarks[0].location, false);
    const geolect_area *areas[] = {bridge};
    geolect_share share, outside;
    WORKS(geolect_census_count(census, areas, 1, &share, &outside, &error));
    CHECK(geolect_census_get_info(census)->posts == 200);
    CHECK(fabs(share.posts - 150) < 10 && share.low < 0.75 && 0.75 < share.high);
    CHECK(is_near(share.share + outside.share, 1));
    geolect_area_free(bridge);
}

static void the_posts_are_counted_by_country(const geolect_census *census) {
    geolect_breakdown *countries;
    FAILS(geolect_census_count_by(census, 9, &countries, &error), GEOLECT_ERROR_INVALID_ARGUMENT,
          "geolect_count_by");
    CHECK(geolect_census_get_info(census)->unplaced == 0);
    /* Only a library without the atlas may refuse. */
    if (geolect_census_count_by(census, GEOLECT_BY_COUNTRY, &countries, NULL) != GEOLECT_OK) {
        geolect_grid_model *world;
        CHECK(geolect_grid_model_world(&world, NULL) != GEOLECT_OK);
        return;
    }
    double sum = countries->outside.posts;
    for (size_t index = 0; index < countries->place_count; index++)
        sum += countries->places[index].share.posts;
    CHECK(fabs(sum - 200) < 0.5 && countries->places[0].share.posts > 140);
    geolect_breakdown_free(countries);
}

static void the_surface_is_above_the_usual_where_the_posts_are(const geolect_census *census) {
    geolect_surface *surface;
    size_t cells, top, count;
    WORKS(geolect_census_surface(census, &surface, &error));
    geolect_surface_values(surface, &cells);
    WORKS(geolect_surface_top_cells(surface, &top, 1, &count, &error));
    double *ratios = malloc(cells * sizeof *ratios);
    FAILS(geolect_census_relative(census, ratios, 1, &error), GEOLECT_ERROR_BUFFER_TOO_SMALL,
          "needed");
    WORKS(geolect_census_relative(census, ratios, cells, &error));
    CHECK(ratios[top] > 2);
    free(ratios);
    geolect_surface_free(surface);
}

void test_counting(void) {
    a_crossed_ring_keeps_both_loops();
    geolect_census *census = census_of_two_landmarks();
    each_area_gets_its_share(census);
    the_posts_are_counted_by_country(census);
    the_surface_is_above_the_usual_where_the_posts_are(census);
    geolect_census_free(census);
}
