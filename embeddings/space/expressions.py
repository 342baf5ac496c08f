"""Read "king - man + woman" as weighted words, by recursive descent.

    sum     = product (("+" | "-") product)*
    product = factor (("*" | "/") factor)*
    factor  = ("+" | "-") factor | "(" sum ")" | word

The model's vocabulary settles what is ambiguous: `new-york` is one word if the model has it, and
a subtraction if not. A number is a weight beside `*` or `/`, and a word anywhere else.

An analogy may be asked as in a textbook: `king - man + woman = ?` or `man : king :: woman : ?`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted

Known = Callable[[str], object]
Term = tuple[float, str]

_SIGNS = str.maketrans("−–—＋－×（）", "---+-*()")
_OPERATORS = frozenset("+-*/()")
_NUMBER = re.compile(r"[0-9]+[.,]?[0-9]*|\.[0-9]+")
# A quoted word opens and closes at the edge of a word, so that "doesn't" and "'s" are left alone.
# Inside quotes, a quotation mark is written twice.
_CHUNK = re.compile(
    r"""(?<![^\s+\-−–*/(])(?:"(?P<double>(?:[^"]|"")+)"|“(?P<curly>[^”]+)”"""
    r"""|['‘](?P<single>[^\s'’][^'’]*)['’])(?![^\s+\-−–*/)])"""
    r"""|(?P<bare>(?:(?![+\-−–*/(]["“])\S)+|\S)"""
)
_LONGEST_COMPOUND = 6
_EQUALS = "=", "≈"


@dataclass(frozen=True)
class _Token:
    text: str
    kind: str  # "operator", "bare" or "quoted"

    @property
    def number(self) -> float | None:
        is_number = self.kind == "bare" and _NUMBER.fullmatch(self.text)
        return float(self.text.replace(",", ".")) if is_number else None


def parse(expression: str, known: Known) -> list[Term]:
    """The (weight, word) terms of an expression, in the order typed.

    >>> parse("king-(man - 0.5*woman)", known=lambda word: word.isalpha())
    [(1.0, 'king'), (-1.0, 'man'), (0.5, 'woman')]
    """
    if places := proportion(expression, known):
        if not all(places):
            raise InputError("An analogy needs three words, as in man : king :: woman : ?")
        a, b, c = places
        return [(1.0, b), (-1.0, a), (1.0, c)]
    tokens = _tokenise(_without_question(expression, known), known)
    if any(token.kind == "bare" and " = " in token.text for token in tokens):
        raise InputError("Leave the answer to the model, as in king - man + woman = ?")
    if not tokens:
        raise InputError("Type a word, or an expression such as king - man + woman.")
    parser = _Parser(tokens)
    terms = parser.sum(depth=0)
    if parser.take(")"):
        raise InputError("There is a closing bracket with no opening one.")
    if parser.tokens:
        raise InputError(f"Put + or - before {quoted([parser.tokens[0].text])}.")
    if not all(abs(weight) <= limits.EXPRESSION_WEIGHT for weight, _ in terms):
        raise InputError(f"A weight can be at most {limits.EXPRESSION_WEIGHT:,}.")
    return terms


def proportion(expression: str, known: Known) -> tuple[str, str, str] | None:
    """The words of `a : b :: c : ?`, of which any may be blank; or None, for any other form.

    >>> proportion("man:king::woman:?", known=str.isalpha)
    ('man', 'king', 'woman')
    """
    if len(expression) > limits.EXPRESSION_LENGTH:
        raise InputError(f"An expression can be at most {limits.EXPRESSION_LENGTH:,} characters.")
    places: list[list[str]] = [[]]
    marks = []
    for match in _CHUNK.finditer(expression):
        bare = match["bare"]
        if not bare or (bare.strip(":?") and known(bare)):
            places[-1].append(bare or _unquoted(match))
            continue
        for piece in filter(None, re.split("(::?)", bare.replace("∷", "::"))):
            if piece in (":", "::"):
                marks.append(piece)
                places.append([])
            else:
                places[-1].append(piece)
    if marks not in ([":", "::"], [":", "::", ":"]):
        return None
    a, b, c, *answer = (" ".join(words) for words in places)
    if answer not in ([], [""], ["?"]):
        raise InputError("Leave the answer to the model, as in man : king :: woman : ?")
    return a, b, c


def combine(terms: Iterable[Term]) -> list[Term]:
    """Each word once, with the sum of its weights."""
    totals: dict[str, float] = defaultdict(float)
    for weight, word in terms:
        totals[word] += weight
    return [(round(weight, 12), word) for word, weight in totals.items()]


def quote(word: str) -> str:
    """A word as it must be typed in order to mean itself.

    >>> quote("king"), quote("e-mail"), quote("+")
    ('king', 'e-mail', '"+"')
    """
    plain = re.fullmatch(r"[^\s\"“”'‘+\-*/()][^\s\"“”+*/()]*", word)
    is_question = word.rstrip("?").endswith(_EQUALS) or "::" in word or "∷" in word
    if plain and not is_question and word == word.translate(_SIGNS):
        return word
    return _in_quotes(word)


def exactly(word: str) -> str:
    """The same for a word that the model may lack, whose hyphen would then be a minus.

    >>> exactly("king"), exactly("e-mail")
    ('king', '"e-mail"')
    """
    return _in_quotes(word) if "-" in word else quote(word)


