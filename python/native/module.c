#include "call.h"

PyMODINIT_FUNC PyInit__native(void); // NOLINT(misc-use-internal-linkage): Python looks for it
PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                                     .m_name = "wezk._native",
                                     .m_size = -1,
                                     .m_methods = native_context_methods};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddFunctions(module, native_groth16_methods) == 0 &&
        PyModule_AddFunctions(module, native_array_methods) == 0 &&
        PyModule_AddFunctions(module, native_hemera_methods) == 0 &&
        PyModule_AddStringConstant(module, "version", wezk_version()) == 0)
        return module;
    Py_XDECREF(module);
    return NULL;
}
