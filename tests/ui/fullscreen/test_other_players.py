"""Full-screen clients on separate hosts, and what they show when a game is disturbed."""

import re
from pathlib import Path

import pytest

from mantis_p2p import verify
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import play_out, question, skip

KITCHEN = ("play", "--table", "kitchen", "--players", "2")


@pytest.fixture
def net(lan):
    return lan(3)


@pytest.fixture
def on(net, terminal):
    def start(host, *arguments, wrapper=(), **options):
        prefix = [*net.prefix(host), *wrapper]
        return terminal(*arguments, prefix=prefix, env=net.env(host), **options)

    return start


def check_words(term):
    return term.until(lambda: re.search(r"Check words: (.*\w)", term.lines[0]))[1]


def deal(*terms):
    for term in terms:
        term.sees("Enter agree")
        term.press("enter")
    for term in terms:
        term.sees("Your role")


def advance(terms, words):
    """Everyone takes the answer under the cursor, until all can see these words."""

    def step():
        for term in terms:
            skip(term)
            if words not in term.text and question(term):
                term.press("enter")
                term.read(0.2)
        return all(words in term.text for term in terms)

    terms[0].until(step, why=words)


def test_two_friends_go_from_the_menu_to_the_end_of_a_game_and_on_to_a_rematch(net, on):
    ann, bob = on(1), on(2, size=(120, 40))
    for term, name in ((ann, "Ann"), (bob, "Bob")):
        term.sees("What is your name?")
        term.type(f"{name}\r")
        term.sees("Looking for tables nearby")
    ann.press("2")
    ann.sees("What is the table called?")
    ann.type("kitchen\r")
    ann.sees("How many seats?")
    ann.press("1")
    ann.sees("A code")
    ann.type("blue moon\r")
    ann.sees("Waiting for 1 more player")
    bob.sees("1/2 · needs a code · Ann")
    bob.click("Join: kitchen")
    bob.sees("What is the table's code?")
    bob.type("Blue-Moon\r")

    for term in (ann, bob):
        term.sees("Agree, and deal")
    keys = [sorted(re.findall(r"(Ann|Bob) +([0-9a-f-]{24})", term.text)) for term in (ann, bob)]
    assert keys[0] == keys[1] and len(keys[0]) == 2
    ann.press("enter")
    ann.sees("Waiting for the others to agree")
    bob.sees("√ Ann")
    assert "Check words" not in ann.text
    bob.press("enter")
    words = check_words(ann)
    assert check_words(bob) == words
    ann.until(lambda: "Waiting for: Bob" in ann.text or "Waiting for: Ann" in bob.text)

    def words_stay():
        assert all(words in term.lines[0] or not question(term) for term in (ann, bob))

    play_out(ann, bob, meanwhile=words_stay)
    results = [verify(next(net.home(host).glob("logs/*.mantis"))) for host in (1, 2)]
    assert [result.verdict for result in results] == ["fair", "fair"]
    assert results[0].head == results[1].head
    for term in (ann, bob):
        term.sees("Verdict: fair")
        assert words in term.lines[0] and "Wins after 1 game" in term.text
        assert re.search(r"Ann: (Witness|Assassin)", term.text)
    ann.press("r")
    bob.until(lambda: "Ann" in bob.lines[1] and "rematch" in bob.lines[1])
    bob.press("r")
    assert check_words(ann) == check_words(bob) != words


def test_a_custom_pack_is_named_and_must_be_agreed_to(on):
    ann = on(1, *KITCHEN, "--name", "Ann", "--pack", SHORT)
    ann.sees("Waiting for 1 more player")
    bob = on(2, *KITCHEN, "--name", "Bob")
    bob.sees("not the standard cards: Short")
    bob.sees("Agree to the players and the pack")
    assert bob.screen.bells
    bob.sees("Against the standard cards: ")
    bob.press("c")
    bob.sees("How the cards differ from the standard pack")
    bob.sees("Does: ")
    bob.press("q")
    bob.sees("Agree to the players and the pack")
    deal(ann, bob)
    bob.press("?", "2")
    bob.sees("Blast ×5")


