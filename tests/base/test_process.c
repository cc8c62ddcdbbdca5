/* The library inside a program that forks, closes its streams, gets signals or edits its input. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/groth16.h"

#define SMALL TEST_DATA "multiplier-bn254"

/* Run `work` in a child, which an alarm ends if it hangs. */
static void assert_child_succeeds(bool (*work)(void *), void *argument)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!work(argument));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

typedef struct {
    wezk_context *ctx;
    test_prover prover;
    wezk_status in_child; /* of a proof with the inherited key */
} inheritance;

static bool destroy_it(void *argument)
{
    inheritance *from = argument;
    test_prover_free(&from->prover);
    wezk_context_destroy(from->ctx);
    return true;
}

static bool use_it_first(void *argument)
{
    inheritance *from = argument;
    return test_prove(from->ctx, NULL, &from->prover) == from->in_child && destroy_it(from);
}

static void a_child_may_destroy_what_it_inherits(void **state)
{
    wezk_options options = ((const wezk_context *)*state)->options;
    options.threads = 4;
    inheritance from = {.in_child = options.device == WEZK_DEVICE_GPU ? WEZK_ERR_DEVICE : WEZK_OK};
    assert_int_equal(wezk_context_create(&from.ctx, &options), WEZK_OK);
    from.prover = test_prover_load(from.ctx, SMALL, test_file(SMALL, "circuit.zkey"), NULL);
    for (int round = 0; round < 2; round++) { /* In the first, kernels may still be compiling. */
        assert_child_succeeds(destroy_it, &from);
        assert_child_succeeds(use_it_first, &from);
        assert_ok(from.ctx, test_prove(from.ctx, NULL, &from.prover));
    }
    destroy_it(&from);
}

/* ---- Outputs ---- */

static char folder[] = "/tmp/wezk-test-XXXXXX";

static wezk_status write_proof(wezk_context *ctx, wezk_sink proof_out, wezk_sink publics_out)
{
    wezk_proof proof;
    assert_ok(ctx, wezk_proof_load(ctx, &proof, NULL, test_file(SMALL, "proof.json")));
    return wezk_proof_write(ctx, proof_out, publics_out, WEZK_FORMAT_JSON, &proof, NULL, 0);
}

static wezk_sink in_folder(const char *name)
{
    return wezk_sink_file(test_path(folder, name));
}

static void one_file_cannot_take_both_outputs(void **state)
{
    wezk_context *ctx = *state;
    for (int exists = 0; exists < 2; exists++) {
        assert_fails(ctx, write_proof(ctx, in_folder("same"), in_folder("./same")),
                     WEZK_ERR_ARGUMENT, "named for both");
        assert_int_equal(access(in_folder("same").path, F_OK) == 0, exists);
        assert_ok(ctx, write_proof(ctx, in_folder("same"), (wezk_sink){0}));
    }
    char descriptor[32];
    int file = open(in_folder("same").path, O_WRONLY);
    snprintf(descriptor, sizeof descriptor, "/dev/fd/%d", file);
    assert_fails(ctx, write_proof(ctx, wezk_sink_file(descriptor), in_folder("same")),
                 WEZK_ERR_ARGUMENT, "named for both");
    assert_int_equal(close(file) | unlink(in_folder("same").path), 0);
}

static bool chatter(void *user, const void *data, size_t length)
{
    (void)user, (void)data, (void)length;
    bool unheard = true;
    for (int stream = 0; stream <= 2; stream++) unheard &= write(stream, "noise", 5) < 0;
    return unheard;
}

static bool write_without_streams(void *ctx)
{
    for (int stream = 0; stream <= 2; stream++) close(stream);
    return write_proof(ctx, in_folder("proof"), wezk_sink_callback(chatter, NULL)) == WEZK_OK;
}

static void a_file_never_takes_a_closed_stream(void **state)
{
    assert_child_succeeds(write_without_streams, *state);
    test_bytes written = test_load(folder, "proof");
    test_assert_file(written, SMALL, "proof.json");
    free(written.data);
    assert_int_equal(unlink(in_folder("proof").path), 0);
}

static const char *awaited;

static void exit_by_pair(int number)
{
    (void)number;
    _exit(access(awaited, F_OK) != 0);
}

/* This stands in for the C library's call, by which a draft gets its name. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    if (awaited) kill(getpid(), SIGTERM);
    return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}

static bool write_under_a_signal(void *ctx)
{
    awaited = in_folder("public").path;
    signal(SIGTERM, exit_by_pair);
    write_proof(ctx, in_folder("proof"), in_folder("public"));
    return false; /* The signal should have ended it. */
}

static void no_signal_parts_a_proof_from_its_signals(void **state)
{
    assert_child_succeeds(write_under_a_signal, *state);
    assert_int_equal(unlink(in_folder("proof").path) | unlink(in_folder("public").path), 0);
}

/* ---- Inputs ---- */

enum { LENGTH = 5 * WEZK_HEMERA_CHUNK_BYTES + 3 };

/* Zeros, of which one becomes 0x80 once it has been read. */
typedef struct {
    uint8_t bytes[LENGTH];
    size_t changing;
} restless;

static bool read_restless(void *user, void *out, uint64_t offset, size_t length)
{
    restless *data = user;
    memcpy(out, data->bytes + offset, length);
    if (data->changing - offset < length) data->bytes[data->changing] = 0x80;
    return true;
}

static void data_that_changes_is_not_encoded(void **state)
{
    wezk_context *ctx = *state;
    wezk_hemera *hemera;
    uint8_t root[WEZK_HEMERA_MAX_DIGEST_BYTES];
    assert_ok(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_32));
    const size_t places[] = {0, 3, 9000, LENGTH - 1};
    for (size_t i = 0; i < 4; i++) {
        restless data = {.changing = places[i]};
        wezk_source source = wezk_source_callback(read_restless, &data, LENGTH);
        assert_fails(ctx, wezk_hemera_encode(hemera, root, in_folder("stream"), source),
                     WEZK_ERR_IO, "changed while");
        assert_int_not_equal(access(in_folder("stream").path, F_OK), 0);
        assert_ok(ctx, wezk_hemera_encode(hemera, root, wezk_sink_file("/dev/null"), source));
    }
    wezk_hemera_destroy(hemera);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(a_child_may_destroy_what_it_inherits),
        {"a_child_may_destroy_what_it_inherits (wide)", a_child_may_destroy_what_it_inherits,
         test_use_wide},
        ON_CPU(one_file_cannot_take_both_outputs),
        ON_CPU(a_file_never_takes_a_closed_stream),
        ON_CPU(no_signal_parts_a_proof_from_its_signals),
        ON_ALL(data_that_changes_is_not_encoded),
    };
    if (!mkdtemp(folder)) return 1;
    int failures = RUN_TESTS(tests);
    return rmdir(folder) != 0 || failures;
}
