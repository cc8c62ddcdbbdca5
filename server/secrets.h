/* Keeping inputs and witnesses from outliving their request. */
#ifndef SERVER_SECRETS_H
#define SERVER_SECRETS_H

#include <stddef.h>

/* Wipe the first `length` bytes of a block from malloc, which may be NULL, and free it. */
void secret_free(void *block, size_t length);

/* A core dump would write them to disk, and a driver's abort is an expected event here. */
void secrets_forbid_core_dumps(void);

#endif
