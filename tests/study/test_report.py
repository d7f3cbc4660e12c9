"""Reports, as a real browser shows them."""

import shlex
import shutil

import pytest

from rulesdsl.study.report import board, charts
from tests.study.toys import RACE, as_json
from tests.support import invoke

MARKUP = "</title></style><script>document.title='ran'</script><img src=x.png> & \\\" '"
SHOWN = MARKUP.replace("\\", "")
LOOP = RACE.replace("[a, b, c]", "[a, b, c, d, e, f, g, h, i, j, k]")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def report(browser, folder):
    """Runs a command and opens its report on a phone. The page must ask for nothing else, and log nothing."""
    page, noise = browser.new_page(viewport={"width": 360, "height": 700}, offline=True), []
    page.on("request", lambda request: request.url.endswith("/page.html") or noise.append(request.url))
    page.on("console", lambda message: noise.append(message.text))

    def show(*words):
        result = invoke(*words, "--report", "page.html")
        assert result.exit_code == 0, result.output
        page.goto((folder / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert invoke(*shlex.split(page.inner_text("pre"))[1:]).stdout == result.stdout
        return page

    yield show
    page.close()
    assert noise == []


def test_the_board_is_a_ring_with_each_squares_figure(report):
    words = ["simulate", "official", "--games", 200, "--seed", 1, "--bot", "bold"]
    page, data = report(*words), as_json(*words)
    squares = page.locator(".heat", has_text="rent_charged").locator(".square")
    rents = [board.compact(total / 200) for total in data["metrics"]["rent_charged"].values()]
    assert squares.locator("b").all_inner_texts() == rents and len(rents) == 40
    go, jail, parking, last = (squares.nth(place).bounding_box() for place in (0, 10, 20, 39))
    assert jail["x"] == parking["x"] < go["x"] == last["x"] and parking["y"] < last["y"] < go["y"] == jail["y"]
    assert page.locator(".wins figcaption").all_inner_texts() == ["Wins by seat", "Wins by bot"]
    bars = page.locator(".wins").first.locator("rect").all()
    scales = [bar.bounding_box()["width"] / wins for bar, wins in zip(bars, data["wins_by_seat"], strict=False)]
    assert scales == pytest.approx([scales[0]] * 4, rel=0.01)
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)")
    assert page.pdf().startswith(b"%PDF")


def test_a_comparison_does_not_rely_on_colour(report):
    page = report("compare", "race.yaml", "sides=12", "loud=true", "--games", 2000, "--set", "prize=3")
    longer, same = page.locator(".verdict").all_inner_texts()
    assert "games are" in longer and "no clear difference" in same
    assert "6 to 12" in page.locator(".changes").first.inner_text()
    row = page.locator(".differences tr", has_text="Mean length").first
    assert "*" in row.inner_text()
    assert row.locator("circle").bounding_box()["x"] > row.locator(".zero").bounding_box()["x"]
    lines = page.locator(".chart").first.locator("polyline").all()
    assert len({line.get_attribute("stroke-dasharray") for line in lines}) == 3


def test_a_sweep_has_a_curve_for_each_value_of_the_other_parameter(report):
    page = report("sweep", "race.yaml", "--vary", "loud=true,false", "--vary", "sides=8,2,4", "--games", 300)
    chart = page.locator(".chart", has_text="Mean length")
    assert [name.strip() for name in chart.locator(".key li").all_inner_texts()] == ["loud=true", "loud=false"]
    points = [
        tuple(map(float, each.split(","))) for each in chart.locator("polyline").first.get_attribute("points").split()
    ]
    assert len(points) == 3 and points == sorted(points) == sorted(points, key=lambda point: -point[1])


@pytest.mark.parametrize("words", ["simulate odd.yaml", "compare loop.yaml odd.yaml", "sweep odd.yaml --vary sides=3"])
def test_a_rulesets_text_stays_text(report, folder, words):
    (folder / "loop.yaml").write_text(LOOP)
    (folder / "odd.yaml").write_text(
        f'extends: loop\nname: "{MARKUP}"\nabout: "{MARKUP}"\nboard: {{b: {{name: "{MARKUP}"}}}}\n'
        f'metrics: {{stops: {{about: "{MARKUP}"}}}}\nview: {{color: \'"red;background:url(x.png)"\'}}\n'
    )
    page = report(*words.split(), "--games", 50)
    assert SHOWN in page.title() and SHOWN in page.inner_text("h1") and SHOWN in page.inner_text(".heat figcaption")
    assert page.locator("script, img, .square i").count() == 0


def test_a_long_board_goes_in_rows(report):
    page = report("simulate", "snakes_and_ladders", "--games", 50)
    assert page.locator(".heat").first.locator(".square").count() == 101


@pytest.mark.parametrize(("low", "high"), [(0, 0), (5, 5), (-3, -3), (0.001, 0.0013), (-7, 1e18), (99.87, 100)])
def test_an_axis_spans_its_values(low, high):
    steps = charts.round_steps(low, high)
    assert 2 <= len(steps) <= 8 and steps[0] <= low + 1e-9 * steps[-1] and high <= steps[-1] + 1e-9
