/* Proving and verifying. A proof is three calls, of which only the second needs the key's context,
 * so other threads can compute witnesses and blind proofs meanwhile. */
#include "call.h"

typedef struct {
    wezk_values witness;
    wezk_partial partial;
    bool is_summed;
} proof_job;

static void job_destroy(proof_job *job)
{
    wezk_values_destroy(&job->witness);
    /* The sums are not yet blinded. */
    for (size_t i = 0; i < sizeof *job; i++) ((volatile char *)job)[i] = 0;
    free(job);
}

NATIVE_KIND(key, wezk_key, wezk_key_destroy)
NATIVE_KIND(vkey, wezk_vkey, wezk_vkey_destroy)
NATIVE_KIND(calculator, wezk_calculator, wezk_calculator_destroy)
NATIVE_KIND(job, proof_job, job_destroy)

/* ---- Text that the library writes ---- */

typedef struct {
    char *data;
    size_t length;
} text;

static bool append(void *user, const void *data, size_t length)
{
    text *t = user;
    char *longer = realloc(t->data, t->length + length + 1);
    if (!longer) return false;
    memcpy(longer + t->length, data, length);
    *t = (text){.data = longer, .length = t->length + length};
    return true;
}

/* ---- Loading ---- */

static PyObject *load_key(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    native_source in;
    if (!PyArg_ParseTuple(args, "O&O&", as_session, &s, as_source, &in)) return NULL;
    wezk_key *key = NULL;
    /* The key may read its source again. While a view of a buffer lives, that cannot move. */
    PyObject *kept = PyMemoryView_FromObject(in.view.obj);
    bool made = kept && NATIVE_CALL(s, wezk_key_load(s->ctx, &key, in.source, NULL));
    PyObject *capsule = native_wrap(s, made, &key_kind, key, kept);
    Py_XDECREF(kept);
    PyBuffer_Release(&in.view);
    return capsule;
}

static PyObject *describe_key(PyObject *module, PyObject *args)
{
    (void)module;
    wezk_key *key;
    if (!PyArg_ParseTuple(args, "O&", as_key, &key)) return NULL;
    const wezk_vkey *vkey = wezk_key_vkey(key);
    return Py_BuildValue("snn", wezk_curve_name(wezk_vkey_curve(vkey)),
                         (Py_ssize_t)wezk_key_wires(key), (Py_ssize_t)wezk_vkey_publics(vkey));
}

static PyObject *load_calculator(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_key *key;
    native_source in;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_session, &s, as_key, &key, as_source, &in))
        return NULL;
    wezk_calculator *calculator = NULL;
    bool made = NATIVE_CALL(s, wezk_calculator_load(s->ctx, &calculator, in.source, NULL)) &&
                NATIVE_CALL(s, wezk_calculator_fits(s->ctx, calculator, key));
    PyObject *capsule = native_wrap(s, made, &calculator_kind, calculator, NULL);
    PyBuffer_Release(&in.view);
    return capsule;
}

/* ---- Proving ---- */

static PyObject *begin_proof(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_key *key;
    wezk_calculator *calculator = NULL;
    native_source in;
    if (!PyArg_ParseTuple(args, "O&O&O&|O&", as_session, &s, as_key, &key, as_source, &in,
                          as_calculator, &calculator))
        return NULL;
    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(key));
    proof_job *job = calloc(1, sizeof *job);
    bool made =
        job &&
        NATIVE_CALL(s, calculator
                           ? wezk_witness_from_json(s->ctx, &job->witness, calculator, in.source)
                           : wezk_witness_load(s->ctx, &job->witness, curve, in.source));
    PyBuffer_Release(&in.view);
    return job ? native_wrap(s, made, &job_kind, job, NULL) : PyErr_NoMemory();
}

static PyObject *sum_proof(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_key *key;
    proof_job *job;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_session, &s, as_key, &key, as_job, &job)) return NULL;
    job->is_summed =
        NATIVE_CALL(s, wezk_prove_partial(s->ctx, &job->partial, key, job->witness.scalars,
                                          job->witness.count, false));
    return job->is_summed ? Py_NewRef(Py_None) : NULL;
}

