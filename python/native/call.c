#include "call.h"

#include "base/os/system.h"

/* Between looks for a signal, each of which has to take the GIL. */
static const double LOOK_SECONDS = 0.05;

static const char session_name[] = "wezk.session";

struct native_object {
    void *object;
    const native_kind *kind;
    native_session *session;
    PyObject *kept;
    native_object *next; /* among the doomed */
};

static bool raise_status(wezk_status status, const char *message)
{
    PyObject *errors = PyImport_ImportModule("wezk._errors");
    if (errors) Py_XDECREF(PyObject_CallMethod(errors, "raise_status", "iy", (int)status, message));
    Py_XDECREF(errors);
    return false;
}

bool native_require(bool condition, const char *message)
{
    return condition || raise_status(WEZK_ERR_ARGUMENT, message);
}

/* ---- Objects ---- */

static void destroy(native_object *o)
{
    o->kind->destroy(o->object);
    Py_XDECREF(o->kept);
    Py_DECREF(o->session->capsule);
    PyMem_Free(o);
}

/* Any thread may drop an object, even while another is using its context. In a child of fork that
 * call never ends, so what it had half changed is never touched. */
static void drop_object(PyObject *capsule)
{
    native_object *o = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    if (!o->session->is_busy) {
        destroy(o);
        return;
    }
    o->next = o->session->doomed;
    o->session->doomed = o;
}

PyObject *native_wrap(native_session *s, bool made, const native_kind *kind, void *object,
                      PyObject *kept)
{
    native_object *o = made ? PyMem_Malloc(sizeof *o) : NULL;
    PyObject *capsule = o ? PyCapsule_New(o, kind->name, drop_object) : NULL;
    if (!capsule) {
        kind->destroy(object);
        PyMem_Free(o);
        return made ? PyErr_NoMemory() : NULL;
    }
    *o = (native_object){.object = object, .kind = kind, .session = s, .kept = Py_XNewRef(kept)};
    Py_INCREF(s->capsule);
    return capsule;
}

void *native_unwrap(PyObject *capsule, const native_kind *kind)
{
    const native_object *o = PyCapsule_GetPointer(capsule, kind->name);
    return o ? o->object : NULL;
}

/* ---- Calls ---- */

bool native_may_go_on(native_session *s)
{
    if (!s->is_interrupted && wz_now() >= s->next_look) {
        PyEval_RestoreThread(s->thread);
        s->is_interrupted = PyErr_CheckSignals() != 0;
        s->thread = PyEval_SaveThread();
        s->next_look = wz_now() + LOOK_SECONDS;
    }
    return !s->is_interrupted;
}

static bool on_progress(void *session, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage, (void)done, (void)total;
    return native_may_go_on(session);
}

bool native_enter(native_session *s)
{
    if (!native_require(!s->is_busy,
                        "a signal's handler may not use the context that it interrupts"))
        return false;
    s->is_busy = true;
    s->is_interrupted = false;
    s->next_look = wz_now() + LOOK_SECONDS;
    s->thread = PyEval_SaveThread();
    return true;
}

bool native_leave(native_session *s, wezk_status status)
{
    PyEval_RestoreThread(s->thread);
    bool succeeded =
        !s->is_interrupted && (status == WEZK_OK || raise_status(status, wezk_last_error(s->ctx)));
    while (s->doomed) {
        native_object *o = s->doomed;
        s->doomed = o->next;
        destroy(o);
    }
    s->is_busy = false;
    return succeeded;
}

/* ---- Converters ---- */

int as_session(PyObject *capsule, void *session)
{
    native_session *s = PyCapsule_GetPointer(capsule, session_name);
    *(native_session **)session = s;
    return s != NULL;
}

/* With no object, this is asked to undo its work because a later argument has failed. */
int as_source(PyObject *object, void *source)
{
    native_source *out = source;
    if (!object) {
        PyBuffer_Release(&out->view);
        return 0;
    }
    PyObject *path = NULL;
    bool is_path = PyUnicode_Check(object);
    if (is_path && !PyUnicode_FSConverter(object, &path)) return 0;
    bool viewed = PyObject_GetBuffer(is_path ? path : object, &out->view, PyBUF_SIMPLE) == 0;
    Py_XDECREF(path);
    if (!viewed) return 0;
    out->source = is_path ? wezk_source_file(out->view.buf)
                          : wezk_source_memory(out->view.buf, (size_t)out->view.len);
    return Py_CLEANUP_SUPPORTED;
}

/* ---- Contexts ---- */

static void destroy_session(native_session *s)
{
    wezk_context_destroy(s->ctx);
    PyMem_Free(s);
}

static void drop_session(PyObject *capsule)
{
    native_session *s = PyCapsule_GetPointer(capsule, session_name);
    if (!s->is_busy) destroy_session(s);
}

static PyObject *session(PyObject *module, PyObject *args)
{
    (void)module;
    int device, portable, insecure;
    unsigned adapter, threads;
    unsigned long long gpu_memory;
    if (!PyArg_ParseTuple(args, "iIIKpp", &device, &adapter, &threads, &gpu_memory, &portable,
                          &insecure))
        return NULL;
    wezk_options options = {.size = sizeof options,
                            .device = (wezk_device)device,
                            .adapter = adapter,
                            .threads = threads,
                            .portable = portable,
                            .gpu_memory = gpu_memory,
                            .insecure = insecure};
    native_session *s = PyMem_Calloc(1, sizeof *s);
    if (!s) return PyErr_NoMemory();
    wezk_status status = wezk_context_create(&s->ctx, &options);
    if (status == WEZK_OK || raise_status(status, wezk_status_text(status)))
        s->capsule = PyCapsule_New(s, session_name, drop_session);
    if (!s->capsule) {
        destroy_session(s);
        return NULL;
    }
    wezk_set_progress(s->ctx, on_progress, s);
    return s->capsule;
}

static PyObject *last_gpu(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    if (!PyArg_ParseTuple(args, "O&", as_session, &s)) return NULL;
    if (wezk_last_engine(s->ctx) != WEZK_ENGINE_GPU) return Py_NewRef(Py_None);
    return PyBytes_FromString(wezk_adapter_in_use(s->ctx)->name);
}

PyMethodDef native_context_methods[] = {NATIVE_METHOD(session), NATIVE_METHOD(last_gpu), {0}};
