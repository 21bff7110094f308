"""Symbolic links, on the systems that make them."""

from contextlib import suppress

import pytest


def symlink(link, target):
    """Make a link and return it, or else skip the test.

    Windows makes links only for privileged users, and Wine reports success without making one.
    """
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("This system made no symbolic link.")
    return link