def test_someone_away_can_be_waited_for_resumed_with_or_given_up_on(net, on):
    ann, bob = (on(n, *KITCHEN, "--name", name) for n, name in ((1, "Ann"), (2, "Bob")))
    deal(ann, bob)
    words = check_words(ann)
    net.cut(2)
    ann.sees("Bob is away. Wait, or press Q")
    assert re.search(r"Bob +wounds \S+ 0/8  away", ann.text)
    net.heal(2)
    ann.loses("is away")

    for term in (bob, ann):
        term.press("q")
        term.click("Leave, and resume later")
        assert term.ends() == 0
    ann, bob = (on(n, *KITCHEN, "--name", name) for n, name in ((1, "Ann"), (2, "Bob")))
    assert check_words(ann) == check_words(bob) == words
    advance([ann, bob], "Turn 1 ·")

    ann.press("q")
    ann.click("Give up for good")
    for term in (ann, bob):
        term.sees("Ann gave up the game in turn 1")
        assert len(re.findall(r"(Ann|Bob): (witness|assassin)", term.text, re.I)) == 2
        assert "Gave up: Ann: 1" in term.text
    ann.press("q")
    assert ann.ends() == 0 and "You have given the game up" in ann.text
    on(1, *KITCHEN, "--name", "Ann").sees("Waiting for 1 more player")


def test_a_full_disk_is_named_and_the_game_goes_on_when_there_is_room(net, on):
    home = net.home(1)
    home.mkdir()
    script = f'mount -t tmpfs -o size=1m none {home}; exec "$@"'
    wrapper = ("unshare", "--mount", "sh", "-ec", script, "-")
    term = on(1, "play", "--bots", "1", "--name", "Ann", wrapper=wrapper)
    term.sees("Who are you")
    filler = Path(f"/proc/{term.process.pid}/root{home}/filler")
    with pytest.raises(OSError, match="No space left"):
        filler.write_bytes(bytes(2 << 20))
    advance([term], "cannot be saved: No space left on device")
    filler.unlink()
    term.loses("cannot be saved")
    term.until(lambda: skip(term) or question(term))


def test_a_cheater_is_named_on_the_screen_and_again_after_it_closes(on):
    ann = on(1, *KITCHEN, "--name", "Ann")
    on(
        2,
        "cheat",
        "bot",
        "random",
        *KITCHEN[1:],
        "--name",
        "Mal",
        module="tests.ui.fullscreen.rigged",
    )
    ann.sees("Enter agree")
    ann.press("enter")
    ann.sees("Verdict: cheated")
    assert "Mal" in ann.text and "shuffle" in ann.text
    ann.press("q")
    assert ann.ends() == 1
    assert "Mal" in ann.text


def test_a_spectator_needs_the_code_joins_late_is_shown_and_sees_no_secret(on, size):
    locked = ("--table", "kitchen", "--code", "moon")
    ann = on(1, "play", *locked, "--players", "2", "--bots", "1", "--name", "Ann", "--pack", SHORT)
    deal(ann)
    advance([ann], "main play?")
    stranger = on(2, "watch", "--table", "kitchen", "--code", "sun", "--name", "Eve")
    stranger.until(lambda: "another code" in stranger.text.replace("\n", ""))
    assert b"Energy" not in stranger.raw
    cy = on(3, "watch", *locked, "--name", "Cy", size=size)
    cy.sees("Waiting for: Ann", "Waiting for: Mabel, Ann")  # a bot lets a person choose first
    ann.sees("Watching: Cy")
    assert check_words(cy) == check_words(ann) and "Blast" in cy.text and "Eve" not in ann.text
    cy.press("?", "4")
    cy.sees("road 1 of 12")
    cy.press("5")
    cy.sees("Ann draws 6 cards")
    for secret in (b"WITNESS", b"ASSASSIN", b"Your role", b"Favour", b"Stone", b"Blank"):
        assert secret not in cy.raw.split(b"Winning")[0] and secret.decode() not in cy.text
    cy.press("q")
    play_out(ann, cy)
    cy.sees("Verdict: fair")
    assert "rematch" not in cy.text


def test_a_latecomer_is_told_that_the_table_is_full_and_can_watch_from_the_menu(on):
    ann = on(1, *KITCHEN, "--bots", "1", "--name", "Ann")
    deal(ann)
    late = on(2, *KITCHEN, "--name", "Bob")
    assert late.ends() == 1 and "The table kitchen is full" in late.text
    menu = on(2, "--name", "Bob")
    menu.click("Watch: kitchen")
    ann.sees("Watching: Bob")
    menu.press("q")
    menu.click("2 Leave")
    menu.sees("Watch: kitchen")
    ann.process.kill()
    menu.loses("kitchen")
