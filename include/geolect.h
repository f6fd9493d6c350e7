/*
 * geolect finds the places in a text, locates posts and translates a map's place names, offline.
 * This is its C interface, for C99 or later and for C++. It is generated from src/ffi by cbindgen.
 *
 *     geolect_grid_model *model;
 *     geolect_error *error = NULL;
 *     if (geolect_grid_model_load("city.geolect", &model, &error) < 0) {
 *         fprintf(stderr, "%s\n", geolect_error_message(error));
 *         geolect_error_free(error);
 *         return 1;
 *     }
 *     geolect_estimate estimate;
 *     geolect_text post = geolect_text_of("stuck on the bridge again");
 *     if (geolect_grid_model_locate(model, post, &estimate, NULL) == GEOLECT_OK)
 *         printf("%f, %f\n", estimate.location.lat, estimate.location.lon);
 *     geolect_grid_model_free(model);
 *
 * These rules hold throughout.
 *
 * Failure   A call that can fail returns a geolect_status, which is below zero if it did. Its last
 *           argument, `error`, may be NULL. Otherwise a failure, and only a failure, sets `*error`
 *           to a new geolect_error for you to free. There is no "last error", and nothing to
 *           initialise. As any Rust code does, the library ends the process if memory runs out.
 * Handles   A handle is opaque. One that you get through `out`, or as the result of a function that
 *           makes it, is yours: pass it to its own `_free` once. A failure sets it to NULL. Handles
 *           may be freed in any order and on any thread, but not while a call is using them.
 * Records   A record is a struct that the library allocates and you only read. All that it points
 *           to lives as long as it does. Later releases may add fields at the end of a record, so
 *           do not copy one. Threads may share it.
 * NULL      Where a function returns a status, a NULL that it needs is GEOLECT_ERROR_NULL_POINTER.
 *           Any other function, `_free` included, does nothing and returns NULL, 0, NaN or false.
 * Arrays    An array is a pointer and a count. With a count of 0, the pointer may be NULL. What you
 *           pass in is not used after the call, except by `_from_borrowed` and `_set_progress`.
 * Paths     A path is a NUL-terminated string. On Windows it is UTF-8.
 * Threads   Calls that take a handle as `const` may run at once. A call that takes it without
 *           `const` needs it alone. A `threads` of 0 means one for each core, and 1 starts none.
 *           A library built without the `parallel` feature never starts any.
 * Callbacks A callback must return: it may not throw or jump out.
 * Units     Positions are degrees in WGS 84, and distances are great-circle kilometres. A number
 *           that is unknown is NaN.
 */

#ifndef GEOLECT_H
#define GEOLECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release that this header is from. */
#define GEOLECT_VERSION_MAJOR 0
#define GEOLECT_VERSION_MINOR 3
#define GEOLECT_VERSION_PATCH 0

/* ==== Versions ================================================================================ */

// The version of this interface, which is also the number in the shared library's soname. It rises
// only when a program built against an earlier header could stop working.
#define GEOLECT_ABI_VERSION 1

// The release of the library in use, such as "0.1.0". The string is static.
const char *geolect_version(void);

// The `GEOLECT_ABI_VERSION` of the library in use.
uint32_t geolect_abi_version(void);

// The version of the model format that the library writes. It reads that and all earlier ones.
uint32_t geolect_format_version(void);

/* ==== Statuses and errors ===================================================================== */

// How a call ended. Zero is success. Above zero, the call worked and has no answer to give. Below
// zero, it failed. Later releases may add numbers, so test the sign before you switch on it.
typedef enum {
    // The call worked.
    GEOLECT_OK = 0,
    // The model knows none of the post's terms.
    GEOLECT_NO_EVIDENCE = 1,
    // There is a best guess, but it is past the limit on error or under the least confidence.
    GEOLECT_TOO_UNCERTAIN = 2,
    // No source has the name, and none can be composed.
    GEOLECT_UNKNOWN_NAME = 3,
    // The name is known, but nothing in the target language goes with it.
    GEOLECT_NO_CANDIDATE = 4,
    // The position is in none of the cells.
    GEOLECT_OUTSIDE = 5,
    // The post seems not to be from the model's region.
    GEOLECT_ELSEWHERE = 6,
    // The target language uses the name as it is.
    GEOLECT_SAME_NAME = 7,
    // A pointer that is needed is NULL.
    GEOLECT_ERROR_NULL_POINTER = -1,
    // A text is not UTF-8.
    GEOLECT_ERROR_INVALID_UTF8 = -2,
    // An argument or option is out of range, NaN, or no member of its enum.
    GEOLECT_ERROR_INVALID_ARGUMENT = -3,
    // A latitude or longitude is out of range or NaN.
    GEOLECT_ERROR_INVALID_POSITION = -4,
    // The caller's array is too short. Nothing was written to it.
    GEOLECT_ERROR_BUFFER_TOO_SMALL = -5,
    // There is not enough usable input to learn from.
    GEOLECT_ERROR_TOO_LITTLE_DATA = -6,
    // The input is past one of the documented limits.
    GEOLECT_ERROR_LIMIT_EXCEEDED = -7,
    // The bytes are not a geolect model.
    GEOLECT_ERROR_NOT_A_MODEL = -8,
    // The end of the model is missing.
    GEOLECT_ERROR_TRUNCATED_MODEL = -9,
    // The model's checksum is wrong, or its contents contradict each other.
    GEOLECT_ERROR_DAMAGED_MODEL = -10,
    // A later release wrote the model.
    GEOLECT_ERROR_NEWER_MODEL = -11,
    // The model is a translator where a locator is needed, or the reverse.
    GEOLECT_ERROR_WRONG_MODEL_KIND = -12,
    // A file could not be read or written.
    GEOLECT_ERROR_IO = -13,
    // The system would not start the threads asked for.
    GEOLECT_ERROR_THREADS = -14,
    // The progress callback returned false.
    GEOLECT_ERROR_CANCELLED = -15,
    // A bug in geolect: a panic, caught at the boundary.
    GEOLECT_ERROR_INTERNAL = -16,
} geolect_status;

// Why a call failed. It is immutable, and you free it with `geolect_error_free`.
typedef struct geolect_error geolect_error;

// The cause in full, ready to show to a user: NUL-terminated UTF-8 that lives as long as `error`.
// The wording may change between releases. For NULL it is "".
const char *geolect_error_message(const geolect_error *error);

// The status that the failed call returned. For NULL it is `GEOLECT_OK`.
geolect_status geolect_error_status(const geolect_error *error);

// Frees an error and its message.
void geolect_error_free(geolect_error *error);

/* ==== Text, callbacks and files =============================================================== */

// What a model file holds.
typedef enum {
    // A `geolect_grid_model`.
    GEOLECT_MODEL_LOCATOR = 1,
    // A `geolect_tag_translator`.
    GEOLECT_MODEL_TRANSLATOR = 2,
} geolect_model_kind;

// The memory that a record's pointers lead to. It is freed with the record.
typedef struct geolect_storage geolect_storage;

// UTF-8 text. Text that you pass in needs no NUL, and is not used after the call. `{NULL, 0}` is
// the empty text. Text that you get back has a NUL after its `len` bytes, and belongs to the
// record that it is in.
typedef struct {
    // The first byte.
    const char *data;
    // The number of bytes.
    size_t len;
} geolect_text;

// How far a long job has come. It is valid until the callback returns.
typedef struct {
    // What is being done, for display. The wording may change between releases.
    geolect_text stage;
    // The steps of this stage that are finished.
    uint64_t done;
    // All the steps of this stage, or 0 where that is not known.
    uint64_t total;
} geolect_progress;

// Called from time to time on the thread that started a job. Return true to go on, or false to end
// the job with `GEOLECT_ERROR_CANCELLED`.
typedef bool (*geolect_progress_callback)(void *context, const geolect_progress *progress);

// Tells you that a borrowed buffer is no longer used. It is called exactly once: by the call that
// borrowed the buffer if that fails, and otherwise by the `_free` of the last handle that needs the
// buffer, on that call's thread.
typedef void (*geolect_release_callback)(void *context);

// A NUL-terminated string as a text, without copying it. NULL gives the empty text.
geolect_text geolect_text_of(const char *string);

// Reads the kind from the first 24 bytes of a model. Only loading checks the rest.
geolect_status geolect_model_kind_of(const void *data,
                                     size_t len,
                                     geolect_model_kind *out,
                                     geolect_error **error);

/* ==== Positions =============================================================================== */

// A position in WGS 84. The latitude comes first; GeoJSON and most GIS code put it second.
typedef struct {
    // Degrees north, from -90 to 90.
    double lat;
    // Degrees east, from -180 to 180.
    double lon;
} geolect_lat_lon;

// A box, in degrees. If `west` is above `east`, it crosses the antimeridian.
typedef struct {
    // The least latitude.
    double south;
    // The longitude of the western edge.
    double west;
    // The greatest latitude.
    double north;
    // The longitude of the eastern edge.
    double east;
} geolect_bounds;

// The great-circle distance, as geolect measures errors. It is NaN if a position is invalid.
double geolect_distance_km(geolect_lat_lon from, geolect_lat_lon to);

/* ==== Cells and their outlines ================================================================ */

