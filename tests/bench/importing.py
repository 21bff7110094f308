"""Bringing in a long journal."""

import shutil

_LINES = 10_000
_SCENE = """### S{n} *The ford at mile {n}*

The water is *cold*, and the far bank is further than it looked from the road.
I hail [N:Carter {few}|wary|HP {n}] and wait for an answer.

```lonelog
@ Wade across
d: 2d6+1=9 vs 8 -> Weak hit
=> I lose a boot to the mud. [Clock:Flood {six}/6]

? Is anyone watching?
-> No, but (d6=3)
=> Smoke rises from the trees. [L:Camp {few}|smoky] [Thread:Who lit fire {few}?|Open]
```

By dusk I have dried what can be dried, and eaten the rest.

"""


def _journal():
    scenes = (
        f"## Session {n // 10 + 1}\n" * (not n % 10) + _SCENE.format(n=n, few=n % 100, six=n % 7)
        for n in range(_LINES // _SCENE.count("\n") + 1)
    )
    return "".join("".join(scenes).splitlines(keepends=True)[:_LINES])


def journal(rig):
    """importing a journal of 10,000 lines"""
    home, imports, shows = rig.opened_home(), [], []
    file = home / "journal.md"
    file.write_text(_journal())
    for turn in range(min(rig.launches, rig.repeats)):
        rig.shell(home, "new", f"Journal {turn}")
        imports.append(rig.shell(home, "run", f"Journal {turn}", lines=f'/import "{file}"\n'))
        shutil.rmtree(home / "cache")
        shows.append(rig.shell(home, "show", f"Journal {turn}"))
    rig.report.times("importing 10,000 lines", imports, ("show, no checkpoint", shows), 5)
