"""Reports, as a real browser shows them."""

import re
import shlex
import shutil
import subprocess

import pytest

from rulesdsl.study.report import charts
from tests.chromium import chromium
from tests.study.toys import RACE, as_json
from tests.support import invoke

MARKUP = "</title></style><script>document.title='ran'</script><img src=x.png> & \\\" '"
SHOWN = MARKUP.replace("\\", "")
LOOP = RACE.replace("[a, b, c]", "[a, b, c, d, e, f, g, h, i, j, k]")
# For each name of a square that is on show: its size in pixels, and whether it lies inside its square.
NAMES = """() => [...document.querySelectorAll('.square .name')].filter(e => e.getBoundingClientRect().width).map(e => {
  const a = e.getBoundingClientRect(), b = e.parentNode.querySelector('rect').getBoundingClientRect();
  const inside = a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top && a.bottom <= b.bottom;
  return [11 * e.getScreenCTM().a, inside];
})"""
QUICK = ["--engine", "python", "--jobs", 1, "--seed", 1]


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def report(browser, folder):
    """Runs a command and opens its report on a phone. The page must ask for nothing else, and log nothing."""
    page, noise = browser.new_page(viewport={"width": 360, "height": 700}, offline=True), []
    page.on("request", lambda request: request.url.endswith("/page.html") or noise.append(request.url))
    page.on("console", lambda message: noise.append(message.text))

    def show(*words, **options):
        result = invoke(*words, *QUICK, "--report", "page.html", **options)
        assert result.exit_code == 0, result.output
        page.goto((folder / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert invoke(*shlex.split(page.inner_text("pre"))[1:], *QUICK, **options).stdout == result.stdout
        return page

    yield show
    page.close()
    assert noise == []


def legible_names(page):
    names = page.evaluate(NAMES)
    assert all(size >= 10 and inside for size, inside in names)
    return len(names)


def luminance(color):
    parts = [int(part) / 255 for part in re.findall(r"\d+", color)[:3]]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colors):
    dark, light = sorted(map(luminance, colors))
    return (light + 0.05) / (dark + 0.05)


def test_the_board_is_a_ring_with_each_squares_name_and_figure(report):
    words = ["simulate", "official", "--games", 12, "--bot", "bold"]
    page, data = report(*words), as_json(*words, *QUICK)
    assert legible_names(page) >= 80
    assert page.locator(".heat ol li").first.inner_text().startswith("Jail: ")
    page.set_viewport_size({"width": 1000, "height": 700})
    squares = page.locator(".heat", has_text="Rent charged").locator(".wide .square")
    rents = [
        float(text[1:].replace(",", "")) for text in squares.locator(".figure").all_text_contents() if text[0] == "$"
    ]
    assert rents == pytest.approx([total / 12 for total in data["metrics"]["rent_charged"].values()], abs=0.5)
    go, jail, parking, last = (squares.nth(place).locator("rect").bounding_box() for place in (0, 10, 20, 39))
    assert jail["x"] == parking["x"] < go["x"] == last["x"] and parking["y"] < last["y"] < go["y"] == jail["y"]
    bars = page.locator(".wins").first.locator("rect").all()
    scales = [bar.bounding_box()["width"] / wins for bar, wins in zip(bars, data["wins_by_seat"], strict=False) if wins]
    assert scales == pytest.approx([scales[0]] * len(scales), rel=0.01)
    text = page.inner_text("main")
    assert (
        "First to complete each group" in text and "no proof of cause" in text and "Return" in text and "_" not in text
    )
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 700})
    assert legible_names(page) >= 80


def test_a_comparison_opens_with_the_rule_and_does_not_rely_on_colour(report, folder):
    (folder / "big.yaml").write_text(
        "extends: race\nname: Big die\nabout: The die has twelve sides.\nparams: {sides: 12}"
    )
    page = report("compare", "race.yaml", "big.yaml", "loud=true", "--games", 200, "--set", "prize=3")
    assert page.inner_text("h1") == "2 variants against Race with Prize 3"
    longer, same = page.locator(".verdict").all_inner_texts()
    assert "Games are" in longer and "No clear difference" in same
    assert page.locator(".changes").all_inner_texts() == ["The die has twelve sides.", "Loud changes from no to yes."]
    assert page.locator(".verdict").first.bounding_box()["y"] < 400
    row = page.locator(".differences tr", has_text="Mean length").first
    assert "*" in row.inner_text()
    assert row.locator("circle").bounding_box()["x"] > row.locator(".zero").bounding_box()["x"]
    lines = page.locator(".chart").first.locator("polyline").all()
    assert len({line.get_attribute("stroke-dasharray") for line in lines}) == 3


def test_every_curve_is_drawn_to_one_scale_and_stands_out_in_the_dark(report):
    page = report("compare", "race.yaml", *(f"sides={sides}" for sides in range(2, 9)), "--games", 20)
    first, second = page.locator(".chart").all()
    assert page.locator(".chart polyline").count() == 8
    assert first.locator("text").all_text_contents() == second.locator("text").all_text_contents()
    assert len(set(page.locator(".ramp").all_inner_texts())) == 1

    def styles(selector, key):
        return page.eval_on_selector_all(selector, f"all => all.map(e => getComputedStyle(e).{key})")

    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        (paper,) = styles("body", "backgroundColor")
        assert (luminance(paper) < 0.1) == (scheme == "dark")
        assert min(contrast(paper, ink) for ink in styles("polyline", "stroke") + styles(".chart text", "fill")) >= 3
        assert min(map(contrast, styles(".square rect", "fill"), styles(".square .figure", "fill"))) >= 4.5


