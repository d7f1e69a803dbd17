"""Words that are one letter apart: added, dropped, changed, or swapped with its neighbour."""

from collections.abc import Iterator

_MOST_TO_COMPARE = 20


def one_edit_apart(words: list[str]) -> Iterator[tuple[int, int]]:
    """The place of each word that has such a twin earlier in the list, and that of its first twin."""
    # Twins become one word when a letter is cut from either or both, so only those that do are compared.
    first_holder: dict[str, int] = {}
    later_holders: dict[str, list[int]] = {}
    for place, word in enumerate(words):
        if not 2 <= len(word) <= 100:
            continue
        cuts = dict.fromkeys([word[:cut] + word[cut + 1 :] for cut in range(len(word) + 1)], place)
        candidates = set()
        for cut in cuts.keys() & first_holder.keys():
            later = later_holders.setdefault(cut, [])
            candidates.update([first_holder[cut], *later[:_MOST_TO_COMPARE]])
            later.append(cuts.pop(cut))
        first_holder.update(cuts)
        for other in sorted(candidates):
            if _are_twins(word, words[other]):
                yield place, other
                break


def _are_twins(first: str, second: str) -> bool:
    """A digit tells labels apart on purpose, as does either letter of a two-letter label."""
    shorter, longer = sorted((first, second), key=len)
    while shorter and shorter[0] == longer[0]:
        shorter, longer = shorter[1:], longer[1:]
    while shorter and shorter[-1] == longer[-1]:
        shorter, longer = shorter[:-1], longer[:-1]
    if any(map(str.isdigit, shorter + longer)):
        return False
    if len(longer) == 2:
        return shorter == longer[::-1]
    return len(longer) == 1 and (not shorter or len(first) > 2)
