"""Random rules that change lists, sets and dictionaries, and often share them between names."""

from random import Random

from tests.rules.rule_cases import source_of

HELPERS = """
START = [2, 1]
twice = lambda x: 2 * x

def same(items):
    return items

def grown(items, x=1):
    items = list(items)
    items.append(x)
    return items

def ways(n, k):
    return 1 if n <= 0 or k <= 0 else ways(n - 1, k) + ways(n, k - 1) / 2

def chain(n):
    return n and roll(1, 2).count(2) and 1 + chain(n - 1)

"""
OPENING = [
    "n, m, a, b = 1, 2, [1], [2, 0]",
    "s, d, c, g = {1}, {0: 1}, Counter(), [[0], [1]]",
    "def near(x):",
    "    return abs(x - n) + len(a)",
]
ENDINGS = [
    "n + 3 * m",
    "sum(a) + 5 * len(a) + 25 * max(b + [0])",
    "sum(x * 3**i for i, x in enumerate(a + b))",
    "sum(s) + 7 * sum(d.values()) + 50 * c[1]",
    "sum(map(sum, g)) + 9 * len(g[0]) + 40 * len(a)",
    "sum(k * v * 2**i for i, (k, v) in enumerate([*d.items(), *c.items()]))",
    "$n",
]
# Each $ and letter is filled with one of that letter's forms. Those under ! throw dice.
LEAVES = {
    "n": ["n", "m", "0", "1", "2", "len(a)"],
    "l": ["a", "b", "[1, 2]"],
    "k": ["abs", "near", "twice", "a.count", "lambda x: -x", "lambda x: (x % 2, n - x)"],
    "v": ["a", "b"],
    "s": ["s", "{0, 2}"],
    "b": ["n > 1", "a", "m in s", "n != m"],
}
FORMS = {
    "n": """($n + $n) | ($n - 1) | round($n / 2) | floor($n * 1.5) | ceil($n / 3 + 0.1) | sum($l)
        | $l.count($n) | len($s) | d.get($n, 0) | c[$n] | near($n) | max($l + [0], key=$k)
        | min($n, $n, key=$k) | divmod($n, 2)[1] | next((x for x in $l if x > $n), 0)
        | floor(ways(min($n, 3), 2)) | ($n if $b else $n) | sum(map(twice, $l)) | [*$l, 1].index(1)
        | Counter($l + [1]).most_common(1)[0][0] | !roll(1, 3).total() | !chain(2)
        | !(roll(1, 2) + roll(1, 3)).highest() | !deal(2, [1, 1, 2]).total()
        | !deal(2, {0: 2, 3: 1}).largest_set() | !max([1, 2], key=lambda x: roll(1, 2).count(x))""",
    "l": """[$n, $n] | $l[1:] | ($l + $l) | list($l) | $l.copy() | sorted($l, key=$k) | sorted($s)
        | list(reversed($l)) | [x + 1 for x in $l if x != $n] | list(filter(lambda x: x % 2, $l))
        | same($l) | grown($l) | g[0] | g[-1] | list(START) | list(d.values()) | ($l or $l)
        | sorted(c.elements()) | max($l, $l) | !roll(2, 2).sorted() | !deal(2, 3).sorted()
        | ![roll(1, 2).total() for _ in range(2)] | !(roll(1, 2) + roll(1, [0, 2])).sorted()""",
    "s": "set($l) | {$n, 1} | ($s & $s) | ($s - $s) | $s.union($l) | {-x for x in $l} | ($s ^ s)",
    "b": "$n > $n | $n in $l | $l == $l | $s <= $s | d.get($n) is None | $n / 2 < 1 | $n not in d",
}
SIMPLE = """n = $n | m += $n | $v = $l | $v = $l | a, b = b, a | $v.append($n) | $v.append($n)
    | $v.extend($l) | $v.insert(1, $n) | $v.sort(key=$k) | $v.sort(reverse=True) | $v.reverse()
    | if a: n += a.pop() | m = b.pop(0) if b else 1 | if 1 in a: a.remove(1)
    | if a: a[-1] = $n | if b: b[0] += $n | if a: a[0], a[-1] = a[-1], a[0] | $v[:1] = $l
    | if b: del b[0] | s.add($n) | s.discard($n) | s = $s | s -= $s | s.update($l) | d[$n] = $n
    | n = d.pop($n, 2) + d.setdefault(1, $n) | d.update({$n: 3}) | c[$n] += 1 | c.update($l)
    | c = c - Counter($l) | g.append($l) | g[0] = $l | g[0].append($n) | g[-1].sort()
    | g = [$l, $l] | g = [row + [1] for row in g] | for key in d: d[key] += 1
    | m = (n := $n) + n | if b: a.append(len(b) + b.pop())"""
LOOPS = [
    "for m in $l:",
    "for n in list($v):",
    "for _ in range(2):",
    "for b in g[:2]:",
    "for i, m in enumerate(a[:2]):",
]
# Loops whose turns can come in any order, and some that only look so.
COUNTING = [
    "for x in list(a):\n    if x in b:\n        a.remove(x)\n        b.remove(x)",
    "for x in a:\n    if x not in b:\n        b.append(x)",
    "for x in a:\n    if len(b) < 3:\n        b.append(x)",
    "for x in a:\n    n += x > n",
    "for i, x in enumerate(a):\n    a[i] = x + i",
]


