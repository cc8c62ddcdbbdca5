/* What the tests on the test card share. None of their verdicts needs a quick machine. */
#ifndef TESTS_CARDS_COMMON_H
#define TESTS_CARDS_COMMON_H

#include "cards/driver/card.h"
#include "gpu/tiers.h"
#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

/* An entry for a CMUnitTest array. The test has the card as its only GPU, and an empty cache. */
#define ON_A_NEW_CARD(test) cmocka_unit_test_setup_teardown(test, card_start, card_end)
int card_start(void **state);
int card_end(void **state);

enum { HOUR = 60 * 60 };

extern card_state *card;
wezk_adapter the_card(void);

/* A context with `auto` and two threads. Its kernels are short, to spare lavapipe's compiler. */
wezk_context *context_in(wz_tier tier, bool eager);

/* Whether such a context's log has said this since the last question. */
bool was_heard(const char *words);

/* Put speeds in the card's record, as if it had just been measured for the first time. */
void record_speeds(wz_speeds speeds);
extern const wz_speeds large, modest;

#endif
