"""The quick ways through arrays and long lists give what reading cell by cell gives."""

import gc
import zlib

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

import xlkappa
from tests.core.helpers import column
from xlkappa import CellError, call
from xlkappa.engine.columns import Columns
from xlkappa.functions import FUNCTIONS
from xlkappa.ratings.grid import Grid
from xlkappa.ratings.labels import label_key, name_key, shown
from xlkappa.ratings.long_lists import all_shown, keys_of
from xlkappa.ratings.sample import Sample
from xlkappa.ratings.strings import Strings


def pair_of(labels, items, seed=0):
    generator = np.random.default_rng(seed)
    first, other = generator.choice(np.array(labels), (2, items))
    return first, np.where(generator.random(items) < 0.7, first, other)


@pytest.mark.parametrize("items", [30, 3000, 40_000])
@pytest.mark.parametrize("labels", [3, 255, 256, 900])
def test_arrays_of_words(labels, items):
    first, second = pair_of([f"é{zlib.crc32(bytes(code)):x}w" for code in range(labels)], items)
    expected = pytest.approx(cohen_kappa_score(first, second))
    assert xlkappa.cohen_kappa(first, second).estimate == expected
    assert xlkappa.cohen_kappa(first.astype(">U12"), second[::-1].copy()[::-1]).estimate == expected
    assert xlkappa.cohen_kappa(np.array([first, second]).T).estimate == expected
    assert xlkappa.cohen_kappa(first, second, missing="none").estimate == expected


@pytest.mark.parametrize(
    "labels", [["b", "a", ""], ["b", " a ", " "], ["b", "B", "a"], ["1", "2", "NA"], ["a", "", " ", "true"], ["", ""]]
)
def test_arrays_of_words_are_read_as_lists_are(labels):
    first, second = pair_of(labels, 50)

    def outcome(*ratings):
        try:
            return xlkappa.cohen_kappa(*ratings).confidence_interval()
        except xlkappa.XlkappaError as error:
            return error.code

    assert outcome(first, second) == pytest.approx(outcome(first.tolist(), second.tolist()))


def test_labels_with_one_hash_stay_apart():
    for seed in range(40):
        words = np.array([f"{seed}-{zlib.crc32(bytes(code + seed))}" for code in range(200)])
        strings = Strings([words[::-1], words])
        assert list(strings.labels) == words[::-1].tolist()
        assert strings.codes(strings.labels).tolist() == [*range(1, 201), *range(200, 0, -1)]


@pytest.mark.parametrize(
    "odd", ["Q-1 ", " 12", "1E3", "TRUE", "", "1.10", "É", "a\n1\nb", 7.0, -0.0, 0.1, 1e17, 7, 10**17 + 1, None]
)
@pytest.mark.parametrize("ids", [[f"P-{row}" for row in range(150)], [float(row) for row in range(150)], range(150)])
def test_long_lists(ids, odd):
    for cells in ([*ids, odd], [*ids, odd, *ids]):
        for key in (label_key, name_key):
            assert [(type(own), own) for own in keys_of(cells, key)] == [(type(own), own) for own in map(key, cells)]
        assert list(map(repr, all_shown(cells))) == [repr(shown(cell)) for cell in cells]


def test_an_error_among_many_ids():
    error = call("AGREEMENT_SAMPLE", column([*(f"P{row}" for row in range(300)), CellError("#REF!")]))
    assert error == CellError("#REF!")


@pytest.mark.parametrize("collecting", [True, False])
def test_the_garbage_collector_is_left_as_it_was(collecting):
    gc.enable() if collecting else gc.disable()
    try:
        call("AGREEMENT_DISAGREEMENTS", [["a", "b"], ["b", "b"]])
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_call_leaves_no_ratings_for_the_garbage_collector(name):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        call(name, *FUNCTIONS[name].example.values())
        gc.collect()
        assert not [kept for kept in gc.garbage if isinstance(kept, Sample | Grid | Columns)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
