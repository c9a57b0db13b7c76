"""How one game changes its players' ratings."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce, PlackettLuceRating

RIVALS_TO_BEAT = 5
# How far an unproven rival can lift a rating, by the number of games that they have played.
CEILINGS = range(1240, 1601, 40)
PROVISIONAL_BELOW = 5
STARTING_RATING = 1000
POINTS_PER_MU = 40

_MODEL = PlackettLuce(limit_sigma=True)  # if doubt could grow, an easy win could cost a point


class Skill(Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    played: int = 0
    won: int = 0
    evidence: int = 0  # the games with a rival who had played before
    beaten: tuple[str, ...] = ()  # only on the all-time board, and only until proven

    @property
    def rating(self) -> int:
        """A cautious estimate, which rises as the model grows sure of it."""
        return round(_points(self))

    @property
    def is_provisional(self) -> bool:
        return self.evidence < PROVISIONAL_BELOW

    @property
    def is_proven(self) -> bool:
        return len(self.beaten) >= RIVALS_TO_BEAT

    @property
    def ceiling(self) -> int:
        return CEILINGS[min(self.played, len(CEILINGS) - 1)]


def with_proof(skill: Skill, player: str, ranks: Mapping[str, int]) -> Skill:
    """A win notes one rival not beaten before, so that a full table is no short cut."""
    if skill.is_proven or ranks[player] != 1:
        return skill
    new = sorted(rival for rival, rank in ranks.items() if rank > 1 and rival not in skill.beaten)
    return replace(skill, beaten=(*skill.beaten, *new[:1]))


def after_game(
    skills: Sequence[Skill], ranks: Sequence[int], proven: Sequence[bool], *, averages_ties: bool
) -> list[Skill]:
    """Guests cost nothing to make, so rivals who are not proven count only up to a ceiling.

    With `averages_ties`, a tie is rated as the mean of every order that would break it. Without,
    it is left to openskill, which can give the third of equals more than the two who tie first.
    """
    rated_among = _averaged_among if averages_ties else _rated_among
    everybody = range(len(skills))
    after = []
    for seat, skill in enumerate(skills):
        trusted = [other for other in everybody if other == seat or proven[other]]
        whole = rated_among(everybody, seat, skills, ranks)
        sure = rated_among(trusted, seat, skills, ranks)
        unproven = [skills[other] for other in everybody if other not in trusted]
        ceiling = min((rival.ceiling for rival in unproven), default=CEILINGS[-1])
        weight = _weight_of_unproven(_points(sure), _points(whole), ceiling)
        is_evidence = any(skills[other].played for other in everybody if other != seat)
        after.append(
            replace(
                skill,
                mu=sure.mu + weight * (whole.mu - sure.mu),
                sigma=sure.sigma + weight * (whole.sigma - sure.sigma),
                played=skill.played + 1,
                won=skill.won + (ranks[seat] == 1),
                evidence=skill.evidence + is_evidence,
            )
        )
    return after


def _weight_of_unproven(without_them: float, with_them: float, ceiling: int) -> float:
    if round(without_them) > ceiling:
        return 0.0  # where nothing can be won, nothing is lost
    if with_them <= max(ceiling, without_them):
        return 1.0
    return max(ceiling - without_them, 0.0) / (with_them - without_them)


def _points(skill: Skill | PlackettLuceRating) -> float:
    return STARTING_RATING + POINTS_PER_MU * (skill.mu - 3 * skill.sigma)


def _rated_among(
    seats: Sequence[int], seat: int, skills: Sequence[Skill], ranks: Sequence[int]
) -> PlackettLuceRating:
    """As if only those seats had played."""
    teams = [[_MODEL.rating(skills[each].mu, skills[each].sigma)] for each in seats]
    if len(teams) > 1:
        teams = _MODEL.rate(teams, [ranks[each] for each in seats])
    return teams[seats.index(seat)][0]


def _averaged_among(
    seats: Sequence[int], seat: int, skills: Sequence[Skill], ranks: Sequence[int]
) -> PlackettLuceRating:
    by_rank = sorted(ranks)
    outcomes = [
        _rated_among(seats, seat, skills, [order.index(each) for each in range(len(ranks))])
        for order in permutations(range(len(ranks)))
        if [ranks[each] for each in order] == by_rank
    ]
    return _MODEL.rating(
        fmean(each.mu for each in outcomes), fmean(each.sigma for each in outcomes)
    )
