"""The calls on arrays, against Python's integers, NumPy, and the vectors of other projects."""

import array
import mmap
import random
import re
import tracemalloc

import numpy
import pytest
import wezk
from circuits import DATA, load

Q = 21888242871839275222246405745257275088696311157297823662689037894645226208583
R = 21888242871839275222246405745257275088548364400416034343698204186575808495617


def pack(numbers, size=32):
    return b"".join(number.to_bytes(size, "little") for number in numbers)


def limbs(numbers):
    return numpy.frombuffer(pack(numbers), numpy.uint64).reshape(-1, 4)


# ---- MSM


def add(p, q):
    """On BN254, for points that are finite and not each other's negatives."""
    (x, y), (u, v) = p, q
    slope = 3 * x * x * pow(2 * y, -1, Q) if p == q else (v - y) * pow(u - x, -1, Q)
    sum_x = (slope * slope - x - u) % Q
    return sum_x, (slope * (x - sum_x) - y) % Q


def multiple(k):
    point = (1, 2)
    for bit in bin(k % R)[3:]:
        point = add(point, point)
        point = add(point, (1, 2)) if bit == "1" else point
    return point


def test_msm(context):
    rng = random.Random(1)
    logs, scalars = ([rng.randrange(R) for _ in range(9)] for _ in range(2))
    coordinates = [c for log in logs for c in multiple(log)]

    def expected(count):
        return pack(multiple(sum(map(int.__mul__, logs[:count], scalars))))

    assert wezk.msm("bn254", pack(coordinates), pack(scalars), context=context) == expected(9)
    assert wezk.msm("bn254", b"", b"", context=context) == bytes(64)
    in_montgomery = limbs(c * 2**256 % Q for c in coordinates).reshape(9, 2, 4)
    bases = wezk.Bases("bn254", in_montgomery, montgomery=True, context=context)
    assert bases.msm(limbs(scalars)) == expected(9)
    assert bases.msm(limbs(scalars)[:4]) == expected(4)
    with pytest.raises(wezk.ArgumentError):
        bases.msm(pack([*scalars, 1]))


def test_msm_in_g2_of_the_other_curve():
    (x, y, _) = load(DATA / "groth16/poly-bls12381/verification_key.json")["vk_beta_2"]
    point = pack(map(int, x + y), 48)
    assert wezk.msm("bls12-381", point * 2, pack([1, 0]), group=2) == point
    assert wezk.Bases("bls12-381", point, group=2).msm(pack([1])) == point


# ---- Transforms


def evaluate(coefficients, root, shift=1):
    points = [shift * pow(root, j, R) for j in range(len(coefficients))]
    return [sum(c * pow(x, i, R) for i, c in enumerate(coefficients)) % R for x in points]


