/* MSM, NTT, FFT and the towers. */
#include "operands.h"

NATIVE_KIND(bases, wezk_bases, wezk_bases_destroy)
NATIVE_KIND(ntt_plan, wezk_ntt_plan, wezk_ntt_plan_destroy)
NATIVE_KIND(fft_plan, wezk_fft_plan, wezk_fft_plan_destroy)

/* ---- MSM ---- */

static PyObject *make_bases(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    Py_buffer points;
    int curve, group, montgomery, in_subgroup;
    if (!PyArg_ParseTuple(args, "O&iiy*pp", as_session, &s, &curve, &group, &points, &montgomery,
                          &in_subgroup))
        return NULL;
    wezk_bases_options options = {
        .size = sizeof options, .montgomery = montgomery, .in_subgroup = in_subgroup};
    wezk_bases *bases = NULL;
    size_t size = wezk_point_bytes((wezk_curve)curve, (wezk_group)group);
    bool made = NATIVE_CALL(s, wezk_bases_create(s->ctx, &bases, (wezk_curve)curve,
                                                 (wezk_group)group, points.buf,
                                                 size ? bytes_of(&points) / size : 0, &options));
    PyObject *capsule = native_wrap(s, made, &bases_kind, bases, NULL);
    PyBuffer_Release(&points);
    return capsule;
}

/* The point is at the start of what this returns. */
static PyObject *msm(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_bases *bases;
    Py_buffer scalars;
    if (!PyArg_ParseTuple(args, "O&O&y*", as_session, &s, as_bases, &bases, &scalars)) return NULL;
    char sum[WEZK_MAX_G2_BYTES] = "";
    bool done = NATIVE_CALL(s, wezk_msm(s->ctx, sum, bases, wezk_from_host(scalars.buf),
                                        bytes_of(&scalars) / WEZK_SCALAR_BYTES));
    PyBuffer_Release(&scalars);
    return done ? PyBytes_FromStringAndSize(sum, sizeof sum) : NULL;
}

static PyObject *msm_once(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    operands o = {0};
    int curve, group, montgomery, in_subgroup;
    if (!PyArg_ParseTuple(args, "O&w*iiy*y*pp", as_session, &s, &o.out, &curve, &group, &o.a, &o.b,
                          &montgomery, &in_subgroup))
        return NULL;
    wezk_bases_options options = {
        .size = sizeof options, .montgomery = montgomery, .in_subgroup = in_subgroup};
    size_t count = bytes_of(&o.b) / WEZK_SCALAR_BYTES;
    size_t size = wezk_point_bytes((wezk_curve)curve, (wezk_group)group);
    return conclude(
        &o,
        native_require(bytes_of(&o.out) == size, "there is no room for the sum") &&
            native_require(bytes_of(&o.a) == count * size,
                           "there must be as many points as scalars") &&
            NATIVE_CALL(s, wezk_msm_once(s->ctx, o.out.buf, (wezk_curve)curve, (wezk_group)group,
                                         o.a.buf, wezk_from_host(o.b.buf), count, &options)));
}

/* ---- Transforms. The caller vouches for `rows`, since a plan does not tell its length. ---- */

static PyObject *make_ntt_plan(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    int curve;
    unsigned log_n;
    const char *root, *shift;
    Py_ssize_t root_bytes, shift_bytes;
    if (!PyArg_ParseTuple(args, "O&iIz#z#", as_session, &s, &curve, &log_n, &root, &root_bytes,
                          &shift, &shift_bytes) ||
        !native_require((!root || root_bytes == WEZK_SCALAR_BYTES) &&
                            (!shift || shift_bytes == WEZK_SCALAR_BYTES),
                        "a scalar has 32 bytes"))
        return NULL;
    wezk_ntt_options options = {.size = sizeof options,
                                .root = (const wezk_scalar *)root,
                                .shift = (const wezk_scalar *)shift};
    wezk_ntt_plan *plan = NULL;
    bool made =
        NATIVE_CALL(s, wezk_ntt_plan_create(s->ctx, &plan, (wezk_curve)curve, log_n, &options));
    return native_wrap(s, made, &ntt_plan_kind, plan, NULL);
}

