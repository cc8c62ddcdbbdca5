/* The prover: the server's child process, which holds the keys and the calculators. */
#ifndef SERVER_PROVER_PROVER_H
#define SERVER_PROVER_PROVER_H

#include "cli/cli.h"

/* Take orders on standard input, load, and work until the lanes close. Returns an exit status. */
int prover_run(cli_session *cli);

#endif
