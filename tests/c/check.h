/* What the C tests share: assertions, and models of invented data. */
#ifndef CHECK_H
#define CHECK_H

#include <geolect.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) check((holds), #holds, __FILE__, __LINE__)
/* For calls whose last argument is `&error`. FAILS also looks for `words` in the message. */
#define WORKS(call) check_status((call), GEOLECT_OK, "", __FILE__, __LINE__)
#define FAILS(call, status, words) check_status((call), (status), (words), __FILE__, __LINE__)
#define COUNT(array) (sizeof(array) / sizeof *(array))

void check(bool holds, const char *claim, const char *file, int line);
void check_status(geolect_status actual, geolect_status expected, const char *words,
                  const char *file, int line);

extern geolect_error *error;

static inline geolect_text text(const char *string) { return geolect_text_of(string); }
static inline bool is_near(double a, double b) { return fabs(a - b) < 1e-9; }
/* Returned text must be right both by its length and as a C string. */
static inline bool reads(geolect_text actual, const char *expected) {
    return actual.len == strlen(expected) && strcmp(actual.data, expected) == 0;
}

/* Each landmark has 60 posts of its own, and 15 that say only "good morning". */
enum { LANDMARKS = 4, POSTS = 300, PHOTOS = 36 };
extern const geolect_post landmarks[LANDMARKS];
extern const geolect_text not_utf8;
extern const geolect_lat_lon kumamoto;
extern const geolect_grid three_by_three;

extern geolect_corpus *corpus;
extern geolect_grid_model *model;
extern geolect_photo_set *photos;
extern geolect_tag_translator *translator;
extern geolect_target *english;

void test_counting(void);
void test_files(const char *scratch_path);
void test_locating(void);
void test_null_pointers(void);
void test_places(void);
void test_surfaces(void);
void test_threads(void);
void test_training(void);
void test_translating(void);

#endif