// A division of part of the globe into numbered cells. It is immutable, so threads may share it.
typedef struct geolect_cells geolect_cells;

// A closed line: its last position is its first.
typedef struct {
    // Its corners. Edges are straight in latitude and longitude, and none crosses the antimeridian.
    const geolect_lat_lon *positions;
    // The number of `positions`.
    size_t position_count;
} geolect_ring;

// An area as RFC 7946 (GeoJSON) wants it.
typedef struct {
    // The outer ring, counter-clockwise, and then any holes, clockwise.
    const geolect_ring *rings;
    // The number of `rings`.
    size_t ring_count;
} geolect_polygon;

// The shape of a cell or a region. A record, which you free with `geolect_outline_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // Its separate parts.
    const geolect_polygon *polygons;
    // The number of `polygons`.
    size_t polygon_count;
} geolect_outline;

// Equal steps of latitude and longitude. Cells are numbered as an image's pixels are: row by row
// from the north-west corner.
typedef struct {
    // The box that the grid covers.
    geolect_bounds bounds;
    // The number of cells from north to south, from 1 to 4,096.
    size_t rows;
    // The number of cells from west to east, from 1 to 4,096.
    size_t columns;
} geolect_grid;

// What defines a Voronoi cell.
typedef struct {
    // The cell holds positions that are nearer to this than to any other site's centre.
    geolect_lat_lon centre;
    // How far from the centre the cell reaches at most.
    double extent_km;
} geolect_site;

// One of a set of cells.
typedef struct {
    // Its number, which is also the place of its value in a surface.
    size_t index;
    // The middle of a grid cell, or the site of a Voronoi cell.
    geolect_lat_lon centre;
    // Its area on the sphere, which is above 0.
    double area_km2;
} geolect_cell;

// Frees an outline, with its polygons and rings.
void geolect_outline_free(geolect_outline *outline);

// Makes the cells of a grid.
geolect_status geolect_cells_from_grid(geolect_grid grid,
                                       geolect_cells **out,
                                       geolect_error **error);

// Makes a Voronoi cell for each of 1 to 65,536 sites, in order.
geolect_status geolect_cells_from_sites(const geolect_site *sites,
                                        size_t count,
                                        geolect_cells **out,
                                        geolect_error **error);

// The number of cells.
size_t geolect_cells_count(const geolect_cells *cells);

// Whether the cells are a grid. If they are, and `out` is not NULL, it gets their layout.
bool geolect_cells_as_grid(const geolect_cells *cells, geolect_grid *out);

// The cell with the number `index`.
geolect_status geolect_cells_get(const geolect_cells *cells,
                                 size_t index,
                                 geolect_cell *out,
                                 geolect_error **error);

// The cell that holds `position`. If none does, the status is `GEOLECT_OUTSIDE`, and `out` is left
// as it was.
geolect_status geolect_cells_at(const geolect_cells *cells,
                                geolect_lat_lon position,
                                geolect_cell *out,
                                geolect_error **error);

// The shape of one cell: a polygon, or two where the antimeridian cuts it.
geolect_status geolect_cells_outline(const geolect_cells *cells,
                                     size_t index,
                                     geolect_outline **out,
                                     geolect_error **error);

// Frees cells. Surfaces over them stay usable.
void geolect_cells_free(geolect_cells *cells);

/* ==== Surfaces and regions ==================================================================== */

// The cells that hold most of a surface's probability. They may lie in several parts. It is
// immutable, so threads may share it.
typedef struct geolect_region geolect_region;

// A value for each of a set of cells: a post's posterior, or anything of your own. It is
// immutable, so threads may share it.
//
// The functions that speak of probability take each value's share of the total, spread evenly over
// its cell. They fail if a value is negative or all are 0.
typedef struct geolect_surface geolect_surface;

// Makes a surface from a copy of `values`: one finite number for each cell.
geolect_status geolect_surface_new(const geolect_cells *cells,
                                   const double *values,
                                   size_t count,
                                   geolect_surface **out,
                                   geolect_error **error);

// A new handle to the cells that the values belong to.
geolect_status geolect_surface_cells(const geolect_surface *surface,
                                     geolect_cells **out,
                                     geolect_error **error);

// The values, in the order of the cells. They live as long as `surface`. Unless `count` is NULL, it
// gets their number.
const double *geolect_surface_values(const geolect_surface *surface, size_t *count);

// Writes each value over its cell's area, which is what a map should colour by. `out` has room for
// `capacity` numbers, and needs it for one a cell.
geolect_status geolect_surface_values_per_km2(const geolect_surface *surface,
                                              double *out,
                                              size_t capacity,
                                              geolect_error **error);

// Writes the numbers of the cells with the highest values, highest first: as many as `capacity`,
// or all if there are fewer. `count` gets how many that is.
geolect_status geolect_surface_top_cells(const geolect_surface *surface,
                                         size_t *out,
                                         size_t capacity,
                                         size_t *count,
                                         geolect_error **error);

// A copy that is scaled to sum to 1.
geolect_status geolect_surface_normalized(const geolect_surface *surface,
                                          geolect_surface **out,
                                          geolect_error **error);

// The probability inside a box.
geolect_status geolect_surface_probability_in_box(const geolect_surface *surface,
                                                  geolect_bounds bounds,
                                                  double *out,
                                                  geolect_error **error);

// The probability within a great-circle distance of `centre`.
geolect_status geolect_surface_probability_in_circle(const geolect_surface *surface,
                                                     geolect_lat_lon centre,
                                                     double radius_km,
                                                     double *out,
                                                     geolect_error **error);

// The smallest area that holds the share `level` of the probability: whole cells, taken in order
// of probability per square kilometre. `level` is above 0 and at most 1, as 0.9 is.
geolect_status geolect_surface_region(const geolect_surface *surface,
                                      double level,
                                      geolect_region **out,
                                      geolect_error **error);

// Frees a surface.
void geolect_surface_free(geolect_surface *surface);

// The numbers of its cells, densest first. They live as long as `region`. Unless `count` is NULL,
// it gets how many there are.
const size_t *geolect_region_cells(const geolect_region *region, size_t *count);

// The probability that it holds. Since cells are whole, this may be above the level asked for.
double geolect_region_probability(const geolect_region *region);

// The area of its cells.
double geolect_region_area_km2(const geolect_region *region);

// Whether one of its cells holds `position`.
geolect_status geolect_region_contains(const geolect_region *region,
                                       geolect_lat_lon position,
                                       bool *out,
                                       geolect_error **error);

// Its shape, without the edges between its cells.
geolect_status geolect_region_outline(const geolect_region *region,
                                      geolect_outline **out,
                                      geolect_error **error);

// Frees a region.
void geolect_region_free(geolect_region *region);

/* ==== Smoothing =============================================================================== */

// Shares each value of a surface with its neighbours. It is immutable, so threads may share it.
typedef struct geolect_geo_smoother geolect_geo_smoother;

// Makes a Gaussian blur, which suits any cells and keeps a surface's total. `bandwidth_km` is
// finite and above 0.
geolect_status geolect_geo_smoother_kernel(double bandwidth_km,
                                           geolect_geo_smoother **out,
                                           geolect_error **error);

// Makes the smoother of Doran, Gokhale and Dagnino (2014), which needs a grid. A cell keeps
// 1 - `alpha` of its value, and gains `alpha` times the mean of each of the `diameter` square rings
// around it, so the total changes. `alpha` is from 0 to 1, and `diameter` is 1 or more.
geolect_status geolect_geo_smoother_rings(double alpha,
                                          size_t diameter,
                                          geolect_geo_smoother **out,
                                          geolect_error **error);

// Makes a smoothed surface over the same cells.
geolect_status geolect_geo_smoother_smooth(const geolect_geo_smoother *smoother,
                                           const geolect_surface *surface,
                                           geolect_surface **out,
                                           geolect_error **error);

// Frees a smoother.
void geolect_geo_smoother_free(geolect_geo_smoother *smoother);

/* ==== Locating posts ========================================================================== */

// What sort of thing a place is.
typedef enum {
    // Anything else, or unknown.
    GEOLECT_PLACE_OTHER = 0,
    // A country or territory.
    GEOLECT_PLACE_COUNTRY = 1,
    // A state or province.
    GEOLECT_PLACE_REGION = 2,
    // A county or other second division of a country.
    GEOLECT_PLACE_COUNTY = 3,
    // A city, town, village or municipality.
    GEOLECT_PLACE_TOWN = 4,
    // A borough or other large part of a city.
    GEOLECT_PLACE_DISTRICT = 5,
    // A neighbourhood, or any other small named area.
    GEOLECT_PLACE_NEIGHBOURHOOD = 6,
    // A railway or metro station.
    GEOLECT_PLACE_STATION = 7,
    // A bus or tram stop.
    GEOLECT_PLACE_STOP = 8,
    // A street or road.
    GEOLECT_PLACE_STREET = 9,
    // A sight, museum, stadium, campus, bridge or airport.
    GEOLECT_PLACE_LANDMARK = 10,
    // A park, forest or reserve.
    GEOLECT_PLACE_PARK = 11,
    // Water, a mountain, an island or a beach.
    GEOLECT_PLACE_NATURE = 12,
    // A hotel, restaurant or shop.
    GEOLECT_PLACE_BUSINESS = 13,
    // One of the seven continents.
    GEOLECT_PLACE_CONTINENT = 14,
    // A large area without a government of its own, such as the Midwest.
    GEOLECT_PLACE_INFORMAL_REGION = 15,
} geolect_place_kind;

