/* The test card: a Vulkan driver that passes lavapipe off as a discrete GPU. That makes a slow one,
 * and these settings make it small, mortal or wrong too. A program sets them in the driver's
 * `test_card`, and a script by the variables in the comments. Zero leaves a setting out. */
#ifndef TESTS_CARDS_DRIVER_CARD_H
#define TESTS_CARDS_DRIVER_CARD_H

#include <stdint.h>

typedef struct {
    /* CARD_HEAP: the bytes of its own heap that are free. It refuses more, but has a host heap too.
     */
    uint64_t heap;
    /* CARD_REPORTED: the bytes that it says are free, whatever is taken. */
    uint64_t reported;
    /* CARD_STORAGE: it refuses storage buffers past so many bytes, in either heap. */
    uint64_t storage;
    uint64_t wait_ms;          /* CARD_WAIT_MS: added to every submission */
    uint64_t fatal_submission; /* CARD_DIES_AT: the one that finds it lost, counting from 1 */
    uint64_t dies_in_wait;     /* CARD_DIES_IN_WAIT: that one is taken, and the wait for it fails */
    uint64_t idle_from;        /* CARD_IDLE_FROM: after that one it skips every dispatch */
    uint64_t is_software;      /* CARD_IS_SOFTWARE: it owns up, and so gets small jobs */

    /* What it has seen. */
    _Atomic uint64_t instances, devices, submissions, refusals;
} card_state;

#endif
