import os
import shutil

import pytest

OTHER_NAMES = {"chromium": ("chromium-browser", "google-chrome"), "soffice": ("libreoffice",)}


@pytest.fixture(scope="session")
def program():
    """`program(name)` is the path of a program such as chromium. Only outside CI may it be missing."""

    def find(name):
        for candidate in (name, *OTHER_NAMES.get(name, ())):
            if path := shutil.which(candidate):
                return path
        if os.environ.get("CI"):
            pytest.fail(f"{name} is not installed, and CI must run this test")
        pytest.skip(f"{name} is not installed")

    return find
