import pytest

from mantis_p2p.bots import Steady, load, play_game
from mantis_p2p.seat import Player
from mantis_p2p.talk import Reason, spell
from tests.bots.builtin.talk.chatting import PLAYERS, Chat, gist
from tests.rules.scene import PLAIN, Scene

both = pytest.mark.parametrize("name", ["steady", "detective"])


def facing(event, hand, name="steady", until="brief", **scene):
    return Chat(Scene("", hand, events=[event], **scene), name).until(until)


@both
def test_it_aims_the_damage_that_it_was_asked_for_and_would_not_have(name):
    def aimed(*requests):
        chat = facing("Blast", "Knife Knife", name)
        answers = [gist(chat.tell(request)) for request in requests]
        return answers, sum(each.amount for each in chat.until("move", 2).did("damage"))

    assert aimed()[1] == 0
    assert aimed("help! can you do 4?") == ([[("offer_damage", 4)]], 4)


@pytest.mark.parametrize(("name", "aimed"), [("steady", 4), ("detective", 4), ("rookie", 0)])
def test_as_the_assassin_only_a_rookie_breaks_its_word(name, aimed):
    chat = facing("Blast", "Knife Knife", name, assassin=1)
    assert gist(chat.tell("can you do 4?")) == [("offer_damage", 4)]
    assert sum(each.amount for each in chat.until("move", 2).did("damage")) == aimed


@pytest.mark.parametrize(("assassin", "why"), [(None, "accuse"), (1, "thank")])
def test_after_the_game_it_answers_in_its_true_role(assassin, why):
    chat = Chat(Scene("Knife", wounds=[0, 7], assassin=assassin))
    chat.scene.do("main_play", "play Knife").do("target", "seat1").until(None)
    assert gist(chat.tell("good game")) == ["thank"]
    (answer,) = chat.tell("ask_suspect")
    assert answer.kind == why


def test_it_offers_what_it_has_or_says_that_it_cannot():
    assert gist(facing("Blast", "Knife").tell("ask_damage", amount=5)) == [("offer_damage", 2)]
    assert gist(facing("Blast", "").tell("ask_damage", amount=5)) == ["unable"]


@both
def test_on_a_seen_mishap_it_heals_the_asker_before_itself(name):
    chat = facing("Fog", "Bandage", name, "main_play", wounds=[2, 4])
    assert gist(chat.tell("vyleč mě")) == [("offer_healing", 1)]
    assert gist(chat.tell("can you do 2?")) == ["refuse"]
    assert chat.until("move", 2).scene.state.wounds == [1, 4]


def test_it_plays_a_suit_and_gives_cover():
    chat = facing("Calm", "Mirror", until="main_play")
    assert gist(chat.tell("ask_suit", suit="lilac")) == ["offer_suit"]
    assert [h.face for h in chat.until("move", 2).did("card")] == [PLAIN.card("Mirror").face]
    chat = facing("Calm", "Shield", until="main_play")
    assert gist(chat.tell("cover me")) == [("offer_cover", 1)]
    assert chat.until("move", 2).did("guard")


def test_it_takes_back_a_promise_aloud_to_grant_another_suit_and_then_holds_to_that():
    chat = facing("Thug", "Knife Knife Bandage Mirror", until="main_play", wounds=[3, 0])
    assert chat.scene.state.promised[1] == 4
    assert gist(chat.tell("heal me")) == [("offer_healing", 1), "revise"]
    assert gist(chat.tell("play lilac")) == ["unable"]
    assert not chat.until("move", 2).did("damage")


def test_what_is_asked_before_the_event_is_weighed_again_when_it_is_known():
    chat = facing("Calm", "Knife Knife", until="move")
    assert gist(chat.tell("can you do 4?")) == [("offer_damage", 4)]
    assert gist(chat.until("main_play").said[-1:]) == ["revise"]
    chat = facing("Calm", "Bandage", until="move", wounds=[2, 0])
    assert gist(chat.tell("heal me")) == ["agree"]
    assert gist(chat.until("main_play").said[-1:]) == [("offer_healing", 1)]


def test_once_it_has_chosen_it_promises_nothing_new():
    chat = facing("Calm", "Bandage", until="main_play", wounds=[2, 0])
    chat.handler.move(chat.view)
    (answer,) = chat.tell("heal me")
    assert answer.kind == "unable" and answer.remark


