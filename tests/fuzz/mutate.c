/* Edits from which the targets make their seeds and mutations. */
#include "fuzz.h"

test_bytes fuzz_copy(const void *data, size_t length)
{
    test_bytes copy = {test_alloc(length + 1, 1), length};
    if (length) memcpy(copy.data, data, length);
    return copy;
}

void fuzz_splice(test_bytes *file, size_t at, size_t length, test_bytes with)
{
    size_t rest = file->length - at - length, total = at + with.length + rest;
    uint8_t *data = test_alloc(total + 1, 1);
    memcpy(data, file->data, at);
    memcpy(data + at, with.data, with.length);
    memcpy(data + at + with.length, file->data + at + length, rest);
    free(file->data);
    *file = (test_bytes){data, total};
}

void fuzz_stretch(test_bytes *file, size_t at, size_t length, size_t wanted)
{
    test_bytes part = {test_alloc(wanted + 1, 1), wanted};
    for (size_t done = 0; length > 0 && done < wanted; done += length)
        memcpy(part.data + done, file->data + at, wz_min(length, wanted - done));
    fuzz_splice(file, at, length, part);
    free(part.data);
}

size_t fuzz_mutate_range(test_bytes *file, size_t at, size_t length)
{
    enum { ROOM = 64 };
    test_bytes part = {test_alloc(length + ROOM, 1)};
    memcpy(part.data, file->data + at, length);
    part.length = LLVMFuzzerMutate(part.data, length, length + ROOM);
    fuzz_splice(file, at, length, part);
    free(part.data);
    return part.length;
}

void fuzz_mutate_item(test_bytes items, size_t size, uint64_t *seed)
{
    size_t count = items.length / size;
    if (count == 0) return;
    uint8_t *item = items.data + size * fuzz_below(seed, count);
    const uint8_t *other = items.data + size * fuzz_below(seed, count);
    if (item == other)
        memset(item, 0, size);
    else
        memcpy(item, other, size);
}
