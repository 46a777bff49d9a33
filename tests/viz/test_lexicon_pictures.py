from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.errors import InputError
from boggle.lexicons import LEXICONS, CompressedTrie, Trie
from boggle.viz import draw_lexicon, draw_trie
from boggle.viz.player.trie_drawing import add_trie, trie_tree
from boggle.viz.shapes.drawing import Drawing
from boggle.viz.shapes.labelling import overlap
from tests.viz.drawn import Drawn

WORDS = ["to", "tea", "ten", "inn"]


@pytest.mark.parametrize(
    ("name", "nodes", "path"),
    [
        ("trie", "root i in inn* t te tea* ten* to*", "root → t → te"),
        ("slot-trie", "root i in inn* t te tea* ten* to*", "root → t → te"),
        ("compressed-trie", "root inn* t te tea* ten* to*", "root → t → te"),
    ],
)
def test_a_trie_picture_names_its_nodes_and_the_path(name, nodes, path):
    picture = draw_trie(LEXICONS[name](WORDS), highlight="tex")
    assert picture.text.endswith(f"{nodes}. Highlighted: {path}.")
    assert picture.png != draw_trie(LEXICONS[name](WORDS)).png


@pytest.mark.parametrize("build", [Trie, CompressedTrie, list])
@given(st.lists(st.text("abc", max_size=5), max_size=12))
def test_the_layout_spells_each_prefix_and_keeps_nodes_apart(build, words):
    tree = trie_tree(build(words))
    boxes, _ = add_trie(Drawing(), tree)
    assert tree.squares == set(words) <= boxes.keys()
    assert [arc.child for arc in tree.arcs] == list(boxes)[1:]
    for parent, prefix, *_ in tree.arcs:
        assert parent + tree.labels[prefix] == prefix
        assert boxes[parent].centre.imag < boxes[prefix].centre.imag
    assert not any(overlap(*pair) for pair in combinations(boxes.values(), 2))


@pytest.mark.parametrize(
    ("name", "text", "met"),
    [
        ("linear", "ten", "to, tea, ten"),
        ("binary-search", "inn", "ten, tea, inn"),
        ("sorted-set", "te", "tea"),
        ("hash-set", "te", "te"),
    ],
)
def test_a_list_or_set_picture_names_what_the_look_up_meets(name, text, met):
    assert draw_lexicon(LEXICONS[name](WORDS), highlight=text).text.endswith(f"meets {met}")


def test_text_is_drawn_as_typed():
    formula = r"$\nonsense$"  # matplotlib would raise if it read this as mathematics
    drawn = Drawn(draw_trie, CompressedTrie([formula]), title=formula)
    assert [label.text for label in drawn.shapes("name")] == ["root", formula]
    picture = draw_lexicon(LEXICONS["linear"]([formula]), highlight=formula)
    assert formula in picture.text and picture.png


def test_words_are_blue_even_where_the_look_up_passes():
    drawn = Drawn(draw_trie, CompressedTrie(["do", "dog", "dove", "cat"]), highlight="dogs")
    labels = {label.centre: label.text for label in drawn.shapes("name")}
    blue = {labels[box.centre] for box in drawn.shapes("vertex") if drawn.look(box) == "tree"}
    assert blue == {"cat", "do", "g", "ve"}
    assert [labels[ring.centre] for ring in drawn.shapes("square")] == ["root", "do", "g"]


def test_the_slots_lead_from_row_to_row():
    drawn = Drawn(draw_trie, LEXICONS["slot-trie"](WORDS), highlight="ten")
    texts = {label.centre: label.text for label in drawn.shapes("name")}
    letters = {at.real: text for at, text in texts.items() if at.imag < 0}
    rows = {label.centre.imag: label.text for label in drawn.shapes("number")}
    lit = [box.centre for box in drawn.shapes("vertex", "current")]
    steps = [(rows[at.imag], letters[at.real], texts[at]) for at in lit]
    assert steps == [("0", "t", "4"), ("4", "e", "5"), ("5", "n", "7")]
    assert len(drawn.shapes("vertex", "tried")) == 8 - 3


@pytest.mark.parametrize(("draw", "name"), [(draw_trie, "trie"), (draw_lexicon, "linear")])
def test_too_large_a_picture_says_how_to_narrow_it(draw, name):
    with pytest.raises(InputError, match=r"too large to draw.*build one from"):
        draw(LEXICONS[name](map(str, range(200))))
