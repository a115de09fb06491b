"""Take each check out of the proofs and the peer, one at a time, and see a test fail.

    python scripts/mutate.py [WORD...]        only the checks whose description has one of the words

It works on a copy. The checks are found in the source: each `if` that refuses something, and each
side of an `or` within it. Equations and hash inputs are not `if`s, and are listed in `BY_HAND`.
One first run notes which tests set off each check, so that only those need to be run again.
It needs Linux or macOS.
"""

import ast
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import hypothesis.strategies  # noqa: F401 (slow to import, so done once for all forks)
import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("crypto", "protocol")
REFUSALS = ("False", "Fate.LEFT_OUT", "Fate.EARLY", "self._blame(", "_damaged(", "Frames(")
OTHER_REFUSING = {"records.py": "None", "status.py": "None", "keys.py": "None"}

NOTE = """
import os
def _note(check, fired):
    if fired and (test := os.environ.get("PYTEST_CURRENT_TEST")):
        with open(os.environ["NOTES"], "a", encoding="utf-8") as notes:
            print(check, test.rpartition(" ")[0], file=notes)
    return fired
"""

GROUP, KEYS, LINEAR, SHUFFLE = (
    f"crypto/test_{name}.py" for name in ("group", "keys", "linear", "shuffle")
)
DERIVE, LIMITS, PEER = (f"protocol/test_{name}.py" for name in ("derive", "limits", "peer"))
AUDIT, CHAT, ENDINGS, LEAVING = (
    f"protocol/test_{name}.py" for name in ("audit", "chat", "endings", "leaving")
)
NAMED_TESTS = ["tests/protocol/test_cheats.py", "tests/protocol/test_framing.py"]
WEIGHTS = "    blinder, generators = _generators(size)\n"
NO_BODIES = """    key, sent = G - G, sent._replace(body=G - G)
    before, after = ([card._replace(body=key) for card in pile] for pile in (before, after))
"""
BY_HAND = {
    "crypto/elgamal.py": [('hash_to_point("face", face)', "public_key(face + 1)", GROUP)],
    "crypto/hashing.py": [
        ("(len(data).to_bytes(4), data)", "(data,)", "crypto/test_hashing.py"),
        ("if number < bound:", "if (number := number % bound) + 1:", "crypto/test_hashing.py"),
        ("self.below(place + 1)", "self.below(size)", "protocol/test_chance.py"),
    ],
    "crypto/keys.py": [
        ("len(key) == KEY_SIZE and ", "", KEYS),
        ("y < _FIELD and ", "", KEYS),
        (" and y not in _SMALL_ORDER", "", KEYS),
        (" if is_sound_key(key) else None", "", KEYS),
        ("public.verify(signature, digest(purpose, message))", "pass", KEYS),
    ],
    "crypto/linear.py": [
        ("sum(row[0] for row in rows) % ORDER == challenge", "True", LINEAR),
        ("statement.kind.encode(), place", "place", LINEAR),
        ("encode(), place, *branches", "encode(), *branches", LINEAR),
        ("place, *branches", "place", LINEAR),
        ("name, write_points(announcements)", "name", LINEAR),
        ('"proof nonces", name', '"proof nonces"', LINEAR),
    ],
    "crypto/statements.py": [
        ('"share", 1, [[_owns(key), ', '"share", 1, [[', LINEAR),
        ('"share", 1, [[_owns(key), *equations', '"share", 1, [[_owns(key)', LINEAR),
        ('"open", 1, [[_owns(key), ', '"open", 1, [[', LINEAR),
        ('"open", 1, [[_owns(key), *equations', '"open", 1, [[_owns(key)', LINEAR),
        ("equations = [_owns(key)]", "equations = []", LINEAR),
        ("equations.append(Equation(share.lock,", "(Equation(share.lock,", LINEAR),
        ("equations.append(Equation(share.body,", "(Equation(share.body,", LINEAR),
        ("[_owns(key), _is_face(card, face)]", "[_is_face(card, face)]", LINEAR),
        ("[_owns(key), _is_face(card, face)]", "[_owns(key)]", LINEAR),
    ],
    "crypto/shuffle.py": [
        *(
            (WEIGHTS, f"    for_{equation} = 0\n{WEIGHTS}", SHUFFLE)
            for equation in ("factor", "step", "power", "lock = folding.weight")
        ),
        (WEIGHTS, NO_BODIES + WEIGHTS, SHUFFLE),
        ("secrets.randbits(128)", "1", SHUFFLE),
        ('b"shuffle", place, ', 'b"shuffle", ', SHUFFLE),
        ("parts = bytes(key), ", "parts = ", SHUFFLE),
        ("write_cards(before), write_cards(after)", "write_cards(before)", SHUFFLE),
        ("write_cards(before), write_cards(after)", "write_cards(after)", SHUFFLE),
        ("name, write_points(so_far)", "name", SHUFFLE),
        ('"proof nonces", name', '"proof nonces"', SHUFFLE),
    ],
    "protocol/derive.py": [
        ('"place", *signer', '"place", signer.key', DERIVE),
        ('"place", *signer', '"place", signer.game', DERIVE),
        ("number, previous)", "number)", DERIVE),
        ("number, previous)", "previous)", DERIVE),
        *(
            (f'"{what} commitment", *signer', f'"{what} commitment", signer.{part}', DERIVE)
            for what in ("seed", "opening", "play")
            for part in ("game", "key")
        ),
        ("asked_at, salt, encode(move)", "asked_at, encode(move)", DERIVE),
        ("asked_at, salt, encode(move)", "salt, encode(move)", DERIVE),
        ('"masks", where, ', '"masks", ', DERIVE),
        ("*signer, first, size", "*signer, size", DERIVE),
    ],
    "protocol/codec.py": [
        ("scout.skip()", "pass", "protocol/test_codec.py"),
        ("max_array_len=MAX_ITEMS, ", "", "protocol/test_codec.py"),
        (", max_map_len=MAX_ITEMS", "", "protocol/test_codec.py"),
        ("_check_types([value], MAX_NESTING)", "pass", "protocol/test_codec.py"),
        (" and all(type(key) is str for key in item)", "", "protocol/test_codec.py"),
    ],
    "protocol/records.py": [
        ("digest(purpose, body), author", "digest(purpose, data), author", "second_signature")
    ],
    "protocol/referee.py": [
        ("fields((yield Due(kind, member)).content)", "yield Due(kind, member)", "proviso"),
        ("coins.append(_sized(coin))", "coins.append(coin)", "toss_a_coin"),
        ("add(_sized(commitment))", "add(commitment)", "commit_to_nothing"),
        ("self.dealer.recompute(seat, signer, seed)", "pass", "leave_one_deck"),
        ("signer, _sized(seed))", "signer, seed)", "empty_seed"),
        ("rules.check_move(state, seat, move)", "pass", "before_the_other_reveals"),
        ("self._check_salt(salt)\n            key", "key", "pad_the_salt"),
        ("self._check_salt(salt)\n            rules", "rules", "pad_the_salt"),
        ("self._check_salt(salt)\n        card", "card", "pad_the_salt"),
        ("as turn_up if self.is_finishing:", "as turn_up if False:", ENDINGS),
        ("draw.members if self._version.closes else ()", "()", CHAT),
        ("self._fault, self.is_broken = fault, True", "self._fault = fault", ENDINGS),
    ],
    "protocol/dealer.py": [("if seat in self._seeds:", "if False:", "then_stack_a_deck")],
    "protocol/chat.py": [
        ("line.after < earlier.after or ", "", "its_own_last_line"),
        (" or not _covers(line.heard, earlier.heard)", "", "forget_a_line"),
        ("del self.lines[line.author][line.number :], ", "del ", CHAT),
        ("(line.after, sum(line.heard), line.author)", "(line.after, line.author)", CHAT),
        ("(line.after, sum(line.heard), line.author)", "(line.after, sum(line.heard))", CHAT),
        ("max(entries, record.after)", "record.after", CHAT),
    ],
    "protocol/ledger.py": [
        ("int and lines > held:", "int and False:", "withholding"),
        ("type(lines) is int and ", "", "true_lines"),
        ("and sealed != [held, seal]:", "and False:", "deny_what_it_said"),
        ("if entry.author == held.author:", "if True:", "rewrite_the_move"),
        (" or self.log.size_with(record) > MAX_LOG", "", LIMITS),
        ("self.overflow or self._is_closed() or", "self.overflow or", ENDINGS),
        ("if entry.said > held:", "if False:", "withholding"),
        ("self.log.close(self.entries, self.chat)", "pass", CHAT),
        ("elif not self.referee.is_finishing:", "elif False:", LEAVING),
    ],
    "protocol/audit.py": [
        ("is_whole = ledger.log.writer.data == data", "pass", CHAT),
        ("is_whole = not frames.broken", "is_whole = True", AUDIT),
        ("is_whole = False\n            break", "break", AUDIT),
        ("is_whole = False  #", "pass  #", LEAVING),
    ],
    "protocol/result.py": [
        ("max([quit.count, *written])", "quit.count", LEAVING),
        ("max([quit.count, *written])", "len(ledger.entries)", LEAVING),
        ("ledger.referee.is_finishing or not ledger", "not ledger", ENDINGS),
    ],
    "protocol/status.py": [("return [*evidence]", "return []", ENDINGS)],
    "protocol/inbox.py": [
        ("len(self._held) < MAX_EARLY and ", "", LIMITS),
        (" and size <= MAX_EARLY_BYTES", "", LIMITS),
    ],
    "protocol/peer.py": [
        ("view.check(move)", "pass", PEER),
        ('self._events.append(Store(encode(["chosen", *self._choice])))', "pass", PEER),
        (" and self._may_take(record, now)", "", LIMITS),
        ("not _has_padded_salt(record)", "True", ENDINGS),
        ("if room < 0:", "if False:", LIMITS),
        ("del self._events[events:]", "pass", PEER),
        ("return self._referee.is_finishing or not ledger.ended", "return True", LEAVING),
        ("return self._referee.is_finishing or not", "return not", ENDINGS),
        (" and (ledger.ended or self._closing.is_over)", "", LEAVING),
        ("if self._catch_up or not self._may", "if not self._may", "protocol/test_catching_up.py"),
    ],
}
"""For each file: the text, what takes its place, and a test file or words from a test's name."""


