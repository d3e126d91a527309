import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bygones import BygonesError, FileError
from bygones.server.backup.copying import Copied, back_up, restore
from bygones.server.storage.store import Store
from bygones.service.changes import holder_of
from bygones.service.tables.reports import chance_report
from bygones.service.tables.table import Table
from tests.helpers import run

SAMPLES = Path(__file__).parents[1] / "samples"
BACKUP = SAMPLES / "backup-1.jsonl"
LINES = BACKUP.read_text("utf-8").splitlines()


@pytest.fixture
def store(database):
    with closing(Store(database)) as opened:
        yield opened


def tables_in(store):
    return [Table.of(store.read(table_id)) for table_id in store.idle_since(2**40)]


def check_sample(store):
    """The samples hold the same four tables, whose secrets are "ada" and "ben"."""
    found = {(table.game.id, table.over): table for table in tables_in(store)}
    assert len(found) == 4
    resigned, rematch = found["triple-junction", True], found["triple-junction", False]
    assert resigned.game.history == ["a7", "b2", "b6", "d2", "c5", "xb2"]
    assert (resigned.meta.branch, resigned.game.result) == (1, ((0,), "Blue resigned"))
    assert resigned.meta.rematch == rematch.id
    assert [sitter.name for sitter in rematch.meta.seats] == ["Zoë", "Ada"]
    assert (rematch.actor, rematch.meta.proposal.kind) == (holder_of("ben"), "draw")
    wife = found["my-wife-and-i", False]
    assert (wife.meta.own_dice, wife.game.history) == (True, ["5/3", "2/1"])
    assert wife.game.setup.custom_board.name == "Our street"
    paka = found["pa-ka", True]
    assert [sitter.kind for sitter in paka.meta.seats] == ["person", "bot", "open"]
    assert len(chance_report(paka).spins) == 24


def test_a_database_of_the_first_release_opens(tmp_path):
    with closing(Store(shutil.copy(SAMPLES / "database-1.sqlite", str(tmp_path)))) as store:
        check_sample(store)


def test_a_backup_of_the_first_release_restores_and_comes_out_the_same(store, tmp_path):
    assert restore(store, BACKUP) == Copied(4, [])
    check_sample(store)
    assert restore(store, BACKUP) == Copied(0, [], up_to_date=4)
    assert back_up(store, tmp_path / "again").tables == 4
    assert (tmp_path / "again").read_text("utf-8").splitlines()[1:-1] == LINES[1:-1]
    assert (tmp_path / "again").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again(tmp_path, encoding):
    (tmp_path / "saved").write_bytes("\r\n\r\n".join(["", *LINES]).encode(encoding))
    with closing(Store(f"{tmp_path}/t.db")) as store:
        restore(store, tmp_path / "saved")
        check_sample(store)


def without(version):
    return [line for line in LINES if json.loads(line).get("version") != version]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "line 1: this is not a backup"),
        (['{"bygones_backup":4}'], "needs a newer Bygones"),
        (LINES[:-1], "cut short"),
        ([*LINES[:-2], LINES[-2][:30]], "cut short"),
        ([*LINES[:-2], LINES[-1]], "added or lost"),
        (LINES * 2, "added or lost"),
        ([line.replace('"b6"', '"a7"') for line in LINES], "does not replay"),
        (without(0), "lacks an earlier change"),
        (without(2), "lacks an earlier change"),
    ],
)
def test_a_damaged_backup_restores_nothing(store, tmp_path, lines, cause):
    (tmp_path / "damaged").write_text("\n".join(lines), "utf-8")
    with pytest.raises(FileError, match=cause):
        restore(store, tmp_path / "damaged")
    assert tables_in(store) == []


def test_a_backup_replaces_only_a_backup(tmp_path):
    with closing(Store(f"{tmp_path}/t.db")) as store:
        restore(store, BACKUP)
        with pytest.raises(FileError, match="will not be replaced"):
            back_up(store, tmp_path / "t.db")
        os.mkfifo(tmp_path / "pipe")
        for nowhere in tmp_path / "nowhere" / "backup", tmp_path, tmp_path / "pipe":
            with pytest.raises(FileError, match="cannot be written"):
                back_up(store, nowhere)
        assert [back_up(store, tmp_path / "backup").tables for _ in range(2)] == [4, 4]


@pytest.fixture
def backed_up(tmp_path):
    """A database, and a good backup of it."""
    database = Path(shutil.copy(SAMPLES / "database-1.sqlite", tmp_path))
    back_up_from(database, tmp_path / "good")
    return database, tmp_path / "good"


def back_up_from(database, path, **keywords):
    with closing(Store(str(database), create=False)) as store:
        return back_up(store, path, **keywords)


