"""What stands at a path of the merged tree."""

from rulesdsl.check.context import Context
from rulesdsl.source.shapes import Names, Record, Shape

Path = tuple[str, ...]


def inner_shape(shape: Shape | None, key: str) -> Shape | None:
    if isinstance(shape, Record):
        return shape.keys.get(key, shape.others)
    return shape.item if isinstance(shape, Names) else None


def is_row(context: Context, path: Path) -> bool:
    return context.paths.get(path[-1]) == path and context.constants[path[-1]].type.kind == "row"