def _in_quotes(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def analogy(a: str, b: str, c: str) -> str:
    """The expression for "a is to b as c is to what?". Only a proportion can have a gap.

    >>> analogy("man", "king", "woman"), analogy("man", "", "woman")
    ('king - man + woman', 'man : :: woman : ?')
    """
    if a and b and c:
        return f"{exactly(b)} - {exactly(a)} + {exactly(c)}"
    a, b, c = (_in_quotes(word) if ":" in word else word and exactly(word) for word in (a, b, c))
    return " ".join(filter(None, [a, ":", b, "::", c, ": ?"]))


def write(terms: Iterable[Term]) -> str:
    """Terms as an expression that `parse` reads back.

    >>> write([(1, "king"), (-1, "man"), (0.5, "woman")])
    'king − man + 0.5*woman'
    """
    text = ""
    for weight, word in terms:
        size = f"{abs(weight):f}".rstrip("0").rstrip(".")
        text += f" {'−' if weight < 0 else '+'} {'' if size == '1' else size + '*'}{quote(word)}"
    return text.removeprefix(" + ").strip()


def _without_question(expression: str, known: Known) -> str:
    """An expression less any "= ?" at its end. After an operator, or alone, = is a word."""
    asked = expression.rstrip().removesuffix("?").rstrip()
    if not asked.endswith(_EQUALS):
        return expression
    rest, last = asked[:-1].rstrip(), expression.split()[-1]
    if not rest or rest[-1].translate(_SIGNS) in "+-*/(" or (last.strip("=≈?") and known(last)):
        return expression
    return rest


def _unquoted(chunk: re.Match[str]) -> str:
    return (chunk["double"] or "").replace('""', '"') or chunk["curly"] or chunk["single"]


def _tokenise(expression: str, known: Known) -> list[_Token]:
    tokens: list[_Token] = []
    for match in _CHUNK.finditer(expression):
        if match["bare"]:
            tokens += _split(match["bare"], known)
        else:
            tokens.append(_Token(_unquoted(match), "quoted"))
    phrases = tokens[:1]  # bare words side by side are one phrase, such as new york
    for before, token in pairwise(tokens):
        if before.kind == token.kind == "bare":
            phrases[-1] = _Token(f"{phrases[-1].text} {token.text}", "bare")
        else:
            phrases.append(token)
    return phrases


def _split(chunk: str, known: Known) -> list[_Token]:
    """Cut a run of characters at its operators, keeping whole the longest words that are known."""
    plain = chunk.translate(_SIGNS)
    has_word = not set(plain) <= _OPERATORS
    if has_word and not (plain[0] in "+-" and known(chunk[1:])) and known(chunk):
        return [_Token(chunk, "bare")]
    pieces = [piece for piece in re.split(r"([-+*/()])", plain) if piece]
    tokens = []
    while pieces:
        count = 1
        if pieces[0] not in _OPERATORS:
            longer = range(min(len(pieces), 2 * _LONGEST_COMPOUND - 1), 1, -1)
            words = (n for n in longer if pieces[n - 1] not in _OPERATORS)
            count = next((n for n in words if known("".join(pieces[:n]))), 1)
        text, pieces = "".join(pieces[:count]), pieces[count:]
        tokens.append(_Token(text, "operator" if text in _OPERATORS else "bare"))
    return tokens


def _scale(terms: list[Term], factor: float) -> list[Term]:
    return [(weight * factor, word) for weight, word in terms]


@dataclass
class _Parser:
    tokens: list[_Token]

    def peek(self, operators: str, ahead: int = 0) -> bool:
        return any(t.kind == "operator" and t.text in operators for t in self.tokens[ahead:][:1])

    def take(self, operators: str) -> str:
        """Consume the next token if it is one of these operators."""
        return self.tokens.pop(0).text if self.peek(operators) else ""

    def sum(self, depth: int) -> list[Term]:
        terms = self.product(depth)
        while self.peek("+-"):
            terms += self.product(depth)
        return terms

    def product(self, depth: int) -> list[Term]:
        weight, words, operator = 1.0, None, "*"
        while operator:
            while sign := self.take("+-"):
                weight *= -1 if sign == "-" else 1
            number = self.tokens[0].number if self.tokens else None
            if number is not None and (words or operator == "/" or self.peek("*/", ahead=1)):
                self.tokens.pop(0)
                if operator == "/" and number == 0:
                    raise InputError("A word cannot be divided by zero.")
                weight = weight / number if operator == "/" else weight * number
            elif self.tokens and (words or operator == "/"):
                raise InputError("Words can be multiplied or divided only by numbers: 0.5*king.")
            else:
                words = self.word_or_brackets(depth)
            operator = self.take("*/")
        if words is None:
            raise InputError("A weight needs a word to go with it, as in 0.5*king.")
        return _scale(words, weight)

    def word_or_brackets(self, depth: int) -> list[Term]:
        if self.take("("):
            if depth == limits.EXPRESSION_DEPTH:
                raise InputError(f"Brackets can go at most {limits.EXPRESSION_DEPTH} deep.")
            terms = self.sum(depth + 1)
            if not self.take(")"):
                raise InputError("A bracket is opened but not closed where it should be.")
            return terms
        if not self.tokens:
            raise InputError(
                'A word is missing at the end. To look up a sign itself, put it in quotes: "+".'
            )
        token = self.tokens.pop(0)
        if token.kind == "operator":
            raise InputError(
                f"A word is missing before {token.text}. To look up that sign itself, put it in "
                f'quotes: "{token.text}".'
            )
        return [(1.0, token.text)]
