"""Random rules that use the whole language, on dice small enough for brute force."""

from random import Random

DICE = ["2", "2", "3", "[0, 0, 1]", "[-1, 2]", "[1, 2, 4]"]
NUMBERS = "abc"


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice
        self.throws, self.locals, self.helpers = [], [], False
        self.fuel = self.random.randint(2, 5)

    def fill(self, template, depth):
        """Each $n, $b, $t and $q becomes a number, a test, a tuple and a question."""
        head, *rest = template.split("$")
        makers = {"n": self.number, "b": self.test, "t": self.items, "q": self.question}
        return head + "".join(makers[part[0]](depth - 1) + part[1:] for part in rest)

    def roll(self):
        self.fuel -= 1
        count = self.pick(["1", "1", "2", "2", "3", "abs(a) % 3", "min(max(b, 0), 2)"])
        return f"roll({count}, {self.pick(DICE)})"

    def question(self, depth):
        plain = ["total()", "total()", "highest()", "lowest()", "largest_set()", "longest_run()"]
        others = ["count(1)", "count(2, $n)", "at_least(2)", "at_most($n)", "highest(2)"]
        return self.fill(self.pick([*plain, *others, "lowest(n=abs($n) % 3)"]), depth)

    def throw(self):
        held = self.throws and (self.fuel <= 0 or self.random.random() < 0.7)
        return self.pick(self.throws) if held else self.roll()

    def number(self, depth):
        if (self.fuel > 0 or self.throws) and self.random.random() < 0.3:
            return f"{self.throw()}.{self.question(min(depth, 1))}"
        if depth <= 0:
            return self.pick([*NUMBERS, *NUMBERS, *self.locals, "0", "1", "2", "size"])
        if self.random.random() < 0.15:
            return self.gathered(depth)
        if self.helpers and self.fuel > 0 and self.random.random() < 0.2:
            calls = ["luck($n)", "luck(b=$n, a=1)", f"judge({self.throw()})"]
            return self.fill(self.pick(calls), depth)
        forms = ["($n + $n)", "($n - $n)", "($n * $n)", "($n % 3)", "($n // 2)", "$b", "-$n"]
        forms += ["max($n, $n)", "min($n, $n, $n)", "($n if $b else $n)", "($n or $n)"]
        forms += ["($n and $n)", "sum($t)", "len($t)", "max($t, default=0)", "($t + (1,))[0]"]
        return self.fill(self.pick([*forms, "TABLE[$n % 3]", "(6 // ($n + 2))", "$n"]), depth)

    def gathered(self, depth):
        items = self.items(depth - 1)
        self.locals.append("x")
        forms = ["sum($n for x in {})", "any($b for x in {})", "all([$b for x in {}])"]
        forms += ["max($n for x in {} + (1,))", "sum($n for x in {} if $b)"]
        forms += ["sorted([$n for x in {} + (0,)])[-1]", "[$n for x in (2,) + {}][0]"]
        text = self.fill(self.pick(forms), depth).format(items)
        self.locals.pop()
        return text

    def test(self, depth):
        forms = ["($n > $n)", "($n == $n)", "($n <= $n)", "($n in $t)", "($n < $n <= $n)"]
        logic = ["($b and $b)", "($b or $b)", "(not $n)"] if depth > 0 else []
        return self.fill(self.pick(forms + logic), depth)

    def items(self, depth):
        if (self.fuel > 0 or self.throws) and self.random.random() < 0.4:
            return f"{self.throw()}.sorted(){self.pick(['', '[::-1]', '[1:]'])}"
        return self.fill(self.pick(["(1, 2)", "($n, $n)", "(*range($n % 3),)"]), min(depth, 1))

    def block(self, depth, looping=False, returns="$n"):
        held = len(self.throws)
        count = self.random.randint(1, 3)
        lines = [line for _ in range(count) for line in self.statement(depth, looping, returns)]
        del self.throws[held:]
        return [f"    {line}" for line in lines]

    def statement(self, depth, looping, returns):
        name, kind = self.pick(NUMBERS), self.random.randrange(14 if depth > 0 else 9)
        if kind < 2 and self.fuel > 0:
            value = self.roll() if kind or not self.throws else self.pick(self.throws)
            self.throws.append(self.pick(["first", "second"]))
            return [f"{self.throws[-1]} = {value}"]
        if kind == 2 and self.fuel > 2:
            return self.pools(name)
        if kind < 5 or (kind < 7 and looping):
            return [self.fill(f"{name} {self.pick('+-')}= $n", self.pick([1, 2]))]
        if kind < 8:
            forms = [f"{name} = $n", "a, b = $n, $n", "a = c = $n", "late = $n", f"{name} += late"]
            return [self.fill(self.pick(forms[:3] * 4 + forms), 2)]
        if kind == 8:
            jump = self.pick([f"return {returns}", *["break", "continue"] * 2 * looping])
            return [self.fill("if $b:", 1), self.fill(f"    {jump}", 2)]
        if kind < 11:
            lines = [self.fill("if $b:", 2), *self.block(depth - 1, looping, returns)]
        elif kind < 13:
            heads = ["for i in range(2):", "for i in range(abs($n) % 3):", f"for {name} in $t:"]
            head = self.fill(self.pick([*heads, "for i, c in enumerate($t):"]), 1)
            lines = [head, *self.block(depth - 1, True, returns)]
        else:
            turn = f"turn{depth}"
            lines = [f"{turn} = 0", self.fill(f"while {turn} < 2 and $b:", 1), f"    {turn} += 1"]
            lines += self.block(depth - 1, True, returns)
        if self.random.random() < 0.3:
            lines += ["else:", *self.block(depth - 1, looping, returns)]
        return lines

    def pools(self, name):
        """Several sums over the same throws, or a list of results."""
        if self.random.random() < 0.4:
            uses = ["sum(kept)", "max(kept)", "kept[0]", "sum(x * x for x in kept)", "(2 in kept)"]
            lines = ["kept = [$n for _ in range(2)]", "kept += [$n]", f"{name} = {self.pick(uses)}"]
            return [self.fill(line, 1) for line in lines]
        if self.random.random() < 0.5:
            lines = [f"pool = [{self.roll()}, {self.roll()}]", "for t in pool:", "    a += t.$q"]
            lines += [self.pick(["    b -= t.$q", "    b += a", "    if t.$q > 1: break"])]
            uses = ["sum(t.$q for t in pool)", "any(t.$q > 1 for t in pool)", "pool[1].$q", "c"]
            return [self.fill(line, 1) for line in [*lines, f"c = {self.pick(uses)}"]]
        lines = [f"{pool} = {self.roll()}" for pool in "pqr"]
        for target in (name, self.pick(NUMBERS)):
            terms = [f" {self.pick('+-')} {self.pick('pqr')}.$q" for _ in range(3)]
            lines.append(self.fill(f"{target} = $n{''.join(terms)}", 1))
        return lines

    def function(self, head, start, depth, returns):
        lines = [line for _ in range(depth + 1) for line in self.statement(depth, False, returns)]
        lines = [start, *lines, self.fill(f"return {returns}", 2), "late = 0"]
        return [f"def {head}:", *(f"    {line}" for line in lines)]


