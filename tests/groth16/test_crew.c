/* Proofs by a crew, whose members here are one context on the test's own thread. */
#include <stdlib.h>
#include <string.h>

#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

enum { MOST_MEMBERS = 7, MOST_UNREAD = 2 };

typedef struct {
    wezk_crew crew;
    wezk_context *lead, *member;
    test_bytes replies[MOST_MEMBERS][MOST_UNREAD];
    size_t sent[MOST_MEMBERS], read[MOST_MEMBERS];
    bool slow;    /* the next wait ends before its reply */
    bool is_lost; /* the last member's replies never come */
} fixture;

static bool is_gone(const fixture *f, uint32_t member)
{
    return f->is_lost && member + 1 == f->crew.members;
}

static void serve_at_once(void *user, uint32_t member, const void *request, size_t length)
{
    fixture *f = user;
    assert_true(member < f->crew.members && f->sent[member] - f->read[member] < MOST_UNREAD);
    uint8_t *message = memcpy(test_alloc(length, 1), request, length);
    test_bytes reply = {.data = message};
    if (!is_gone(f, member)) reply.length = wezk_crew_serve(f->member, message);
    assert_true(reply.length <= length);
    f->replies[member][f->sent[member]++ % MOST_UNREAD] = reply;
}

static double take_reply(void *user, uint32_t member, void *out)
{
    fixture *f = user;
    assert_true(f->read[member] < f->sent[member]);
    f->slow = !f->slow;
    if (f->slow) return 0.5;
    test_bytes reply = f->replies[member][f->read[member]++ % MOST_UNREAD];
    memcpy(out, reply.data, reply.length);
    free(reply.data);
    return is_gone(f, member) ? -1 : 1;
}

static void start(fixture *f, uint32_t members)
{
    *f = (fixture){.crew = {.members = members,
                            .least_rows = 1,
                            .send = serve_at_once,
                            .receive = take_reply,
                            .user = f},
                   .lead = test_context(TEST_CPU),
                   .member = test_context(TEST_CPU)};
    wezk_set_crew(f->lead, &f->crew);
}

static void finish(fixture *f)
{
    assert_true(f->sent[f->crew.members - 1] > 0);
    assert_memory_equal(f->sent, f->read, sizeof f->sent);
    wezk_context_destroy(f->lead);
    wezk_context_destroy(f->member);
}

static void a_crew_gives_the_known_answers(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {2, 3, MOST_MEMBERS};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        fixture f;
        start(&f, sizes[i]);
        for (const char *const *folder = test_circuits; *folder; folder++)
            test_known_answer(f.lead, *folder);
        test_bellman_answer(f.lead, TEST_DATA "bellman", "circuit.params");
        finish(&f);
    }
}

static void a_bad_point_is_named(void **state)
{
    (void)state;
    fixture f;
    start(&f, 3);
    test_bytes zkey = test_load(POLY, "circuit.zkey");
    test_section(zkey, 8).data[64 * 70] ^= 1;
    wezk_key *key;
    assert_fails(f.lead, wezk_key_load(f.lead, &key, test_source(zkey), NULL), WEZK_ERR_FORMAT,
                 "point 70 of the key's C section");
    free(zkey.data);
    finish(&f);
}

static bool count_down(void *reports, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    assert_true(done <= total);
    return (*(int *)reports)-- > 0;
}

static void a_proof_can_be_cancelled_at_any_report(void **state)
{
    (void)state;
    fixture f;
    start(&f, 2);
    test_prover prover = test_prover_load(f.lead, POLY, test_file(POLY, "circuit.zkey"), NULL);
    wezk_status status = WEZK_ERR_CANCELLED;
    for (int allowed = 0; status == WEZK_ERR_CANCELLED; allowed++) {
        int reports = allowed;
        wezk_set_progress(f.lead, count_down, &reports);
        status = test_prove(f.lead, NULL, &prover);
        assert_true(status == WEZK_ERR_CANCELLED || allowed > 4);
    }
    assert_ok(f.lead, status);
    test_prover_free(&prover);
    finish(&f);
}

static void a_lost_member_fails_a_proof_but_not_a_load(void **state)
{
    (void)state;
    fixture f;
    start(&f, 3);
    test_prover prover = test_prover_load(f.lead, POLY, test_file(POLY, "circuit.zkey"), NULL);
    f.is_lost = true;
    assert_fails(f.lead, test_prove(f.lead, NULL, &prover), WEZK_ERR_DEVICE, "worker 2 was lost");
    test_known_answer(f.lead, POLY);
    f.is_lost = false;
    test_prover_free(&prover);
    finish(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crew_gives_the_known_answers),
        cmocka_unit_test(a_bad_point_is_named),
        cmocka_unit_test(a_proof_can_be_cancelled_at_any_report),
        cmocka_unit_test(a_lost_member_fails_a_proof_but_not_a_load),
    };
    return RUN_TESTS(tests);
}
