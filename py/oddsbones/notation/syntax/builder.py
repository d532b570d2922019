"""Turn the grammar's parse tree into a `ParsedLine`, and check its limits and divisors."""

from typing import Any

from lark import Token, Tree

from oddsbones.notation.intervals import member_interval, members_left
from oddsbones.notation.parsed import Layout, Numeral, ParsedLine, PoolSpan, Span, Summand
from oddsbones.notation.syntax.commands import read_command
from oddsbones.notation.syntax.modifiers import ModifierReader
from oddsbones.notation.syntax.state import ParseState, SpannedNode, Syntax, relation_in, span_of
from oddsbones.notation.syntax.terms import constant, counted_term, plain_term, sized_term
from oddsbones.notation.tree import Apply, Braces, Chain, Condition, DiceTerm, Keep, Node, fold

EXPRESSIONS = frozenset(
    ("chain", "dice", "sized", "counted", "number", "signed", "group", "tagged", "braces")
)


class LineBuilder(ParseState):
    """Each rule of the grammar has a method of its name, which takes its parts and operands."""

    def line(self, syntax: Syntax, start: int, label: str) -> ParsedLine:
        parts: list[Any] = syntax.children
        self.tested = syntax.data == "tested"
        command = opposing_roll = None
        if syntax.data == "command":
            command = read_command(self, parts)
            roll = SpannedNode(self.terms[0].dice, (start, self.end), 0)
        elif syntax.data == "dice":  # Most lines are one term, which needs no walk.
            roll = self.build_dice(parts, [])
        else:
            roll = fold(parts[0] if self.tested else syntax, _operands, self.build)
        if self.tested:
            opposing_roll = self.opposing_roll(parts[1:])
        tree = roll.node
        if opposing_roll is not None:
            tree = Chain("-", (Apply("floor", tree), Apply("floor", opposing_roll)))
        end = len(self.source.plain[: self.test_span[0]].rstrip()) if self.test_span else self.end
        summands = roll.summands or (Summand("+", roll.node, roll.span[0], roll.span),)
        layout = Layout(
            (start, end),
            self.test_span,
            summands,
            tuple(self.pools),
            tuple(self.numbers),
            tuple(self.signs.items()),
        )
        return ParsedLine(
            self.source.typed,
            self.end,
            label,
            tree,
            self.test,
            command,
            tuple(self.terms),
            layout,
            self.repeats,
            opposing_roll is not None,
        )

    def opposing_roll(self, parts: list[Any]) -> Node | None:
        """Read the test, and return its dice if it is an opposed one."""
        own = len(self.numbers)
        other = fold(parts[-1], _operands, self.build)
        target = constant(self, other)
        self.test = Condition(relation_in(parts, ">="), target or 0)
        if target is None:
            self.test_span = (parts[0].start_pos, self.end)
            self.numbers[own:] = [
                number._replace(role=f"Opposing {number.role.lower()}")
                for number in self.numbers[own:]
            ]
            return other.node
        self.test_span = (parts[0].start_pos, other.span[1])
        self.numbers[own:] = [Numeral(other.span, target, "Target")]
        if parts[-1].data == "number":
            self.label_terms(0, parts[-1].children[1:])
        return None

    def build(self, syntax: Syntax, operands: list[SpannedNode]) -> SpannedNode:
        built: SpannedNode = getattr(self, f"build_{syntax.data}")(syntax.children, operands)
        return built

    def build_number(self, parts: list[Any], _: list[SpannedNode]) -> SpannedNode:
        value = self.number(parts[0], "Modifier")
        return SpannedNode(value, span_of(parts[0]), len(self.terms), len(self.numbers) - 1)

    def build_dice(self, parts: list[Any], _: list[SpannedNode]) -> SpannedNode:
        return plain_term(self, parts[0], parts[1:])

    def build_sized(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        group, token, *rest = parts
        count = operands[0] if group else None
        sides = operands[-1] if token.type == "DICE_OF" else None
        start = count.span[0] if count else token.start_pos
        head = (start, (rest[1] if sides else token).end_pos)
        return sized_term(self, head, count, token, sides, rest[2:] if sides else rest)

    def build_counted(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        token, *modifiers, word, relation, opening, _, closing = parts
        target = operands[0]._replace(span=(opening.start_pos, closing.end_pos))
        return counted_term(self, token, modifiers, [word, relation], target)

    def build_signed(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        node, (_, end), first_term, numeral, _summands = operands[0]
        span = (parts[0].start_pos, end)
        if parts[:-1].count("-") % 2:
            node = -node if isinstance(node, int) else Apply("-", node)
        if numeral is not None and isinstance(node, int):
            self.numbers[numeral] = Numeral(span, node, "Modifier")
        return SpannedNode(node, span, first_term, numeral)

    def build_chain(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        signs: list[Token] = parts[1::2]
        chain = Chain("".join(signs), tuple(operand.node for operand in operands))
        first, span = operands[0], (operands[0].span[0], operands[-1].span[1])
        if signs[0] in "*/":
            self.name_factors(chain.operators, operands)
            return SpannedNode(chain, span, first.first_term)
        summands = [Summand("+", first.node, span[0], first.span)]
        for sign, operand in zip(signs, operands[1:], strict=True):
            summands.append(Summand(str(sign), operand.node, span_of(sign)[0], operand.span))
            if operand.numeral is not None:
                number = self.numbers[operand.numeral]
                value = -number.value if sign == "-" else number.value
                self.numbers[operand.numeral] = number._replace(value=value)
                self.signs[number.span] = span_of(sign)[0]
        return SpannedNode(chain, span, first.first_term, None, tuple(summands))

    def name_factors(self, operators: str, operands: list[SpannedNode]) -> None:
        for operator, operand in zip(operators[0] + operators, operands, strict=True):
            if operator == "/" and operand is not operands[0]:
                self.divisors.check(operand.node, operand.span)
                self.rename(operand, "Divisor")
            elif operator == "*":
                self.rename(operand, "Multiplier")

    def rename(self, operand: SpannedNode, role: str) -> None:
        if isinstance(operand.node, int):
            start, end = operand.span
            self.numbers = [
                number._replace(role=role) if start <= number.span[0] < end else number
                for number in self.numbers
            ]

    def build_group(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        function, opening, *_, closing = parts
        span = ((function or opening).start_pos, closing.end_pos)
        members = tuple(operand.node for operand in operands)
        node = members[0]
        if function in ("min", "max"):
            if len(members) == 1:
                cause = f"{function}( ) chooses among totals, so it needs two or more with commas"
                raise self.source.refusal(cause, span)
            node = Braces(members, False, (Keep(False, function == "max", 1),), None)
        elif len(members) > 1:
            inside = self.source.typed[opening.end_pos : closing.start_pos]
            braces = f"({{{inside}}})" if function else f"{{{inside}}}"
            fix = self.source.fix((opening.start_pos, span[1]), braces, "List the totals in braces")
            raise self.source.refusal("Only braces, min( ) and max( ) take commas", span, fix)
        elif function:
            node = Apply(str(function), node)
        return SpannedNode(node, span, operands[0].first_term)

    def build_tagged(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        self.label_terms(operands[0].first_term, parts[1:])
        return operands[0]

    def build_braces(self, parts: list[Any], operands: list[SpannedNode]) -> SpannedNode:
        opening, (closing, *modifiers) = parts[0], parts[len(operands) + 1 :]
        head, first_term = (opening.start_pos, closing.end_pos), operands[0].first_term
        reader = ModifierReader(self, modifiers, can_explode=False)
        for modifier in reader.of_kind("reroll", "explode", "bound"):
            cause = "Braces can only keep, drop or count: put this on the dice inside"
            raise self.source.refusal(cause, span_of(modifier))
        members = tuple(operand.node for operand in operands)
        node = Chain("+" * (len(members) - 1), members) if len(members) > 1 else members[0]
        if len(reader.of_kind("tag")) < len(modifiers):
            braces = self.choice(members, head, reader)
            node = braces if braces.keeps or braces.tally else node
        typed = reader.finished(first_term)
        if not isinstance(node, Braces) or node is members[0]:
            return SpannedNode(node, head, first_term)
        self.pools.append(PoolSpan(node, head, typed))
        return SpannedNode(node, self.pools[-1].span, first_term)

    def choice(self, members: tuple[Node, ...], head: Span, reader: ModifierReader) -> Braces:
        keeps, pooled = tuple(map(reader.keep, reader.of_kind("keep"))), len(members) == 1
        braces = Braces(self.pool(members[0], head) if pooled else members, pooled, keeps, None)
        each = member_interval(
            braces, [self.divisors.interval(member) for member in braces.members]
        )
        return braces._replace(tally=reader.tally(members_left(braces)[1], each))

    def pool(self, node: Node, span: Span) -> tuple[Node, ...]:
        added = isinstance(node, Chain) and not node.operators.strip("+")
        members = node.operands if isinstance(node, Chain) and added else (node,)
        if all(isinstance(member, DiceTerm) and not member.tally for member in members):
            return members
        inside = self.source.typed[span[0] + 1 : span[1] - 1]
        raise self.source.refusal(
            "Braces without commas pool single dice, so they hold only dice joined by +",
            span,
            self.source.fix(span, f"({inside})", "Use the total"),
            self.source.fix(span, f"{{{inside.replace('+', ',')}}}", "Choose among totals"),
        )


def _operands(syntax: Syntax) -> list[Syntax]:
    return [part for part in syntax.children if isinstance(part, Tree) and part.data in EXPRESSIONS]
