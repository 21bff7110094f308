"""The shell's commands: what they print, and their exit statuses."""

import gc
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from nightbany_tui import __version__, cli
from nightbany_tui.shell import commands as shell
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.links import symlink
from tests.shell.terminal import COMMAND, nightbany
from tests.storage.disk import edit, story
from tests.table import ASH


@pytest.fixture
def save():
    return folder.new_campaign("Trial")


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def told(save):
    return story(Workspace(save, write=False).history)


def test_a_campaign_is_made_once_and_listed():
    assert nightbany("new", "Act 1: Fire/Ice").returncode == 0
    again = nightbany("new", "act 1: fire/ice")
    assert (again.returncode, "already" in again.stderr) == (1, True)
    assert nightbany("list").stdout.endswith("  Act 1: Fire/Ice\n")


def test_the_version_a_missing_campaign_and_a_bad_option():
    assert nightbany("--version").stdout.strip() == f"nightbany {__version__}"
    missing = nightbany("run", "Nowhere")
    assert (missing.returncode, missing.stdout, "Nowhere" in missing.stderr) == (1, "", True)
    assert nightbany("export", "Trial", "--format", "pdf").returncode == 2


def test_run_and_show_give_json(save):
    lines = [ASH, "", "? Rain = 5", "@ash dex hard = 18", "2d6+1 = 3 4", "/odds ?"]
    lines += ["/task Raft", "/expose ash hypothermia", "/odds @ash 1h", "/wait 1h = 1"]
    done = nightbany("run", "trial", "--json", lines="\n".join(lines))
    _, oracle, test, free, odds, _, _, stretch, _ = played = results(done)
    assert done.returncode == 0
    assert all(each["ok"] and each["text"] for each in played)
    assert (oracle["faces"], oracle["total"], oracle["outcome"]) == ([5], 5, "yes")
    assert (test["total"], test["margin"], test["outcome"]) == (20, 5, "yes-and")
    assert (free["faces"], free["total"], free["outcome"]) == ([3, 4], 8, None)
    assert (odds["success"], stretch["death"]) == ("1/2", "0")
    (state,) = results(nightbany("show", save, "--json"))
    ash, raft = state["characters"]["Ash"], state["tasks"]["Raft"]
    assert (state["minutes"], ash["alive"], ash["conditions"]) == (60, True, ["Weakened"])
    assert (ash["attributes"]["strength"], raft["progress"], raft["open"]) == (12, 0, True)
    assert raft["outcome"] == "no-and"


def test_an_opposed_margin_is_the_lead_and_a_table_gives_its_total(save, home):
    (home / "tables").mkdir(exist_ok=True)
    (home / "tables" / "Sky.txt").write_text("2-6 Rain\n7-12 Sun")
    lines = [ASH, ASH.replace("Ash", "Rue"), "@ash str -2 vs:rue int = 4 5", "/table sky = 7"]
    *_, opposed, drawn = results(nightbany("run", "trial", "--json", lines="\n".join(lines)))
    assert (opposed["total"], opposed["margin"], opposed["outcome"]) == (7, 1, "yes")
    assert drawn["total"] == 7


def test_a_refusal_stops_the_run_unless_told_otherwise(save):
    done = nightbany("run", "trial", lines="One.\n\n/nonsense\nTwo.\n")
    assert (done.returncode, done.stderr[:7], told(save)) == (1, "Line 3:", ["One."])
    done = nightbany("run", "trial", "--keep-going", "--json", lines="/quit\nThree.\n")
    refused, played = results(done)
    assert (done.returncode, refused["ok"], played["ok"]) == (1, False, True)
    assert "only in the app" in refused["error"]


def test_a_seed_repeats_the_dice(save):
    first, second = (nightbany("run", "trial", "--seed", 7, lines="20d20") for _ in range(2))
    assert first.stdout == second.stdout != ""