// The kinds of term that a post is split into.
typedef enum {
    // A word, hashtag, mention or emoji, or one character of a script without spaces.
    GEOLECT_TERM_WORD = 0,
    // Two words in a row.
    GEOLECT_TERM_PAIR = 1,
    // The first characters of a longer word.
    GEOLECT_TERM_PREFIX = 2,
} geolect_term_kind;

// Locates posts from their text, in one region or several.
//
// It is immutable, so any number of threads may query it at once. Nothing made from it needs it to
// stay, except the pointers that `_info` and `_bytes` return.
typedef struct geolect_grid_model geolect_grid_model;

// Where a post is probably from. Where there is no estimate, every number is NaN.
typedef struct {
    // The best single position.
    geolect_lat_lon location;
    // The mean distance to the true position that the model expects for such a post.
    double expected_error_km;
    // The true position is within this distance nine times in ten, for posts like those that the
    // model was trained on.
    double radius_km;
} geolect_estimate;

// A place that a text names.
typedef struct {
    // Its name in the gazetteer or the atlas. For a crossing, that is both streets' names.
    geolect_text name;
    // What sort of place it is.
    geolect_place_kind kind;
    // A point inside it, or where two streets cross.
    geolect_lat_lon location;
    // The first byte of the text that names it.
    size_t start;
    // The byte after the last.
    size_t end;
} geolect_named_place;

// A place that a text names, with all that the model knows of it. A text that is unknown is empty.
// A model that was saved before 0.3 knows no country, state or GeoNames id.
typedef struct {
    // The place, and where the text names it.
    geolect_named_place place;
    // Which text of a batch that is, from 0.
    size_t text_index;
    // The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    geolect_text country;
    // The name of the state, province or other first division that it is or lies in.
    geolect_text state;
    // That state's ISO 3166-2 code, such as "US-TX".
    geolect_text state_code;
    // Its number in GeoNames, or 0.
    uint32_t geonames_id;
    // The distance from its location that holds the place and its surroundings.
    double radius_km;
    // The probability that the text means this place.
    double confidence;
} geolect_place_details;

// The places of one text or of a batch. A record, which you free with `geolect_found_places_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // In the order of their texts, and within a text in the order that it names them.
    const geolect_place_details *places;
    // The number of `places`.
    size_t place_count;
} geolect_found_places;

// An estimate, with the place that it rests on. A record.
typedef struct {
    // Private.
    geolect_storage *storage;
    // What `geolect_grid_model_locate_within` returns.
    geolect_status status;
    // What it writes.
    geolect_estimate estimate;
    // The place that the estimate rests on, or that lies elsewhere. NULL if there is none.
    const geolect_named_place *place;
    // The same place, with all that the model knows of it. NULL if there is none.
    const geolect_place_details *details;
} geolect_named_estimate;

// What one term did for an answer.
typedef struct {
    // The term, as folded from the post.
    geolect_text text;
    // What kind of term it is.
    geolect_term_kind kind;
    // How many times likelier the term makes the answer's cell. Below 1, it speaks for elsewhere.
    double lift;
    // The centre of the cell that the term favours most.
    geolect_lat_lon peak;
} geolect_term;

// What one place did for an answer.
typedef struct {
    // The place, and where the text names it.
    geolect_named_place place;
    // Whether it lies outside the model's region.
    bool is_outside;
    // The probability that the text is about it.
    double about;
    // Its share of the posterior. The words have what no place has.
    double share;
} geolect_place_evidence;

// A post's answer and the terms and places behind it.
// A record, which you free with `geolect_explanation_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // What `geolect_grid_model_locate` returns.
    geolect_status status;
    // What `geolect_grid_model_locate` writes.
    geolect_estimate estimate;
    // The terms that counted, from the strongest support for the answer down.
    const geolect_term *terms;
    // The number of `terms`.
    size_t term_count;
    // The places that its words may name, the likeliest first.
    const geolect_place_evidence *places;
    // The number of `places`.
    size_t place_count;
} geolect_explanation;

// Reads a model file into memory.
geolect_status geolect_grid_model_load(const char *path,
                                       geolect_grid_model **out,
                                       geolect_error **error);

// Loads a model from a copy of its file's bytes.
geolect_status geolect_grid_model_from_bytes(const void *data,
                                             size_t len,
                                             geolect_grid_model **out,
                                             geolect_error **error);

// Uses a model's bytes in place, at any alignment: a mapped file, say, or an app's asset. They must
// not change until `release(context)` is called. With a NULL `release`, keep them until the model
// is freed.
geolect_status geolect_grid_model_from_borrowed(const void *data,
                                                size_t len,
                                                geolect_release_callback release,
                                                void *context,
                                                geolect_grid_model **out,
                                                geolect_error **error);

// A new handle to the model for posts that are known to be from within `bounds`. Its answers and
// posteriors lie there, and its default limit is that of the part. It shares the model's bytes.
geolect_status geolect_grid_model_within(const geolect_grid_model *model,
                                         geolect_bounds bounds,
                                         geolect_grid_model **out,
                                         geolect_error **error);

// A new handle to the model, whose `_locate` and `_places` functions take only named places with at
// least this confidence, from 0 to 1. An answer that rests on a less sure place is
// `GEOLECT_TOO_UNCERTAIN`. Explaining, evaluating and counting keep the default. It shares the
// model's bytes.
geolect_status geolect_grid_model_with_min_confidence(const geolect_grid_model *model,
                                                      double min_confidence,
                                                      geolect_grid_model **out,
                                                      geolect_error **error);

// Writes the model to `path` in one step: a failure leaves a file that was there as it was.
geolect_status geolect_grid_model_save(const geolect_grid_model *model,
                                       const char *path,
                                       geolect_error **error);

// The bytes of the model's file, which live as long as `model`. Unless `len` is NULL, it gets their
// number.
const uint8_t *geolect_grid_model_bytes(const geolect_grid_model *model, size_t *len);

// A new handle to the cells that the model's region is cut into.
geolect_status geolect_grid_model_cells(const geolect_grid_model *model,
                                        geolect_cells **out,
                                        geolect_error **error);

// Frees a model.
void geolect_grid_model_free(geolect_grid_model *model);

// Locates a post. Most posts say nothing of place, so expect these statuses often:
//
// - `GEOLECT_NO_EVIDENCE`: there is no estimate.
// - `GEOLECT_TOO_UNCERTAIN`: the expected error is above its region's `max_error_km`, or the region
//   or the named place is in doubt. `out` gets the best guess all the same.
// - `GEOLECT_ELSEWHERE`: the post seems not to be from the model's region, and there is no estimate.
geolect_status geolect_grid_model_locate(const geolect_grid_model *model,
                                         geolect_text text,
                                         geolect_estimate *out,
                                         geolect_error **error);

// As `geolect_grid_model_locate`, with your own limit on the expected error. With `INFINITY`, every
// post that has a known term is placed.
geolect_status geolect_grid_model_locate_within(const geolect_grid_model *model,
                                                geolect_text text,
                                                double max_error_km,
                                                geolect_estimate *out,
                                                geolect_error **error);

// Locates `count` posts, and writes an estimate and a status for each. A text that is invalid gets
// a failure as its own status, and does not fail the call. For the usual limit, pass the model's
// `default_max_error_km`.
geolect_status geolect_grid_model_locate_batch(const geolect_grid_model *model,
                                               const geolect_text *texts,
                                               size_t count,
                                               double max_error_km,
                                               size_t threads,
                                               geolect_estimate *estimates,
                                               geolect_status *statuses,
                                               geolect_error **error);

// The probability that a post is from each cell. For a text with no known term, such as the empty
// text, that is the prior.
geolect_status geolect_grid_model_posterior(const geolect_grid_model *model,
                                            geolect_text text,
                                            geolect_surface **out,
                                            geolect_error **error);

// The probability that a post is from each cell, before its text is read.
geolect_status geolect_grid_model_prior(const geolect_grid_model *model,
                                        geolect_surface **out,
                                        geolect_error **error);

// Finds every place that a text of any length names. A name that only points to a place, as in
// "Haitian" or "Toronto Police", is left out. A model without places finds none.
geolect_status geolect_grid_model_places(const geolect_grid_model *model,
                                         geolect_text text,
                                         geolect_found_places **out,
                                         geolect_error **error);

// As `geolect_grid_model_places`, for `count` texts. If one is invalid, the call fails and says which.
geolect_status geolect_grid_model_places_batch(const geolect_grid_model *model,
                                               const geolect_text *texts,
                                               size_t count,
                                               size_t threads,
                                               geolect_found_places **out,
                                               geolect_error **error);

// Frees found places, with their texts.
void geolect_found_places_free(geolect_found_places *places);

// As `geolect_grid_model_locate_within`, and also names the place. The call succeeds for any valid
// text, and the post's own status is in the record.
geolect_status geolect_grid_model_locate_named(const geolect_grid_model *model,
                                               geolect_text text,
                                               double max_error_km,
                                               geolect_named_estimate **out,
                                               geolect_error **error);

