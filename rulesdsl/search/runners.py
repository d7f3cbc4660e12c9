"""Runners for every kind of job: with players who look ahead, from a position, or plain."""

from collections.abc import Sequence

from rulesdsl import limits
from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.batch import Batch, GameFailed, Job, beginning, empty_batch, record_game
from rulesdsl.engine.chance import derive
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.moves import Answer
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.native.compiler import MachineCode, compile_all
from rulesdsl.native.hooked_runner import ResumingRunner
from rulesdsl.native.runner import NativeRunner, native_runners
from rulesdsl.search.searcher import Searcher


class SearchingRunner:
    """Call it with a job. The interpreter plays each game, and native code its searching players' rollouts."""

    def __init__(self, ruleset: Compiled, code: MachineCode) -> None:
        self._ruleset, self._code = ruleset, code
        self._searchers: set[Searcher] = set()

    def stop(self) -> None:
        """Make the calls that are running raise `KeyboardInterrupt`."""
        while self._searchers:
            self._searchers.pop().runner.stop()

    @limits.few_collections()
    def __call__(self, job: Job) -> Batch:
        searcher, batch = Searcher(self._ruleset, job.effort, code=self._code), empty_batch(self._ruleset.program)

        def choose(session: Session) -> Answer:
            if searcher not in self._searchers:
                raise KeyboardInterrupt
            return searcher.choose(session) if session.question.player in job.searching else session.suggestion()

        self._searchers.add(searcher)
        try:
            for number in job.numbers:
                begun, seed = beginning(self._ruleset.interpreter, job, number), derive(job.seed, number)
                session = Session(Naming(self._ruleset.interpreter, begun.names), begun.state, seed, job.max_turns)
                try:
                    session.start(begun.inputs, until=begun.turns)
                    for _ in session.bot_turns(choose):
                        pass
                except RulesetError as error:
                    raise GameFailed(number, seed, error.diagnostics[0]) from None
                record_game(batch, session.machine)
        finally:
            self._searchers.discard(searcher)
        return batch


def runners(
    rulesets: Sequence[Compiled], searching: bool = False, resuming: bool = False
) -> Sequence[NativeRunner | ResumingRunner | SearchingRunner]:
    """A native runner for each ruleset. Raises `NativeUnavailable` where there is no native code.

    `resuming` is for jobs that have a position. With `searching`, a job may have one or not.
    """
    if searching:
        return list(map(SearchingRunner, rulesets, compile_all(rulesets, "rollouts")))
    return (
        list(map(ResumingRunner, rulesets, compile_all(rulesets, "hooked"))) if resuming else native_runners(rulesets)
    )
