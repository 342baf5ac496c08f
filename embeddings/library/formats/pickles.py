"""gensim's own .model and .kv files, which are pickles, read without running anything in them.

A pickle is a program that names classes and calls them. Here no name is ever imported: the few
on an allow-list map to small stand-ins that only hold data, and any other name is refused. Even
so, only files on disk are read, which means the command line and Python, never the browser.

A pickled list of words, as HistWords has, is not unpickled at all, and so may come from anywhere.
"""

import pickle
import pickletools
import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import Any

import numpy as np

from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.library.formats.rows import Block, check_shape, split
from embeddings.space.subwords import Subwords

_ALLOWED = re.compile(
    r"(gensim|numpy|__main__)(\.[\w.]+)?:[\w.]+"
    r"|(builtins|__builtin__):(hash|int|long|float|object|set|frozenset|list|dict|bytearray)"
    r"|collections:(defaultdict|OrderedDict|Counter)|copy_?reg:_reconstructor"
)
_AROUND_WORDS = {
    *("LIST", "EMPTY_LIST", "MARK", "APPEND", "APPENDS", "TUPLE", "BUILD", "FRAME", "STOP"),
    *("PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"),
}


class _Inert:
    """Stands for any allowed class or function: it keeps what it is given, and does nothing."""

    args: tuple[Any, ...] = ()
    state: Any = None

    def __new__(cls, *args: Any, **_: Any) -> "_Inert":
        self = super().__new__(cls)
        self.args = args
        return self

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        """A pickled defaultdict is filled item by item; nothing in one is needed."""


# The unpickler written in Python, since the one in C allocates whatever a damaged file asks for.
class _Unpickler(pickle._Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("_codecs", "encode"):  # how protocol 2 spells bytes
            return lambda text, _: str.encode(text, "latin-1")
        if not _ALLOWED.fullmatch(f"{module}:{name}"):
            raise InputError(
                f"This pickle calls {quoted([f'{module}.{name}'])}, which no file of word vectors "
                "needs. Nothing in it was run."
            )
        return type("Inert", (_Inert,), {})  # a class of its own, since a pickle can alter one


def recognise(head: bytes) -> bool:
    return head[:2] in (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")


def is_gensims(head: bytes) -> bool:
    return recognise(head) and b"gensim" in head[:200]


def is_list(head: bytes) -> bool:
    """Whether this could be a pickled list, in a binary protocol or in Python 2's usual one."""
    return recognise(head) or bool(re.match(rb"\(lp\d+\r?\n", head))


def words(data: bytes, name: str) -> list[str]:
    """The strings of a pickled list or NumPy array, copied out of its disassembly."""
    found = []
    try:
        steps = ((code.name, value) for code, value, _ in pickletools.genops(data))
        for step, value in dropwhile(lambda each: each[0] not in ("LIST", "EMPTY_LIST"), steps):
            if "UNICODE" in step:
                found.append(str(value).encode(errors="replace").decode())
            elif "STRING" in step:  # Python 2's bytes
                found.append(str(value).encode("latin-1").decode())
            elif step not in _AROUND_WORDS:
                raise ValueError(f"{step} has no place in a list of words")
        if not found:
            raise ValueError("no list")
    except ValueError as error:
        raise InputError(
            f"{quoted([name])} is a pickle of something other than a plain list of words, each "
            "once. Nothing in it was run. Save the words as text, one to a line."
        ) from error
    return found


def read(file: File, notes: list[str]) -> Iterator[Block]:
    if file.path is None:
        raise InputError(
            f"{quoted([file.name])} is a pickle, as gensim saves, and those are opened only from "
            "the command line, unpacked. Run: wordscope add FILE --name NAME"
        )
    try:
        model = _Unpickler(file.stream, encoding="latin-1").load().state
        prefix = file.path.name + (".wv" if "wv" in model else "")
        yield from _rows(model["wv"].state if "wv" in model else model, file.path.with_name(prefix))
    except InputError:
        raise
    except Exception as error:  # a damaged pickle can fail in any way at all
        raise InputError(
            f"{quoted([file.name])} is damaged, or is a pickle of something other than gensim's "
            "word vectors."
        ) from error


def _rows(state: dict[str, Any], prefix: Path) -> Iterator[Block]:
    keys = state.get("index_to_key") or state["index2word"]  # gensim 4, then gensim 3
    words = [_word(key) for key in keys]
    saved = {*state, *state.get("__numpys", [])}
    if "vectors_vocab" in saved and state.get("vectors") is None:  # fastText stores only the parts
        own, ngrams = (_matrix(state, name, prefix) for name in ("vectors_vocab", "vectors_ngrams"))
        subwords = Subwords(ngrams, state["min_n"], state["max_n"])
        for block, rows in split(words, own):
            yield block, subwords.compose(block, rows)
        return
    vectors = _matrix(state, "syn0" if "syn0" in saved else "vectors", prefix)
    check_shape(prefix.name, *vectors.shape)
    if len(vectors) != len(words):
        raise ValueError("the words do not match the matrix")
    for block, rows in split(words, vectors):
        yield block, np.asarray(rows, dtype=np.float32)


def _word(key: Any) -> str:
    if isinstance(key, _Inert):  # a NumPy string: its dtype, then its bytes
        return str(key.args[1].decode("utf-32-le"))
    if not isinstance(key, str | int):
        raise TypeError("a key is not a word")
    return str(key).encode(errors="replace").decode()


def _matrix(state: dict[str, Any], name: str, prefix: Path) -> np.ndarray:
    """An array from inside the pickle or, if it was large, from the .npy file beside it."""
    if name in state.get("__numpys", []):
        path = prefix.with_name(f"{prefix.name}.{name}.npy")
        if not path.is_file():
            raise InputError(
                f"{quoted([path.name])} holds the vectors, and must be in the same folder."
            )
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    array = state[name]
    if array.state is None:  # protocol 5
        data, dtype, shape, order = array.args[:4]
    else:
        _, shape, dtype, fortran, data = array.state
        order = "F" if fortran else "C"
    data = data.encode("latin-1") if isinstance(data, str) else data  # saved by Python 2
    kind = {"f2": "f2", "f4": "f4", "f8": "f8"}[dtype.args[0]]
    return np.frombuffer(data, (">" if dtype.state[1] == ">" else "<") + kind).reshape(
        shape, order=order
    )
