#include "base/os/library.h"

#include "base/os/windows/win32.h"

wz_function wz_loaded_function(const char *library, const char *name)
{
    HMODULE module = GetModuleHandleA(library);
    return module ? (wz_function)GetProcAddress(module, name) : NULL;
}
