"""Turn the grammar's parse tree into a `Line`, checking limits and divisors on the way."""

from typing import Any, NamedTuple

from lark import Token, Tree

from oddsbones.notation.limits import MAX_AVERAGE_THROWN, MAX_DICE, MAX_SIDES
from oddsbones.notation.line import Line, Numeral, Place, Term
from oddsbones.notation.reach import member_reach, members_left
from oddsbones.notation.single_die import average_thrown
from oddsbones.notation.syntax.divisors import Divisors
from oddsbones.notation.syntax.modifiers import COUNTING, modified, read_keep, read_tally
from oddsbones.notation.syntax.notes import Notes, Syntax, place_of, tokens_of
from oddsbones.notation.syntax.source import Source
from oddsbones.notation.tree import Apply, Braces, Chain, Dice, Node, fold

EXPRESSIONS = frozenset(("chain", "dice", "number", "signed", "brackets", "braces"))
NAMED_FACES = {"%": range(1, 101), "f": range(-1, 2)}
MAX_NECHRONICA_DICE = 4
MAX_NECHRONICA_MODIFIER = 20


class Built(NamedTuple):
    node: Node
    place: Place
    first_term: int


class Builder(Notes):
    """Each rule of the grammar has a method of its name, which takes its parts and operands."""

    def __init__(self, source: Source, end: int) -> None:
        super().__init__(source, end)
        self.divisors = Divisors(source)
        self.first_thrown = 0
        self.average_thrown = 0.0

    def line(self, syntax: Syntax, label: str) -> Line:
        parts: list[Any] = syntax.children
        command = None
        if syntax.data == "command":
            command = self.command(parts)
            tree: Node = self.terms[0].dice
        elif syntax.data == "tested":
            tree = fold(parts[0], _operands, self.build).node
            self.test = self.comparison(parts[1].children, ">=", "Target")
            self.label_terms(0, parts[2:])
        else:
            tree = fold(syntax, _operands, self.build).node
        terms, numbers = tuple(self.terms), tuple(sorted(self.numbers))
        hints = tuple(dict.fromkeys(self.hints))
        return Line(
            self.source.typed, self.end, label, tree, self.test, command, terms, numbers, hints
        )

    def build(self, syntax: Syntax, operands: list[Built]) -> Built:
        built: Built = getattr(self, f"build_{syntax.data}")(syntax.children, operands)
        return built

    def build_number(self, parts: list[Any], _: list[Built]) -> Built:
        return Built(self.number(parts[0], "Modifier"), place_of(parts[0]), len(self.terms))

    def build_dice(self, parts: list[Any], _: list[Built]) -> Built:
        token, *modifiers = parts
        start, end = token.start_pos, token.end_pos
        count, _d, sides = token.replace(" ", "").partition("d")
        number = int(count or 1)
        if count:
            self.numbers.append(Numeral((start, start + len(count)), number, "Number of dice"))
        self.first_thrown += number
        if self.first_thrown > MAX_DICE:
            raise self.source.refusal(f"A line has at most {MAX_DICE:,} dice", (start, end))
        dice = Dice(number, NAMED_FACES.get(sides) or self.faces(sides, (end - len(sides), end)))
        text = f"{count}d{sides.upper()}"
        if modifiers:
            dice = modified(self, dice, modifiers)
            own = [modifier for modifier in modifiers if modifier.data != "tag"]
            own = own[:-1] if self.test else own
            text += "".join(token for modifier in own for token in tokens_of(modifier))
            end = place_of(modifiers[-1])[1]
        self.average_thrown += average_thrown(dice) if modifiers else number
        if self.average_thrown > MAX_AVERAGE_THROWN:
            cause = (
                f"With rerolls and explosions, a line throws at most {MAX_AVERAGE_THROWN:,} dice"
            )
            raise self.source.refusal(f"{cause} on average", (start, end))
        self.terms.append(Term(dice, text, ""))
        if modifiers:
            self.label_terms(len(self.terms) - 1, _tags(modifiers))
        return Built(dice, (start, end), len(self.terms) - 1)

    def faces(self, digits: str, place: Place) -> range:
        sides = int(digits)
        if sides == 0:
            fix = self.source.fix(place, "100" if digits == "00" else "10", "Roll the die marked 0")
            raise self.source.refusal("A die with no sides cannot be rolled", place, fix)
        if sides > MAX_SIDES:
            raise self.source.refusal(f"A die has at most {MAX_SIDES:,} sides", place)
        self.numbers.append(Numeral(place, sides, "Sides"))
        return range(1, sides + 1)

    def build_signed(self, parts: list[Any], operands: list[Built]) -> Built:
        node, (_, end), first_term = operands[0]
        if parts[:-1].count("-") % 2:
            node = -node if isinstance(node, int) else Apply("-", node)
        return Built(node, (parts[0].start_pos, end), first_term)

    def build_chain(self, parts: list[Any], operands: list[Built]) -> Built:
        operators = "".join(parts[1::2])
        for operator, operand in zip(operators[0] + operators, operands, strict=True):
            if operator == "/" and operand is not operands[0]:
                self.divisors.check(operand.node, operand.place)
                self.rename(operand, "Divisor")
            elif operator == "*":
                self.rename(operand, "Multiplier")
        chain = Chain(operators, tuple(operand.node for operand in operands))
        return Built(chain, (operands[0].place[0], operands[-1].place[1]), operands[0].first_term)

    def rename(self, operand: Built, role: str) -> None:
        if isinstance(operand.node, int):
            start, end = operand.place
            self.numbers = [
                number._replace(role=role) if start <= number.place[0] < end else number
                for number in self.numbers
            ]

    def build_brackets(self, parts: list[Any], operands: list[Built]) -> Built:
        function, opening, _, closing, *tags = parts
        node, _, first_term = operands[0]
        self.label_terms(first_term, tags)
        place = ((function or opening).start_pos, closing.end_pos)
        return Built(Apply(str(function), node) if function else node, place, first_term)

    def build_braces(self, parts: list[Any], operands: list[Built]) -> Built:
        opening, (closing, *modifiers) = parts[0], parts[len(operands) + 1 :]
        place, first_term = (opening.start_pos, closing.end_pos), operands[0].first_term
        self.label_terms(first_term, _tags(modifiers))
        for modifier in modifiers:
            if modifier.data not in ("keep", "tag", *COUNTING):
                cause = "Braces can only keep, drop or count: put this on the dice inside"
                raise self.source.refusal(cause, place_of(modifier))
        members = tuple(operand.node for operand in operands)
        if any(modifier.data != "tag" for modifier in modifiers):
            keeps = tuple(read_keep(self, keep) for keep in modifiers if keep.data == "keep")
            pooled = len(members) == 1
            braces = Braces(
                self.pool(members[0], place) if pooled else members, pooled, keeps, None
            )
            each = member_reach(braces, [self.divisors.reach(member) for member in braces.members])
            tally = read_tally(self, modifiers, members_left(braces)[1], each)
            if keeps or tally:
                return Built(braces._replace(tally=tally), place, first_term)
        total = Chain("+" * (len(members) - 1), members) if len(members) > 1 else members[0]
        return Built(total, place, first_term)

    def pool(self, node: Node, place: Place) -> tuple[Node, ...]:
        added = isinstance(node, Chain) and not node.operators.strip("+")
        members = node.operands if isinstance(node, Chain) and added else (node,)
        if all(isinstance(member, Dice) and not member.tally for member in members):
            return members
        inside = self.source.typed[place[0] + 1 : place[1] - 1]
        raise self.source.refusal(
            "Braces without commas pool single dice, so they hold only dice joined by +",
            place,
            self.source.fix(place, f"({inside})", "Use the total"),
            self.source.fix(place, f"{{{inside.replace('+', ',')}}}", "Choose among totals"),
        )

    def command(self, parts: list[Any]) -> tuple[str, dict[str, int]]:
        count, name, *rest = parts
        number = 1 if count is None else self.number(count, "Number of dice")
        signed = [token for token in rest if token.type != "TAG"]
        modifier = sum(
            self.number(digits, "Modifier") * (-1 if sign == "-" else 1)
            for sign, digits in zip(signed[::2], signed[1::2], strict=True)
        )
        if name == "na" and number != 1:
            fix = self.source.fix(place_of(count), "", "Attack with one die")
            raise self.source.refusal("A Nechronica attack throws one die", place_of(count), fix)
        if not 1 <= number <= MAX_NECHRONICA_DICE:
            cause = f"A Nechronica check throws 1 to {MAX_NECHRONICA_DICE} dice"
            raise self.source.refusal(cause, place_of(count))
        if abs(modifier) > MAX_NECHRONICA_MODIFIER:
            cause = f"A Nechronica modifier is at most {MAX_NECHRONICA_MODIFIER} either way"
            raise self.source.refusal(cause, (signed[0].start_pos, signed[-1].end_pos))
        self.terms.append(Term(Dice(number, range(1, 11)), f"{number}d10", ""))
        if name == "na":
            return "nechronica.attack", {"modifier": modifier}
        return "nechronica.action", {"bonus_dice": number - 1, "modifier": modifier}


def _operands(syntax: Syntax) -> list[Syntax]:
    return [part for part in syntax.children if isinstance(part, Tree) and part.data in EXPRESSIONS]


def _tags(modifiers: list[Syntax]) -> list[Token]:
    return [tokens_of(modifier)[0] for modifier in modifiers if modifier.data == "tag"]