def test_it_plans_for_an_event_as_it_was_described():
    def answer(strength):
        chat = facing("Sniper", "Knife Knife Knife", wounds=[4, 4])
        return gist(chat.tell("threat", amount=strength, active_wounds=3))

    assert (answer(2), answer(6)) == ([("offer_damage", 2)], [("offer_damage", 6)])


@both
def test_it_waits_once_when_asked_and_not_for_ever(name):
    chat = Chat(Scene(pawns=[0, 2]), name)
    for turn, answer in ((1, "agree"), (3, "agree"), (5, "refuse")):
        assert gist(chat.until("move", turn).tell("wait for me"))[0] == answer
    assert chat.scene.state.pawns == [0, 2]


def test_it_leaves_the_energy_alone():
    def spends(*requests):
        chat = Chat(Scene().fill_energy(4)).until("main_play")
        for request in requests:
            assert gist(chat.tell(request)) == ["agree"]
        return bool(chat.until("move", 3).did("spend"))

    assert spends() and not spends("leave the energy")


def test_it_asks_for_what_it_needs_and_counts_on_a_yes():
    chat = Chat(Scene("", "Knife", events=["Calm", "Thug"], wounds=[4, 4])).until("promise", 2)
    assert gist(chat.said[-1:]) == [("ask_damage", 3 - chat.scene.state.promised[0])]
    assert gist(chat.tell("ok")) == ["thank"]
    assert gist(facing("Fog", "", until="main_play").said[-1:]) == ["ask_suit"]


def test_asked_what_to_play_it_names_the_damage_that_is_missing():
    chat = facing("Blast", "", until="main_play")
    assert gist(chat.tell("what should I play?")) == [("ask_damage", 6)]
    assert gist(facing("Calm", "", until="main_play").tell("do you need help?")) == ["thank"]


def broke_a_promise(*words, **fields):
    chat = facing("Blast", "").step("4").until("main_play")
    if words:
        chat.tell(*words, **fields)
    return chat.until("move", 2)


def test_its_reason_is_what_happened_and_a_promise_can_be_revised():
    chat = broke_a_promise()
    chat.until("move", 3).step("stay")
    (answer,) = chat.tell("who do you suspect?")
    (further,) = chat.tell("why?")
    assert (answer.kind, answer.about) == ("doubt", 0)
    deeds = {Reason("stay", 1), Reason("stay", 3), Reason("broken_promise", 1, 4, 0)}
    given = {line.reason for line in chat.said} - {None}
    assert answer.reason.kind != further.reason.kind
    assert {"stay", "broken_promise"} <= {reason.kind for reason in given}
    assert given <= {*deeds, Reason("selfish", 1)}
    blamed = broke_a_promise().bot.chances()[0]
    assert broke_a_promise("revise", amount=0).bot.chances()[0] < blamed
    assert broke_a_promise("actually I can do 0").bot.chances()[0] < blamed


def test_a_statement_is_held_against_its_speaker_and_free_text_is_not():
    def chance(*words, **fields):
        chat = facing("Blast", "", until="brief", wounds=[0, 3])
        if words:
            chat.tell(*words, **fields)
        return chat.until("move", 2).bot.chances()[0]

    silent = chance()
    assert chance("offer_healing", amount=1) > silent
    assert chance("offer_damage", amount=3) > silent
    assert chance("I will heal you") == chance("I can do 3") == silent
    assert chance("offer_damage", amount=3, turn=0) == silent


def test_a_description_that_the_outcome_gives_away_is_a_lie():
    def opinion(event):
        chat = facing(event, "")
        chat.tell("threat", amount=4, partner_wounds=2)
        return chat.until("move", 2).bot.chances()[0], chat.said

    assert opinion("Sniper")[0] < 0.9
    chance, said = opinion("Fumes")
    assert chance > 0.9 and Reason("lie", 1) in [line.reason for line in said]


def test_it_catches_a_claim_to_a_card_that_it_holds_itself():
    chat = facing("Calm", "Wall", until="main_play")
    assert gist(chat.tell("claim_card", card=PLAIN.card("Knife"))) == ["agree"]
    assert gist(chat.tell("claim_card", card=PLAIN.card("Wall"))) == ["claim_card"]
    assert Reason("false_claim", 1) in [line.reason for line in chat.look()]


