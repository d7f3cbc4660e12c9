"""Puts a decision to a person."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rulesdsl.engine.moves import Answer
from rulesdsl.program.types import PLAYERS
from rulesdsl.table.menu import Menu, needs_confirmation
from rulesdsl.table.seating import fold
from rulesdsl.table.windows import Window
from rulesdsl.terminal.arguments import MoveBuilder
from rulesdsl.terminal.console import AskAgain, Console, unknown
from rulesdsl.terminal.prompts import Prompt
from rulesdsl.terminal.style import DIM, YELLOW
from rulesdsl.terminal.text import Text, coloured, styled
from rulesdsl.terminal.typed import Match, Refused, Unclear, among, match, menu_number, number, split
from rulesdsl.terminal.words import THROW

# A move with this many arguments is shown in full before it is made.
_ELABORATE = 3


@dataclass(frozen=True)
class HandOver:
    """A later person in the window wants to act, and may have said how."""

    player: int
    words: Sequence[str] = ()


class DecisionDialog:
    """Shows a decision's menu, and makes a move of what is typed."""

    def __init__(self, console: Console, menu: Menu, window: Window | None) -> None:
        self.console, self.menu, self.window, self.say = console, menu, window or Window(), console.say
        self.in_window = window is not None
        self.question = console.session.question
        self.actions = console.program.actions
        self.secret = any(self.actions[id].secret for id in menu.actions)
        self._confirming = False
        self.entries = self._entries()

    def _entries(self) -> list[tuple[int, int | None]]:
        """The menu's actions. If there is only one, and it takes a single row, it is listed once for each row."""
        id, *others = self.menu.actions
        if not others and [arg.type.kind for arg in self.actions[id].args] == ["row"]:
            return [(id, row) for row in MoveBuilder(self.console, id, self.secret).rows()]
        return [(id, None) for id in self.menu.actions]

    def ask(self, words: Sequence[str] = ()) -> Answer | HandOver:
        """`words` stand for the first answer. Raises `AskAgain` if the person thinks better of a move."""
        console, player = self.console, self.question.player
        if console.shared and console.reads_secrets(tactics=False):
            console.in_private(player)
        try:
            own = [name for names in self._names(self.question.decision.offers).values() for name in names]
            chosen = self._understand(words) if words else console.ask(self._prompt(), self._understand, own)
            return self._complete(chosen) if isinstance(chosen, MoveBuilder) else chosen
        except (Unclear, Refused) as error:
            console.screen.note(styled(str(error), YELLOW))
            raise AskAgain from None

    def _prompt(self) -> Prompt:
        console, menu, say, (decision, frame) = self.console, self.menu, self.say, self.question
        with console.session.faults_explained():
            asked = coloured(console.session.naming.render(decision.prompt, console.session.s, frame))
        who = sum(1 << player for player in (self.question.player, *self.window.later))
        heading = console.value(who, PLAYERS) + styled(": ") + (asked or styled(say("no_default")))
        items = [self._label(id, row) for id, row in self.entries]
        items += [say("hand_to", who=console.session.naming.players[player]) for player in self.window.later]
        enter = console.describe(menu.default) + ("" if menu.harmless else "...")
        if self.window.thrower is not None:
            enter = say("then_throw", does=enter, who=console.session.naming.players[self.window.thrower])
        context: list[Text] = [styled(say("secret"), DIM)] if self.secret else []
        whose = console.name(self.question.player) + styled(":") if self.window.later else []
        return Prompt(heading, items, enter, self.secret, self._completions, self.question.player, context, whose)

    def _label(self, id: int, row: int | None) -> str:
        if row is not None:
            return self.console.view.name(self.actions[id].args[0].type.row, row)
        only = self.menu.listings[id].only
        return self.console.describe(only) if only else self.actions[id].label

    def _names(self, ids: Sequence[int] | Mapping[int, object]) -> dict[int, tuple[str, str]]:
        return {id: (self.actions[id].name, self.actions[id].label) for id in ids}

    def _completions(self, before: str) -> list[str]:
        names, words = self._names(self.menu.actions), split(before)
        if not words:
            rows = (
                MoveBuilder(self.console, self.menu.actions[0], self.secret).spellings() if self._takes_rows() else []
            )
            return rows + self.console.spellings(names)
        with suppress(Unclear, Refused):
            if isinstance(chosen := self._understand(words), MoveBuilder):
                return chosen.spellings()
        return []

    def _understand(self, words: Sequence[str]) -> MoveBuilder | Answer | HandOver:
        menu, later = self.menu, self.window.later
        if not words or (self.window.thrower is not None and among("".join(words), THROW) and not self._action(words)):
            return menu.default if menu.harmless else self._default()
        if (position := menu_number(words[0], len(self.entries) + len(later))) is not None:
            if position >= len(self.entries):
                return HandOver(later[position - len(self.entries)], words[1:])
            id, row = self.entries[position]
            return self._builder(id, words[1:], () if row is None else [row])
        people = match(words, self.console.names("player", self.console.people)) if self.in_window else None
        if people and people.exact and self.console.shared:
            return self._person(people.found[0], words[people.used :])
        if found := self._action(words):
            return found
        return self._bare_argument(words)

    def _person(self, player: int, words: Sequence[str]) -> MoveBuilder | Answer | HandOver:
        if player in self.window.later:
            return HandOver(player, words)
        if not words:
            raise Unclear(self.say("no_default"))
        if player != self.question.player:
            raise Refused(self.say("missed", who=self.console.session.naming.players[player]))
        return self._understand(words)

    def _action(self, words: Sequence[str]) -> MoveBuilder | None:
        """What is on the menu is matched first, unless the words say more about something else."""
        names = self._names(range(len(self.actions)))
        near, found = match(words, self._names(self.menu.actions), not words[0].isascii()), match(words, names)
        if near.found and near.used >= found.used and (near.exact or not found.exact):
            return self._builder(self.console.one(self._doubted(near, words), words, names), words[near.used :])
        offered = [id for id in found.found if id in self.question.decision.offers] or found.found
        if len(offered) != 1 or (not found.exact and self._takes_rows()):
            return None
        try:
            if offered[0] not in self.question.decision.offers:
                raise Refused(self.say("not_now", action=self.actions[offered[0]].label))
            return self._builder(offered[0], words[found.used :])
        except Refused as error:
            # A mere beginning may just as well be that of a command.
            raise error if found.exact else Unclear(str(error)) from None

    def _doubted(self, found: Match[int], words: Sequence[str]) -> Match[int]:
        """Japanese puts a negation last, so a word may be the beginning of its own opposite."""
        typed = fold("".join(words[: found.used]))
        if found.exact or typed.isascii():
            return found
        labels = {id: fold(self.actions[id].label) for id in self.menu.actions}
        done = [id for id, label in labels.items() if label == typed + "する"]
        return found._replace(found=done or [id for id, label in labels.items() if id in found.found or typed in label])

    def _takes_rows(self) -> bool:
        return len(self.menu.actions) == 1 and bool(self.actions[self.menu.actions[0]].args)

    def _bare_argument(self, words: Sequence[str]) -> MoveBuilder:
        """An amount alone goes to the one action that takes nothing else, and any argument to the only action."""
        kinds = {id: [arg.type.kind for arg in self.actions[id].args] for id in self.menu.actions}
        amounts = [id for id, each in kinds.items() if each == ["int"] and not self.actions[id].again]
        if len(amounts) == 1 and number(words[0]) is not None:
            return self._builder(amounts[0], words)
        if self._takes_rows():
            return self._builder(self.menu.actions[0], words)
        raise unknown(self.say, words)

    def _builder(self, id: int, words: Sequence[str], earlier: Sequence[int] = ()) -> MoveBuilder:
        builder = MoveBuilder(self.console, id, self.actions[id].secret)
        builder.args += earlier
        builder.read(words)
        return builder

    def _default(self) -> MoveBuilder:
        (id, frame), self._confirming = self.menu.default, True
        builder = MoveBuilder(self.console, id, self.actions[id].secret)
        builder.args = frame[builder.action.bound : builder.action.bound + len(builder.action.args)]
        return builder

    def _complete(self, builder: MoveBuilder) -> Answer:
        answer, player = builder.finish(), self.question.player
        elaborate = len(builder.args) >= _ELABORATE and not builder.secret
        if elaborate or self._confirming or needs_confirmation(self.console.program, builder.id):
            move = self.console.describe(answer, with_args=not (elaborate or builder.secret))
            heading = self.console.to(player, self.say("sure", move=move))
            if not self.console.confirm(heading, builder.summary() if elaborate else (), player):
                raise AskAgain
        return answer
