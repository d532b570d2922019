"""The lab's questions, asked as the page asks them."""

from fractions import Fraction

from tests.core.asking import ask


def patiently(op, **request):
    return ask(op, report=[].append, patient=True, **request)


def axes(**spans):
    return [{"name": name, "from": low, "to": high} for name, (low, high) in spans.items()]


def sweep(subject, measure="pass", **spans):
    """Every cell's chance, asked for slice by slice as the page does."""
    request, cells = {"subject": subject, "measure": measure, "axes": axes(**spans)}, []
    while True:
        piece = ask("sweep", **request, start=len(cells))
        cells += piece["cells"]
        if len(cells) == piece["size"]:
            return [cell and Fraction(cell["exact"]) for cell in cells]


def solve(subject, **question):
    solution = patiently("solve", subject=subject, **question)
    return {row["label"]: Fraction(row["exact"]) for row in solution["rows"]}, solution
