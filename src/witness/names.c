/* The hash is 64-bit FNV-1a, each step of which can be undone. So a name is found by meeting in the
 * middle: hash every first half forwards, and undo every second half from the given hash. */
#include "witness/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"

static const uint64_t START = 0xcbf29ce484222325, PRIME = 0x100000001b3,
                      PRIME_INVERSE = 0xce965057aff6957b;

static const char characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";
static const char words[] =
    "account address amount balance base bits blinding body bytes chain claim code commitment "
    "current data depth element elements email enabled epoch exponent external fee hash header id "
    "identity index indices input inputs key keys leaf leaves length limit merkle message modulus "
    "msg new nonce nullifier old output owner padded password path position preimage private proof "
    "pub public random receiver recipient refund relayer root salt scope secret selector sender "
    "sibling siblings sig signal signature start state threshold time timestamp token trapdoor "
    "tree user value values vote ";

/* A half is three characters, or a word and a character, or two words. */
enum { CHARACTER_COST = 2, WORD_COST = 3, HALF_COST = 6, MOST_HALVES = 400000 };

typedef struct {
    uint64_t hash;
    char text[24];
} half;

typedef struct {
    half *halves;
    size_t count;
} list;

static uint64_t advance(uint64_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * PRIME;
    return hash;
}

static uint64_t undo(uint64_t hash, const char *text)
{
    for (size_t i = strlen(text); i-- > 0;) hash = hash * PRIME_INVERSE ^ (uint8_t)text[i];
    return hash;
}

uint64_t wz_name_hash(const char *name, size_t length)
{
    return advance(START, name, length);
}

/* List `begun`, and all that can follow it for at most `cost`. */
static void list_halves(list *all, half begun, int cost)
{
    if (all->count == MOST_HALVES) return;
    all->halves[all->count++] = begun;
    char *end = begun.text + strlen(begun.text);
    for (const char *c = characters; *c && cost >= CHARACTER_COST; c++) {
        end[0] = *c;
        end[1] = '\0';
        list_halves(all, begun, cost - CHARACTER_COST);
    }
    for (const char *word = words; *word && cost >= WORD_COST; word = strchr(word, ' ') + 1) {
        size_t length = strcspn(word, " ");
        memcpy(end, word, length);
        end[length] = '\0';
        list_halves(all, begun, cost - WORD_COST);
        *end = (char)toupper(*end);
        list_halves(all, begun, cost - WORD_COST);
    }
}

static int compare_hashes(const void *a, const void *b)
{
    return (wz_load64(a) > wz_load64(b)) - (wz_load64(a) < wz_load64(b));
}

bool wz_find_name(char rest[WZ_FOUND_NAME], uint64_t hash, const char *prefix, size_t length)
{
    list all = {.halves = wz_alloc(MOST_HALVES, sizeof(half))};
    if (!all.halves) return false;
    list_halves(&all, (half){0}, HALF_COST);
    uint64_t start = wz_name_hash(prefix, length);
    for (half *h = all.halves; h < all.halves + all.count; h++)
        h->hash = advance(start, h->text, strlen(h->text));
    qsort(all.halves, all.count, sizeof(half), compare_hashes);

    const half *first = NULL;
    for (const half *second = all.halves; second < all.halves + all.count && !first; second++) {
        uint64_t middle = undo(hash, second->text);
        first = bsearch(&middle, all.halves, all.count, sizeof(half), compare_hashes);
        if (first) snprintf(rest, WZ_FOUND_NAME, "%s%s", first->text, second->text);
    }
    wz_free(all.halves);
    return first != NULL;
}