// As `geolect_grid_model_locate_batch`. `out` also gets the place that each estimate rests on, or that
// lies elsewhere, for the texts that have one.
geolect_status geolect_grid_model_locate_named_batch(const geolect_grid_model *model,
                                                     const geolect_text *texts,
                                                     size_t count,
                                                     double max_error_km,
                                                     size_t threads,
                                                     geolect_estimate *estimates,
                                                     geolect_status *statuses,
                                                     geolect_found_places **out,
                                                     geolect_error **error);

// Frees a named estimate, with its place.
void geolect_named_estimate_free(geolect_named_estimate *estimate);

// A new handle to the built-in model of the whole globe, which needs no training. Its answer is the
// place that a text is about, which is often not where it was written. It fails in a library that
// was built without the atlas.
geolect_status geolect_grid_model_world(geolect_grid_model **out, geolect_error **error);

// Locates a post and says why. Whether it is placed is the record's status, not the call's.
geolect_status geolect_grid_model_explain(const geolect_grid_model *model,
                                          geolect_text text,
                                          geolect_explanation **out,
                                          geolect_error **error);

// Frees an explanation, with its terms and places.
void geolect_explanation_free(geolect_explanation *explanation);

/* ==== Counting a set of posts ================================================================= */

// What `geolect_census_count_by` counts in.
typedef enum {
    // Countries and territories.
    GEOLECT_BY_COUNTRY = 0,
    // States, provinces and other first divisions of countries.
    GEOLECT_BY_STATE = 1,
    // The places that posts name, of any kind. Posts that are placed by their words count for towns.
    GEOLECT_BY_PLACE = 2,
} geolect_count_by;

// A part of the globe to count posts in, such as a district. It is immutable, so threads may share it.
typedef struct geolect_area geolect_area;

// Where a set of posts is from. A model with training posts estimates it: uncertain posts count too, and
// those that say nothing are taken to be spread like the others. A model without posts counts each placed
// post once, and leaves out the rest. It is immutable, so threads may share it.
typedef struct geolect_census geolect_census;

// Takes any number of posts in bounded memory, to estimate where they are from. While one thread adds to
// it, no other may use it.
typedef struct geolect_counter geolect_counter;

// A place that alone settled posts, as all do in a model without training posts.
typedef struct {
    // The place, and where the first of those posts names it.
    geolect_named_place place;
    // Its share of the census's posts.
    double share;
} geolect_place_share;

// What became of the posts of a census. A record, which belongs to the census.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The posts that are counted. Every share is a fraction of these.
    uint64_t posts;
    // The posts that were left out, as they seem not to be from the model's region.
    uint64_t elsewhere;
    // Of `posts`, those that say something of place.
    double informative;
    // Largest first.
    const geolect_place_share *places;
    // The number of `places`.
    size_t place_count;
    // The posts that a model without training posts left out, as it found no place in them.
    uint64_t unplaced;
} geolect_census_info;

// The part of a set of posts that is in one area.
typedef struct {
    // The number of posts, which is seldom whole if it is an estimate.
    double posts;
    // That, as a fraction of the census's posts.
    double share;
    // The true share is from here to `high` nine times in ten. Both are NaN for a model without posts.
    double low;
    // The upper end of that interval.
    double high;
} geolect_share;

// A country, state or place, with its posts.
typedef struct {
    // Where two in one country have the same name, the state follows it after a comma.
    geolect_text name;
    // The ISO 3166-1 alpha-2 code of the country that it is or lies in, or empty.
    geolect_text country;
    // A point inside it.
    geolect_lat_lon location;
    // Its part of the posts.
    geolect_share share;
} geolect_counted_place;

// The posts of a census in each country, state or place that has any. A record.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The one with most posts first.
    const geolect_counted_place *places;
    // The number of `places`.
    size_t place_count;
    // What falls in none.
    geolect_share outside;
    // Of those, the posts that name a place too large for any one, as a country is for its states.
    uint64_t too_large;
} geolect_breakdown;

// Makes the area that any of `polygons` covers. Their rings may run either way, need not be closed,
// and may cross the antimeridian: an edge that spans over 180 degrees goes the short way. A ring that
// crosses itself keeps all its loops.
geolect_status geolect_area_new(const geolect_polygon *polygons,
                                size_t count,
                                geolect_area **out,
                                geolect_error **error);

// Whether one of its rings crossed itself.
bool geolect_area_was_repaired(const geolect_area *area);

// Its size on the sphere, which is 0 if its rings enclose nothing.
double geolect_area_km2(const geolect_area *area);

// Its shape, as valid polygons.
geolect_status geolect_area_outline(const geolect_area *area,
                                    geolect_outline **out,
                                    geolect_error **error);

// Frees an area.
void geolect_area_free(geolect_area *area);

// Starts a count. The counter keeps the model alive.
geolect_status geolect_grid_model_counter(const geolect_grid_model *model,
                                          size_t threads,
                                          geolect_counter **out,
                                          geolect_error **error);

// Adds `count` posts. If one is invalid, none is added.
geolect_status geolect_counter_add(geolect_counter *counter,
                                   const geolect_text *texts,
                                   size_t count,
                                   geolect_error **error);

// Estimates where the posts so far are from. It fails with `GEOLECT_ERROR_TOO_LITTLE_DATA` if each is
// from elsewhere, or has no term or place that the model knows.
geolect_status geolect_counter_finish(const geolect_counter *counter,
                                      geolect_census **out,
                                      geolect_error **error);

// Frees a counter.
void geolect_counter_free(geolect_counter *counter);

// What became of the posts. It lives as long as `census`.
const geolect_census_info *geolect_census_get_info(const geolect_census *census);

// The share of the posts that is from each of the model's cells. A country or other wide place that
// mostly lies outside its cell is in none.
geolect_status geolect_census_surface(const geolect_census *census,
                                      geolect_surface **out,
                                      geolect_error **error);

// Writes each cell's share of the posts over its usual share, or NaN where no training post was. `out`
// has room for `capacity` numbers, and needs it for one a cell.
geolect_status geolect_census_relative(const geolect_census *census,
                                       double *out,
                                       size_t capacity,
                                       geolect_error **error);

// Writes to `shares` the part of the posts that is from each of `count` areas. Where areas overlap, a
// post counts in each. A named place counts whole in the area that holds its point, unless most of it lies
// outside that area. Unless `outside` is NULL, it gets what falls in none.
geolect_status geolect_census_count(const geolect_census *census,
                                    const geolect_area *const *areas,
                                    size_t count,
                                    geolect_share *shares,
                                    geolect_share *outside,
                                    geolect_error **error);

// The part of the posts that is from each country, state or place. `by` is a `geolect_count_by`. For a
// model with training posts, it fails if the library was built without the atlas.
geolect_status geolect_census_count_by(const geolect_census *census,
                                       uint32_t by,
                                       geolect_breakdown **out,
                                       geolect_error **error);

// Frees a breakdown.
void geolect_breakdown_free(geolect_breakdown *breakdown);

// Frees a census, with its info.
void geolect_census_free(geolect_census *census);

/* ==== Training ================================================================================ */

// How the bigram method turns a cell's counts into probabilities.
typedef enum {
    // Modified Kneser-Ney: the default.
    GEOLECT_LANGUAGE_MODEL_KNESER_NEY = 0,
    // A fixed mix of the bigram's and the unigram's frequencies.
    GEOLECT_LANGUAGE_MODEL_INTERPOLATED = 1,
} geolect_language_model;

// The bigram method's switches. Only the first is on by default.
typedef enum {
    // Words that occur once, and unknown words, count as one and the same word.
    GEOLECT_BIGRAM_MISC = 1,
    // Words with a character outside ASCII are dropped.
    GEOLECT_BIGRAM_ENGLISH_ONLY = 2,
    // A hashtag counts, as the word without its sign.
    GEOLECT_BIGRAM_KEEP_HASHTAGS = 4,
    // A mention counts.
    GEOLECT_BIGRAM_KEEP_MENTIONS = 8,
    // Links count, all as one word.
    GEOLECT_BIGRAM_KEEP_LINKS = 16,
    // Each ASCII punctuation mark counts as a word.
    GEOLECT_BIGRAM_KEEP_PUNCTUATION = 32,
} geolect_bigram_flag;

// The options of the bigram method of Doran, Gokhale and Dagnino (2014). Training checks their
// ranges. While one thread sets one, no other may use them.
typedef struct geolect_bigram_options geolect_bigram_options;

// Posts gathered for training. It keeps about four bytes a word, and no post's text. While one
// thread adds to it, no other may use it.
typedef struct geolect_corpus geolect_corpus;

// Places for a model to learn the names of. While one thread adds to it, no other may use it.
typedef struct geolect_gazetteer geolect_gazetteer;

// The options for training a `geolect_grid_model`. Training checks their ranges, and leaves them as
// they are. While one thread sets one, no other may use the trainer.
typedef struct geolect_trainer geolect_trainer;

// A geotagged post.
typedef struct {
    // What was written, in any script.
    geolect_text text;
    // Where it was written.
    geolect_lat_lon location;
    // Anything that is the same for all of one person's posts, or empty. No model stores it.
    geolect_text author;
} geolect_post;