def test_a_sweep_has_a_curve_for_each_value_of_the_other_parameter_and_can_be_sorted(report):
    page = report("sweep", "race.yaml", "--vary", "loud=true,false", "--vary", "sides=16,1,4", "--games", 60)
    assert page.inner_text(".verdict").startswith("Best (shortest games): Loud yes, Sides 1.")
    chart = page.locator(".chart", has_text="Mean length")
    assert [name.strip() for name in chart.locator(".key li").all_inner_texts()] == ["Loud yes", "Loud no"]
    points = [
        tuple(map(float, each.split(","))) for each in chart.locator("polyline").first.get_attribute("points").split()
    ]
    assert len(points) == 3 and points == sorted(points) == sorted(points, key=lambda point: -point[1])

    def sides():
        cells = page.locator(".points tbody td:nth-child(2)").all()
        return [int(cell.inner_text()) for cell in sorted(cells, key=lambda cell: cell.bounding_box()["y"])]

    assert sides() == [16, 1, 4, 16, 1, 4]
    page.get_by_label("Median turns").first.check()
    assert sides() == [1, 1, 4, 4, 16, 16]
    assert page.evaluate("[...document.querySelectorAll('td')].every(e => e.getBoundingClientRect().right <= 360)")


def test_a_setting_has_the_currency_that_the_ruleset_shows_it_in(report, folder):
    (folder / "shown.yaml").write_text('extends: town\nview: {details: {toll: "{square.toll as cash}"}}')
    page = report("compare", "shown.yaml", "b.toll=1200", "--games", 2)
    assert page.inner_text(".changes") == "B toll changes from £7 to £1,200."


def test_curves_that_are_left_out_are_owned_up_to(report):
    page = report("sweep", "race.yaml", "--vary", "prize=1..8", "--games", 5)
    assert "6 of the 8 curves" in page.locator(".chart", has_text="still running").inner_text()


@pytest.mark.parametrize("words", ["simulate odd.yaml", "compare loop.yaml odd.yaml", "sweep odd.yaml --vary sides=3"])
def test_a_rulesets_text_stays_text(report, folder, words):
    (folder / "loop.yaml").write_text(LOOP)
    (folder / "odd.yaml").write_text(
        f'extends: loop\nname: "{MARKUP}"\nabout: "{MARKUP}"\nboard: {{b: {{name: "{MARKUP}"}}}}\n'
        f'metrics: {{stops: {{name: "{MARKUP}", about: "{MARKUP}"}}}}\n'
        f"view: {{color: '\"red;background:url(x.png)\"'}}\n"
    )
    page = report(*words.split(), "--games", 50)
    assert SHOWN in page.title() and SHOWN in page.inner_text("h1")
    assert SHOWN in page.locator(".heat figcaption").last.inner_text()
    assert page.locator("script, img, .band").count() == 0


def test_snakes_and_ladders_is_its_grid(report):
    page = report("simulate", "snakes_and_ladders", "--games", 20)
    board = page.locator(".heat .board.narrow").first
    start, one, ten, eleven, last = (board.locator("rect").nth(at).bounding_box() for at in (0, 1, 10, 11, 100))
    assert one["y"] == ten["y"] < start["y"] and ten["x"] == eleven["x"] > one["x"] == last["x"]
    assert last["y"] < eleven["y"] < ten["y"] and board.locator(".link").count() == 19
    assert legible_names(page) >= 101 and "limination" not in page.inner_text("body")


def test_the_page_follows_the_locale(report):
    words = ["compare", "official", "double_go", "--games", 2, "--max-turns", 30, "--lineup", "trader"]
    page = report(*words, env={"LC_ALL": "ja_JP.UTF-8", "LANGUAGE": ""})
    assert page.get_attribute("html", "lang") == "ja" and "公式ルール" in page.inner_text("h1")
    assert set(re.findall("[A-Za-z]{4,}", page.inner_text("header") + page.inner_text("main"))) <= {
        "turns"
    }  # Of `--max-turns`.
    assert legible_names(page) >= 80


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_print_has_no_rule_text_and_no_page_that_ends_on_a_heading(report, folder):
    (folder / "mute.yaml").write_text("extends: town\nformulas: {secret_sauce: 41 + 1}\nparams: {sides: secret_sauce}")
    page = report("compare", "town.yaml", "mute.yaml", "sides=3", "--games", 20)
    assert "secret_sauce" in page.content()
    headings = {text.split("\n")[0] for text in page.locator("h2, h3, figcaption").all_inner_texts()}
    page.pdf(path=folder / "page.pdf", format="A4")
    pages = subprocess.run(["pdftotext", "-layout", "page.pdf", "-"], capture_output=True, text=True).stdout
    ends = [each.strip().splitlines()[-1].strip() for each in pages.split("\f")[:-1]]
    assert len(ends) > 2 and "secret_sauce" not in pages and not headings & set(ends)


def test_a_report_that_cannot_be_written_leaves_the_old_one(folder, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (folder / "page.html").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    result = invoke("simulate", "race.yaml", "--games", 2, *QUICK, "--report", "page.html")
    assert result.exit_code == 1 and "page.html: No space left" in result.stderr
    assert [path.read_text() for path in folder.glob("*page.html*")] == ["old"]


@pytest.mark.parametrize(("low", "high"), [(0, 0), (5, 5), (-3, -3), (0.001, 0.0013), (-7, 1e18), (99.87, 100)])
def test_an_axis_spans_its_values(low, high):
    steps = charts.round_steps(low, high)
    assert 2 <= len(steps) <= 8 and steps[0] <= low + 1e-9 * steps[-1] and high <= steps[-1] + 1e-9
