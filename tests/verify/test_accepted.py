import pytest

from tests.support import invoke

QUICK = "--games", 3, "--max-turns", 60
NEVER = "rules:\n  a: {{on: walks, when: steps == 7{}}}\n  b: {{on: walks, when: steps == 8}}\n"


def kinds(diagnostics):
    return [(each["code"], each["line"]) for each in diagnostics]


def test_a_warning_is_accepted_only_at_its_entry_and_by_its_code(write, report):
    for code, left in (("never-ran", [4]), ("unread", [3, 4])):
        name = write(NEVER.format(f", accept_warnings: {{{code}: For a larger die.}}"))
        assert kinds(report(name, *QUICK)[0]) == [("never-ran", line) for line in left]


def test_at_the_top_it_holds_for_the_file_or_for_a_path(write, report):
    whole = write(NEVER.format("") + "accept_warnings: {never-ran: For a larger die.}")
    assert invoke("validate", whole, *QUICK, "--strict").exit_code == 0
    name = write("params:\n  x: 1\n  y: 2\naccept_warnings:\n  unread at params.x: For later.")
    assert kinds(report(name, "--static")[0]) == [("unread", 4)]


def test_a_layer_can_accept_a_warning_at_an_entry_that_it_inherits(write, report):
    write("params: {x: 1}\naccept_warnings: {never-ran: Not about this.}", "base.yaml")
    assert kinds(report(write("name: Mine", extends="base"), "--static")[0]) == [("unread", 2)]
    assert report(write("accept_warnings: {unread at params.x: For later.}", extends="base"), "--static")[0] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("never-ran:", "only with a reason"),
        ("never-run: Rare.", "did you mean `never-ran`"),
        ("division-by-zero: Rare.", "no warning `division-by-zero`"),
        ("unread at params.x: Rare.", "no entry `params.x`"),
    ],
)
def test_a_mistake_in_accepting_is_an_error(write, line, words):
    result = invoke("validate", write(f"accept_warnings:\n  {line}\n"), "--static")
    assert result.exit_code == 1 and words in result.stdout and "mine.yaml:3:3" in result.stdout


def test_an_error_cannot_be_accepted(write, report):
    text = "invariants:\n  poor: {holds: turn_number < 3, accept_warnings: {invariant: I know.}}"
    assert [each["severity"] for each in report(write(text), *QUICK)[0]] == ["error"]