def test_it_refuses_an_attacker_and_says_why():
    scene = Scene("Knife", "Knife Knife", events=["Calm", "Calm", "Thug"])
    chat = Chat(scene).until("main_play").step("play Knife").step("seat1").until("brief", 3)
    refusal, opinion = chat.tell("can you do 2?")
    assert (refusal.kind, opinion.kind, opinion.about) == ("refuse", "accuse", 0)
    assert Reason("attack", 1) in [line.reason for line in chat.said]


def test_one_bot_of_two_answers_what_needs_one_answer():
    scene = Scene("", "Knife", "Knife", players=3, events=["Thug"]).until("brief")
    bystander, partner = Chat(scene, seat=1), Chat(scene, seat=2)
    for text, answers in (
        ("can you do 2?", (0, 1)),
        ("lovely weather for ducks", (0, 1)),
        ("Mabel, who do you suspect?", (1, 0)),
        ("who do you suspect?", (1, 1)),
    ):
        assert (len(bystander.tell(text)), len(partner.tell(text))) == answers, text


def test_why_is_answered_by_each_bot_that_has_just_spoken():
    scene = Scene(players=3).until("move")
    bots = Chat(scene, seat=1), Chat(scene, seat=2)

    def answers(text):
        said = [bot.tell(text) for bot in bots]
        for speaker, hearer, lines in zip(bots, bots[::-1], said, strict=True):
            for line in lines:
                hearer.handler.tell_meaning(hearer.view, speaker.seat, spell(line, hearer.view))
        return list(map(len, said))

    assert answers("who do you suspect?") == answers("why?") == [1, 1]
    assert answers("Mabel, do you trust me?") == answers("why?") == [1, 0]


def test_it_says_that_it_is_puzzled_unless_people_are_talking_among_themselves():
    assert gist(Chat(Scene()).tell("lovely weather for ducks")) == ["not_understood"]
    chat = Chat(Scene(players=3), seat=2, players=(PLAYERS[0], Player("Ben", "1"), PLAYERS[2]))
    assert chat.tell("lovely weather for ducks") == []
    assert gist(chat.tell("Walt, lovely weather for ducks")) == ["not_understood"]


def test_no_flourish_comes_twice():
    chat = Chat(Scene())
    for turn in range(1, 8):
        chat.until("move", turn).tell("are you the assassin?")
    remarks = [line.remark for line in chat.said if line.kind == "claim_witness" and line.remark]
    assert len(set(remarks)) == len(remarks) >= 3


@both
def test_a_dying_bot_does_not_take_back_its_warning(name):
    chat = Chat(Scene("Knife Knife", "Mirror", events=["Blast"], wounds=[0, 7]), name)
    chat.until("main_play").step("play Knife Knife").step("event").step("event")
    while chat.scene.game.ask:
        chat.step()
    assert chat.scene.state.dead and gist(chat.said)[-1] == "warn"


class Logged(Steady):
    def decide(self, view, decision):
        option = super().decide(view, decision)
        self.said = getattr(self, "said", []) + [s for s in self._unsent if not isinstance(s, str)]
        if option.kind == "call":
            self.warned = any((s.kind, s.about) == ("warn", option.seat) for s in self.said)
        return option


@pytest.mark.slow
def test_a_witness_has_warned_whomever_it_calls_on_and_bots_say_little_to_each_other():
    tables = [[Logged() for _seat in range(2 + seed % 2)] for seed in range(40)]
    turns = sum(play_game(bots, seed=seed).state.turn for seed, bots in enumerate(tables))
    warned = [bot.warned for bots in tables for bot in bots if hasattr(bot, "warned")]
    assert len(warned) >= 8 and all(warned)
    assert 0 < sum(len(bot.said) for bots in tables for bot in bots) < turns / 3


@pytest.mark.slow
def test_talk_among_built_in_bots_changes_no_move():
    class Silent(Steady):
        _is_silent = True

    for seed in range(10):
        seats = range(2 + seed % 2)
        talking = play_game([load("steady") for _seat in seats], seed=seed)
        assert talking.state == play_game([Silent() for _seat in seats], seed=seed).state


def test_agreeing_to_another_request_is_not_called_the_same_answer():
    chat = facing("Calm", "", until="move")
    repeats = {"Like I said.", "Same answer."}
    wait, move, again = (chat.tell(text)[0] for text in ("wait", "keep moving", "keep moving"))
    assert wait.kind == move.kind == "agree"
    assert move.remark not in repeats and again.remark in repeats
