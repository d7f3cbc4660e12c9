"""The release number, which the build and the cache keys read."""

__version__ = "1.0.0"
