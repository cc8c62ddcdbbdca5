/* What upstream's command prints. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/sink.h"
#include "hemera/common.h"

/* Run it in `folder`, with the file f as standard input and the file out as standard output. */
static int run_command(const subject *s, const char *folder, const json_t *c)
{
    const wezk_options *options = &s->ctx->options;
    const char *args[16] = {getenv("WEZK"), "hemera", "--profile", s->hemera->profile->name,
                            options->device == WEZK_DEVICE_CPU ? "--cpu" : "--gpu"};
    size_t count = 5;
    if (options->portable) args[count++] = "--portable";
    json_t *arg;
    for (EACH(arg, json_object_get(c, "args"))) args[count++] = json_string_value(arg);

    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (args[0] && chdir(folder) == 0 && freopen("f", "rb", stdin) &&
            freopen("out", "wb", stdout) && freopen("err", "wb", stderr))
            execv(args[0], (char *const *)args); /* NOLINT(*.GenericTaint): the build names it */
        _exit(127);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

PROFILE_TEST(command_line)
{
    static const char *const files[] = {"f", "out", "err", "f.hemera", "f.obao", "g"};
    char folder[] = "/tmp/wezk-hemera-XXXXXX", paths[WZ_COUNT(files)][64];
    assert_non_null(getenv("WEZK"));
    assert_non_null(mkdtemp(folder));
    for (size_t i = 0; i < WZ_COUNT(files); i++)
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, files[i]);

    json_t *c;
    for (EACH(c, cases(s, "cli"))) {
        wezk_source data = input_of(s, c);
        wz_text input = {(char *)data.data, data.length};
        assert_ok(s->ctx, wz_write_text(&s->ctx->error, wezk_sink_file(paths[0]), &input));
        assert_int_equal(run_command(s, folder, c), number_in(c, "exit"));
        char *out = test_read_file(paths[1], NULL);
        assert_string_equal(out, text_in(c, "stdout"));
        free(out);
    }
    for (size_t i = 0; i < WZ_COUNT(files); i++) assert_int_equal(remove(paths[i]), 0);
    assert_int_equal(remove(folder), 0);
}

int main(void)
{
    /* Each case opens the GPU afresh, which is slow with a software adapter. */
    const struct CMUnitTest quick[] = {ON_CPU(command_line)}, all[] = {ON_ALL(command_line)};
    return testing_large() ? RUN_TESTS(all) : RUN_TESTS(quick);
}
