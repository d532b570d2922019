"""Makes a `CheckType` of a check that is written as a subclass of `Check`."""

from collections.abc import Sequence
from typing import cast

from oddsbones.compat.classic import RETRY, ClassicCheck, Retry
from oddsbones.compat.paths import weigh
from oddsbones.dice import Odds, Outcome
from oddsbones.dice.throws import Known
from oddsbones.game.declaring import CheckType
from oddsbones.game.options import Amend, Appeal, Price, Way, failed
from oddsbones.game.parts import ClosedForms, Harm, Screen, SecondTry
from oddsbones.game.telling import Look, Words
from oddsbones.game.terms import Moment, Terms
from oddsbones.playing import Answer, Chooser, Dealer, Hand, Run, Wanted, die_of
from oddsbones.settings import Number


class ClassicRule:
    source = ""
    checked = None

    def __init__(self, kind: type[ClassicCheck]) -> None:
        self.kind = kind

    def instance(self, terms: Terms) -> ClassicCheck:
        # A number that was left out is 0 even where its range would refuse that.
        settings = ((name, terms.settings[name], each) for name, each in self.kind.declared.items())
        return self.kind({n: v for n, v, each in settings if each.required or v != each.default})

    def run(self, terms: Terms, deal: Dealer, choose: Chooser) -> Run:
        check = self.instance(terms)
        hands: list[Hand] = []
        while (play := check.play([hand.faces for hand in hands])).need:
            wanted = Wanted(play.need.count, die_of(play.need.sides), play.next_purpose)
            faces = deal(wanted)
            if faces is None:
                return Run(tuple(hands), None, wanted, tuple(hands))
            hands.append(Hand(wanted.die, wanted.name, faces))
            hands[-1].origins = [(len(hands) - 1, at) for at in range(len(faces))]
            # What such a rule asks is not known, so each throw counts as read before the next.
            hands[-1].sorted()
            hands[-1].settle()
        return Run(tuple(hands), play.outcome, None, tuple(hands))

    def weigh(self, terms: Terms, known: Known, answers: Sequence[Answer] = ()) -> Odds:
        check = self.instance(terms)
        return weigh(check.resolve, cast(Sequence[Sequence[int]], known)) if known else check.odds()


def words_of(rule: ClassicRule) -> Words:
    of = rule.instance

    def prompt(now: Moment) -> str:
        play = now.terms.play([hand.faces for hand in now.hands])
        return of(now.terms).prompt(play)

    return Words(
        summary=lambda now: of(now.terms).setup_line(now.scene),
        reason=lambda now: of(now.terms).reason(now.hands, Outcome(now.name, now.degree)),
        marks=lambda now, hand: of(now.terms).marks(hand),
        detail=lambda terms, outcome: of(terms).degree_line(outcome),
        prompt=prompt,
        notes=lambda now: of(now.terms).notes(now.outcome),
        dice={purpose: Look(caption) for purpose, caption in rule.kind.purposes.items()},
        insights=lambda now: of(now.terms).insights(now.scene),
        faces=lambda terms: of(terms).faces(),
        cell=lambda terms: of(terms).cell(),
    )


def retry_of(rule: ClassicRule, retry: Retry) -> Amend:
    """The rule makes its own retries, as many as its setting says."""

    def ways(now: Moment) -> list[Way] | None:
        if now.scene.items is None:
            return None
        prices = rule.instance(now.terms).prices(now.scene)
        return [Way(change.item, label, (change,)) for label, change in prices]

    return Amend(
        RETRY,
        retry.name,
        adds={retry.setting: 1},
        price=Price(retry.price, ways, retry.unaffordable, "Put it on:"),
        when=failed,
        times=cast(Number, rule.kind.declared[retry.setting]).high,
        planned=retry.setting,
        button=f"Take the {retry.name.lower()}",
    )


def adapted(kind: type[ClassicCheck]) -> CheckType:
    rule = ClassicRule(kind)
    of = rule.instance

    def validate(terms: Terms) -> None:
        of(terms)

    appeal = Appeal(lambda now: of(now.terms).close_call(now.hands))
    return CheckType(
        kind.id,
        kind.title,
        rule,
        settings=kind.declared,
        verdicts=kind.verdicts,
        screen=Screen(kind.panels, kind.difficulty, kind.study, kind.chart, kind.dials, kind.draws),
        words=words_of(rule),
        closed=ClosedForms(None, lambda terms: of(terms).chance(), lambda t, o: of(t).chance_of(o)),
        offers=(retry_of(rule, kind.retry), appeal) if kind.retry else (appeal,),
        secret=kind.secret and kind.secret._replace(tally=lambda n: of(n.terms).tally(n.hands)),
        second_try=SecondTry(kind.second_try, lambda now: of(now.terms).approach(now.scene))
        if kind.second_try
        else None,
        harm=Harm(lambda now: of(now.terms).consequences(now.scene, Outcome(now.name, now.degree))),
        validate=validate,
        admit=lambda now: of(now.terms).admit(now.scene),
    )


class Check(ClassicCheck):
    @classmethod
    def as_check_type(cls) -> CheckType:
        return adapted(cls)
