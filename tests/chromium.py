"""Starts the Chromium that is on PATH."""

import os
import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    """Without one the test is skipped, except in CI, where it fails."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--renderer-process-limit=2"])
