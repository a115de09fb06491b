"""A person at the full-screen table, who knows only what the screen shows."""

OVER = ("Press Enter to see who lied", "The reveal")


def question(term):
    """The question on the screen, if there is one to answer."""
    lines = term.lines
    if "Enter" in lines[-1] and not is_over(term):
        return next((line.split("► ")[1].strip() for line in lines if "► " in line), None)
    return None


def is_over(term):
    return any(words in term.text for words in OVER)


def skip(term):
    if "skip ahead" in term.lines[-1]:
        term.press("space")


def next_question(term):
    """Skip ahead to the next question. None when the game is over."""
    term.until(lambda: skip(term) or question(term) or is_over(term), why="a question")
    return question(term)


def is_asked(term, words):
    """Skip ahead, and wait for a question with these words in it."""
    term.until(lambda: skip(term) or words in (question(term) or ""), why=repr(words))


def answer(term, *keys):
    """Press keys, and wait until they have had an effect."""
    seen = len(term.raw)
    term.press(*keys)
    term.until(lambda: len(term.raw) > seen, why="the keys' effect")


def play_until(term, words):
    """Take the answer under the cursor until a question has these words in it."""
    while words not in (asked := next_question(term) or ""):
        assert asked, f"the game ended before {words!r}"
        answer(term, "enter")


def play_out(*terms, meanwhile=lambda: None):
    """Everyone takes the answer under the cursor, up to the end screen."""

    def step(term):
        meanwhile()
        if "The reveal" in term.lines[0]:
            return True
        if question(term) or is_over(term):
            answer(term, "enter")
        skip(term)
        return False

    terms[0].until(lambda: sum(map(step, terms)) == len(terms), timeout=600, why="the end")
