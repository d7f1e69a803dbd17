"""The short way in for numpy arrays of whole numbers or plain words, which need none of the reader's judgement."""

from itertools import count
from typing import Any

import numpy as np

from xlkappa.engine.arrays import Codes
from xlkappa.limits import MAX_CELLS
from xlkappa.ratings.distinct import whole_categories
from xlkappa.ratings.labels import text_key
from xlkappa.ratings.non_raters import non_raters
from xlkappa.ratings.sample import Sample
from xlkappa.ratings.scale import Scale
from xlkappa.ratings.strings import distinct_strings

_CHEAP_TO_COPY = 2000


def plain_sample(*arrays: Any) -> Sample | None:
    """Of items by raters, or of two raters' vectors. None for anything that the reader must judge."""
    first, last = arrays[0], arrays[-1]
    if not (type(first) is np.ndarray is type(last) and first.shape == last.shape and 0 < first.size <= MAX_CELLS // 2):
        return None
    if not (first.ndim == 1 if len(arrays) == 2 else first.ndim == 2 and first.shape[1] > 1):
        return None
    kinds = first.dtype.kind + last.dtype.kind
    coded = _words(arrays) if kinds == "UU" else None if kinds.strip("biuf") else _whole_numbers(arrays)
    if coded is None:
        return None
    sample = Sample(*coded)
    has_idle_rater = not sample.items.complete and not all(np.maximum.reduce(sample.items.codes, 1).tolist())
    return None if has_idle_rater or non_raters(*coded) else sample


def _whole_numbers(arrays: tuple[Any, ...]) -> tuple[Codes, Scale] | None:
    if len(arrays) == 1:
        coded = whole_categories([arrays[0].T])
    else:
        coded = whole_categories([np.array(arrays)] if len(arrays[0]) < _CHEAP_TO_COPY else [a[None] for a in arrays])
    return coded and (coded[0], Scale(coded[1], coded[1], declared=False))


def _words(arrays: tuple[Any, ...]) -> tuple[Codes, Scale] | None:
    found = distinct_strings(list(arrays))
    if found is None:
        return None
    entries, labels = found
    entry_of: dict[Any, int] = dict(zip(map(text_key, labels), count(1)))
    if len(entry_of) < len(labels):
        return None
    blank = entry_of.pop(None, 0)
    if set(map(type, entry_of)) != {str}:
        return None
    keys = sorted(entry_of)
    order = bytes(map(entry_of.__getitem__, keys))
    recoding = bytes.maketrans(bytes([blank]) + order, bytes(range(len(keys) + 1)))
    codes = np.frombuffer(bytearray(entries).translate(recoding), np.uint8)
    codes = codes.reshape(2, -1) if len(arrays) == 2 else codes.reshape(arrays[0].shape).T.copy()
    return codes, Scale([labels[entry - 1] for entry in order], keys, declared=False)
