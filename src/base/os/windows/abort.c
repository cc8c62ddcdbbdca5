/* Rust aborts by a trap that Windows lets no handler see. */
#include "base/os/abort.h"

void wz_catch_aborts(void)
{
}

bool wz_try(void (*step)(void *argument), void *argument)
{
    step(argument);
    return true;
}

bool wz_abort_was_caught(void)
{
    return false;
}
