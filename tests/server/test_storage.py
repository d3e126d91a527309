import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bygones import BygonesError
from bygones.server.storage import database as schema
from bygones.server.storage import migrations
from bygones.server.storage.journal import SqlJournal
from bygones.server.storage.store import Entry, Store
from bygones.service.changes import holder_of
from tests.service.offline import OfflineTable

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def store(database):
    with closing(Store(database)) as opened:
        yield opened


def test_the_migrations_lead_to_the_schema_in_use(store):
    assert ScriptDirectory(migrations.__path__[0]).get_heads() == [schema.REVISION]
    with store.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_servers_that_start_together_migrate_once(database):
    program = (
        "import sys, alembic.command; from bygones.server.storage.store import Entry, Store;"
        "print(flush=True); input(); print(len(Store(sys.argv[1]).append([Entry('a', 0, 0, '')])))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    servers = [
        subprocess.Popen([sys.executable, "-c", program, database], **pipes) for _ in range(3)
    ]
    for server in servers:
        server.stdout.readline()
    for server in servers:
        server.stdin.write(b"\n")
    assert sorted(int(server.communicate()[0]) for server in servers) == [0, 0, 1]


def test_a_database_from_a_newer_version_is_left_alone(store, database):
    with store.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(BygonesError, match="from a newer Bygones"):
        Store(database)


def test_writes_reach_the_disk_before_they_return(store):
    query, safe = ("SHOW synchronous_commit", "on") if store.shared else ("PRAGMA synchronous", 2)
    with store.transaction() as connection:
        assert connection.exec_driver_sql(query).scalar() == safe


def test_a_taken_number_fails_alone_in_its_batch(store):
    assert store.append([Entry("a", 0, 1, "first"), Entry("b", 0, 1, "é'%s?")]) == {"a", "b"}
    assert store.append([Entry("a", 0, 2, "late"), Entry("b", 1, 2, "next")]) == {"b"}
    assert store.read("a") == [("a", 0, 1, "first")]
    assert [entry.change for entry in store.read("b")] == ["é'%s?", "next"]
    assert store.read("b", after=0) == [("b", 1, 2, "next")]


def test_a_postgresql_made_under_the_c_locale_works(postgres):
    with closing(Store(postgres.new_database("SQL_ASCII"))) as store:
        assert store.append([Entry("a", 0, 1, "Zoë 李")]) == {"a"}
        assert (store.read("a"), store.versions(["a", "b"])) == ([("a", 0, 1, "Zoë 李")], {"a": 0})


def test_sqlite_is_never_asked_for_returning_which_came_in_3_35(tmp_path):
    with closing(Store(str(tmp_path / "tables.db"))) as store:
        statements = []
        sa.event.listen(store.engine, "before_cursor_execute", lambda *a: statements.append(a[2]))
        assert [store.append([Entry("a", 0, 1, "{}")]) for _ in range(2)] == [{"a"}, set()]
        assert store.delete(["a"], 2) == {"a"}
    assert {"INSERT", "DELETE"} <= set(" ".join(statements).split())
    assert "RETURNING" not in " ".join(statements)


def test_entries_that_arrive_together_share_their_writes(store, monkeypatch):
    batches, append = [], store.append
    monkeypatch.setattr(store, "append", lambda *given: batches.append(given) or append(*given))

    async def write():
        journal = SqlJournal(store, "me")
        entries = [Entry(f"{n:020x}", 0, 0, "{}") for n in range(450)]
        stored = await asyncio.gather(*map(journal.append, entries))
        await journal.close()
        return stored

    assert asyncio.run(write()) == [True] * 450
    assert [len(entries) for entries, _ in batches] == [200, 200, 50]


