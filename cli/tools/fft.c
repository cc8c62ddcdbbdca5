/* wezk fft */
#include "cli/files.h"

enum { IN, OUT, FILES };

static const cli_option inverse = {.name = "--inverse", .help = "as numpy.fft.ifft"};

static int run(cli_session *cli)
{
    const char *const *paths = cli->args.operands;
    int result = cli_check_operands(cli, (cli_operand_files){.inputs = 1});
    if (result != CLI_OK) return result;
    wezk_fft_direction direction =
        cli_flag(&cli->args, &inverse) ? WEZK_FFT_INVERSE : WEZK_FFT_FORWARD;
    return cli_report(cli, wezk_fft_npy(cli->ctx, wezk_sink_file(paths[OUT]), direction,
                                        wezk_source_file(paths[IN])));
}

static const cli_form form = {
    .operands = "IN.npy OUT.npy",
    .least = FILES,
    .most = FILES,
    .options = CLI_LIST(cli_option, &inverse),
    .run = run,
};

const cli_command cli_fft = {
    .name = "fft",
    .summary = "Fourier-transform a NumPy array",
    .about =
        "Transforms along the last axis, as numpy.fft.fft does. IN holds complex64, complex128,\n"
        "float32 or float64, and OUT gets complex64. The last axis is a power of two up to 2^24,\n"
        "or any length up to 2^22.",
    .forms = CLI_LIST(cli_form, &form),
};
