/* wezk._native: the C interface for the package's own Python, which checks types and does the
 * locking. _native.pyi lists the functions. */
#ifndef PYTHON_NATIVE_CALL_H
#define PYTHON_NATIVE_CALL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include <wezk/unstable.h>
#include <wezk/wezk.h>

typedef struct native_object native_object;

/* A context. The GIL guards `is_busy` and `doomed`; the rest belong to the call in progress. */
typedef struct {
    wezk_context *ctx;
    PyObject *capsule; /* which owns this */
    bool is_busy;
    native_object *doomed; /* dropped during a call, and destroyed after it */

    PyThreadState *thread;
    double next_look; /* when to see again whether a signal has come */
    bool is_interrupted;
} native_session;

/* ---- Calls ---- */

/* Evaluate a call of the library without the GIL. False, with an exception set, if it fails or a
 * signal's handler raises one. */
#define NATIVE_CALL(session, call) (native_enter(session) && native_leave(session, call))
bool native_enter(native_session *s);
bool native_leave(native_session *s, wezk_status status);

/* Within such a call: now and then run the handlers of signals. False once one has raised. */
bool native_may_go_on(native_session *s);

/* If the condition is false, raise ArgumentError. Returns the condition. */
bool native_require(bool condition, const char *message);

/* ---- Objects, as capsules ---- */

typedef struct {
    const char *name;
    void (*destroy)(void *object);
} native_kind;

/* Hand Python an object of the session's, or destroy it and return NULL unless `made`. It keeps the
 * session alive, and `kept` too, which may be NULL. */
PyObject *native_wrap(native_session *s, bool made, const native_kind *kind, void *object,
                      PyObject *kept);

/* NULL with an exception if the capsule holds another kind. */
void *native_unwrap(PyObject *capsule, const native_kind *kind);

/* Define a kind, and as_NAME to convert an argument of it for the format "O&". */
#define NATIVE_KIND(label, type, destructor)                                                       \
    static void destroy_##label(void *object)                                                      \
    {                                                                                              \
        destructor(object);                                                                        \
    }                                                                                              \
    static const native_kind label##_kind = {.name = "wezk." #label, .destroy = destroy_##label};  \
    static int as_##label(PyObject *capsule, void *out)                                            \
    {                                                                                              \
        void *object = native_unwrap(capsule, &label##_kind);                                      \
        *(type **)out = object; /* NOLINT(bugprone-macro-parentheses): it is a type */             \
        return object != NULL;                                                                     \
    }

/* ---- More converters for "O&" ---- */

int as_session(PyObject *capsule, void *session);

/* From a str, which is a path, or a buffer. Release the view afterwards. */
typedef struct {
    wezk_source source;
    Py_buffer view;
} native_source;

int as_source(PyObject *object, void *source);

extern PyMethodDef native_context_methods[], native_groth16_methods[], native_array_methods[],
    native_hemera_methods[];

#define NATIVE_METHOD(name) {.ml_name = #name, .ml_meth = (name), .ml_flags = METH_VARARGS}

#endif