def random_rule(seed):
    writer = Writer(seed)
    fuel, writer.fuel = writer.fuel, 1
    lines = ["TABLE = {0: 2, 1: True, 2: 1}"]
    lines += writer.function("luck(a, b=2)", "c = size = 1", 0, "$n")
    writer.throws, writer.fuel = ["first"], 0
    lines += writer.function("judge(first)", "a = b = c = size = 1", 0, "first.$q + $n")
    writer.throws, writer.fuel, writer.helpers = [], fuel + 2, True
    returns = writer.pick(["$n", "a + 3 * b + 9 * c", '"hit" if $b else "miss", a - b', "a"])
    start = writer.pick(["a, b, c = 0, 1, size", "a, b, c = " + "roll(1, 2).total(), " * 2 + "0"])
    return "\n".join(lines + writer.function("rule(size=2)", start, 2, returns))


def random_walk(seed, turns):
    """A loop over a few states, with an end from each. `turns` unrolls it, or is None."""
    writer = Writer(seed)
    writer.fuel = 3
    body = writer.block(1, True, '"early", $n % 2')
    head = "while True:" if turns is None else f"for turn in range({turns}):"
    lines = ["a, b, c, late = roll(1, 2).total(), 1, 0, 0", head]
    lines += ["    a, b, c, late = a % 3, b % 2, c % 2, 0", "    if roll(1, 4).total() <= 2 + b:"]
    lines += ["        break", *body]
    lines += [] if turns is None else ["else:", '    return "going"']
    lines = [
        "def rule(size=2):",
        *(f"    {line}" for line in [*lines, "return a % 3 + 3 * (c % 2)"]),
    ]
    return "\n".join(["TABLE = {0: 2, 1: True, 2: 1}", *lines])
