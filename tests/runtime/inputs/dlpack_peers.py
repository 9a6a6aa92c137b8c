"""Exchanges buffers with PyTorch and CuPy, through the libgantry.so that is the argument. Exits 77 if it has neither."""

import ctypes
import importlib.util
import sys
from ctypes import c_char_p, c_int, c_size_t, c_void_p, py_object

COUNT = 1 << 24
NO_STREAM = c_void_p(-1)
VERSIONED, USED_VERSIONED = b"dltensor_versioned", b"used_dltensor_versioned"
LEGACY, USED_LEGACY = b"dltensor", b"used_dltensor"


class Type(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("size", c_size_t), ("kind", c_int)]


def bind(library, name, result, *parameters):
    function = getattr(library, name)
    function.restype, function.argtypes = result, parameters
    return function


gantry = ctypes.CDLL(sys.argv[1])
last_error = bind(gantry, "gantry_last_error", c_char_p)
new = bind(gantry, "gantry_buffer_new", c_void_p, c_void_p, Type, c_size_t)
free = bind(gantry, "gantry_buffer_free", None, c_void_p)
address = bind(gantry, "gantry_buffer_address", c_void_p, c_void_p)
type_of = bind(gantry, "gantry_buffer_type", Type, c_void_p)
copy = bind(gantry, "gantry_copy", c_int, c_void_p, c_void_p, c_void_p)
download = bind(gantry, "gantry_download_typed", c_int, c_void_p, c_void_p, Type, c_void_p, c_size_t)
sync = bind(gantry, "gantry_stream_sync", c_int, c_void_p)
native = bind(gantry, "gantry_stream_native", c_void_p, c_void_p)
to_dlpack = bind(gantry, "gantry_buffer_to_dlpack", c_void_p, c_void_p, c_void_p, c_void_p)
from_dlpack = bind(gantry, "gantry_buffer_from_dlpack", c_void_p, c_void_p, c_void_p, c_void_p)
from_legacy = bind(gantry, "gantry_buffer_from_dlpack_legacy", c_void_p, c_void_p, c_void_p, c_void_p)
new_capsule = bind(ctypes.pythonapi, "PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
open_capsule = bind(ctypes.pythonapi, "PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
rename_capsule = bind(ctypes.pythonapi, "PyCapsule_SetName", c_int, py_object, c_char_p)

FLOAT = Type(None, 4, 3)
gpu = bind(gantry, "gantry_device_open", c_void_p, c_int)(0)
stream = bind(gantry, "gantry_stream_new", c_void_p, c_void_p)(gpu)


class Lent:
    """A buffer, as the array API's from_dlpack() wants it."""

    def __init__(self, buffer):
        self.buffer = buffer

    def __dlpack_device__(self):
        return (2, 0)

    def __dlpack__(self, **options):
        tensor = to_dlpack(stream, self.buffer, options.get("stream"))
        assert tensor, last_error()
        return new_capsule(tensor, VERSIONED, None)


def borrow(array, legacy=False):
    capsule = array.__dlpack__(stream=native(stream), max_version=None if legacy else (1, 1))
    tensor = open_capsule(capsule, LEGACY if legacy else VERSIONED)
    rename_capsule(capsule, USED_LEGACY if legacy else USED_VERSIONED)
    buffer = (from_legacy if legacy else from_dlpack)(stream, tensor, NO_STREAM)
    assert buffer, last_error()
    return buffer


def values_of(buffer, count):
    values = (ctypes.c_float * count)()
    download(stream, buffer, FLOAT, values, count)
    assert sync(stream) == 0, last_error()
    return values


def exchange(peer, pointer_of, on_gpu):
    """Each side queues long work just before the other reads, so that a missing wait gives a wrong value."""
    zeros = borrow(peer.zeros(COUNT, dtype=peer.float32, **on_gpu))
    threes = borrow(peer.full((COUNT,), 3, dtype=peer.float32, **on_gpu), legacy=True)
    for _ in range(2):  # the first time, the peer waits for the device as it loads its kernels
        ours = new(stream, FLOAT, COUNT)
        for _ in range(300):
            copy(stream, ours, zeros)
        copy(stream, ours, threes)
        theirs = peer.from_dlpack(Lent(ours))
        start = address(ours)
        free(ours)
        assert pointer_of(theirs) == start
        for _ in range(300):
            theirs += 1
        back = borrow(theirs)
        del theirs
        assert address(back) == start
        values = values_of(back, COUNT)
        assert values[0] == values[COUNT - 1] == 303, values[0]
        free(back)

    window = borrow(peer.arange(12, dtype=peer.float32, **on_gpu).reshape(3, 4)[1:, 1:3])
    assert list(values_of(window, 4)) == [5, 6, 9, 10]
    assert peer.from_dlpack(Lent(window)).tolist() == [[5, 6], [9, 10]]
    for buffer in (window, zeros, threes):
        free(buffer)
    print(f"    {peer.__name__} {peer.__version__}: there and back at one address")


def keep_types(peer, names, on_gpu):
    for name in names:
        buffer = borrow(peer.empty(4, dtype=getattr(peer, name), **on_gpu))
        assert peer.from_dlpack(Lent(buffer)).dtype == getattr(peer, name), name
        print(f"    {name} is {type_of(buffer).name.decode()}")
        free(buffer)


peers = [name for name in ("torch", "cupy") if importlib.util.find_spec(name)]
if "torch" in peers:
    import torch

    exchange(torch, lambda tensor: tensor.data_ptr(), {"device": "cuda"})
    narrow_floats = ["float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"]
    keep_types(torch, ["bool", "uint8", "int64", "float64", *narrow_floats], {"device": "cuda"})
if "cupy" in peers:
    import cupy

    with cupy.cuda.Stream(non_blocking=True):
        exchange(cupy, lambda array: array.data.ptr, {})

assert sync(stream) == 0, last_error()
bind(gantry, "gantry_stream_free", None, c_void_p)(stream)
bind(gantry, "gantry_device_close", None, c_void_p)(gpu)
assert bind(gantry, "gantry_live_objects", c_size_t)() == 0, "a tensor was never deleted"
sys.exit(0 if peers else 77)