def test_only_tables_that_are_still_idle_are_deleted(store):
    store.append(
        [Entry("old", 0, 10, "{}"), Entry("woken", 0, 10, "{}"), Entry("new", 0, 50, "{}")]
    )
    idle = store.idle_since(50)
    store.append([Entry("woken", 1, 60, "{}")])
    assert (sorted(idle), store.delete(idle, 50)) == (["old", "woken"], {"old"})
    assert [len(store.read(table)) for table in ("old", "woken", "new")] == [0, 2, 1]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:hunter2@localhost/club", "cannot use that database"),
        ("sqlite://", "cannot use that database"),
        ("postgresql://me:hunter2@localhost:port/club", "write the database as"),
        ("postgresql://me:hunter2@/club?host={folder}", "cannot be used: connection"),
        ("{folder}/notes.txt", "not a database"),
        ("{folder}/notes.txt/tables.db", "cannot be made"),
        ("{folder}", "unable to open"),
    ],
)
def test_a_bad_database_is_explained_without_its_password(tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(BygonesError, match=cause) as refusal:
        Store(url.format(folder=tmp_path))
    assert "hunter2" not in str(refusal.value)
    assert (tmp_path / "notes.txt").read_text() == "my notes " * 100


def test_the_sample_with_activity_chat_and_a_rematch_opens_whole(tmp_path):
    """Its secrets are "ada", "ben" and "cy"."""
    sample = Path(__file__).parents[1] / "samples" / "database-2.sqlite"
    with closing(Store(shutil.copy(sample, str(tmp_path)))) as store:
        tables = [OfflineTable.of(store.read(one)) for one in store.idle_since(2**40)]
    first, second = sorted(tables, key=lambda one: one.table.meta.games)
    ben = first.connect(holder_of("ben"))
    assert ([line["text"] for line in ben.chat], ben.tokens) == (["Ça va? 👋"], [])
    assert {"Ada nudged you.", "You resigned."} <= set(ben.told)
    assert (ben.table["result"]["winners"], ben.table["rematch"]) == ([2], second.table.id)
    ben = second.connect(holder_of("ben"))
    # Cy had taken Ben's seat, and keeps it. Ben can still watch.
    assert (ben.table["seats"][0]["name"], ben.you["seats"]) == ("Cy", [])
    assert 0 in second.connect(holder_of("cy")).you["seats"]
    assert ben.table["score"]["wins"] == [0, 1, 0]


def test_tables_that_the_first_release_left_in_odd_states_go_on():
    sample = Path(__file__).parents[1] / "samples" / "journals-1.json"
    tables = {
        name: OfflineTable.of([Entry(*entry) for entry in entries])
        for name, entries in json.loads(sample.read_text()).items()
    }
    assert {name: one.game.result and one.game.result.winners for name, one in tables.items()} == {
        "resigned-beside-a-player-who-is-out": (1,),
        "resigned-to-two-bots": (1, 2),
        "take-back-asked": None,
        "tags-that-were-text": None,
        "rematch-offered": (2,),
    }
    tables["take-back-asked"].connect("b").do("answer", accept=True)
    assert tables["take-back-asked"].game.length == 0


def test_a_copy_of_the_file_alone_holds_every_move_of_a_running_server(tmp_path):
    entries = [Entry("a", version, 0, "{}") for version in range(3)]
    with closing(Store(f"{tmp_path}/tables.db")) as running:
        for entry in entries:
            running.append([entry])
        shutil.copy(tmp_path / "tables.db", tmp_path / "copy.db")
    with closing(Store(f"{tmp_path}/copy.db", create=False)) as copy:
        assert copy.read("a") == entries


@pytest.mark.parametrize("scheme", ["", "sqlite:///"])
@pytest.mark.parametrize("name", ["100%25 fun.db", "what?.db", "#1.db"])
def test_a_files_name_is_taken_letter_for_letter(tmp_path, scheme, name):
    for create in True, False:
        Store(f"{scheme}{tmp_path / name}", create=create).close()
    assert {file.name.removesuffix("-wal").removesuffix("-shm") for file in tmp_path.iterdir()} == {
        name
    }


def test_games_that_were_kept_under_the_decoded_name_are_pointed_out(tmp_path):
    shutil.copy(SAMPLES / "database-1.sqlite", tmp_path / "my games.db")
    with pytest.raises(BygonesError, match=r"but there is .*my games\.db"):
        Store(f"sqlite:///{tmp_path}/my%20games.db")


def test_a_database_that_is_not_utf_8_keeps_any_name(postgres):
    with closing(Store(postgres.new_database("LATIN1"))) as store:
        store.append([Entry("a", 0, 0, '{"name":"Zoë 東京 🎲"}')])
        assert json.loads(store.read("a")[0].change) == {"name": "Zoë 東京 🎲"}


def test_a_full_database_is_not_healthy_although_it_reads(tmp_path):
    with closing(Store(f"{tmp_path}/tables.db")) as store:

        def limit(pages):
            with store.transaction() as connection:
                connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

        store.check()
        limit(1)
        with pytest.raises(BygonesError, match="full"):
            store.append([Entry("a", 0, 0, "x" * 9000)])
        for _ in range(2):
            with pytest.raises(BygonesError, match="full"):
                store.check()
        limit(1000)
        store.check()
        assert store.idle_since(2**40) == []


def test_a_database_that_only_reads_is_not_healthy(postgres):
    url = postgres.new_database()
    Store(url).close()
    url += "&options=-c%20default_transaction_read_only%3Don"
    with closing(Store(url)) as store, pytest.raises(BygonesError, match="read-only"):
        store.check()
