"""Two servers on one PostgreSQL database, with a table's devices shared between them."""

from concurrent.futures import ThreadPoolExecutor

from tests.server.clients import LINK, create, join
from tests.service import test_absence, test_friends, test_moves, test_proposals, test_seats

# These of the service's own tests have more to prove across servers.
test_a_move = test_moves.test_a_move_reaches_the_other_player_and_spectators
test_a_double_click = test_moves.test_a_double_click_plays_once
test_a_race = test_moves.test_of_two_moves_at_once_one_is_played_and_the_other_told_why
test_bots = test_moves.test_bots_move_once_however_many_servers_watch
test_a_take_back = test_proposals.test_a_take_back_needs_every_other_person
test_a_rematch = test_proposals.test_a_rematch_keeps_the_rules_and_the_secrets_and_changes_the_seats
test_presence = test_seats.test_each_seat_shows_whether_it_is_connected
test_a_seat = test_seats.test_a_seat_is_given_once_and_only_for_the_invitation
test_chat = test_friends.test_chat_nudges_and_a_change_of_seat_reach_everyone
test_your_games = test_friends.test_your_games_are_live_and_include_a_rematch_agreed_while_away
test_going_on = test_absence.test_your_games_lead_to_the_new_table


def test_a_group_opens_one_invitation_together_and_a_lost_reply_loses_nothing(club):
    host = club.host("pa-ka", [test_friends.ANN, LINK, LINK, LINK])

    def sit(n):
        server = club.far if n % 2 else club.near
        return join(server, host.ticket, name=f"P{n % 3}", secret=str(n % 3) * 30, seat=1)["seat"]

    with ThreadPoolExecutor(6) as pool:
        seats = list(pool.map(sit, range(6)))
    assert (sorted(seats[:3]), seats[3:]) == ([1, 2, 3], seats[:3])
    host.until(lambda: len(host.activity) == 3)
    assert sorted(host.told) == [f"P{n} joined." for n in range(3)]
    assert not host.table["waiting"]


def test_a_player_at_the_other_server_is_not_away_even_to_one_who_asks_at_once(club):
    ticket = create(club.near, seats=[test_friends.ANN, LINK])
    club.open(join(club.far, ticket), club.far)
    with club.near.connect(f"tables/{ticket['id']}/socket") as socket:
        socket.send(f'{{"type": "hello", "secret": "{ticket["secret"]}"}}')
        socket.send('{"type": "bot", "seat": 1, "id": 7}')
        assert "Blue is still here." in next(text for text in socket if '"id":7' in text)
