"""`--set` on parameters and cells."""

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Recipe
from tests.check.helpers import param
from tests.support import invoke, load_text

RULES = """
params: {total: one.price + red.cost + keen.nerve + luck.prize + pile.size, rents: sum(one.rent)}
columns:
  square: {price: int, rent: ints, group: group, motto: text, open: bool}
  group: {cost: int}
  bot: {nerve: int}
  card: {prize: int}
  deck: {size: int}
tables: {groups: {type: group, rows: {red: {cost: 10}, blue: {}}}}
board: {one: {price: 1, rent: [1, 2, 3], group: red}, two: {}}
bots: {keen: {nerve: 100}}
decks: {pile: {size: 1000, cards: {luck: {prize: 10000}}}}
"""


def with_set(*settings, layers=()):
    return loading.load(Recipe("rules.yaml", layers, tuple(each.split("=", 1) for each in settings), RULES))


@pytest.mark.parametrize(
    ("name", "total"),
    [("one.price", 11115), ("red.cost", 11106), ("keen.nerve", 11016), ("pile.size", 10116), ("luck.prize", 1116)],
)
def test_a_cell_of_any_kind_of_row(name, total):
    loaded = with_set(f"{name}=5")
    assert param(loaded, "total") == param(loading.load(loaded.compiled.stack), "total") == total
    assert loading.setting(loaded, name).value == 5


@pytest.mark.parametrize(
    ("settings", "rents"),
    [
        (["one.rent=[10, max(1, 20)]"], 30),
        (["one.rent[1]=50"], 54),
        (["one.rent[0]=7", "one.rent[2]=9"], 18),
        (["one.rent=[]"], 0),
    ],
)
def test_a_list_whole_or_by_its_items(settings, rents):
    assert param(with_set(*settings), "rents") == rents


def test_cells_of_other_types_and_one_that_was_empty():
    loaded = with_set("two.group=blue", "two.open=true", "two.motto=[Come], in", "two.name=Second")
    found = [loading.setting(loaded, f"two.{column}").value for column in ("group", "open", "motto", "name")]
    assert [*found[:2], *(loaded.compiled.program.texts[text] for text in found[2:])] == [1, 1, "[Come], in", "Second"]


@pytest.mark.parametrize(
    ("setting", "marked", "words"),
    [
        ("onne.price=1", "onne", "did you mean `one`?"),
        ("one.prise=1", "prise", "did you mean `price`?"),
        ("one.before=two", "before", "there is no column `before`"),
        ("one=1", "one", "`one.COLUMN=VALUE`"),
        ("one.rent[3]=1", "3", "numbered 0 to 2"),
        ("one.price[0]=1", "0", "`one.price=VALUE`"),
        ("one.price=true", "true", "wrong-type"),
        ("one.price=", "", "needs a value"),
    ],
)
def test_a_wrong_setting_is_shown_at_its_wrong_word(setting, marked, words):
    with pytest.raises(RulesetError) as caught:
        with_set(setting)
    [error] = [each for each in caught.value.diagnostics if each.severity == "error"]
    assert (error.file, error.span.text, words in str(error)) == ("--set", marked, True)


def test_a_setting_does_not_bring_back_a_row_that_was_removed(put):
    put("fewer.yaml", "remove: board.two")
    with pytest.raises(RulesetError, match="there is no row `two` to set"):
        with_set("two.price=1", layers=("fewer",))


def test_what_a_name_stands_for():
    loaded = load_text(RULES)
    assert [str(loading.setting(loaded, name).type) for name in ("total", "one.rent[2]", "one.open")] == [
        str(loaded.context.types[name]) for name in ("int", "int", "bool")
    ]
    with pytest.raises(ValueError, match="did you mean `price`"):
        loading.setting(loaded, "one.prize")


def test_a_shipped_bots_cell_can_be_set_before_it_is_seated():
    compiled = loading.load(Recipe("official", (), (("family.reserve", "7"),))).compiled.with_bots(["expert", "family"])
    program, [row] = compiled.program, compiled.bots(["family"], 1)
    assert program.tables[program.rows["bot"].columns["reserve"].table][row] == 7


def test_the_merged_text_holds_the_cell():
    assert "price: 123" in invoke("show", "official", "board.boardwalk", "--set", "boardwalk.price=123").stdout


def test_a_new_ruleset_keeps_the_cells_that_were_set(put):
    put("rules.yaml", RULES)
    settings = [word for each in ("red.cost=5", "one.rent[0]=7", "one.name=A {{b}}: c") for word in ("--set", each)]
    assert invoke("new", "mine", "--extends", "rules", *settings).exit_code == 0
    loaded = loading.load(Recipe("mine"))
    assert (param(loaded, "total"), param(loaded, "rents")) == (11106, 12)
    assert "A {b}: c" in loaded.compiled.program.texts
