#include "base/bits.h"
#include "formats/json/json.h"

const char *wz_decimal(char room[WZ_DECIMAL_SIZE], const void *number, size_t width)
{
    enum { DIGITS = 9, BASE = 1000000000 };
    uint32_t rest[sizeof(wz_fe) / sizeof(uint32_t)] = {0};
    size_t words = wz_div_up(width, sizeof *rest);
    char *first = room + WZ_DECIMAL_SIZE - 1;
    *first = '\0';
    memcpy(rest, number, width);
    do {
        uint64_t remainder = 0;
        for (size_t i = words; i-- > 0;) {
            remainder = remainder << 32 | rest[i];
            rest[i] = (uint32_t)(remainder / BASE);
            remainder %= BASE;
        }
        for (int i = 0; i < DIGITS; i++, remainder /= 10) *--first = (char)('0' + remainder % 10);
        while (words > 0 && rest[words - 1] == 0) words--;
    } while (words > 0);
    while (first[0] == '0' && first[1]) first++;
    return first;
}

static json_t *decimal(const uint8_t *number, size_t width)
{
    char room[WZ_DECIMAL_SIZE];
    return json_string(wz_decimal(room, number, width));
}

json_t *wz_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

json_t *wz_json_set(json_t *object, const char *name, json_t *item)
{
    if (json_object_set_new(object, name, item) == 0) return object;
    json_decref(object);
    return NULL;
}

json_t *wz_json_numbers(const uint8_t *numbers, size_t width, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = wz_json_append(array, decimal(numbers + i * width, width));
    return array;
}

json_t *wz_json_point(const wz_group *g, const uint8_t *point)
{
    static const uint8_t zero[WEZK_MAX_G2_BYTES], one[WEZK_MAX_G2_BYTES] = {1};
    size_t length = wz_affine_bytes(g), width = 8 * g->fq->limbs;
    bool finite = memcmp(point, zero, length) != 0;
    const uint8_t *coordinates[] = {point, finite ? point + length / 2 : one, finite ? one : zero};

    json_t *array = json_array();
    for (size_t i = 0; i < WZ_COUNT(coordinates); i++)
        array = wz_json_append(array, g->degree == 1 ? decimal(coordinates[i], width)
                                                     : wz_json_numbers(coordinates[i], width, 2));
    return array;
}

static int append_piece(const char *piece, size_t length, void *text)
{
    wz_text_printf(text, "%.*s", (int)length, piece);
    return 0;
}

void wz_json_print(wz_text *text, json_t *root)
{
    if (json_is_array(root) && json_array_size(root) == 0)
        wz_text_append(text, "[\n]");
    else if (!root || json_dump_callback(root, append_piece, text, JSON_INDENT(1)) != 0)
        text->failed = true;
    json_decref(root);
}
