"""Two saves merged as git merges them."""

from difflib import SequenceMatcher


def merged(ours, theirs, markers=(b"<<<<<<< HEAD\n", b"=======\n", b">>>>>>> laptop\n")):
    """Lines in common come once, even inside an entry, and each difference comes from both."""
    left, right = ours.splitlines(keepends=True), theirs.splitlines(keepends=True)
    out = []
    for kind, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        if kind == "equal":
            out += left[a:b]
        else:
            sides = [_ended(b"".join(lines)) for lines in (left[a:b], right[c:d])]
            out += [markers[0], sides[0], markers[1], sides[1], markers[2]]
    return b"".join(out)


def _ended(text):
    return text if text.endswith(b"\n") or not text else text + b"\n"
