"""The terminal's words for `correct`, `undo` and `redo`."""

from rulesdsl.table.banker_phrases import BANKER, BankerPhrases
from rulesdsl.terminal.words import Say

FROM = ("from", "ファイル")
TURN = ("turn", "ターン", "手番")
_PHRASES = {
    "which_target": (
        "Correct what? Name a player, a square or a card, or several.",
        "何を訂正しますか？ プレイヤー、マス、カードの名前を入力してください（複数可）。",
    ),
    "which_field": ("{what}: what is wrong?", "{what}: どの項目ですか？"),
    "which_one": ("{what}: for which?", "{what}: どれについてですか？"),
    "which_value": ("{what}: what should it be?", "{what}: 正しい値は？"),
    "now": ("It is now: {value}", "現在: {value}"),
    "make_it": ("Make this correction?", "この内容で訂正しますか？"),
    "one_more": ("Add another change", "変更を追加する"),
    "drop_it": ("Leave everything as it is", "訂正をやめる"),
    "together": (
        "Changes that belong together go on one line, with ; between them.",
        "同時に必要な変更は、; で区切って1行で入力してください。",
    ),
    "not_corrected": ("Nothing is changed.", "何も変更していません。"),
    "no_target": ("`{typed}` is no player, square or card.", "「{typed}」というプレイヤー、マス、カードはありません。"),
    "no_field": (
        "`{typed}` cannot be corrected there. These can: {fields}",
        "「{typed}」は訂正できません。項目: {fields}",
    ),
    "no_value": ("`{typed}` is not one of {choices}.", "「{typed}」は選べません。候補: {choices}"),
    "no_number": ("`{typed}` is not a whole number.", "「{typed}」は整数ではありません。"),
    "too_many_words": (
        "`{typed}` is more than one change takes. Put ; between two changes.",
        "「{typed}」は余分です。複数の変更は ; で区切ってください。",
    ),
    "incomplete": (
        "Write whose it is, what it is, and its value: a player or a square, a field, and a number or a name.",
        "対象（プレイヤーかマス）、項目、値の順に書いてください。",
    ),
    "undo_what": ("Type undo, undo 3 or undo turn.", "「戻す」「戻す 3」「戻す ターン」のどれかを入力してください。"),
    "undo_fewer": ("There are not {count} answers to take back.", "取り消せる入力は{count}回もありません。"),
    "undone_some": ("The last {count} answers are taken back.", "直前の{count}回の入力を取り消しました。"),
    "undone_turn": ("Back to the first answer of turn {number}.", "ターン {number} の最初の入力まで戻しました。"),
    "redone": ("What was taken back is played again.", "取り消した入力をやり直しました。"),
    "no_redo": ("There is nothing to redo.", "やり直せる入力がありません。"),
}


class BankerSay(BankerPhrases):
    """The terminal's phrases, with the banker's."""

    known = {**Say.known, **BANKER, **_PHRASES}  # noqa: RUF012
