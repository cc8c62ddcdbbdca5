/* The target for the texts that `wezk hemera` reads: batch proofs, sparse proofs and lists of
 * checksums. An input's first byte chooses the profile and the subcommand, and the rest is text. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/hemera/hemera.h"
#include "fuzz.h"

enum { BATCH, PRESENCE, ABSENCE, SUMS, NAME, USES };
enum { PROFILES = 2, CHUNKS = 5, DEPTH = 9 };

#define ARGUMENTS(...) ((const char *[]){__VA_ARGS__, NULL})

static char sparse_roots[PROFILES][2 * WEZK_HEMERA_MAX_DIGEST_BYTES + 1];
static char text_path[32];
static int text_file;

wezk_status fuzz_root_of_pipe(wezk_hemera *hemera, void *root, wezk_hemera_pipe_fn next, void *user)
{
    static uint8_t bytes[CHUNKS * WEZK_HEMERA_CHUNK_BYTES]; /* No file here is longer. */
    size_t length;
    if (!next(user, bytes, sizeof bytes, &length)) return WEZK_ERR_IO;
    return wezk_hemera_root(hemera, root, wezk_from_host(bytes), length);
}

/* What a command prints, for free(). glibc lets these streams be replaced. */
typedef struct {
    char *out, *err;
    size_t out_length, err_length;
    FILE *real_out, *real_err;
} capture;

static void begin_capture(capture *c)
{
    *c = (capture){.real_out = stdout, .real_err = stderr};
    stdout = open_memstream(&c->out, &c->out_length);
    stderr = open_memstream(&c->err, &c->err_length);
}

static void end_capture(capture *c)
{
    fclose(stdout);
    fclose(stderr);
    stdout = c->real_out;
    stderr = c->real_err;
}

/* Whether the command succeeds. It must give a verdict or a reason. `printed` may be NULL. */
static bool command(test_bytes *printed, unsigned profile, const char *const *arguments)
{
    const cli_program program = {.name = "wezk", .commands = CLI_LIST(cli_command, &cli_hemera)};
    char *args[16] = {"hemera", profile ? "--profile=32" : "--profile=64"};
    for (size_t i = 2; *arguments; i++) args[i] = (char *)*arguments++;
    cli_session cli = {.program = &program, .speaker = program.name, .ctx = fuzz_ctx};
    assert_true(cli_parse(&cli.args, &program, args) && !*cli.args.mistake);

    capture c;
    begin_capture(&c);
    int exit_status = cli.args.form->run(&cli);
    cli_args_free(&cli.args);
    end_capture(&c);
    if (exit_status == CLI_OK)
        assert_true(c.out_length > 0 && c.err_length == 0 && !strstr(c.out, ": FAILED\n"));
    else
        assert_true(exit_status == CLI_FAILED && (c.err_length > 0 || strstr(c.out, "FAILED")));
    if (printed) *printed = fuzz_copy(c.out, c.out_length);
    free(c.out);
    free(c.err);
    return exit_status == CLI_OK;
}

/* A list names files to read, and a run may read only those in its own folder. */
static bool stays_in_folder(void)
{
    capture c;
    begin_capture(&c);
    char *text = cli_read_text(&(cli_session){.speaker = "", .ctx = fuzz_ctx}, text_path);
    end_capture(&c);
    bool stays = !text || (!strchr(text, '/') && !strcasestr(text, "\\x2f"));
    free(text);
    free(c.out);
    free(c.err);
    return stays;
}

/* Any name comes back from the line that is printed for it. */
static void check_name(const char *name)
{
    capture c;
    begin_capture(&c);
    hemera_print_name(&(hemera_run){&(cli_session){0}, .digest_size = 1}, stdout, "", name, "");
    end_capture(&c);
    char *rest = c.out, *line = hemera_next_line(&rest, &(size_t){0});
    char *read = hemera_trim(strstr(line, "00") + 2);
    assert_true(*line != '\\' || hemera_unescape(read));
    assert_string_equal(read, name);
    assert_null(hemera_next_line(&rest, &(size_t){0}));
    free(c.out);
    free(c.err);
}

static bool holds(test_bytes input)
{
    if (input.length == 0) return false;
    unsigned profile = input.data[0] % PROFILES, use = input.data[0] / PROFILES % USES;
    size_t length = input.length - 1;
    assert_int_equal(ftruncate(text_file, (off_t)length), 0);
    assert_int_equal(pwrite(text_file, input.data + 1, length, 0), length);

    if (use == BATCH) return command(NULL, profile, ARGUMENTS("verify-batch", "file", text_path));
    if (use == SUMS)
        return stays_in_folder() && command(NULL, profile, ARGUMENTS("--check", text_path));
    if (use == NAME) {
        test_bytes name = fuzz_copy(input.data + 1, length);
        check_name((const char *)name.data);
        free(name.data);
        return true;
    }
    return command(NULL, profile,
                   ARGUMENTS("sparse", "verify", text_path, sparse_roots[profile], "--depth=9",
                             use == PRESENCE ? "--value=value" : NULL));
}

