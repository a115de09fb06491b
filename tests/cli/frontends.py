"""A `Frontend` that gives set answers, and makes random moves at a real table."""

from mantis_p2p.ui.frontend import NextStep, TableExit
from tests.session.seats import play


class Scripted:
    """Each answer is the label of an item, a typed line, a `NextStep`, or None for going back."""

    attended, light = True, False

    def __init__(self, *answers):
        self.answers, self.asked, self.told, self.seats = list(answers), [], [], []

    async def choose(self, menu, updates=None):
        if (label := self.answers.pop(0)) is None:
            return None
        (item,) = [item for item in menu.items if label in item.label]
        return item.value

    async def ask(self, question, default="", limit=60):
        self.asked.append(question)
        return self.answers.pop(0)

    async def tell(self, sentences):
        self.told += sentences

    async def wait(self, sentence, work):
        return await work

    async def sit(self, context):
        self.seats.append(context.seat)
        await play(context.seat)
        return TableExit.OVER

    async def reveal(self, context, offers):
        return self.answers.pop(0) or NextStep.DONE