def test_the_locale_does_not_matter(save):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    assert "you’re owed 5€" in nightbany("run", "trial", lines="you’re owed 5€", **plain).stdout
    assert told(save) == ["you’re owed 5€"]
    nightbany("new", "龍の巣", LC_ALL="C")
    assert folder.find("龍の巣").name == "龍の巣.toml"


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_script_from_another_system_plays(save, end):
    nightbany("run", "trial", lines=f"\ufeff/pc Kit{end}One.{end}Two.")
    assert told(save) == ["One.", "Two."]


SCRIPT = "/pc Zoë\r\nCafé, 5€.\r\n? Rain = 5\r\n上へ。\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["\ufeff", ""], ids=["marked", "unmarked"])
def test_a_script_plays_whole_from_a_pipe_or_a_file(save, tmp_path, encoding, mark):
    (file := tmp_path / "script.txt").write_bytes((mark + SCRIPT).encode(encoding))
    assert nightbany("run", "trial", "--keep-going", lines=file.read_bytes()).returncode == 0
    assert nightbany("run", "trial", lines="/undo\n" * 4).returncode == 0
    assert nightbany("run", "trial", "--script", file).returncode == 0
    assert told(save) == ["Café, 5€.", "上へ。"]


@pytest.mark.parametrize(
    "script",
    [
        "One.\nCafé.\nTwo.\n".encode("cp1252"),
        b"One.\n" + SCRIPT.encode("utf-16-le"),
        "One.\nTwo.".encode("utf-16")[:-1],
    ],
    ids=["a code page", "added to by PowerShell", "cut short"],
)
def test_none_of_a_file_is_played_if_some_of_it_cannot_be_read(save, tmp_path, script):
    (file := tmp_path / "script.txt").write_bytes(script)
    done = nightbany("run", "trial", "--keep-going", "--script", file)
    assert (done.returncode, told(save)) == (1, [])
    assert done.stderr == "The script can't be read from line 2 on. Save it again as UTF-8.\n"


def test_a_missing_script_is_named(save):
    done = nightbany("run", "trial", "--script", "gone.txt")
    assert (done.returncode, done.stderr) == (1, "gone.txt: No such file or directory.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_each_line_of_a_pipe_is_answered_before_the_next_is_sent(save, encoding):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with (
        ThreadPoolExecutor() as reader,
        subprocess.Popen([*COMMAND, "run", "trial", "--json"], **pipes) as process,
        process.stdin,
    ):
        for line in ("A", "Two."):
            process.stdin.write(f"{line}\n".encode(encoding))
            process.stdin.flush()
            assert json.loads(reader.submit(process.stdout.readline).result(60))["text"] == line


def test_a_line_that_is_not_utf8_or_is_endless_is_refused_alone(save):
    lines = b"caf\xe9\n" + b"x" * 1_000_000 + b"\nOne.\n"
    first, second = nightbany("run", "trial", "--keep-going", lines=lines).stderr.splitlines()
    assert ("UTF-8" in first, second[:7], told(save)) == (True, "Line 2:", ["One."])


def test_a_write_that_stops_half_way_leaves_the_save_whole(save):
    resource = pytest.importorskip("resource")
    nightbany("run", "trial", lines="One.")
    before = save.read_bytes()
    room = len(before) + 40
    done = subprocess.run(
        [*COMMAND, "run", "trial"],
        input=b"Two.",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stdout, save.read_bytes()) == (1, b"", before)
    assert b"Couldn't save" in done.stderr


def test_an_open_campaign_can_be_read_but_not_run(table):
    table.play("/pc Kit", "The lantern gutters.")
    done = nightbany("run", "trial", lines="One.")
    assert (done.returncode, "another window" in done.stderr) == (1, True)
    assert "Kit" in nightbany("show", "trial").stdout
    assert "The lantern gutters." in nightbany("export", "trial").stdout


def test_damage_points_the_way_back(save):
    nightbany("run", "trial", lines="/pc Kit\nOne.\nTwo.")
    line = edit(save, '"One."', "One.")
    for command in ("run", "show", "export"):
        done = nightbany(command, "trial")
        assert (done.returncode, f"line {line}:" in done.stderr) == (1, True)
        assert 'nightbany recover "trial"' in done.stderr
    assert "Trial (recovered)" in nightbany("recover", "trial").stdout
    assert nightbany("run", "Trial (recovered)", lines="Three.").returncode == 0