// A place for a gazetteer. Only its name and location are needed: leave the rest as zeros.
typedef struct {
    // The name that answers show.
    geolect_text name;
    // Its centre, or a point on it.
    geolect_lat_lon location;
    // A `geolect_place_kind`.
    uint32_t kind;
    // How many people live there.
    uint64_t population;
    // Its radius. With 0, it is taken from the line, or from the kind and the population.
    double extent_km;
    // Its other names, in any language.
    const geolect_text *alternate_names;
    // The number of `alternate_names`.
    size_t alternate_name_count;
    // The course of a street. Add each segment as a place of the same name, and they become one.
    const geolect_lat_lon *line;
    // The number of positions in `line`.
    size_t line_count;
} geolect_gazetteer_place;

// What a bigram model was trained with, given or chosen. A record that belongs to its model.
typedef struct {
    // The paper's g.
    size_t grid;
    // The paper's alpha.
    double alpha;
    // The paper's d.
    size_t diameter;
    // How counts became probabilities.
    geolect_language_model language_model;
    // The bigram's weight in the interpolated model.
    double bigram_weight;
    // How many of the most frequent words were dropped.
    size_t stopwords;
    // The sum of each `geolect_bigram_flag` that was on.
    uint32_t flags;
} geolect_bigram_settings;

// Makes an empty corpus.
geolect_corpus *geolect_corpus_new(void);

// Adds a post. After a failure the corpus still holds the earlier ones.
geolect_status geolect_corpus_push(geolect_corpus *corpus,
                                   const geolect_post *post,
                                   geolect_error **error);

// The number of posts.
size_t geolect_corpus_count(const geolect_corpus *corpus);

// Frees a corpus.
void geolect_corpus_free(geolect_corpus *corpus);

// Makes an empty gazetteer.
geolect_gazetteer *geolect_gazetteer_new(void);

// Adds a place. Names that are blank or over 250 bytes are left out, and a place with no other is
// refused. After a failure the gazetteer still holds the earlier places.
geolect_status geolect_gazetteer_push(geolect_gazetteer *gazetteer,
                                      const geolect_gazetteer_place *place,
                                      geolect_error **error);

// As `geolect_gazetteer_push`, with the name or ISO 3166 code of the place's country and of its state,
// and its number in GeoNames or 0. An empty country or state is taken from the place's location.
geolect_status geolect_gazetteer_push_with_details(geolect_gazetteer *gazetteer,
                                                   const geolect_gazetteer_place *place,
                                                   geolect_text country,
                                                   geolect_text state,
                                                   uint32_t geonames_id,
                                                   geolect_error **error);

// The number of places.
size_t geolect_gazetteer_count(const geolect_gazetteer *gazetteer);

// Frees a gazetteer.
void geolect_gazetteer_free(geolect_gazetteer *gazetteer);

// Trains a model. `trainer` may be NULL, for the defaults. `corpus` stays as it is, so it can be
// used again. The same posts and options give the same bytes on one machine.
geolect_status geolect_grid_model_train(const geolect_corpus *corpus,
                                        const geolect_trainer *trainer,
                                        geolect_grid_model **out,
                                        geolect_error **error);

// As `geolect_grid_model_train`, and also learns the names in `gazetteer`. `corpus` may then be small,
// or NULL. The model's region is the trainer's bounds, or else wherever the posts or places are.
geolect_status geolect_grid_model_train_with_gazetteer(const geolect_corpus *corpus,
                                                       const geolect_gazetteer *gazetteer,
                                                       const geolect_trainer *trainer,
                                                       geolect_grid_model **out,
                                                       geolect_error **error);

// Makes a trainer with the default options.
geolect_trainer *geolect_trainer_new(void);

// The most cells for the adaptive method, from 1 to 2,048. The default is 128.
void geolect_trainer_set_cells(geolect_trainer *trainer, size_t cells);

// Drops the posts outside `bounds`.
geolect_status geolect_trainer_set_bounds(geolect_trainer *trainer,
                                          geolect_bounds bounds,
                                          geolect_error **error);

// Keeps only the terms that this many authors used. The default, 2, keeps anyone from probing a
// model for where one person wrote a phrase. The paper's method has 1.
void geolect_trainer_set_min_authors(geolect_trainer *trainer, size_t authors);

// Says that the posts without an author are by many people, who are then inferred. No mention is
// kept. Otherwise those posts count as one person's, and a corpus of them is refused with
// `GEOLECT_ERROR_TOO_LITTLE_DATA`.
void geolect_trainer_set_anonymous(geolect_trainer *trainer, bool anonymous);

// Whether to copy the region's towns, and well-known names from beyond it, from the built-in atlas.
// That is the default, unless the library was built without one.
void geolect_trainer_set_atlas(geolect_trainer *trainer, bool atlas);

// Makes the whole globe the model's region, with every place of the built-in atlas beside those of the
// gazetteer. It needs the atlas and the adaptive method, and takes no bounds.
void geolect_trainer_set_world(geolect_trainer *trainer,
                               bool world);

// Keeps mentions that fewer than three authors used. They point to one person's neighbourhood, so
// leave this off for a model that is shipped.
void geolect_trainer_set_keep_rare_mentions(geolect_trainer *trainer, bool keep);

// Keeps the model's file within `bytes`, by keeping the terms and places that are worth most. The
// default, 0, is 64 MB for the adaptive method, and no limit for the bigram method.
void geolect_trainer_set_max_size(geolect_trainer *trainer, size_t bytes);

// Chooses the bigram method, with a copy of `options`. NULL goes back to the adaptive method, which
// is the default and is more accurate.
void geolect_trainer_set_bigram(geolect_trainer *trainer, const geolect_bigram_options *options);

// The default, 0, is one thread for each core. The result is the same for any number.
void geolect_trainer_set_threads(geolect_trainer *trainer, size_t threads);

// Has `callback` called with `context` as training goes on. NULL stops that.
void geolect_trainer_set_progress(geolect_trainer *trainer,
                                  geolect_progress_callback callback,
                                  void *context);

// Checks the options as training does, so that you can fail before gathering a large corpus.
geolect_status geolect_trainer_check(const geolect_trainer *trainer, geolect_error **error);

// Frees a trainer.
void geolect_trainer_free(geolect_trainer *trainer);

// Makes the default options: a grid of 8 by 8, with alpha and d chosen on held-out authors.
geolect_bigram_options *geolect_bigram_options_new(void);

// Makes the paper's own options: g = 8, alpha = 0.9, d = 8, 200 stopwords and English only.
geolect_bigram_options *geolect_bigram_options_paper(void);

// The paper's g: the region is cut into g rows and g columns. From 1 to 128.
void geolect_bigram_options_set_grid(geolect_bigram_options *options, size_t grid);

// The paper's alpha, the weight of a cell's neighbours, from 0 to 1.
void geolect_bigram_options_set_alpha(geolect_bigram_options *options, double alpha);

// The paper's d, the number of rings of neighbours, from 1 to g.
void geolect_bigram_options_set_diameter(geolect_bigram_options *options, size_t diameter);

// `language_model` is a `geolect_language_model`.
geolect_status geolect_bigram_options_set_language_model(geolect_bigram_options *options,
                                                         uint32_t language_model,
                                                         geolect_error **error);

// The paper's lambda, the bigram's weight in the interpolated model: at least 0 and below 1. The
// default is 0.5.
void geolect_bigram_options_set_bigram_weight(geolect_bigram_options *options, double weight);

// How many of the most frequent words to drop. By default 200, or 1% of the distinct words if that
// is fewer.
void geolect_bigram_options_set_stopwords(geolect_bigram_options *options, size_t words);

// Switches one `geolect_bigram_flag`.
geolect_status geolect_bigram_options_set_flag(geolect_bigram_options *options,
                                               uint32_t flag,
                                               bool on,
                                               geolect_error **error);

// Frees bigram options.
void geolect_bigram_options_free(geolect_bigram_options *options);

/* ==== What a model says about itself ========================================================== */

// The training posts that were left out for one reason.
typedef struct {
    // The reason, for display, such as "retweeted".
    geolect_text reason;
    // The number of posts.
    uint64_t posts;
} geolect_dropped;

// One region of a model, which has its own cells, limit and radius.
typedef struct {
    // A box around its training posts.
    geolect_bounds bounds;
    // Those posts.
    uint64_t posts;
    // Their authors.
    uint64_t authors;
    // The number of its first cell among the model's.
    size_t first_cell;
    // The number of its cells.
    size_t cell_count;
    // The best answer for a post of which only its region is known.
    geolect_lat_lon constant_guess;
    // The largest expected error with which it places a post by default.
    double max_error_km;
} geolect_model_region;

