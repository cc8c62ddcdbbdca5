/* Hemera's hashes, batches and tree roots. */
#include "operands.h"

NATIVE_KIND(hemera, wezk_hemera, wezk_hemera_destroy)

static PyObject *make_hemera(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    int profile;
    if (!PyArg_ParseTuple(args, "O&i", as_session, &s, &profile)) return NULL;
    wezk_hemera *hemera = NULL;
    bool made = NATIVE_CALL(s, wezk_hemera_create(s->ctx, &hemera, (wezk_hemera_profile)profile));
    return native_wrap(s, made, &hemera_kind, hemera, NULL);
}

/* A hasher reports no progress, so it is given one piece at a time. */
static wezk_status hash(native_session *s, wezk_hemera *hemera, wezk_hemera_mode mode,
                        const operands *o)
{
    enum { PIECE_BYTES = 1 << 16 };
    wezk_hemera_hasher *hasher;
    wezk_status status =
        wezk_hemera_hasher_create(hemera, &hasher, mode, o->b.buf, bytes_of(&o->b));
    if (status != WEZK_OK) return status;
    size_t in = bytes_of(&o->a), out = bytes_of(&o->out);
    for (size_t at = 0; at < in && native_may_go_on(s); at += PIECE_BYTES)
        wezk_hemera_hasher_update(hasher, (const char *)o->a.buf + at,
                                  in - at < PIECE_BYTES ? in - at : PIECE_BYTES);
    for (size_t at = 0; at < out && native_may_go_on(s); at += PIECE_BYTES)
        wezk_hemera_hasher_read(hasher, (char *)o->out.buf + at,
                                out - at < PIECE_BYTES ? out - at : PIECE_BYTES);
    wezk_hemera_hasher_destroy(hasher);
    return WEZK_OK;
}

static PyObject *hemera_hash(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_hemera *hemera;
    operands o = {0};
    int mode;
    if (!PyArg_ParseTuple(args, "O&w*O&y*iz*", as_session, &s, &o.out, as_hemera, &hemera, &o.a,
                          &mode, &o.b))
        return NULL;
    return conclude(&o, NATIVE_CALL(s, hash(s, hemera, (wezk_hemera_mode)mode, &o)));
}

static PyObject *hemera_hash_pieces(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_hemera *hemera;
    operands o = {0};
    Py_ssize_t size;
    int mode;
    if (!PyArg_ParseTuple(args, "O&w*O&y*niz*", as_session, &s, &o.out, as_hemera, &hemera, &o.a,
                          &size, &mode, &o.b))
        return NULL;
    size_t pieces = size > 0 ? (size_t)(o.a.len / size + (o.a.len % size != 0)) : 0;
    return conclude(
        &o,
        native_require(size > 0 && bytes_of(&o.out) == pieces * wezk_hemera_digest_bytes(hemera),
                       "out must have room for exactly one digest for each piece") &&
            native_require(are_apart(&o.out, &o.a), "out must not overlap the data") &&
            NATIVE_CALL(s, wezk_hemera_hash_pieces(hemera, wezk_to_host(o.out.buf),
                                                   wezk_from_host(o.a.buf), bytes_of(&o.a),
                                                   (uint64_t)size, (wezk_hemera_mode)mode, o.b.buf,
                                                   bytes_of(&o.b))));
}

static PyObject *hemera_permute(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_hemera *hemera;
    operands o = {0};
    if (!PyArg_ParseTuple(args, "O&w*O&y*", as_session, &s, &o.out, as_hemera, &hemera, &o.a))
        return NULL;
    size_t count = bytes_of(&o.a) / WEZK_HEMERA_STATE_BYTES;
    return conclude(&o, suits(&o.out, &o.a) &&
                            NATIVE_CALL(s, wezk_hemera_permute(hemera, wezk_to_host(o.out.buf),
                                                               wezk_from_host(o.a.buf), count)));
}

static PyObject *hemera_root(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_hemera *hemera;
    native_source in;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_session, &s, as_hemera, &hemera, as_source, &in))
        return NULL;
    char root[WEZK_HEMERA_MAX_DIGEST_BYTES];
    bool done = NATIVE_CALL(
        s, in.source.path
               ? wezk_hemera_root_of_source(hemera, root, in.source)
               : wezk_hemera_root(hemera, root, wezk_from_host(in.source.data), in.source.length));
    PyBuffer_Release(&in.view);
    return done ? PyBytes_FromStringAndSize(root, (Py_ssize_t)wezk_hemera_digest_bytes(hemera))
                : NULL;
}

PyMethodDef native_hemera_methods[] = {
    NATIVE_METHOD(make_hemera),    NATIVE_METHOD(hemera_hash), NATIVE_METHOD(hemera_hash_pieces),
    NATIVE_METHOD(hemera_permute), NATIVE_METHOD(hemera_root), {0}};