def test_a_deleted_campaign_comes_back_from_its_backup(save):
    nightbany("run", "Trial", lines="One.")
    nightbany("run", "Trial")
    save.unlink()
    nightbany("recover", "Trial")
    assert told(folder.find("Trial (recovered)")) == ["One."]


def test_an_export_takes_one_session_and_secrets_only_when_asked(table):
    table.play("/session", "Dawn.", "/session", "Dusk.", "/secret He lies.")
    text = nightbany("export", "trial", "--session", 2).stdout
    assert ("Dawn" in text, "Dusk" in text, "lies" in text) == (False, True, False)
    assert "lies" in nightbany("export", "trial", "--format", "prose", "--secrets").stdout


def test_an_export_overwrites_only_by_force_and_never_the_save(table, tmp_path):
    table.play("? Rain = 5")
    before = table.path.read_bytes()
    (out := tmp_path / "rolls.csv").write_text("Mine")
    (link := tmp_path / "link").hardlink_to(table.path)
    export = ("export", "trial", "--format", "csv")
    assert (nightbany(*export, "-o", out).returncode, out.read_text()) == (1, "Mine")
    assert nightbany(*export, "-o", out, "--force").returncode == 0
    assert out.read_text("utf-8") == "\ufeff" + nightbany(*export).stdout
    for target in (table.path, link, tmp_path):
        assert nightbany(*export, "-o", target, "--force").returncode == 1
    assert table.path.read_bytes() == before


def test_an_export_never_overwrites_the_save_through_a_symbolic_link(save, tmp_path):
    before, link = save.read_bytes(), symlink(tmp_path / "link", save)
    assert nightbany("export", "trial", "-o", link, "--force").returncode == 1
    assert save.read_bytes() == before


def test_a_name_that_is_a_device_on_windows_is_a_file_elsewhere(save, tmp_path):
    done = nightbany("export", "trial", "-o", tmp_path / "CON")
    on_windows = sys.platform == "win32"
    assert (done.returncode, "for a device" in done.stderr) == (int(on_windows), on_windows)


def test_tables_gives_json(tmp_path):
    (file := tmp_path / "Weather.txt").write_text("1-4 Rain\n5-6 Sun\n")
    ((table,),) = results(nightbany("tables", file, "--json"))
    rows = [(row["low"], row["high"], row["text"]) for row in table["rows"]]
    assert (table["name"], table["die"], rows) == ("Weather", "d6", [(1, 4, "Rain"), (5, 6, "Sun")])


@pytest.mark.parametrize("command", ["list", "new x", "run trial", "show trial", "export trial"])
def test_no_shell_command_loads_textual(save, command):
    done = nightbany(*command.split(), lines="? Rain", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "msgspec" in loaded, "textual" in loaded) == (0, True, False)


@pytest.mark.parametrize("command", ["list", "run trial", "show trial", "export trial"])
def test_only_run_loads_what_plays_a_line(save, command):
    done = nightbany(*command.split(), lines="? Rain", PYTHONPROFILEIMPORTTIME="1")
    assert ("nightbany_tui.engine.commands" in done.stderr) == command.startswith("run")


def test_a_reader_that_goes_away_causes_no_complaint(save):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "run", "trial"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"One.\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_a_fault_of_our_own_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["nightbany", "list"])
    monkeypatch.setattr(shell, "list_campaigns", lambda: 1 // 0)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert "ZeroDivisionError" in line


def test_reusing_a_deleted_campaigns_name_points_to_its_backup():
    assert not nightbany("new", "Reef").stderr
    for line in ("The tide turns.", "The bell rings."):
        nightbany("run", "Reef", lines=line)
    folder.find("Reef").unlink()
    assert 'nightbany recover "Reef"' in nightbany("new", "Reef").stderr
    assert nightbany("recover", "Reef").returncode == 0
    (copy,) = (each.title for each in folder.campaigns() if each.title != "Reef")
    assert "The tide turns." in nightbany("export", copy).stdout
