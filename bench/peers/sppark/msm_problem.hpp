/* An MSM with a known answer: base i is (first + i * step) * G, for random first and step. */
#pragma once

#include <cstring>

#include "harness.hpp"

/* Laid out as affine_t, whose coordinates are private. */
struct Coordinates {
    field_t x, y;
};
static_assert(sizeof(Coordinates) == sizeof(affine_t), "the layouts must agree");

template <class To, class From> To same_bytes(const From &from)
{
    static_assert(sizeof(To) == sizeof(From), "the sizes must agree");
    To to;
    std::memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

inline point_t generator_times(const fr_t &scalar)
{
    const char *const *hex = field_t::degree == 1 ? G1_GENERATOR : G2_GENERATOR;
    fp_t coordinates[2 * field_t::degree];
    for (auto &coordinate : coordinates) coordinate = fp_t(*hex++);
    const auto generator = same_bytes<affine_t>(coordinates);

    fr_t::pow_t bytes;
    scalar.to_scalar(bytes);
    point_t product(field_t::one(), field_t::one(), true);
    for (size_t bit = fr_t::nbits; bit--;) {
        product.dbl();
        if (bytes[bit / 8] >> bit % 8 & 1) product.add(generator);
    }
    return product;
}

/* out[i] = in[i] + q for i < count <= CHUNK, with one inversion. No in[i] is q or -q. */
inline void translate(affine_t *out, const affine_t *in, size_t count, const Coordinates &q)
{
    field_t before[CHUNK], product = field_t::one();
    for (size_t i = 0; i < count; i++) {
        before[i] = product;
        product *= same_bytes<Coordinates>(in[i]).x - q.x;
    }
    field_t inverse = product.reciprocal();
    for (size_t i = count; i--;) {
        const auto p = same_bytes<Coordinates>(in[i]);
        const field_t slope = (p.y - q.y) * before[i] * inverse;
        const field_t x = slope * slope - p.x - q.x;
        out[i] = affine_t(x, slope * (q.x - x) - q.y);
        inverse *= p.x - q.x;
    }
}

class MsmProblem
{
  public:
    std::vector<affine_t> bases;
    std::vector<fr_t> scalars; /* plain integers, as wezk takes them */

    explicit MsmProblem(int log_n) : bases(size_t{1} << log_n), scalars(bases.size())
    {
        std::mt19937_64 random(~uint64_t{0});
        first = random_scalar(random);
        step = random_scalar(random);
        fill_bases();
        fill_scalars();
    }

    /* The sum over the first 2^log_n >= CHUNK terms. */
    point_t answer(int log_n) const
    {
        fr_t logarithm(0);
        for (size_t i = 0; i < (size_t{1} << log_n) / CHUNK; i++) logarithm += chunk_logarithms[i];
        return generator_times(logarithm);
    }

  private:
    fr_t first, step;
    std::vector<fr_t> chunk_logarithms;

    void fill_bases()
    {
        bases[0] = generator_times(first);
        for (size_t done = 1; done < bases.size(); done *= 2) {
            const affine_t jump = generator_times(step * fr_t(uint64_t{done}));
            for_chunks(done, [&](size_t begin, size_t end) {
                translate(&bases[done + begin], &bases[begin], end - begin,
                          same_bytes<Coordinates>(jump));
            });
        }
    }

    void fill_scalars()
    {
        chunk_logarithms.resize(scalars.size() / CHUNK);
        for_chunks(scalars.size(), [&](size_t begin, size_t end) {
            std::mt19937_64 random(begin);
            fr_t sum(0), logarithm = first + step * fr_t(uint64_t{begin});
            for (size_t i = begin; i < end; i++, logarithm += step) {
                scalars[i] = random_scalar(random);
                sum += scalars[i] * logarithm;
                scalars[i].from();
            }
            chunk_logarithms[begin / CHUNK] = sum;
        });
    }
};
