"""Numbering the labels in numpy arrays of strings. Making a Python string of each costs several times more."""

from functools import lru_cache
from typing import Any

import numpy as np

from xlkappa.engine.arrays import Codes

_STRINGS_AT_ONCE = 16_384
_NEW_AT_ONCE = 1_024
_MOST_LABELS = 255
_HASH_BITS = 16
_TRIES = 8


def distinct_strings(arrays: list[Any]) -> tuple[Codes, list[str]] | None:
    """A code from 1 for each string of the arrays in turn, and their labels as they first appear. None for many."""
    if len({array.dtype for array in arrays}) > 1 or arrays[0].size < _STRINGS_AT_ONCE:
        arrays = [np.concatenate(arrays, None) if len(arrays) > 1 else arrays[0]]
    letters = arrays[0].itemsize // 4
    texts = [array.ravel().view(np.uint32).reshape(-1, letters) for array in arrays if letters]
    for attempt in range(_TRIES if texts else 0):
        codes, labels = _by_hash(texts, _multipliers(letters, attempt))
        if codes is not None:
            return codes, labels[1:].view(arrays[0].dtype).ravel().tolist()
        if len(labels) > _MOST_LABELS:
            break
    return None


@lru_cache(maxsize=64)
def _multipliers(letters: int, attempt: int) -> Codes:
    return (np.arange(1, letters + 1, dtype=np.uint32) * np.uint32(2654435761) + 97 * attempt) ** 3 | 1


def _by_hash(texts: list[Codes], multipliers: Codes) -> tuple[Codes | None, Codes]:
    """No codes if there are too many labels, or if two have the same hash. Row 0 of the labels is no label."""
    code_of = np.zeros(2**_HASH_BITS, np.uint8)
    labels, parts = texts[0][:1], []
    for text in texts:
        for start in range(0, len(text), _STRINGS_AT_ONCE):
            chunk = text[start : start + _STRINGS_AT_ONCE]
            slots = (chunk @ multipliers >> (32 - _HASH_BITS)).astype(np.intp)
            codes = code_of.take(slots)
            while len(unknown := np.logical_not(codes).nonzero()[0][:_NEW_AT_ONCE]):
                # Of several writes to one slot the last stays, so going backwards leaves each slot's first string.
                first, own = np.empty(len(code_of), np.uint16), slots.take(unknown)
                first[own[::-1]] = unknown[::-1]
                new = unknown[first.take(own) == unknown]
                known, labels = len(labels), np.concatenate((labels, chunk.take(new, 0)))
                if len(labels) > _MOST_LABELS:
                    return None, labels
                code_of[slots.take(new)] = np.arange(known, len(labels))
                codes = code_of.take(slots)
            if np.count_nonzero(labels.take(codes, 0) != chunk):
                return None, labels
            parts.append(codes)
    return np.concatenate(parts) if len(parts) > 1 else parts[0], labels
