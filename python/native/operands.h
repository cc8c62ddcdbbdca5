/* The arrays of one call, which are the caller's own memory. Counts follow from their lengths. */
#ifndef PYTHON_NATIVE_OPERANDS_H
#define PYTHON_NATIVE_OPERANDS_H

#include "call.h"

/* Zeroed, each is empty. */
typedef struct {
    Py_buffer out, a, b;
} operands;

/* Release them, and give a function's result. */
static inline PyObject *conclude(operands *o, bool succeeded)
{
    PyBuffer_Release(&o->out);
    PyBuffer_Release(&o->a);
    PyBuffer_Release(&o->b);
    return succeeded ? Py_NewRef(Py_None) : NULL;
}

static inline size_t bytes_of(const Py_buffer *view)
{
    return (size_t)view->len;
}

static inline bool are_apart(const Py_buffer *first, const Py_buffer *second)
{
    uintptr_t a = (uintptr_t)first->buf, b = (uintptr_t)second->buf;
    return a + bytes_of(first) <= b || b + bytes_of(second) <= a;
}

/* Whether `out` can take a result for each element of `in`. If not, this raises the reason. */
static inline bool suits(const Py_buffer *out, const Py_buffer *in)
{
    return native_require(out->len == in->len, "the arrays differ in length") &&
           native_require(out->buf == in->buf || are_apart(out, in),
                          "out must be the same array as an operand, or not overlap it");
}

#endif
