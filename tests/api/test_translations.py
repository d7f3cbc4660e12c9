import pickle
import shutil
from pathlib import Path

import pytest

import rulesdsl
from rulesdsl import Game, Move, RulesetError, loading, places
from rulesdsl.source import translate

BASE = """\
name: Base
players: 2
resources: {coins: {supply: unlimited, show: "{}c"}}
columns: {good: {taste: text, weight: int}}
tables:
  goods: {type: good, rows: {fig: {name: Fig, taste: sweet}, nut: }}
formulas:
  mood: '"glad"'
events:
  greets(player): "{player} says hello to {fig}."
rules:
  go: {on: turn, do: [greets(player), ask player stall]}
decisions:
  stall: {ask: "{goods} at {5 as coins}?", default: rest}
actions:
  rest: {during: stall, log: "{player} is {mood}."}
  take:
    during: stall
    args: {count: 1 .. 3}
    require:
      few: {holds: count < 3, about: Too many.}
"""
FRENCH = """\
name: Fondement
resources: {coins: "{} sous"}
tables: {goods: {rows: {fig: {name: Figue, taste: sucrée}, nut: Noix}}}
events: {greets: "{player} salue {fig}."}
decisions: {stall: "{goods} à {5 as coins} ?"}
actions:
  rest: {log: "{player} est {mood}."}
  take: {args: {count: Nombre}, require: {few: "{count}, c'est trop."}}
phrases: {glad: ravie}
words: {last_comma: " et ", out_of_range: "{name} : de {low} à {high}."}
"""
ORIGINAL = [
    "Ann says hello to Fig.",
    "Fig and nut at 5c?",
    "Too many.",
    "Count must be from 1 to 3.",
    "sweet",
    "Ann is glad.",
]
TRANSLATED = [
    "Ann salue Figue.",
    "Figue et Noix à 5 sous ?",
    "3, c'est trop.",
    "Nombre : de 1 à 3.",
    "sucrée",
    "Ann est ravie.",
]


def inline(text, lang="fr"):
    return f"translations:\n  {lang}:\n" + "".join(f"    {line}\n" for line in text.splitlines())


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("base.yaml", BASE + inline(FRENCH))


def texts(rules):
    log = []
    game = Game(rules, seed=1, log=log.append)
    refusals = [game.refusal(Move("take", {"count": count})).text for count in (3, 4)]
    found = [next(entry.text for entry in log if entry.name == "greets"), game.request.prompt, *refusals]
    game.apply(Move("rest"))
    return [*found, game.value("fig.taste"), next(entry.text for entry in log if entry.name == "rest")]


def layered(*layers, lang="fr"):
    for number, text in enumerate(layers):
        write(f"layer{number}.yaml", text)
    return rulesdsl.load("base", layers=[f"layer{number}" for number in range(len(layers))], lang=lang)


@pytest.mark.parametrize("lang", ["fr", "FR", "fr_CA.UTF-8", "fr-BE"])
def test_every_kind_of_text_is_translated(lang):
    assert texts(layered(lang=lang)) == TRANSLATED
    assert layered(lang=lang).name == "Fondement"


@pytest.mark.parametrize("lang", [None, "en", "de", "C", "", "../x"])
def test_without_a_translation_the_texts_are_the_originals(lang):
    assert texts(layered(lang=lang)) == ORIGINAL


def test_a_missing_or_empty_text_falls_back():
    rules = rulesdsl.load(text=BASE + inline("tables: {goods: {rows: {fig: Figue}}}\nevents: {greets: }"), lang="fr")
    assert texts(rules) == [text.replace("Fig", "Figue") for text in ORIGINAL]


def test_a_region_falls_back_to_its_language():
    layer = inline("events: {greets: Allô.}", "fr-CA")
    assert texts(layered(layer, lang="fr_CA")) == ["Allô.", *TRANSLATED[1:]]
    assert texts(layered(layer, lang="fr")) == TRANSLATED


def test_the_engines_own_words_are_japanese_only_in_sentences_that_may_be():
    assert texts(layered(lang="ja"))[1:4] == ["Fig and nut at 5c?", "Too many.", "Countは1以上3以下にしてください。"]
    assert texts(layered(inline("name: 土台", "ja"), lang="ja"))[1] == "Fig、nut at 5c?"


@pytest.mark.parametrize(
    ("layer", "place", "text"),
    [
        ("events: {greets: Hi.}", 0, "Hi."),
        ("events: {greets: }", 0, ""),
        ("events: {greets: Hi.}\n" + inline("events: {greets: Salut.}"), 0, "Salut."),
        (inline("events: {greets(player): Bonjour.}"), 0, "Bonjour."),
        ("events:\n  greets(player, int times): '{player} says hello to {fig}.'", 0, TRANSLATED[0]),
        ("tables: {goods: {rows: {fig: {weight: 2}}}}", 0, TRANSLATED[0]),
        ("tables: {goods: {rows: {fig: {name: Date}}}}", 0, "Ann salue Date."),
        ("tables: {goods: {rows: {nut: {name: Pecan}}}}", 1, "Figue et Pecan à 5 sous ?"),
        ("remove: tables.goods.rows.nut", 1, "Figue à 5 sous ?"),
        ("remove: decisions.stall.ask", 1, ""),
        ("actions: {take: {require: {few: count < 2}}}", 2, "The rules require: few."),
        ("actions: {take: {require: {few: {holds: count < 2}}}}", 2, TRANSLATED[2]),
        ("formulas: {mood: '\"sad\"'}", 5, "Ann est sad."),
    ],
)
def test_a_translation_holds_for_as_long_as_its_original_does(layer, place, text):
    assert texts(layered(layer))[place] == text


