"""How the greedy player chooses a word: the handout's queue, and a short cut to its answer."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import groupby

import numpy as np

from boggle.anagrams import Families, anagrams, as_families
from boggle.bananagrams.bag import BAG
from boggle.bananagrams.index import Vocabulary

CAP = 300_000


@cache
def letter_weight(letter: str) -> int:
    """How good it is to be rid of a tile: 1 for a vowel, up to 40 for the scarcest in the bag.

    >>> [letter_weight(letter) for letter in "etz"]
    [1, 5, 40]
    """
    if letter in "aeiou":
        return 1
    in_bag = BAG.count(letter)
    return 40 if in_bag <= 2 else 10 if in_bag <= 4 else 5 if in_bag <= 9 else 3


def weight(tiles: str) -> int:
    return sum(map(letter_weight, tiles))


def subset_search(rack: str, seed: str, families: Families, cap: int | None = CAP) -> str:
    """The heaviest word of the seed and some tiles, among the first `cap` subsets in the queue.

    >>> subset_search("ctx", "a", {"act": ["cat"], "atx": ["tax"]})
    'tax'
    """
    families = as_families(families)
    best, best_weight, tried = "", 0, 0
    queue = deque([""])  # "c-t" means: take the first tile, leave the second, take the third
    while queue and tried != cap:
        choices = queue.popleft()
        chosen, tried = choices.replace("-", ""), tried + 1  # step: dequeue
        if weight(chosen) > best_weight and (words := anagrams(seed + chosen, families)):
            best, best_weight = words[0], weight(chosen)  # step: better
        if len(choices) < len(rack):
            queue += [choices + rack[len(choices)], choices + "-"]  # step: enqueue
    return best


def ranked_words(rack: str, seed: str, vocabulary: Vocabulary, cap: int | None) -> Iterator[str]:
    """The word that subset_search would choose, then the runners-up, without running the queue."""
    counts = vocabulary.counts
    reached = rack if cap is None else rack[: cap.bit_length() - 1]
    fits = (counts <= vocabulary.tally(reached + seed)).all(axis=0)
    if seed:
        fits &= counts[vocabulary.letters.index(seed)] > 0
    numbers = np.flatnonzero(fits)
    weights = np.array([letter_weight(a) for a in vocabulary.letters]) @ counts[:, numbers]
    for _, tied in groupby(np.argsort(-weights, kind="stable"), key=weights.__getitem__):
        first_word: dict[int, str] = {}  # anagrams share a place, and the first one gets it
        for i in tied:
            word = vocabulary[numbers[i]]
            first_word.setdefault(_place_in_queue(word.replace(seed, "", 1), rack), word)
        yield from (first_word[n] for n in sorted(first_word) if cap is None or n <= cap)


def _place_in_queue(chosen: str, rack: str) -> int:
    """When these tiles first leave the queue: subset n is followed by 2n (take) and 2n + 1."""
    place = 1
    for tile in rack:
        if not chosen:
            break
        place = 2 * place + (tile not in chosen)
        chosen = chosen.replace(tile, "", 1)
    return place
