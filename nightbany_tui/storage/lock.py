"""One writer for each campaign. The system frees the lock if its holder is killed."""

import errno
from pathlib import Path

from nightbany_tui.storage.files import explained
from nightbany_tui.support.refusal import Refusal

_UNSUPPORTED = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


def lock_path(save: Path) -> Path:
    return save.with_name(f".{save.name}.lock")


class Lock:
    def __init__(self, save: Path) -> None:
        # Slow to import, and readers never need it.
        from filelock import FileLock, Timeout

        # A soft lock is only a file, which could outlive a kill.
        self._lock = FileLock(
            lock_path(save), blocking=False, thread_local=False, fallback_to_soft=False
        )
        with explained("write in", save.parent):
            try:
                self._lock.acquire()
            except Timeout:
                raise Refusal("This campaign is open in another window.") from None
            except OSError as error:
                # Some network folders have no locks. Another window is then an outside change.
                if error.errno not in _UNSUPPORTED:
                    raise

    def release(self) -> None:
        self._lock.release()
