/* What a module sets up in the libraries below wezk. */
#include <unistd.h>

#include <jansson.h>

/* Jansson seeds its hash tables from /dev/urandom, or else from the clock. With a seed that could
 * be guessed, a proof's sender could choose names that collide. */
__attribute__((constructor)) static void seed_jansson(void)
{
    size_t seed;
    if (getentropy(&seed, sizeof seed) == 0) json_object_seed(seed);
}