def execute(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


SPOIL_A_TOKEN = """UPDATE changes SET change = replace(change, '"b6"', '"a7"')"""


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a database of"),
        (lambda path: (path.unlink(), execute(path, "CREATE TABLE t (a)")), "not a database of"),
        (lambda path: execute(path, "DELETE FROM changes WHERE version = 1"), "earlier change"),
        (lambda path: execute(path, "UPDATE changes SET change = 'x' WHERE version = 2"), "JSON"),
        (lambda path: execute(path, SPOIL_A_TOKEN), "does not replay"),
    ],
)
def test_a_bad_store_is_left_as_it_was_and_so_is_the_old_backup(backed_up, damage, cause):
    database, good = backed_up
    damage(database)
    before = database.read_bytes(), good.read_bytes()
    with pytest.raises(BygonesError, match=cause):
        back_up_from(database, good.with_name("new"))
    with pytest.raises(BygonesError):
        back_up_from(database, good)
    assert (database.read_bytes(), good.read_bytes()) == before


def test_the_healthy_tables_can_be_saved_and_restored(backed_up, tmp_path):
    database, good = backed_up
    execute(database, SPOIL_A_TOKEN)
    with pytest.raises(FileError, match="will not be replaced"):
        back_up_from(database, good, skip_damaged=True)
    saved = back_up_from(database, tmp_path / "rest", skip_damaged=True)
    assert (saved.tables, len(saved.damaged)) == (3, 1)
    good.write_bytes(good.read_bytes().replace(b'"b6"', b'"\xff6"'))
    for number, path in enumerate([tmp_path / "rest", good]):
        with closing(Store(f"{tmp_path}/{number}.db")) as store:
            assert restore(store, path, skip_damaged=True).tables == len(tables_in(store)) == 3


def test_a_change_that_still_replays_is_found_by_the_hash(backed_up, tmp_path):
    _, good = backed_up
    good.write_bytes(good.read_bytes().replace(b'"2/1"', b'"2/2"'))
    with closing(Store(f"{tmp_path}/new.db")) as store:
        with pytest.raises(FileError, match="changed since it was made"):
            restore(store, good)
        assert tables_in(store) == []


def test_a_backup_of_format_2_restores_and_comes_out_the_same(store, tmp_path):
    restore(store, SAMPLES / "backup-2.jsonl")
    assert any(table.chat for table in tables_in(store))
    back_up(store, tmp_path / "again")
    again, sample = (path.read_bytes() for path in (tmp_path / "again", SAMPLES / "backup-2.jsonl"))
    assert again.splitlines()[1:] == sample.splitlines()[1:]


RESIGNED = next(json.loads(line)["table"] for line in LINES if '"xb2"' in line)
LAST = max(json.loads(line)["version"] for line in LINES if RESIGNED in line[:50])
ITS_LAST = f"table_id = '{RESIGNED}' AND version = {LAST}"
CHAT = '{"chat":{"seat":0,"name":"Ada","text":"Hello"}}'


@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM changes",
        f"DELETE FROM changes WHERE table_id = '{RESIGNED}'",
        f"DELETE FROM changes WHERE {ITS_LAST}",
        f"UPDATE changes SET change = '{CHAT}' WHERE {ITS_LAST}",
    ],
    ids=["all tables", "a table", "a move", "another move"],
)
def test_a_backup_that_holds_what_the_database_lacks_is_kept(backed_up, loss):
    database, good = backed_up
    execute(database, loss)
    before = good.read_bytes()
    with pytest.raises(FileError, match="good: will not be replaced, since the database lacks"):
        back_up_from(database, good)
    assert good.read_bytes() == before


def test_a_table_that_is_damaged_after_its_backup_stays_in_that_backup(backed_up):
    database, good = backed_up
    execute(database, f"INSERT INTO changes VALUES ('{RESIGNED}', {LAST + 1}, 0, 'x')")
    with pytest.raises(FileError, match="now damaged"):
        back_up_from(database, good, skip_damaged=True)


def test_a_backup_gives_way_to_newer_moves_and_to_retention(store, tmp_path):
    restore(store, BACKUP)
    path = Path(shutil.copy(BACKUP, tmp_path))
    path.chmod(0o600)
    store.append([store.read(RESIGNED)[-1]._replace(version=LAST + 1, change=CHAT)])
    assert back_up(store, path).tables == 4
    assert store.delete([RESIGNED], 2**40) == {RESIGNED}
    newest = Path(shutil.copy(path, tmp_path / "newest"))
    assert back_up(store, path).tables == 3
    restore(store, BACKUP)
    store.delete([RESIGNED], 2**40)  # but not the chat, which it never saw this time
    with pytest.raises(FileError, match="the database lacks"):
        back_up(store, newest)


def test_a_restore_brings_in_newer_moves(store):
    restore(store, BACKUP)
    with store.transaction() as connection:
        connection.exec_driver_sql("DELETE FROM changes WHERE version > 0")
    assert restore(store, BACKUP) == Copied(0, [], updated=4)
    check_sample(store)


def test_a_restore_names_a_table_that_went_another_way_and_fails(backed_up):
    database, good = backed_up
    execute(database, f"UPDATE changes SET change = '{CHAT}' WHERE {ITS_LAST}")
    execute(database, f"DELETE FROM changes WHERE table_id != '{RESIGNED}'")
    done = run("restore", good, "--database", database)
    assert (done.returncode, done.stdout) == (1, "Restored 3 tables.\n")
    assert f"which it keeps: {RESIGNED}." in done.stderr
    with closing(Store(str(database))) as store:
        assert store.read(RESIGNED)[-1].change == CHAT
