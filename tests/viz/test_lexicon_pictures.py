import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from boggle.errors import InputError
from boggle.lexicons import LEXICONS, CompressedTrie, Trie
from boggle.viz import draw_lexicon, draw_trie
from boggle.viz.tries import trie_layout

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
    layout = trie_layout(build(words))
    assert {prefix for prefix, node in layout.items() if node.is_word} == set(words)
    for prefix, node in layout.items():
        assert (node.parent or "") + node.label == prefix
        assert node.parent is None or layout[node.parent].y > node.y
        beside = [other for other in layout.values() if other.y == node.y and other is not node]
        assert all(abs(other.x - node.x) >= 1 for other in beside)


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
    ax = Figure().add_subplot()
    draw_trie(CompressedTrie([formula]), title=formula, ax=ax)
    ax.figure.draw_without_rendering()
    assert [text.get_text() for text in ax.texts] == ["root", formula]
    assert formula in draw_lexicon(LEXICONS["linear"]([formula]), highlight=formula).text


@pytest.mark.parametrize(("draw", "name"), [(draw_trie, "trie"), (draw_lexicon, "linear")])
def test_too_large_a_picture_says_how_to_narrow_it(draw, name):
    with pytest.raises(InputError, match=r"too large to draw.*build one from"):
        draw(LEXICONS[name](map(str, range(200))))
