#include "formats/npy/npy.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/bits.h"
#include "formats/printable.h"

enum {
    MAGIC = 6,
    MAX_HEADER = 10000, /* NumPy refuses longer ones too */
    MAX_COUNT_LOG = 56, /* so that sizes in bytes cannot overflow */
    MAX_DIGITS = 19,    /* so that an extent fits 64 bits */
    HEADER_ALIGN = 64,
    CHUNK = 1 << 14 /* bytes */
};

static const char magic[] = "\x93NUMPY", decimal[] = "0123456789";

/* ---- The header is a Python dictionary. Each function moves `at` past what it accepts. ---- */

static bool accept(const char **at, const char *word)
{
    *at += strspn(*at, " \t\r\n");
    if (strncmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

typedef struct {
    char text[32];
} quoted;

static bool accept_string(const char **at, quoted *string)
{
    if (!accept(at, "'") && !accept(at, "\"")) return false;
    const char *end = strchr(*at, (*at)[-1]);
    if (!end) return false;
    snprintf(string->text, sizeof string->text, "%.*s", (int)(end - *at), *at);
    *at = end + 1;
    return true;
}

/* If the shape is past a limit, `at` is left on the axis that exceeds it, for the message. */
static bool accept_shape(const char **at, wz_npy *npy)
{
    if (!accept(at, "(")) return false;
    for (npy->axes = 0; !accept(at, ")"); npy->axes++) {
        size_t digits = strspn(*at, decimal);
        if (digits == 0 || digits > MAX_DIGITS || npy->axes == WZ_NPY_MAX_AXES) return false;
        uint64_t extent = 0;
        for (; digits > 0; digits--) extent = 10 * extent + (uint64_t)(*(*at)++ - '0');
        npy->shape[npy->axes] = extent;
        accept(at, "L"); /* from Python 2 */
        if (!accept(at, ",") && **at != ')') return false;
    }
    return true;
}

enum { HAS_TYPE = 1, HAS_ORDER = 2, HAS_SHAPE = 4 };

/* Gives the HAS_ bit of the entry that it accepts, or 0. */
static unsigned accept_entry(const char **at, wz_npy *npy, quoted *type)
{
    quoted key;
    if (!accept_string(at, &key) || !accept(at, ":")) return 0;
    if (strcmp(key.text, "descr") == 0) return accept_string(at, type) ? HAS_TYPE : 0;
    if (strcmp(key.text, "shape") == 0) return accept_shape(at, npy) ? HAS_SHAPE : 0;
    if (strcmp(key.text, "fortran_order") != 0) return 0;
    npy->fortran_order = accept(at, "True");
    return npy->fortran_order || accept(at, "False") ? HAS_ORDER : 0;
}

#define SUPPORTED "complex64, complex128, float32 or float64"

static wezk_status read_type(wz_npy *npy, wz_error *error, const char *type)
{
    static const char *const codes[] = {"f4", "f8", "c8", "c16"};
    for (unsigned i = 0; i < WZ_COUNT(codes) && type[0] && strchr("<>=", type[0]); i++) {
        if (strcmp(type + 1, codes[i]) != 0) continue;
        npy->parts = 1 + i / 2;
        npy->part_bytes = 4U << i % 2;
        npy->big_endian = type[0] == '>';
        return WEZK_OK;
    }
    return wz_fail_quoting(
        error, "the array's type is '%s', not " SUPPORTED "; convert it with astype", type);
}

static wezk_status read_dictionary(wz_npy *npy, wz_error *error, const char *at)
{
    quoted type = {""};
    unsigned found = 0;
    bool good = accept(&at, "{");
    while (good && !accept(&at, "}")) {
        unsigned entry = accept_entry(&at, npy, &type);
        found |= entry;
        good = entry && (accept(&at, ",") || *at == '}');
    }
    if (good && found == (HAS_TYPE | HAS_ORDER | HAS_SHAPE))
        return read_type(npy, error, type.text);
    if (*at == '[' && !(found & HAS_TYPE))
        return wz_fail(error, WEZK_ERR_FORMAT, "the array holds records, not " SUPPORTED);
    size_t digits = strspn(at, decimal);
    if (digits > MAX_DIGITS)
        return wz_fail(error, WEZK_ERR_FORMAT, "an axis of the shape has %d digits or more",
                       MAX_DIGITS + 1);
    if (digits > 0 && npy->axes == WZ_NPY_MAX_AXES)
        return wz_fail(error, WEZK_ERR_FORMAT, "the shape has more than %d axes", WZ_NPY_MAX_AXES);
    return wz_fail(error, WEZK_ERR_FORMAT, "the .npy header is damaged");
}

/* Find the dictionary, from the magic string, the version and a length. */
static wezk_status read_preamble(wz_error *error, uint64_t *start, uint64_t *length,
                                 const wz_source *source)
{
    uint8_t bytes[MAGIC + 6] = {0};
    wezk_status status =
        wz_source_read(source, error, bytes, 0, wz_min(sizeof bytes, source->length));
    if (status != WEZK_OK) return status;
    if (memcmp(bytes, magic, MAGIC) != 0) return wz_fail(error, WEZK_ERR_FORMAT, "not a .npy file");

    unsigned version = bytes[MAGIC];
    *start = MAGIC + (version == 1 ? 4 : 6);
    *length = wz_load32(bytes + MAGIC + 2) & (version == 1 ? UINT16_MAX : UINT32_MAX);
    if (*start + *length > source->length)
        return wz_fail(error, WEZK_ERR_FORMAT, "the file ends within its header");
    if (version < 1 || version > 3)
        return wz_fail(error, WEZK_ERR_FORMAT, "version %u of .npy is not supported", version);
    if (*length > MAX_HEADER)
        return wz_fail(error, WEZK_ERR_FORMAT, "the header is over %d bytes long", MAX_HEADER);
    return WEZK_OK;
}

static wezk_status count_elements(wz_npy *npy, wz_error *error)
{
    npy->count = 1;
    for (unsigned i = 0; i < npy->axes; i++)
        if (__builtin_mul_overflow(npy->count, npy->shape[i], &npy->count) ||
            npy->count >> MAX_COUNT_LOG)
            return wz_fail(error, WEZK_ERR_FORMAT, "the shape has 2^%d elements or more",
                           MAX_COUNT_LOG);
    uint64_t bytes = npy->count * npy->parts * npy->part_bytes;
    if (bytes == npy->data.length) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "%s: the shape needs %" PRIu64 " bytes of data, and there are %" PRIu64,
                   bytes > npy->data.length ? "the file is cut short"
                                            : "something follows the array",
                   bytes, npy->data.length);
}

wezk_status wz_npy_open(wz_npy *npy, wz_error *error, const wz_source *source)
{
    *npy = (wz_npy){0};
    char header[MAX_HEADER + 1] = "";
    uint64_t start = 0, length = 0;
    wezk_status status = read_preamble(error, &start, &length, source);
    if (status == WEZK_OK) status = wz_source_read(source, error, header, start, length);
    if (status == WEZK_OK) status = read_dictionary(npy, error, header);
    if (status != WEZK_OK) return status;
    npy->data = wz_source_part(source, start + length, source->length - start - length);
    return count_elements(npy, error);
}

/* ---- The elements ---- */

static double decode(const wz_npy *npy, const uint8_t *bytes)
{
    union {
        uint32_t bits32;
        uint64_t bits64;
        float narrow;
        double wide;
    } number;
    if (npy->part_bytes == 4) {
        number.bits32 = npy->big_endian ? __builtin_bswap32(wz_load32(bytes)) : wz_load32(bytes);
        return number.narrow;
    }
    number.bits64 = npy->big_endian ? __builtin_bswap64(wz_load64(bytes)) : wz_load64(bytes);
    return number.wide;
}

/* Where in C order the file's next element belongs. */
typedef struct {
    uint64_t position, index[WZ_NPY_MAX_AXES], stride[WZ_NPY_MAX_AXES];
} cursor;

static void advance(cursor *at, const wz_npy *npy)
{
    if (!npy->fortran_order) at->position++;
    for (unsigned axis = 0; npy->fortran_order && axis < npy->axes; axis++) {
        at->position += at->stride[axis];
        if (++at->index[axis] < npy->shape[axis]) return;
        at->position -= at->index[axis] * at->stride[axis];
        at->index[axis] = 0;
    }
}

static wezk_status convert(const wz_npy *npy, wz_error *error, float *out, bool *underflowed,
                           cursor *at, const uint8_t *bytes, size_t length)
{
    for (size_t done = 0; done < length; advance(at, npy)) {
        float *pair = out + 2 * at->position;
        pair[1] = 0;
        for (unsigned part = 0; part < npy->parts; part++, done += npy->part_bytes) {
            double value = decode(npy, bytes + done);
            pair[part] = (float)value;
            if (isinf(pair[part]) && !isinf(value))
                return wz_fail(error, WEZK_ERR_FORMAT,
                               "element %" PRIu64 " holds %g, too large for single precision",
                               at->position, value);
            if (fabs(value) < FLT_MIN && pair[part] != value)
                underflowed[at->position / wz_npy_row_length(npy)] = true;
        }
    }
    return WEZK_OK;
}

wezk_status wz_npy_read_complex(const wz_npy *npy, wz_error *error, float *out, bool *underflowed)
{
    cursor at = {0};
    for (uint64_t axis = npy->axes, stride = 1; axis-- > 0; stride *= npy->shape[axis])
        at.stride[axis] = stride;

    wezk_status status = WEZK_OK;
    for (uint64_t done = 0; done < npy->data.length && status == WEZK_OK; done += CHUNK) {
        uint8_t bytes[CHUNK];
        size_t length = wz_min(CHUNK, npy->data.length - done);
        status = wz_source_read(&npy->data, error, bytes, done, length);
        if (status == WEZK_OK) status = convert(npy, error, out, underflowed, &at, bytes, length);
    }
    return status;
}

wezk_status wz_npy_write_complex(wz_writer *writer, wz_error *error, const wz_npy *like,
                                 const float *values)
{
    /* The three dashes are replaced below, by the minor version and the header's length. */
    wz_text header = {0};
    wz_text_printf(&header, "%s\1---{'descr': '<c8', 'fortran_order': False, 'shape': (", magic);
    for (unsigned i = 0; i < like->axes; i++)
        wz_text_printf(&header, "%s%" PRIu64, i ? ", " : "", like->shape[i]);
    wz_text_append(&header, like->axes == 1 ? ",), }" : "), }");
    wz_text_printf(&header, "%*s", (int)(HEADER_ALIGN - header.length % HEADER_ALIGN), "\n");

    wezk_status status = header.failed ? wz_out_of_memory(error, "a .npy header") : WEZK_OK;
    if (status == WEZK_OK) {
        uint16_t length = (uint16_t)(header.length - MAGIC - 4);
        header.data[MAGIC + 1] = 0;
        memcpy(header.data + MAGIC + 2, &length, sizeof length);
        status = wz_writer_write(writer, error, header.data, header.length);
    }
    wz_text_free(&header);
    if (status != WEZK_OK) return status;
    return wz_writer_write(writer, error, values, like->count * 2 * sizeof *values);
}
