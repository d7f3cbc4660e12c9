"""Each player's chance of winning, as far as one seat can know: the share of games that they win if bots play on."""

from itertools import takewhile

from rulesdsl import limits
from rulesdsl.engine import batch
from rulesdsl.engine.chance import derive
from rulesdsl.engine.inputs import Input
from rulesdsl.engine.secrets import ActionSecrets, may_know
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.native.hooked_runner import HookedRunner, Trial
from rulesdsl.program.types import members

GAMES = 1000
# After this many more turns, a game counts for whoever leads by the view's `rank`.
_HORIZON = 500


def odds(runner: HookedRunner, snapshot: Snapshot, remaining: int, seat: int | None, games: int = GAMES) -> list[float]:
    """By player, among those `remaining`.

    Dice are fresh, unseen cards are reshuffled, and other seats' secret fields are blank.
    The open turn is played as it went up to its first secret answer, and from there by the bots.
    """
    program = runner.program
    state, secrets = list(snapshot.state), ActionSecrets(program)
    for field in (field for field in program.fields if field.secret):
        for offset in range(field.size):
            if not may_know(seat, field, offset // (field.size // limits.PLAYERS)):
                state[field.start + offset] = field.initial

    def is_public(made: Input) -> bool:
        return made.kind != "move" or not secrets.told_as(None, program.actions[made.values[0]].name, None).secret

    start, players, shares = runner.pack(state), len(snapshot.names), list[float]()
    # A turn that cannot be played back without the secrets is played from its start.
    for inputs in (takewhile(is_public, snapshot.inputs), ()):
        tape = runner.format.inputs(inputs)
        trials = [Trial(start, number, tape) for number in range(games)]
        if any(shares := _shares(runner, derive(snapshot.turns, 0), trials, players)):
            break
    shares = [share * (remaining >> player & 1) for player, share in enumerate(shares)]
    return [share / (sum(shares) or 1) for share in shares]


def _shares(runner: HookedRunner, seed: int, trials: list[Trial], players: int) -> list[float]:
    out = runner.run(seed, trials, turns=_HORIZON, reshuffle=True, redeal=True, ranks=True)
    records, width, failed = out.batch.records, out.batch.width, set(out.failed)
    shares = [0.0] * players
    for game in (game for game in range(len(trials)) if game not in failed):
        winners = members(records[game * width + batch.WINNERS])
        if not records[game * width + batch.FINISHED]:
            ranks = out.ranks[game * limits.PLAYERS : game * limits.PLAYERS + players]
            winners = [player for player, rank in enumerate(ranks) if rank == max(ranks) != limits.LEAST]
        for player in winners:
            shares[player] += 1 / len(winners)
    return shares