// How a model was trained, and how well it did. A record that belongs to its model.
typedef struct {
    // Private.
    geolect_storage *storage;
    // A box around the training posts.
    geolect_bounds region;
    // The best answer for a post of which nothing is known: the middle of the training posts.
    geolect_lat_lon constant_guess;
    // The largest of the regions' limits. Wherever a limit is asked for, this very number stands
    // for all the rules of `geolect_grid_model_locate`.
    double default_max_error_km;
    // The posts that it learned from.
    uint64_t posts;
    // Their authors, named or inferred.
    uint64_t authors;
    // The terms that it knows.
    uint64_t terms;
    // The posts that it was given and left out, for each reason that applied.
    const geolect_dropped *dropped;
    // The number of `dropped`.
    size_t dropped_count;
    // The mean error on authors that it had not seen, among posts with a known term. It is NaN if
    // there were too few authors to try. The radius then spans the whole region.
    double held_out_mean_km;
    // The median error on the same posts, or NaN.
    double held_out_median_km;
    // The constant guess's mean error on the same posts, or NaN.
    double held_out_constant_mean_km;
    // The bigram method's settings, or NULL if the method is adaptive.
    const geolect_bigram_settings *bigram;
    // What `geolect_trainer_set_cells` set.
    size_t max_cells;
    // What `geolect_trainer_set_bounds` set, or NULL.
    const geolect_bounds *bounds;
    // What `geolect_trainer_set_min_authors` set.
    size_t min_authors;
    // What `geolect_trainer_set_max_size` set, or 0.
    size_t max_size;
    // What `geolect_trainer_set_keep_rare_mentions` set.
    bool keep_rare_mentions;
    // Whether most posts came without an author. The held-out error and the radius may then be
    // too hopeful for other people's posts.
    bool authors_inferred;
    // What `geolect_trainer_set_anonymous` set.
    bool anonymous;
    // The parts of the globe that it has a table for.
    const geolect_model_region *regions;
    // The number of `regions`.
    size_t region_count;
    // The places that it knows by name.
    uint64_t places;
    // Whether some are from the built-in atlas.
    bool atlas;
} geolect_model_info;

// The terms that mark out one cell.
typedef struct {
    // Up to five, best first. Three or more authors used each word or pair in them.
    const geolect_text *terms;
    // The number of `terms`.
    size_t term_count;
} geolect_cell_terms;

// Each cell's most local terms. A record, which you free with `geolect_local_terms_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // In the order of the model's cells.
    const geolect_cell_terms *cells;
    // The number of `cells`.
    size_t cell_count;
} geolect_local_terms;

// How the model was trained, and how well it did. The record belongs to `model`.
const geolect_model_info *geolect_grid_model_info(const geolect_grid_model *model);

// Lists the terms that mark out each of the model's cells.
geolect_status geolect_grid_model_local_terms(const geolect_grid_model *model,
                                              geolect_local_terms **out,
                                              geolect_error **error);

// Frees a list of local terms.
void geolect_local_terms_free(geolect_local_terms *terms);

/* ==== Evaluating a model ====================================================================== */

// The distances from some posts' estimates to their true positions. It belongs to the record that
// points to it, and is immutable, so threads may share it.
typedef struct geolect_distances geolect_distances;

// What became of one post in an evaluation.
typedef struct {
    // Where the post was written.
    geolect_lat_lon truth;
    // The best guess, however uncertain. It is NaN if the model knows none of the post's terms.
    geolect_estimate estimate;
    // The distance to the truth from the estimate or, without one, from the constant guess.
    double error_km;
    // Whether the model places the post by default.
    bool placed;
    // Whether the posterior's 90% region holds the truth.
    bool in_region;
} geolect_outcome;

// How well a model locates posts whose positions are known. A record, which you free with
// `geolect_evaluation_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // Each post in order, less those at exactly 0,0, which stands for a missing position.
    const geolect_outcome *outcomes;
    // The number of `outcomes`.
    size_t outcome_count;
    // The errors of all posts. One with no known term is scored at the constant guess.
    const geolect_distances *all;
    // The errors of the posts that are placed by default, or NULL if none is.
    const geolect_distances *placed;
    // The errors of always answering with the constant guess: the figure to beat.
    const geolect_distances *constant;
    // The share of posts that are placed by default.
    double share_placed;
    // Of the posts with an estimate, the share whose radius holds the truth, or NaN. It should be
    // near 0.9.
    double radius_coverage;
    // The same, among the posts that are placed by default.
    double placed_radius_coverage;
    // The share of all posts whose 90% region holds the truth.
    double region_coverage;
    // Round distances that suit the region, for `geolect_distances_share_within`.
    const double *thresholds_km;
    // The number of `thresholds_km`.
    size_t threshold_count;
    // The number of posts that lie outside the model's region. They count in every figure.
    size_t outside;
} geolect_evaluation;

// Each post's error, smallest first. They live as long as `errors`. Unless `count` is NULL, it gets
// their number.
const double *geolect_distances_sorted_km(const geolect_distances *errors, size_t *count);

// The mean error.
double geolect_distances_mean_km(const geolect_distances *errors);

// The error that `share` of the posts are within: the median for 0.5.
double geolect_distances_quantile_km(const geolect_distances *errors, double share);

// The share of the posts whose error is at most `km`.
double geolect_distances_share_within(const geolect_distances *errors, double km);

// Measures a model on posts. For a fair figure, their authors should be new to it.
geolect_status geolect_grid_model_evaluate(const geolect_grid_model *model,
                                           const geolect_post *posts,
                                           size_t count,
                                           geolect_evaluation **out,
                                           geolect_error **error);

// Frees an evaluation, with its outcomes and distances.
void geolect_evaluation_free(geolect_evaluation *evaluation);

/* ==== Tuning the bigram method ================================================================ */

// How a search divides posts into its three parts.
typedef enum {
    // Each author's posts stay together, so the errors are those for new authors: the default.
    GEOLECT_SPLIT_AUTHOR = 0,
    // Posts are dealt out singly, as in the paper. A model then partly recognises its authors.
    GEOLECT_SPLIT_POST = 1,
} geolect_split;

// The options for the parameter search of Doran, Gokhale and Dagnino (2014). The search checks
// their ranges. While one thread sets one, no other may use the tuner.
typedef struct geolect_tuner geolect_tuner;

// One point of a search, and how it did.
typedef struct {
    // The paper's g.
    size_t grid;
    // The paper's alpha.
    double alpha;
    // The paper's d.
    size_t diameter;
    // The mean error on the held-out posts.
    double mean_error_km;
} geolect_tried_setting;

// The result of a search. A record, which you free with `geolect_tuning_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The box that the grids cover.
    geolect_bounds bounds;
    // The number of posts that the language models were trained on.
    size_t training_posts;
    // The number of posts that the settings were compared on.
    size_t held_out_posts;
    // The number of posts that the winner was tested on.
    size_t test_posts;
    // Every setting tried, in order of g, then d, then alpha.
    const geolect_tried_setting *tried;
    // The number of `tried`.
    size_t tried_count;
    // The setting with the least error.
    geolect_tried_setting best;
    // The winner's options, for `geolect_trainer_set_bigram`. They belong to this record.
    const geolect_bigram_options *options;
    // The winner's test errors.
    const geolect_distances *test;
    // The test errors at the winner's g and alpha, for each d from 1 to `best.grid`.
    const geolect_distances *const *test_by_diameter;
    // The test errors at the paper's own g = 8, alpha = 0.9 and d = 8.
    const geolect_distances *test_at_paper_settings;
    // The test errors of always answering with the middle of the training posts.
    const geolect_distances *test_constant;
    // That answer's mean error on the held-out posts.
    double held_out_constant_km;
    // The posts that were left out before the split, for each reason that applied.
    const geolect_dropped *dropped;
    // The number of `dropped`.
    size_t dropped_count;
} geolect_tuning;

// Searches for the bigram method's g, alpha and d. It trains on 70% of the posts, compares settings
// on 15%, and tests the winner on the rest. `tuner` may be NULL, for the defaults. `corpus` stays as
// it is.
geolect_status geolect_grid_model_tune(const geolect_corpus *corpus,
                                       const geolect_tuner *tuner,
                                       geolect_tuning **out,
                                       geolect_error **error);

// Makes a tuner with the default options.
geolect_tuner *geolect_tuner_new(void);

// Copies the preprocessing and the language model from `options`. NULL goes back to the defaults.
void geolect_tuner_set_options(geolect_tuner *tuner, const geolect_bigram_options *options);

// Tries each g from `first` to `last`. The default is the paper's, 5 to 15.
void geolect_tuner_set_grids(geolect_tuner *tuner, size_t first, size_t last);

// `split` is a `geolect_split`.
geolect_status geolect_tuner_set_split(geolect_tuner *tuner, uint32_t split, geolect_error **error);

// Another seed gives another split. The default is 0.
void geolect_tuner_set_seed(geolect_tuner *tuner, uint64_t seed);

// Lays the grids over `bounds`, and drops the posts outside. By default they span the posts.
geolect_status geolect_tuner_set_bounds(geolect_tuner *tuner,
                                        geolect_bounds bounds,
                                        geolect_error **error);

// As `geolect_trainer_set_min_authors`.
void geolect_tuner_set_min_authors(geolect_tuner *tuner, size_t authors);

// As `geolect_trainer_set_anonymous`.
void geolect_tuner_set_anonymous(geolect_tuner *tuner, bool anonymous);

// The default, 0, is one thread for each core. The result is the same for any number.
void geolect_tuner_set_threads(geolect_tuner *tuner, size_t threads);

// Has `callback` called with `context` as the search goes on. NULL stops that.
void geolect_tuner_set_progress(geolect_tuner *tuner,
                                geolect_progress_callback callback,
                                void *context);

// Checks the options as the search does, so that you can fail before gathering a large corpus.
geolect_status geolect_tuner_check(const geolect_tuner *tuner, geolect_error **error);

