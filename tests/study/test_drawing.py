from xml.etree import ElementTree

import pytest

from rulesdsl.drawing import geometry, lettering, svg
from rulesdsl.program.report import BoardGrid


def test_a_ring_and_a_winding_grid():
    assert geometry.ring(7, 3).rows == [[0, 1, 2], [None, None, 3], [6, 5, 4]]
    assert geometry.arrange(8, None).rows == [[4, 5, 6], [3, None, 7], [2, 1, 0]]
    assert geometry.grid(8, BoardGrid(3, 1, True)).rows == [[7, None, None], [6, 5, 4], [1, 2, 3], [0, None, None]]


@pytest.mark.parametrize("width", [svg.WIDE, svg.NARROW])
def test_every_square_of_any_board_has_a_place_of_its_own(width):
    for count in [*range(1, 56), 400]:
        drawn = ElementTree.fromstring(svg.board_svg([svg.Face("A & <B>", "1")] * count, None, '"', width))
        assert len({each.get("transform") for each in drawn.findall("{*}g")}) == count


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("St. James Place", ["St. James", "Place"]),
        ("Mediterranean Avenue", ["Mediter-", "ranean", "Avenue"]),
        ("ペンシルベニア鉄道", ["ペンシル", "ベニア鉄道"]),
        ("aaaaaaa " * 9, ["aaaaaaa", "aaaaaaa", "aaaaaaa", "aaaaaa…"]),
    ],
)
def test_a_name_is_broken_into_lines(name, lines):
    assert lettering.wrapped(name, 5.2, 4) == lines
