"""Runs one scenario, and says where play went otherwise."""

from collections import deque
from dataclasses import dataclass, replace

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Note, RulesetError
from rulesdsl.engine.log import Entry, Narrator
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import MACHINE, Fault, Frame, State
from rulesdsl.loading import Loaded
from rulesdsl.program import layout
from rulesdsl.program.model import Routine, Rule
from rulesdsl.program.scenario import Scenario
from rulesdsl.verify.blame import blame
from rulesdsl.verify.render_check import MOST_RENDERED
from rulesdsl.verify.script import Script


@dataclass(frozen=True)
class ScenarioResult:
    """How one scenario went. `exercised` has the kind and name of what ran, and of each requirement that refused."""

    name: str
    file: str
    failures: tuple[Diagnostic, ...]
    log: tuple[str, ...] = ()
    exercised: frozenset[tuple[str, str]] = frozenset()

    @property
    def ok(self) -> bool:
        return not self.failures


def run_scenario(loaded: Loaded, name: str) -> ScenarioResult:
    file = loaded.merged.main.source.name
    try:
        own, scenario = loaded.scenario(name)
    except RulesetError as error:
        return ScenarioResult(name, file, tuple(each for each in error.diagnostics if each.severity == "error"))
    naming = Naming(own.compiled.interpreter, scenario.players)
    recorder = _ScenarioLog(naming, scenario.scripted)
    with limits.deep_stack():
        failures = _failures(own, naming, scenario, recorder)
    return ScenarioResult(name, file, failures, tuple(recorder.log), frozenset(recorder.exercised))


def _failures(loaded: Loaded, naming: Naming, scenario: Scenario, recorder: "_ScenarioLog") -> tuple[Diagnostic, ...]:
    try:
        script = Script(naming, scenario, recorder)
        script.run()
    except RulesetError as error:
        return error.diagnostics
    except Fault as fault:
        found = blame(loaded, naming, fault, lambda again, watcher: Script(again, scenario, watcher).run())
        return (replace(found, notes=(*found.notes, Note(*script.progress))),)
    recorder.exercised |= {("requirement", name) for name in script.refused}
    return ()


class _ScenarioLog(Narrator):
    """Keeps the log, without a `setup` that the steps do not cover, and what ran."""

    def __init__(self, naming: Naming, scripted: bool) -> None:
        super().__init__(naming, self._keep)
        self.log: deque[str] = deque(maxlen=1000)
        self.exercised: set[tuple[str, str]] = set()
        self._scripted, self._quiet = scripted, False
        self._turn = self._said = 0

    def _keep(self, entry: Entry) -> None:
        if entry.text and not self._quiet:
            self.log.append(entry.text)

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self.exercised.add((routine.kind, routine.name))
        script = s[MACHINE].chance
        self._quiet = isinstance(script, Script) and script.in_setup and not self._scripted
        self._said = self._said + 1 if self._turn == s[layout.TURN.start] else 0
        self._turn = s[layout.TURN.start]
        if self._said < MOST_RENDERED:
            super().enter(routine, frame, s)

    def rule(self, rule: Rule, s: State) -> None:
        self.exercised.add(("rule", rule.name))