static PyObject *ntt(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_ntt_plan *plan;
    operands o = {0};
    unsigned flags;
    Py_ssize_t rows;
    if (!PyArg_ParseTuple(args, "O&w*O&Iy*n", as_session, &s, &o.out, as_ntt_plan, &plan, &flags,
                          &o.a, &rows))
        return NULL;
    return conclude(&o, suits(&o.out, &o.a) &&
                            NATIVE_CALL(s, wezk_ntt(s->ctx, wezk_to_host(o.out.buf), plan, flags,
                                                    wezk_from_host(o.a.buf), (size_t)rows)));
}

static PyObject *make_fft_plan(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "O&n", as_session, &s, &length)) return NULL;
    wezk_fft_plan *plan = NULL;
    bool made = NATIVE_CALL(s, wezk_fft_plan_create(s->ctx, &plan, (size_t)length, NULL));
    return native_wrap(s, made, &fft_plan_kind, plan, NULL);
}

static PyObject *fft(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    wezk_fft_plan *plan;
    operands o = {0};
    int inverse;
    Py_ssize_t rows;
    if (!PyArg_ParseTuple(args, "O&w*O&py*n", as_session, &s, &o.out, as_fft_plan, &plan, &inverse,
                          &o.a, &rows))
        return NULL;
    wezk_fft_direction direction = inverse ? WEZK_FFT_INVERSE : WEZK_FFT_FORWARD;
    return conclude(&o,
                    suits(&o.out, &o.a) &&
                        NATIVE_CALL(s, wezk_fft(s->ctx, wezk_to_host(o.out.buf), plan, direction,
                                                wezk_from_host(o.a.buf), (size_t)rows)));
}

/* ---- Towers ---- */

static wezk_status run_tower(wezk_context *ctx, const operands *o, const char *operation,
                             wezk_tower field)
{
    wezk_output out = wezk_to_host(o->out.buf);
    wezk_input a = wezk_from_host(o->a.buf), b = wezk_from_host(o->b.buf);
    size_t count = bytes_of(&o->a) / (field.bits < 8 ? 1 : field.bits / 8);
    if (strcmp(operation, "add") == 0) return wezk_tower_add(ctx, out, field, a, b, count);
    if (strcmp(operation, "mul") == 0) return wezk_tower_mul(ctx, out, field, a, b, count);
    if (strcmp(operation, "pow") == 0) return wezk_tower_pow(ctx, out, field, o->b.buf, a, count);
    if (strcmp(operation, "square") == 0) return wezk_tower_square(ctx, out, field, a, count);
    if (strcmp(operation, "invert") == 0) return wezk_tower_invert(ctx, out, field, a, count);
    wezk_tower_basis other = field.basis == WEZK_TOWER_KURO ? WEZK_TOWER_BINIUS : WEZK_TOWER_KURO;
    return wezk_tower_convert(ctx, out, field, other, a, count);
}

/* The second operand is the exponent of "pow", and the first again where there is only one. */
static PyObject *tower(PyObject *module, PyObject *args)
{
    (void)module;
    native_session *s;
    operands o = {0};
    const char *operation;
    int basis;
    unsigned bits;
    if (!PyArg_ParseTuple(args, "O&w*siIy*y*", as_session, &s, &o.out, &operation, &basis, &bits,
                          &o.a, &o.b))
        return NULL;
    wezk_tower field = {.basis = (wezk_tower_basis)basis, .bits = bits};
    bool fits =
        suits(&o.out, &o.a) &&
        (strcmp(operation, "pow") == 0 ? native_require(o.b.len == 16, "an exponent has 16 bytes")
                                       : suits(&o.out, &o.b));
    return conclude(&o, fits && NATIVE_CALL(s, run_tower(s->ctx, &o, operation, field)));
}

PyMethodDef native_array_methods[] = {
    NATIVE_METHOD(make_bases),    NATIVE_METHOD(msm),   NATIVE_METHOD(msm_once),
    NATIVE_METHOD(make_ntt_plan), NATIVE_METHOD(ntt),   NATIVE_METHOD(make_fft_plan),
    NATIVE_METHOD(fft),           NATIVE_METHOD(tower), {0}};