def test_ntt(context):
    rng = random.Random(2)
    first, second = ([rng.randrange(R) for _ in range(8)] for _ in range(2))
    root = pow(5, (R - 1) // 8, R)
    both = evaluate(first, root) + evaluate(second, root)
    assert wezk.ntt("bn254", pack(first + second), length=8, context=context) == pack(both)

    rows = limbs(first + second).reshape(2, 8, 4)
    values = wezk.ntt("bn254", rows, context=context)
    assert (values.shape, values.dtype, values.tobytes()) == (rows.shape, rows.dtype, pack(both))
    assert wezk.ntt("bn254", values, inverse=True, out=values, context=context) is values
    assert (values == rows).all()

    domain = {"root": pow(root, 3, R), "shift": 7, "context": context}
    on_coset = evaluate(first, domain["root"], 7)
    reversed_values = wezk.ntt("bn254", pack(first), output_reversed=True, **domain)
    assert reversed_values == pack(on_coset[i] for i in [0, 4, 2, 6, 1, 5, 3, 7])
    back = wezk.ntt("bn254", reversed_values, inverse=True, input_reversed=True, **domain)
    assert back == pack(first)


@pytest.mark.parametrize("shape", [(64,), (2, 3, 100), (0, 8)])
def test_fft(context, shape):
    samples = numpy.random.default_rng(3).normal(size=(*shape, 2)) @ [1, 1j]
    single = samples.astype(numpy.complex64)
    spectra = wezk.fft(single, context=context)
    numpy.testing.assert_allclose(spectra, numpy.fft.fft(samples), atol=1e-4)
    raw = wezk.fft(spectra.tobytes(), inverse=True, length=shape[-1], context=context)
    numpy.testing.assert_allclose(numpy.frombuffer(raw, single.dtype), single.ravel(), atol=1e-5)


def test_more_kinds_of_transform_than_are_kept():
    for length in [*range(1, 13), *range(1, 13)]:
        assert wezk.fft(numpy.ones(length, numpy.complex64))[0] == pytest.approx(length)


# ---- Hemera and the towers


def message(case):
    return bytes(i % 251 for i in range(case["len"]))


@pytest.mark.parametrize("profile", [64, 32])
def test_hemera_hashes(profile):
    vectors = load(DATA / f"hemera/hemera-{profile}.json")
    cases = [(case, {}) for case in vectors["hash"]]
    cases += [(case, {"key": bytes.fromhex(case["key"])}) for case in vectors["keyed_hash"]]
    cases += [(case, {"derive": case["context"]}) for case in vectors["derive_key"]]
    cases += [(c, {"length": len(c["out"]) // 2}) for c in vectors["xof"] if c["mode"] == "hash"]
    for case, options in cases:
        assert wezk.hemera.hash(message(case), profile=profile, **options).hex() == case["out"]

    # These are longer than the pieces in which the module hashes.
    long = random.Random(4).randbytes(150000)
    whole = wezk.hemera.hash_pieces(long, len(long), profile=profile, key=bytes(profile))
    output = wezk.hemera.hash(long, profile=profile, key=bytes(profile), length=70000)
    assert output[:profile] == whole and output[65536:65600] != output[:64]


def test_hemera_batches(context, tmp_path):
    vectors, options = load(DATA / "hemera/hemera-64.json"), {"context": context}
    states, expected = (
        numpy.array([[int(lane, 16) for lane in c[side]] for c in vectors["permute"]], numpy.uint64)
        for side in ["in", "out"]
    )
    assert (wezk.hemera.permute(states, **options) == expected).all()
    assert (wezk.hemera.permute(states[0], **options) == expected[0]).all()

    [case] = [case for case in vectors["tree_root"] if case["chunks"] > 2][:1]
    data = message(case)
    (tmp_path / "data").write_bytes(data)
    assert wezk.hemera.root(data, **options).hex() == case["out"]
    assert wezk.hemera.root(tmp_path / "data", **options).hex() == case["out"]
    digests = wezk.hemera.hash_pieces(data[:250], 100, out=numpy.empty((3, 64), "u1"), **options)
    assert digests[2].tobytes() == wezk.hemera.hash(data[200:250])


@pytest.mark.parametrize(("bits", "basis"), [(4, "kuro"), (32, "kuro"), (128, "binius")])
def test_towers(context, bits, basis):
    vectors = load(DATA / "tower/vectors.json")["towers"][basis][str(bits)]
    field, size = wezk.Tower(bits, basis, context=context), max(1, bits // 8)

    def columns(operation):
        rows = zip(*vectors[operation], strict=True)
        return [pack((int(number, 16) for number in column), size) for column in rows]

    a, b, product = columns("mul")
    assert field.mul(a, b) == product
    assert field.add(a, b) == bytes(x ^ y for x, y in zip(a, b, strict=True))
    a, square = columns("square")
    assert field.square(a) == field.pow(a, 2) == square
    a, inverse = columns("inverse")
    assert field.invert(a) == field.pow(a, 2**bits - 2) == inverse


def test_converting_between_towers():
    pairs = load(DATA / "tower/vectors.json")["kuro_to_binius"]
    kuro, binius = (pack((int(pair[side], 16) for pair in pairs), 16) for side in range(2))
    assert wezk.Tower(128, "kuro").convert(kuro) == binius
    assert wezk.Tower(128, "binius").convert(binius) == kuro


# ---- Buffers


def test_any_buffer_will_do_and_none_is_copied():
    field = wezk.Tower(32, "kuro", context=wezk.Context("cpu"))
    assert field.mul(array.array("I", [2, 1]), memoryview(pack([2, 5], 4))) == pack([3, 5], 4)
    with mmap.mmap(-1, 4 << 20) as mapped:
        ones = numpy.ones(1 << 20, numpy.uint32)
        ones.flags.writeable = False
        tracemalloc.start()
        field.add(ones, mapped, out=mapped)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert mapped[-8:] == pack([1, 1], 4)
    assert peak < 1 << 20


def test_what_could_be_misread_is_refused():
    field, words = wezk.Tower(32, "kuro"), numpy.arange(8, dtype=numpy.uint32)
    for cause, call in [
        ("last axes", lambda: wezk.ntt("bn254", numpy.arange(8))),
        ("last axes", lambda: field.square(numpy.arange(8, dtype=numpy.int64))),
        ("flat list", lambda: wezk.ntt("bn254", numpy.array([1, 2, 3, 4]))),
        ("flat list", lambda: wezk.Bases("bn254", bytes(256)).msm(numpy.array([1, 2, 3, 4]))),
        ("flat list", lambda: wezk.Tower(128, "kuro").square(numpy.array([1, 2]))),
        ("integers", lambda: field.square(numpy.ones(4, bool))),
        ("33 bytes", lambda: wezk.ntt("bn254", bytes(33))),
        ("integers", lambda: wezk.ntt("bn254", numpy.zeros((2, 4)))),
        ("little-endian", lambda: field.square(words.astype(">u4"))),
        ("objects", lambda: wezk.hemera.hash(numpy.array([2**70]))),
        ("contiguous", lambda: field.square(words[::2])),
        ("contiguous", lambda: wezk.fft(numpy.ones((2, 4), numpy.complex64).T)),
        ("complex64", lambda: wezk.fft(numpy.ones(4, numpy.complex128))),
        ("complex64", lambda: wezk.fft(numpy.ones(4, numpy.float32))),
        ("complex64", lambda: wezk.fft(numpy.ones(8, numpy.uint8))),
        ("complex64", lambda: wezk.fft(bytes(16), out=numpy.ones(1, numpy.complex128))),
        ("power of two", lambda: wezk.ntt("bn254", bytes(96))),
        ("rows of 2", lambda: wezk.ntt("bn254", bytes(96), length=2)),
        ("'bn128'", lambda: wezk.ntt("bn128", bytes(64))),
        ("below", lambda: wezk.ntt("bn254", pack([R, 0]))),
        ("as many points", lambda: wezk.msm("bn254", bytes(128), bytes(32))),
        ("curve", lambda: wezk.msm("bn254", pack([1, 3]), pack([1]))),
        ("shape", lambda: field.mul(words.reshape(2, 4), words.reshape(4, 2))),
        ("length", lambda: field.square(words, out=bytearray(4))),
        ("overlap", lambda: field.square(words[1:], out=words[:-1])),
        ("read-only", lambda: field.square(words, out=bytes(32))),
        ("exponent", lambda: field.pow(words, -1)),
        ("key", lambda: wezk.hemera.hash(b"", key=b"")),
        ("one digest", lambda: wezk.hemera.hash_pieces(bytes(9), 4, out=bytearray(128))),
    ]:
        with pytest.raises(ValueError, match=re.escape(cause)):
            call()
    with pytest.raises(TypeError, match="not str"):
        wezk.hemera.root("text")
    with pytest.raises(TypeError, match="bytes"):
        wezk.hemera.hash(b"", derive=b"context")