// Frees a tuner.
void geolect_tuner_free(geolect_tuner *tuner);

// Frees the result of a search.
void geolect_tuning_free(geolect_tuning *tuning);

/* ==== Translating names ======================================================================= */

// Where a translation comes from.
typedef enum {
    // A gazetteer, or a name that the map already has.
    GEOLECT_SOURCE_GAZETTEER = 0,
    // The photos' tags.
    GEOLECT_SOURCE_PHOTOS = 1,
    // The name itself, which is bilingual.
    GEOLECT_SOURCE_NAME = 2,
    // The built-in atlas of countries, states and towns.
    GEOLECT_SOURCE_ATLAS = 3,
    // A spelling made by rule, and in the style of the names that are known.
    GEOLECT_SOURCE_COMPOSED = 4,
} geolect_source;

// How a target chooses among candidates.
typedef enum {
    // Weighs counts, places, sound, meaning and language, and abstains when unsure: the default.
    GEOLECT_TRANSLATION_RANKED = 0,
    // The method of Lee, Lee and Hwang (2014), with all its parts.
    GEOLECT_TRANSLATION_PAPER = 1,
    // A baseline: the candidate that sounds most like the name.
    GEOLECT_TRANSLATION_SOUND = 2,
    // A baseline: the gazetteer, and nothing from the photos.
    GEOLECT_TRANSLATION_GAZETTEER = 3,
} geolect_translation_method;

// What the paper's method ranks candidates by.
typedef enum {
    // FB: the photos that have both tags.
    GEOLECT_PAPER_FREQUENCY = 0,
    // SB: that number times the candidate's scarcity.
    GEOLECT_PAPER_SCARCITY = 1,
    // FB for the regions at the top of the hierarchy or above others, and SB for all other names.
    GEOLECT_PAPER_FREQUENCY_THEN_SCARCITY = 2,
} geolect_paper_score;

// Translates place names by the tags that photographers give them in several languages. To use it,
// make a `geolect_target` for a language.
//
// It is immutable, so threads may share it. Nothing made from it needs it to stay, except the
// pointers that `_info` and `_bytes` return.
typedef struct geolect_tag_translator geolect_tag_translator;

// A translator prepared for one language and one map. Any number of threads may query it at once.
// While one thread sets an option, no other may use it. An option that fails changes nothing.
typedef struct geolect_target geolect_target;

// What a translator was made from. A record that belongs to its translator.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The photos mined.
    uint64_t photos;
    // Those of them that had a position.
    uint64_t located_photos;
    // The people who took them.
    uint64_t owners;
    // The tags and gazetteer names that it knows. Spellings of one name count once.
    uint64_t tags;
    // The pairs of tags that share a photo, or once cut down, the mined translations kept.
    uint64_t pairs;
    // The regions in its hierarchy.
    uint64_t regions;
    // The entries in its gazetteer.
    uint64_t gazetteer_entries;
    // The only language that it answers in if it was cut down, and otherwise empty.
    geolect_text language;
} geolect_translator_info;

// A name on a map. Zero the rest if you know only the name.
typedef struct {
    // The name, in the map's language.
    geolect_text name;
    // Where the place is, which tells it from its namesakes.
    geolect_lat_lon location;
    // Whether `location` is known.
    bool has_location;
} geolect_place;

// A translation that is already known, and so wins over anything mined.
typedef struct {
    // The name. With a position, the entry does not apply to distant namesakes.
    geolect_place place;
    // The language of `translation`, as a BCP 47 tag such as "en" or "zh-Hant".
    geolect_text language;
    // The name in `language`.
    geolect_text translation;
} geolect_gazetteer_entry;

// A possible translation.
typedef struct {
    // The best-written form seen.
    geolect_text text;
    // The probability that it is right. The paper's method and the sound baseline give NaN.
    double confidence;
    // What the method ranks by.
    double score;
    // From the centre of the name's photos to that of the candidate's, or NaN.
    double distance_km;
    // The photos tagged with both the name and the candidate.
    uint32_t photos;
    // The people who took those photos.
    uint32_t owners;
    // Where it comes from.
    geolect_source source;
} geolect_candidate;

// The answer for one name. A record, which you free with `geolect_answer_free` unless it is part
// of another record.
typedef struct {
    // Private.
    geolect_storage *storage;
    // `GEOLECT_OK`, `GEOLECT_UNKNOWN_NAME`, `GEOLECT_NO_CANDIDATE`, `GEOLECT_TOO_UNCERTAIN` or
    // `GEOLECT_SAME_NAME`.
    geolect_status status;
    // The first candidate's text if the status is `GEOLECT_OK`, and otherwise empty.
    geolect_text translation;
    // The best candidate, even if it is too uncertain to use, and then the runners-up.
    const geolect_candidate *candidates;
    // The number of `candidates`.
    size_t candidate_count;
} geolect_answer;

// A name found among the tags, with its translation.
typedef struct {
    // The name in its best-written form, and the centre of its photos.
    geolect_place place;
    // How far its photos lie from that centre, or NaN. It is small for a landmark, and large for a
    // word such as "cat".
    double spread_km;
    // Its answer, whose status is `GEOLECT_OK`.
    const geolect_answer *answer;
} geolect_found_name;

// All that a target is sure of. A record, which you free with `geolect_found_names_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The most photographed first.
    const geolect_found_name *names;
    // The number of `names`.
    size_t name_count;
} geolect_found_names;

// All the candidates for a name. A record, which you free with `geolect_ranking_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // Best first.
    const geolect_candidate *candidates;
    // The number of `candidates`.
    size_t candidate_count;
} geolect_ranking;

// A translator without photos. It answers from the atlas, from bilingual names, and by composing.
geolect_status geolect_tag_translator_world(geolect_tag_translator **out, geolect_error **error);

// Reads a translator's file into memory.
geolect_status geolect_tag_translator_load(const char *path,
                                           geolect_tag_translator **out,
                                           geolect_error **error);

// Loads a translator from a copy of its file's bytes.
geolect_status geolect_tag_translator_from_bytes(const void *data,
                                                 size_t len,
                                                 geolect_tag_translator **out,
                                                 geolect_error **error);

// Uses a translator's bytes in place, at any alignment. They must not change until
// `release(context)` is called. With a NULL `release`, keep them until the translator and all its
// targets are freed, and also any translator that is cut down from those.
geolect_status geolect_tag_translator_from_borrowed(const void *data,
                                                    size_t len,
                                                    geolect_release_callback release,
                                                    void *context,
                                                    geolect_tag_translator **out,
                                                    geolect_error **error);

// Writes the translator to `path` in one step: a failure leaves a file that was there as it was.
geolect_status geolect_tag_translator_save(const geolect_tag_translator *translator,
                                           const char *path,
                                           geolect_error **error);

// The bytes of the translator's file, which live as long as `translator`. Unless `len` is NULL, it
// gets their number.
const uint8_t *geolect_tag_translator_bytes(const geolect_tag_translator *translator, size_t *len);

// What the translator was made from. The record belongs to `translator`.
const geolect_translator_info *geolect_tag_translator_info(const geolect_tag_translator *translator);

// Frees a translator. Its targets stay usable.
void geolect_tag_translator_free(geolect_tag_translator *translator);

// Prepares to translate into `language`, a BCP 47 tag such as "en" or "zh-Hant". Of the map's
// names, the default method learns from the bilingual ones, and only the paper's pruning needs
// the rest. They may be NULL and 0.
geolect_status geolect_tag_translator_target(const geolect_tag_translator *translator,
                                             geolect_text language,
                                             const geolect_place *map_names,
                                             size_t count,
                                             geolect_target **out,
                                             geolect_error **error);

// Sets the confidence that an answer needs, from 0 (always give the best guess) to 1.
geolect_status geolect_target_set_min_confidence(geolect_target *target,
                                                 double min_confidence,
                                                 geolect_error **error);

// `method` is a `geolect_translation_method`. A translator that was cut down has only the default
// and the gazetteer.
geolect_status geolect_target_set_method(geolect_target *target,
                                         uint32_t method,
                                         geolect_error **error);

// Chooses the paper's method with only some of its parts.
//
// - `score` is a `geolect_paper_score`.
// - `pruning` drops a tag that is found at both places of a distant pair of the map's names.
// - `hierarchy` translates regions first, and bars their translations from the places below.
// - Two names are distant if none of their photos come within `tolerance_km`. It is usually 2.
geolect_status geolect_target_set_paper_method(geolect_target *target,
                                               uint32_t score,
                                               bool pruning,
                                               bool hierarchy,
                                               double tolerance_km,
                                               geolect_error **error);

// Answers only from these `count` sources, each a `geolect_source`. By default a target uses all,
// or if its translator was cut down, the gazetteer and the photos.
geolect_status geolect_target_set_sources(geolect_target *target,
                                          const uint32_t *sources,
                                          size_t count,
                                          geolect_error **error);

// Says which language the names are in, where their script and position do not tell: "yue" for
// Han characters to be read in Cantonese, say.
geolect_status geolect_target_set_names_language(geolect_target *target,
                                                 geolect_text language,
                                                 geolect_error **error);

