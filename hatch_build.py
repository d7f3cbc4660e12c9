"""The build hook that asks for llvmlite only where it has a wheel, so that no install starts to build LLVM.

Markers tell systems and processors apart, but not musl from glibc, nor an old system or a 32-bit Python from the usual
ones. So the machine that installs from source, and thus runs this hook, is also asked which wheels it can take.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.markers import Marker
from packaging.tags import Tag, sys_tags


class Wheels(NamedTuple):
    """Releases of llvmlite, a kind of machine, and the minor versions of Python 3 that the newest serves there."""

    releases: str
    system: str
    machine: str
    platform: str
    pythons: range

    @property
    def marker(self) -> str:
        return (
            f'sys_platform == "{self.system}" and platform_machine == "{self.machine}" and implementation_name == '
            f'"cpython" and python_version >= "3.{self.pythons[0]}" and python_version <= "3.{self.pythons[-1]}"'
        )

    def fit(self, tags: Iterable[Tag]) -> bool:
        return any(tag.platform == self.platform and tag.abi == tag.interpreter for tag in tags)


# Pip takes the newest release that is allowed, wheel or not, so the upper bound rises only with this table.
_CURRENT = ">=0.45,<0.51"
LLVMLITE = (
    Wheels(_CURRENT, "linux", "x86_64", "manylinux_2_27_x86_64", range(11, 16)),
    Wheels(_CURRENT, "linux", "aarch64", "manylinux_2_27_aarch64", range(11, 16)),
    Wheels(_CURRENT, "darwin", "arm64", "macosx_12_0_arm64", range(11, 16)),
    Wheels(">=0.45,<0.46", "darwin", "x86_64", "macosx_10_15_x86_64", range(11, 14)),
    Wheels(_CURRENT, "win32", "AMD64", "win_amd64", range(11, 16)),
    Wheels(_CURRENT, "win32", "ARM64", "win_arm64", range(12, 15)),
)


def llvmlite_requirements(tags: Iterable[Tag], environment: Mapping[str, str] | None = None) -> list[str]:
    """A requirement for each kind of machine, less the one that this machine would follow but has no wheel for."""
    tags = list(tags)
    return [
        f"llvmlite{wheels.releases}; {wheels.marker}"
        for wheels in LLVMLITE
        if wheels.fit(tags) or not Marker(wheels.marker).evaluate(dict(environment or {}))
    ]


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = [*self.config["dependencies"], *llvmlite_requirements(sys_tags())]