static wezk_status finish(wezk_context *ctx, text *proof_out, text *publics_out,
                          const wezk_vkey *vkey, const proof_job *job)
{
    wezk_proof proof;
    const wezk_scalar *publics = job->witness.scalars + 1;
    size_t count = wezk_vkey_publics(vkey);
    wezk_status status = wezk_prove_finish(ctx, &proof, vkey, &job->partial, 1, publics, count);
    if (status != WEZK_OK) return status;
    return wezk_proof_write(ctx, wezk_sink_callback(append, proof_out),
                            wezk_sink_callback(append, publics_out), WEZK_FORMAT_JSON, &proof,
                            publics, count);
}

static PyObject *finish_proof(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_key *key;
    proof_job *job;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_session, &s, as_key, &key, as_job, &job) ||
        !native_require(job->is_summed && job->witness.count == wezk_key_wires(key),
                        "the proof has not been summed with this key"))
        return NULL;
    text proof = {0}, publics = {0};
    PyObject *pair = NULL;
    if (NATIVE_CALL(s, finish(s->ctx, &proof, &publics, wezk_key_vkey(key), job)))
        pair = Py_BuildValue("y#y#", proof.data, (Py_ssize_t)proof.length, publics.data,
                             (Py_ssize_t)publics.length);
    free(proof.data);
    free(publics.data);
    return pair;
}

/* ---- Verifying ---- */

static PyObject *load_vkey(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    native_source in;
    if (!PyArg_ParseTuple(args, "O&O&", as_session, &s, as_source, &in)) return NULL;
    wezk_vkey *vkey = NULL;
    bool made = NATIVE_CALL(s, wezk_vkey_load(s->ctx, &vkey, in.source));
    PyBuffer_Release(&in.view);
    return native_wrap(s, made, &vkey_kind, vkey, NULL);
}

static PyObject *vkey_json(native_session *s, const wezk_vkey *vkey)
{
    text json = {0};
    PyObject *bytes = NULL;
    if (NATIVE_CALL(
            s, wezk_vkey_write(s->ctx, wezk_sink_callback(append, &json), WEZK_FORMAT_JSON, vkey)))
        bytes = PyBytes_FromStringAndSize(json.data, (Py_ssize_t)json.length);
    free(json.data);
    return bytes;
}

static PyObject *write_vkey(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_vkey *vkey;
    if (!PyArg_ParseTuple(args, "O&O&", as_session, &s, as_vkey, &vkey)) return NULL;
    return vkey_json(s, vkey);
}

static PyObject *write_vkey_of(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_key *key;
    if (!PyArg_ParseTuple(args, "O&O&", as_session, &s, as_key, &key)) return NULL;
    return vkey_json(s, wezk_key_vkey(key));
}

static wezk_status read_and_verify(wezk_context *ctx, const wezk_vkey *vkey, wezk_source publics_in,
                                   wezk_source proof_in)
{
    wezk_proof proof;
    wezk_values publics = {0};
    wezk_status status = wezk_proof_load(ctx, &proof, vkey, proof_in);
    if (status == WEZK_OK) status = wezk_publics_load_for(ctx, &publics, vkey, publics_in);
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);
    return status;
}

static PyObject *verify(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_vkey *vkey;
    native_source publics, proof;
    if (!PyArg_ParseTuple(args, "O&O&O&O&", as_session, &s, as_vkey, &vkey, as_source, &publics,
                          as_source, &proof))
        return NULL;
    bool holds = NATIVE_CALL(s, read_and_verify(s->ctx, vkey, publics.source, proof.source));
    PyBuffer_Release(&publics.view);
    PyBuffer_Release(&proof.view);
    return holds ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef native_groth16_methods[] = {NATIVE_METHOD(load_key),
                                        NATIVE_METHOD(describe_key),
                                        NATIVE_METHOD(load_calculator),
                                        NATIVE_METHOD(begin_proof),
                                        NATIVE_METHOD(sum_proof),
                                        NATIVE_METHOD(finish_proof),
                                        NATIVE_METHOD(load_vkey),
                                        NATIVE_METHOD(write_vkey),
                                        NATIVE_METHOD(write_vkey_of),
                                        NATIVE_METHOD(verify),
                                        {0}};