// Adds known translations, which win over every other source. Other names are composed in their
// style. Each call copies the entries of earlier calls, so pass many at once.
geolect_status geolect_target_add_gazetteer(geolect_target *target,
                                            const geolect_gazetteer_entry *entries,
                                            size_t count,
                                            geolect_error **error);

// Frees a target.
void geolect_target_free(geolect_target *target);

// Lists every name among the tags that gets an answer, so that places missing from a map turn up.
geolect_status geolect_target_confident_pairs(const geolect_target *target,
                                              size_t threads,
                                              geolect_found_names **out,
                                              geolect_error **error);

// Frees a list of names, with their answers.
void geolect_found_names_free(geolect_found_names *names);

// Makes a small translator with only this target's confident pairs and gazetteer, for shipping in
// an app. It has no runners-up, and any other name is unknown to it.
geolect_status geolect_target_cut_down(const geolect_target *target,
                                       size_t threads,
                                       geolect_tag_translator **out,
                                       geolect_error **error);

// Translates a name. `location` may be NULL; given one, the photos of namesakes are left out.
//
// It returns the answer's own status. So there is an answer to free for any status that is not a
// failure.
geolect_status geolect_target_translate(const geolect_target *target,
                                        geolect_text name,
                                        const geolect_lat_lon *location,
                                        geolect_answer **out,
                                        geolect_error **error);

// Translates `count` names, and writes an answer and a status for each. Free each answer. A place
// that is invalid gets NULL and a failure as its own status, and does not fail the call. If the
// call fails, neither array is written.
geolect_status geolect_target_translate_batch(const geolect_target *target,
                                              const geolect_place *places,
                                              size_t count,
                                              size_t threads,
                                              geolect_answer **answers,
                                              geolect_status *statuses,
                                              geolect_error **error);

// Frees an answer, with its candidates.
void geolect_answer_free(geolect_answer *answer);

// Lists every candidate that the method rates, however unlikely. `location` may be NULL.
geolect_status geolect_target_candidates(const geolect_target *target,
                                         geolect_text name,
                                         const geolect_lat_lon *location,
                                         geolect_ranking **out,
                                         geolect_error **error);

// Frees a ranking, with its candidates.
void geolect_ranking_free(geolect_ranking *ranking);

/* ==== Mining ================================================================================== */

// The options for mining a `geolect_tag_translator`. Mining leaves them as they are. While one
// thread sets one, no other may use the miner.
typedef struct geolect_miner geolect_miner;

// Photos gathered for mining. It keeps about four bytes for each use of a tag. While one thread adds
// to it, no other may use it.
typedef struct geolect_photo_set geolect_photo_set;

// A tagged photo.
typedef struct {
    // Up to 1,000 tags, in any languages, and in the order that they were typed if that is known.
    const geolect_text *tags;
    // The number of `tags`.
    size_t tag_count;
    // Anything that is the same for all of one person's photos, or empty. No model stores it.
    geolect_text author;
    // Where it was taken.
    geolect_lat_lon location;
    // Whether `location` is known. A photo without one still shows which tags go together.
    bool has_location;
} geolect_photo;

// Mines a translator. `miner` may be NULL, for the defaults. `photos` stays as it is. It fails if
// the regions form a cycle, or if there is neither a photo nor a gazetteer entry.
geolect_status geolect_tag_translator_mine(const geolect_photo_set *photos,
                                           const geolect_miner *miner,
                                           geolect_tag_translator **out,
                                           geolect_error **error);

// Makes a miner with the default options.
geolect_miner *geolect_miner_new(void);

// Adds a region that the photographed places lie in. `parent` is empty for a region at the top. Add
// a name again to give it another parent.
geolect_status geolect_miner_add_region(geolect_miner *miner,
                                        geolect_text name,
                                        geolect_text parent,
                                        geolect_error **error);

// Adds known translations, which the translator keeps and prefers to mined ones. After a failure
// none is added.
geolect_status geolect_miner_add_gazetteer(geolect_miner *miner,
                                           const geolect_gazetteer_entry *entries,
                                           size_t count,
                                           geolect_error **error);

// Says that the photos without an author are by many people. By default they count as one person's.
// A translator that is cut down from them keeps no exact position.
void geolect_miner_set_anonymous(geolect_miner *miner, bool anonymous);

// The default, 0, is one thread for each core. The result is the same for any number.
void geolect_miner_set_threads(geolect_miner *miner, size_t threads);

// Has `callback` called with `context` as mining goes on. NULL stops that.
void geolect_miner_set_progress(geolect_miner *miner,
                                geolect_progress_callback callback,
                                void *context);

// Checks the regions for a cycle as mining does, so that you can fail before gathering many photos.
geolect_status geolect_miner_check(const geolect_miner *miner, geolect_error **error);

// Frees a miner.
void geolect_miner_free(geolect_miner *miner);

// Makes a set without photos.
geolect_photo_set *geolect_photo_set_new(void);

// Adds a photo. Blank tags and tags over 300 bytes are passed over, and so is a photo with no
// other. After a failure the set still holds the earlier photos.
geolect_status geolect_photo_set_push(geolect_photo_set *photos,
                                      const geolect_photo *photo,
                                      geolect_error **error);

// The number of photos.
size_t geolect_photo_set_count(const geolect_photo_set *photos);

// Frees a set of photos.
void geolect_photo_set_free(geolect_photo_set *photos);

/* ==== Evaluating a translator ================================================================= */

// A name with its right answers.
typedef struct {
    // The name to translate.
    geolect_place place;
    // Every right translation. If there is none, the right answer is to give none.
    const geolect_text *accepted;
    // The number of `accepted`.
    size_t accepted_count;
} geolect_gold_name;

// The measures of Lee, Lee and Hwang (2014). A ratio with nothing to divide by is 0.
typedef struct {
    // The names that were given a translation.
    size_t answered;
    // The share of those translations that are right.
    double precision;
    // The share of answerable names that were translated right.
    double recall;
    // The harmonic mean of precision and recall.
    double f1;
    // The mean of one over the rank of the first right candidate.
    double mrr;
} geolect_figures;

// One row of the table of methods.
typedef struct {
    // The heading that the row stands under.
    geolect_text group;
    // The row's name, such as "SB + PN".
    geolect_text label;
    // What the method achieved.
    geolect_figures figures;
} geolect_method_figures;

// Precision and recall at one least confidence.
typedef struct {
    // The confidence that an answer needed.
    double min_confidence;
    // What was achieved with it.
    geolect_figures figures;
} geolect_curve_point;

// The answer for a gold name.
typedef struct {
    // What the target answered.
    const geolect_answer *answer;
    // Where the first accepted candidate came, from 1, or 0 if there was none.
    size_t rank;
    // Whether a translation was given that is not accepted.
    bool is_wrong;
} geolect_judged_answer;

// How well a translator does on gold names. A record, which you free with
// `geolect_translation_evaluation_free`.
typedef struct {
    // Private.
    geolect_storage *storage;
    // The gold names that have an accepted translation. Recall and MRR are over these.
    size_t answerable;
    // The baselines, the rows of the paper's Table 6, and the default method.
    const geolect_method_figures *methods;
    // The number of `methods`.
    size_t method_count;
    // The target's own method at each least confidence from 0 to 0.95.
    const geolect_curve_point *curve;
    // The number of points in `curve`.
    size_t curve_count;
    // The target's own answer for each gold name, in order.
    const geolect_judged_answer *answers;
    // The number of `answers`.
    size_t answer_count;
} geolect_translation_evaluation;

// Measures every method on `gold`, whose names join the map's names for the paper's pruning.
geolect_status geolect_target_evaluate(const geolect_target *target,
                                       const geolect_gold_name *gold,
                                       size_t count,
                                       geolect_translation_evaluation **out,
                                       geolect_error **error);

// Frees an evaluation of a translator, with its answers.
void geolect_translation_evaluation_free(geolect_translation_evaluation *evaluation);

/* ==== Translating a map's features ============================================================ */

// One of a feature's properties, as OpenStreetMap writes them.
typedef struct {
    // Such as "name:en", "name:ja-Hira" or "highway".
    geolect_text key;
    // Its value.
    geolect_text value;
} geolect_tag;

// A named feature of a map. Its tags give its other names, its readings and its kind.
typedef struct {
    // Its name and position.
    geolect_place place;
    // Any of its properties.
    const geolect_tag *tags;
    // The number of `tags`.
    size_t tag_count;
} geolect_feature;

// Learns from the names that a map's features already have in the target's language. Other names are
// composed in their style, and a feature of the same name and kind nearby may take one.
geolect_status geolect_target_add_map(geolect_target *target,
                                      const geolect_feature *features,
                                      size_t count,
                                      geolect_error **error);

// As `geolect_target_translate`, with the help of the feature's kind and of any reading that it gives.
geolect_status geolect_target_translate_feature(const geolect_target *target,
                                                const geolect_feature *feature,
                                                geolect_answer **out,
                                                geolect_error **error);

// Hides half of a map's own translations, learns from the rest, and measures how many come back. Do
// not add the map to the target first.
geolect_status geolect_target_evaluate_map(const geolect_target *target,
                                           const geolect_feature *features,
                                           size_t count,
                                           geolect_translation_evaluation **out,
                                           geolect_error **error);

#ifdef __cplusplus
}
#endif

#endif
