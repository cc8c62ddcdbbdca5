/* What the Hemera tests share. */
#ifndef TESTS_HEMERA_COMMON_H
#define TESTS_HEMERA_COMMON_H

#include <jansson.h>
#include <stdlib.h>

#include "hemera/engine.h"
#include "support/support.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, STATE = WEZK_HEMERA_STATE_BYTES };

typedef uint8_t digest[WEZK_HEMERA_MAX_DIGEST_BYTES];

/* One profile on one engine, for the length of a test. */
typedef struct {
    wezk_context *ctx;
    wezk_hemera *hemera;
    size_t size;   /* of a digest */
    json_t *file;  /* the profile's vectors */
    uint64_t seed; /* for test_random */
    void **blocks; /* from `keep` */
    size_t block_count;
} subject;

/* Run `body` for each profile. */
void for_each_profile(wezk_context *ctx, void (*body)(subject *s));

/* Define a cmocka test whose body runs for each profile, with `s` its subject. */
#define PROFILE_TEST(name)                                                                         \
    static void name##_body(subject *s);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        for_each_profile(*state, name##_body);                                                     \
    }                                                                                              \
    static void name##_body(subject *s)

/* The same with slices of 8 items, or 32 KiB; and a test that runs both ways. */
void with_tiny_slices(wezk_context *ctx, void (*body)(subject *s));
#define SLICED_TEST(name)                                                                          \
    static void name##_body(subject *s);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        for_each_profile(*state, name##_body);                                                     \
        with_tiny_slices(*state, name##_body);                                                     \
    }                                                                                              \
    static void name##_body(subject *s)

/* Whether WEZK_TEST_LARGE asks for the cases that take minutes on a software adapter. */
bool testing_large(void);

/* Zeroed, random, and `i mod 251` bytes that last as long as the subject. */
void *keep(subject *s, size_t length);
uint8_t *random_bytes(subject *s, size_t length);
uint8_t *pattern(subject *s, size_t length);

/* The answers of the streaming hasher, which the vectors vouch for. */
void hash_with(subject *s, void *out, size_t out_length, wezk_hemera_mode mode, const void *key,
               size_t key_length, const void *data, size_t length);
void leaf_of(subject *s, void *out, const void *data, size_t length, uint64_t counter, bool root);

/* By the definitions, with none of the library's short cuts. */
void plain_permute(const subject *s, uint64_t *lanes);
void plain_root(subject *s, void *out, const uint8_t *data, size_t length);

/* Do a job that no public call makes, on the subject's engine. */
void run_job(subject *s, const wz_hemera_job *job);

/* Verify a batch proof, taking its chunks from the whole data. */
wezk_status verify_chunks(subject *s, const wezk_hemera_batch_proof *proof, const uint8_t *data,
                          size_t length, const void *root);

/* A sink that collects bytes for free(), and a pipe that gives them out in uneven parts. */
typedef struct {
    uint8_t *data;
    size_t length, capacity;
} bytes;
wezk_sink sink_into(bytes *out);
bool append_bytes(void *to /* bytes */, const void *data, size_t length);
bool trickle(void *rest /* bytes */, void *out, size_t capacity, size_t *length);

/* ---- Vectors ---- */

/* The list of that name, which must not be empty. */
json_t *cases(const subject *s, const char *name);

/* for (EACH(c, list)) sets `c` to each item in turn, and `c_index` to its position. */
#define EACH(c, list)                                                                              \
    size_t c##_index = 0;                                                                          \
    ((c) = json_array_get(list, c##_index));                                                       \
    c##_index++

uint64_t number_in(const json_t *c, const char *field);
const char *text_in(const json_t *c, const char *field);
bool flag_in(const json_t *c, const char *field);

/* A hex string as bytes; or a list of them, joined, with whatever precedes a colon left out. */
uint8_t *bytes_in(subject *s, const json_t *c, const char *field);

/* The case's input, which `len` describes. */
wezk_source input_of(subject *s, const json_t *c);

/* A hex number, and a list of them. */
uint64_t lane_in(const json_t *c, const char *field);
uint64_t *lanes_in(subject *s, const json_t *c, const char *field);

void sha256(uint8_t out[32], const uint8_t *data, size_t length);

#endif
