"""A conversation with a built-in bot, in a real terminal and in each language."""

import pytest

CONVERSATIONS = {
    "en": {
        "start": "Who are you",
        "greeting": "Mabel: Good evening.",
        "who do you susepct": "Mabel: I suspect nobody.",
        "are you the assasin?": "Mabel: I am a witness.",
        "lovely weather for ducks": "Mabel: I don't follow.",
        "leave the energy": "Mabel: Yes.",
    },
    "cs": {
        "start": "Kým budeš",
        "greeting": "Mabel: Dobrý večer.",
        "koho podeziras": "Mabel: Nikoho nepodezírám.",
        "jsi vrah?": "Mabel: Jsem svědek.",
        "dneska je hezky": "Mabel: Nerozumím.",
        "nech energii": "Mabel: Ano.",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("language", CONVERSATIONS)
def test_a_bot_answers_what_is_typed_while_it_is_the_players_move(terminal, language):
    exchanges = dict(CONVERSATIONS[language])
    term = terminal("play", "--bots", "1", "--name", "Ann", "--lang", language, size=(132, 43))
    term.sees(exchanges.pop("start"))
    term.press("1")
    greeting = exchanges.pop("greeting")
    term.sees(greeting)
    for typed, answer in exchanges.items():
        term.type(f"t{typed}\r")
        term.sees(answer)
    assert "Turn 1, to" not in term.text and " -- " not in term.text
