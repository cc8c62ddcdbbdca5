#include "base/os/library.h"

#include <dlfcn.h>
#include <stddef.h>

wz_function wz_loaded_function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle) return NULL;
    union {
        void *address;
        wz_function function;
    } found = {.address = dlsym(handle, name)};
    dlclose(handle);
    return found.function;
}