def split(forms):
    return [form.strip() for form in forms.replace("\n", " ").split(" | ")]


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.fuel = self.random.randint(2, 4)

    def fill(self, template, depth):
        head, *rest = template.split("$")
        return head + "".join(self.piece(part[0], depth) + part[1:] for part in rest)

    def piece(self, kind, depth):
        forms = split(FORMS[kind]) if kind in FORMS else []
        throwing = [form[1:] for form in forms if form[0] == "!"]
        if throwing and self.fuel > 0 and self.random.random() < 0.3:
            self.fuel -= 1
            return self.random.choice(throwing)
        if not forms or depth <= 0 or self.random.random() < 0.3:
            return self.random.choice(LEAVES[kind])
        text = self.fill(self.random.choice([f for f in forms if f[0] != "!"]), depth - 1)
        return f"({text})" if kind == "b" else text

    def block(self, count, depth):
        lines = []
        for _ in range(count):
            kind = self.random.randrange(10 if depth else 7)
            if kind < 7:
                lines.append(self.fill(self.random.choice(split(SIMPLE)), 2))
            elif kind == 7:
                lines += self.random.choice(COUNTING).splitlines()
            else:
                lines.append(self.fill("if $b:" if kind == 8 else self.random.choice(LOOPS), 1))
                lines += [f"    {line}" for line in self.block(2, depth - 1)]
        return lines


def random_python(seed):
    writer = Writer(seed)
    lines = [*OPENING, *writer.block(writer.random.randint(2, 6), 2)]
    ending = writer.fill(f"return 0 + {writer.random.choice(ENDINGS)}", 2)
    return HELPERS + source_of("\n".join([*lines, ending]))


SHARING_HELPERS = """
ROWS = [[7], [8]]

def same(x):
    return x

def first(rows):
    return rows[0]

def pair(x, y):
    return [x, y]

def deep(x, n):
    return deep(x, n - 1) if n else x

def digest(x):
    if x in list(range(30)):
        return x
    return sum(digest(item) * (3 + at) for at, item in enumerate(x)) % 9973 + len(x)

"""
FLAT = """a | b | [1] | list(a) | b[:] | g[0] | h[-1] | d[0] | d.get(1, a) | same(a) | first(g)
    | max(a, b) | min(g) | (a or b) | (b if n else a) | deep(b, 2) | outer() | next(r for r in h)
    | pair(a, b)[1] | list(d.values())[0] | list(zip(g, h))[0][1] | sum(g, []) | ROWS[0]"""
NESTED = """g | h | [$f, $f] | [$f] * 2 | list(g) | g + h | h[::-1] | [r for r in g] | sorted(h)
    | [$f for _ in range(2)] | [list(r) for r in h] | pair($f, $f) | list(d.values()) | [*g, $f]
    | list(reversed(g)) | list(map(same, h)) | list(ROWS) | [[r, r] for r in [[1]]][0]"""
MOVES = """$v = $f | $v = $f | $w = $g | a, b = $f, $f | a = b = $f | a, *h = [$f, *g] | d = {0: $f}
    | d[1] = $f | d = dict(d) | d = dict(enumerate($g)) | $w[0] = $f | $w.append($f) | $w.extend($g)
    | $w[:1] = $g | $w += $g | $v += $f | $v *= 2 | $w *= 2 | $v.append(2) | $v.append(3)
    | $v[0] = 4 | b = d.setdefault(1, $f)
    | $w[0].append(5) | $w[-1][0] += 1 | d[0].append(6) | d[0] += $f | $w.reverse() | n = 1 - n
    | if len(g) > 1: a = g.pop() | for a in g[:2]: a.append(1) | for i, b in enumerate(h): h[i] = $f
    | for k in d: d[k].append(1) | for k, a in d.items(): a.append(k) | if n: $v = $f"""


def random_sharing(seed):
    """A few moves of lists between names, with no dice. It returns a digest of some of them."""
    random = Random(seed)
    forms = {"f": split(FLAT), "g": split(NESTED), "v": "ab", "w": "gh"}

    def fill(template):
        head, *rest = template.split("$")
        return head + "".join(fill(random.choice(forms[part[0]])) + part[1:] for part in rest)

    lines = [fill(random.choice(split(MOVES))) for _ in range(random.randint(2, 4))]
    if random.random() < 0.3:
        lines = ["for _ in range(2):", *(f"    {line}" for line in lines)]
    seen = random.sample(["a", "b", "g", "h", "list(d.values())", "ROWS"], 3)
    opening = ["n, a, b, g, h, d = 1, [1], [2], [[3], [4]], [[5]], {0: [6]}", "outer = lambda: a"]
    return SHARING_HELPERS + source_of(
        "\n".join([*opening, "[].clear()", *lines, f"return digest([{', '.join(seen)}])"])
    )
