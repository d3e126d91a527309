from bygones.service.errors import DatabaseError


def test_a_move_whose_commit_got_no_answer_is_shown_and_not_played_again(server, club, monkeypatch):
    async def append_then_fail(entry):
        monkeypatch.undo()
        await server.journal.append(entry)
        raise DatabaseError("the connection was lost")

    me = club.host()
    monkeypatch.setattr(server.journal, "append", append_then_fail)
    assert me.ask("move", number=0, token="d2")["code"] == "unavailable"
    assert me.synced().tokens == ["d2"]
    assert me.ask("move", number=0, token="d2")["code"] == "stale"
    assert me.tokens == ["d2"]
