/* wezk */
#include "base/os/process.h"
#include "cli/cli.h"

static const cli_command *const commands[] = {
    &cli_fullprove, &cli_witness, &cli_prove,  &cli_verify,  &cli_powersoftau,
    &cli_zkey,      &cli_setup,   &cli_export, &cli_check,   &cli_info,
    &cli_hemera,    &cli_fft,     &cli_tower,  &cli_devices, &cli_kernels,
    &cli_bench,     NULL,
};

int main(int argc, char **argv)
{
    static const cli_program wezk = {
        .name = "wezk", .summary = "Zero-knowledge proofs on any GPU.", .commands = commands};
    (void)argc;
    wz_program_start();
    return cli_main(&(cli_session){.program = &wezk, .speaker = wezk.name}, wz_arguments(argv));
}