class Mutant(NamedTuple):
    description: str
    path: Path
    source: str
    tests: list[str]


def refuses(statement: ast.stmt, path: Path) -> bool:
    if isinstance(statement, ast.Return) and statement.value:
        answer = ast.unparse(statement.value)
        return answer.startswith(REFUSALS) or answer == OTHER_REFUSING.get(path.name)
    return isinstance(statement, ast.Raise)


def alternatives(test: ast.expr) -> list[ast.expr]:
    match test:
        case ast.BoolOp(ast.Or(), values):
            return [each for value in values for each in alternatives(value)]
        case ast.BoolOp(ast.And(), [*_, ast.BoolOp(ast.Or()) as last]):
            return alternatives(last)
    return [test]


def checks(path: Path) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.If) and refuses(node.body[-1], path):
            for check in alternatives(node.test):
                yield f"{path.name}:{check.lineno}:{check.col_offset}", check


def rewritten(path: Path, changes: list[tuple[ast.expr, str]]) -> str:
    data = path.read_bytes()
    starts = [0, *(at + 1 for at, byte in enumerate(data) if byte == ord("\n"))]
    for node, text in sorted(changes, key=lambda c: (-c[0].lineno, -c[0].col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        data = data[:start] + text.encode() + data[end:]
    return data.decode()


def put(path: Path, source: str) -> None:
    path.write_text(source, encoding="utf-8")
    Path(cache_from_source(path)).unlink(missing_ok=True)  # it is only checked to the second


def run_tests(copy: Path, *arguments: str) -> tuple[bool, str]:
    """Whether they pass, and the output. A fork saves importing pytest for each of many runs."""
    output = copy / "output"
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0, output.read_text(encoding="utf-8")
    try:
        os.chdir(copy)
        sys.dont_write_bytecode = False
        os.environ.update(NOTES=str(copy / "notes"), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        with output.open("wb") as file:
            os.dup2(file.fileno(), sys.stdout.fileno())
        status = pytest.main(["-qx", "--tb=no", "-p", "no:cacheprovider", *arguments])
        sys.stdout.flush()
        os._exit(status)
    finally:
        os._exit(1)


def must_pass(copy: Path, *arguments: str) -> None:
    """A test that fails anyway would seem to guard every check."""
    passed, output = run_tests(copy, *arguments)
    if not passed:
        sys.exit(f"The tests must pass to begin with:\n{output}")


def tests_that_set_off(copy: Path, files: list[Path]) -> dict[str, list[str]]:
    (copy / "_note.py").write_text(NOTE, encoding="utf-8")
    originals = {path: path.read_text(encoding="utf-8") for path in files}
    for path in files:
        call = '__import__("_note")._note("{}", {})'
        noted = [(check, call.format(name, ast.unparse(check))) for name, check in checks(path)]
        put(path, rewritten(path, noted))
    slow = "not (test_sealed_games or test_secrecy or test_chance or fill_memory)"
    must_pass(copy, *(f"tests/{package}" for package in PACKAGES), "-k", slow)
    for path, source in originals.items():
        put(path, source)
    found = defaultdict(list)
    for line in dict.fromkeys((copy / "notes").read_text(encoding="utf-8").splitlines()):
        name, test = line.split(" ", 1)
        found[name].append(test)
    return found


def found_in_the_source(copy: Path, is_wanted: Callable[[str], bool]) -> list[Mutant]:
    files = [
        path
        for package in PACKAGES
        for path in sorted((copy / "mantis_p2p" / package).glob("*.py"))
    ]
    wanted = [
        (description, path, name, check)
        for path in files
        for name, check in checks(path)
        if is_wanted(description := f"{name} `{ast.unparse(check)}`")
    ]
    set_off_by = tests_that_set_off(copy, files) if wanted else {}
    return [
        Mutant(description, path, rewritten(path, [(check, "False")]), set_off_by[name])
        for description, path, name, check in wanted
    ]


def listed_by_hand(copy: Path, is_wanted: Callable[[str], bool]) -> list[Mutant]:
    listed = []
    for name, changes in BY_HAND.items():
        path = copy / "mantis_p2p" / name
        source = path.read_text(encoding="utf-8")
        for old, new, test in changes:
            if source.count(old) != 1:
                sys.exit(f"{name} must hold `{old}` exactly once.")
            tests = [f"tests/{test}"] if test.endswith(".py") else [*NAMED_TESTS, "-k", test]
            description = f"{path.name} `{old.strip()}` -> `{' '.join(new.split())}`"
            if is_wanted(description):
                listed.append(Mutant(description, path, source.replace(old, new), tests))
    for selection in {tuple(mutant.tests) for mutant in listed}:
        must_pass(copy, *selection)
    return listed


def failing_test(copy: Path, mutant: Mutant) -> str | None:
    if not mutant.tests:
        return None
    original = mutant.path.read_text(encoding="utf-8")
    put(mutant.path, mutant.source)
    lines = run_tests(copy, *mutant.tests)[1].splitlines()
    put(mutant.path, original)
    failed = (line.partition("::")[2] for line in lines if line.startswith("FAILED"))
    return next((test.partition(" - ")[0] for test in failed), None)


def main(words: list[str]) -> bool:
    def is_wanted(description: str) -> bool:
        return not words or any(word in description for word in words)

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("mantis_p2p", "tests"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        chosen = found_in_the_source(copy, is_wanted) + listed_by_hand(copy, is_wanted)
        survivors = 0
        for mutant in chosen:
            test = failing_test(copy, mutant)
            survivors += test is None
            print(f"{mutant.description}\n    {test or 'NO TEST FAILS'}", flush=True)
    print(f"{len(chosen)} checks taken out; {len(chosen) - survivors} of them failed a test.")
    return survivors > 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
