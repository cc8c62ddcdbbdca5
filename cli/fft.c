/* wezk fft */
#include "paths.h"

static int run(cli_session *cli)
{
    wezk_fft_direction direction = cli_flag(cli, "--inverse") ? WEZK_FFT_INVERSE : WEZK_FFT_FORWARD;
    if (!cli_operands(cli, 2, 2)) return CLI_USAGE;
    if (cli_check_output(cli, cli->args[1], cli->args[0]) != CLI_OK ||
        cli_check_replaceable(cli, cli->args[1]) != CLI_OK || !cli_context(cli))
        return CLI_FAILED;
    return cli_report(cli, wezk_fft_npy(cli->ctx, wezk_sink_file(cli->args[1]), direction,
                                        wezk_source_file(cli->args[0])));
}

const cli_command cli_fft = {
    .name = "fft",
    .summary = "Fourier-transform a NumPy array",
    .help = "usage: wezk fft IN.npy OUT.npy [--inverse]\n\n"
            "Transforms along the last axis, as numpy.fft.fft does; --inverse is numpy.fft.ifft.\n"
            "IN holds complex64, complex128, float32 or float64, and OUT gets complex64. The last\n"
            "axis is a power of two up to 2^24, or any length up to 2^22.\n",
    .run = run,
};