def test_a_layers_translation_is_not_put_on_the_text_of_a_layer_beside_it():
    changed, translated = "events: {greets: Hi.}", inline("events: {greets: Bonjour.}")
    assert texts(layered(changed, translated))[0] == texts(layered(translated, changed))[0] == "Hi."


def test_translations_cause_no_conflict_and_hide_none():
    one, other = inline("events: {greets: Un.}"), inline("events: {greets: Deux.}")
    assert texts(layered(one, other))[0] == "Deux."
    assert texts(layered("events: {greets: Hi.}\n" + one, "events: {greets: Hi.}\n" + other))[0] == "Deux."
    with pytest.raises(RulesetError, match="conflict"):
        layered("events: {greets: Hi.}\n" + one, "events: {greets: Ho.}\n" + one)


@pytest.mark.parametrize(
    ("line", "code", "marked", "hint"),
    [
        ('events: {greets: "{playr} salue."}', "unknown-name", "playr", "`player`"),
        ('events: {greets: "{player"}', "syntax", "{", ""),
        ('decisions: {stall: "{5 as coin}"}', "unknown-name", "coin", "`coins`"),
        ("events: {greet: Salut.}", "unknown-key", "greet", "`greets`"),
        ("actions: {take: {require: {fw: Trop.}}}", "unknown-key", "fw", "`few`"),
        ("actions: {rest: {do: win player}}", "unknown-key", "do", "`log`"),
        ("tables: {goods: {rows: {fig: {weight: 9}}}}", "unknown-key", "weight", "`taste`"),
        ("tables: {goods: {rows: {oat: Avoine}}}", "unknown-key", "oat", "`nut`"),
        ("params: {x: 1}", "unknown-key", "params", ""),
        ("resources: {coins: sous}", "wrong-value", "sous", ""),
        ("phrases: {gladd: ravie}", "unknown-key", "gladd", "`glad`"),
        ('words: {unmet: "{name.__class__}"}', "unknown-name", "{name.__class__}", "`{name}`"),
        ('words: {unmet: "{name"}', "unknown-name", "{", "`{name}`"),
        ("events: [greets]", "wrong-shape", "[greets]", ""),
    ],
)
def test_a_mistake_is_shown_at_the_translations_own_line(line, code, marked, hint):
    write("mine.yaml", "extends: base\n" + inline(line))
    with pytest.raises(RulesetError) as caught:
        rulesdsl.load("mine", lang="fr")
    [found] = caught.value.diagnostics
    assert (found.code, found.file, found.line, found.span.text) == (code, "mine.yaml", 4, marked)
    assert hint in found.hint
    assert list(map(str, loading.check_translations(loading.load(loading.Recipe("mine"))))) == [str(found)]


def test_texts_that_are_under_no_language_are_found():
    write("mine.yaml", "extends: base\ntranslations:\n  events: {greets: Salut.}\n")
    [found] = loading.check_translations(loading.load(loading.Recipe("mine")))
    assert (found.line, found.message) == (3, "`events` is not a language")


def test_too_many_languages_are_refused():
    write("mine.yaml", "extends: base\ntranslations:\n" + "".join(f"  xx-{number}: {{}}\n" for number in range(64)))
    assert [each.code for each in loading.check_translations(loading.load(loading.Recipe("mine")))] == ["limit"]


def test_a_locale_file_travels_with_the_stack():
    write("game/base.yaml", BASE)
    write("game/locales/fr/base.yaml", FRENCH)
    loaded = loading.load(loading.Recipe("game/base.yaml"))
    assert loading.check_translations(loaded) == []
    shutil.rmtree("game")
    for lang, expected in (("fr", TRANSLATED), (None, ORIGINAL)):
        compiled = loading.load(loaded.compiled.stack, lang=lang).compiled
        assert (texts(rulesdsl.Ruleset(compiled)), compiled.lang) == (expected, lang or "en")
        assert compiled.stack == loaded.compiled.stack


@pytest.mark.parametrize("content", [b"events: {greets: '{playr}'}", b"events: [", b"\xff\xff\xff", b""])
def test_a_broken_locale_file_matters_only_in_its_language(content):
    write("locales/de/base.yaml", "")
    Path("locales/de/base.yaml").write_bytes(content)
    assert texts(layered()) == TRANSLATED
    with pytest.raises(RulesetError) as caught:
        layered(lang="de")
    assert caught.value.diagnostics[0].file == "locales/de/base.yaml"
    assert [each.file for each in loading.check_translations(loading.load(loading.Recipe("base")))] == [
        "locales/de/base.yaml"
    ]


def test_a_pickled_ruleset_keeps_its_layers_and_language():
    pickled = pickle.dumps(layered(inline("events: {greets: Allô.}", "fr-CA"), lang="fr_CA"))
    Path("base.yaml").unlink()
    assert texts(pickle.loads(pickled)) == ["Allô.", *TRANSLATED[1:]]


def test_english_reads_no_japanese(monkeypatch):
    monkeypatch.delattr(translate, "read_tree")
    assert rulesdsl.load("official", lang="en").name == "Official rules"


def test_a_copy_of_a_shipped_ruleset_is_translated_until_it_is_changed():
    original = (places.RULESETS / "official.yaml").read_text(encoding="utf-8")
    write("official.yaml", original)
    assert rulesdsl.load("official.yaml", lang="ja").name == "公式ルール"
    write("official.yaml", BASE)
    assert rulesdsl.load("official.yaml", lang="ja").name == "Base"
