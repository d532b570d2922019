"""The line that `parse` returns: a parsed line, with its doubts."""

from oddsbones.notation.parsed import Doubt, ParsedLine


class Line(ParsedLine):
    """The advice parses its own fixes, so it and the parser work with `ParsedLine` alone."""

    __slots__ = ()

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Computed on request, so that rolls and odds never load or run the advice."""
        from oddsbones.notation.advice.fixes import doubts_of

        return doubts_of(self)

    @property
    def hints(self) -> tuple[str, ...]:
        return tuple(doubt.text for doubt in self.doubts)