static void run(test_bytes input)
{
    holds(input);
}

/* ---- Seeds, each of which holds ---- */

static void seed_text(unsigned profile, unsigned use, test_bytes text)
{
    fuzz_splice(&text, 0, 0, (test_bytes){&(uint8_t){(uint8_t)(use * PROFILES + profile)}, 1});
    test_bytes wide = {test_alloc(2, text.length + 1), 2 * text.length + 1};
    memcpy(wide.data, (uint8_t[]){text.data[0], 0xff, 0xfe}, 3);
    for (size_t i = 1; i < text.length; i++) wide.data[2 * i + 1] = text.data[i];
    assert_true(holds(text) && holds(wide));
    fuzz_seed(text);
    fuzz_seed(wide);
}

static void append_hex(wz_text *text, const char *label, const uint8_t *bytes, size_t length)
{
    wz_text_append(text, label);
    for (size_t i = 0; i < length; i++) wz_text_printf(text, "%02x", bytes[i]);
}

static void seed_sparse(unsigned profile)
{
    wezk_hemera *hemera;
    wezk_hemera_sparse *tree;
    uint8_t keys[4][WEZK_HEMERA_SPARSE_KEY_BYTES] = {{0x80}, {0x40}, {0x41}, {0x42}};
    uint8_t root[WEZK_HEMERA_MAX_DIGEST_BYTES], siblings[DEPTH * WEZK_HEMERA_MAX_DIGEST_BYTES];
    assert_ok(fuzz_ctx, wezk_hemera_create(fuzz_ctx, &hemera, (wezk_hemera_profile)profile));
    assert_ok(fuzz_ctx, wezk_hemera_sparse_create(hemera, &tree, DEPTH));
    for (size_t i = 0; i < 3; i++)
        assert_ok(fuzz_ctx, wezk_hemera_sparse_insert(tree, keys[i], "value", 5));
    assert_ok(fuzz_ctx, wezk_hemera_sparse_root(tree, root));
    size_t size = wezk_hemera_digest_bytes(hemera);
    for (size_t i = 0; i < size; i++) snprintf(sparse_roots[profile] + 2 * i, 3, "%02x", root[i]);

    for (unsigned use = PRESENCE; use <= ABSENCE; use++) {
        wezk_hemera_sparse_proof proof;
        wz_text text = {0};
        assert_ok(fuzz_ctx,
                  wezk_hemera_sparse_prove(tree, &proof, siblings, keys[use == PRESENCE ? 2 : 3]));
        append_hex(&text, "key: ", proof.key, sizeof proof.key);
        append_hex(&text, "\nbitmask: ", proof.mask, sizeof proof.mask);
        for (size_t i = 0; i < proof.sibling_count; i++)
            append_hex(&text, "\n  [0] ", siblings + i * size, size);
        seed_text(profile, use, fuzz_copy(text.data, text.length));
        wz_text_free(&text);
    }
    wezk_hemera_sparse_destroy(tree);
    wezk_hemera_destroy(hemera);
}

static void start(void)
{
    static uint8_t noise[CHUNKS * WEZK_HEMERA_CHUNK_BYTES - 100];
    test_random_bytes(&(uint64_t){1}, noise, sizeof noise);
    fuzz_save("file", (test_bytes){noise, sizeof noise});
    fuzz_save("value", (test_bytes){(uint8_t *)"value", 5});
    fuzz_save(" odd\\name\n", (test_bytes){noise, 1});
    text_file = memfd_create("text", 0);
    snprintf(text_path, sizeof text_path, "/dev/fd/%d", text_file);

    for (unsigned profile = 0; profile < PROFILES; profile++) {
        test_bytes text;
        assert_true(command(&text, profile, ARGUMENTS("prove-batch", "file", "1", "4")));
        seed_text(profile, BATCH, text);
        assert_true(command(&text, profile, ARGUMENTS("value", " odd\\name\n")));
        seed_text(profile, SUMS, text);
        seed_sparse(profile);
    }
    seed_text(0, NAME, fuzz_copy(" a\\b\r\n", 6));
}

const fuzz_target fuzz_hemera_text = {"hemera-text", start, run};
