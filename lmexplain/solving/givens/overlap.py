"""Givens that also follow from the other givens, and so can be checked."""

from lmexplain import catalogue
from lmexplain.solving.givens.derivation import Derivation

# What a table or a program works out last is what is checked, from what it was worked out from.
WORKED_LAST = (
    *("p_bj", "p_f", "p_termj", "p_change", "ci_low_bj", "ci_high_bj", "adj_r2", "f", "f_termj", "f_change"),
    *("t_bj", "r2", "multiple_r", "sigma", "ms_model", "ms_residual", "ms_termj", "ss_total", "df_total"),
)
_LATENESS = {key: place for place, key in enumerate(WORKED_LAST)}


def cross_check(derivation: Derivation) -> tuple[list[str], Derivation] | None:
    """The givens that the rest imply, and the working from that rest alone."""
    network = derivation.network
    basis = [name for name, each in derivation.typed.items() if not each.bound]

    def lateness(name: str) -> tuple[int, int]:
        return _LATENESS.get(catalogue.member(name).quantity.key, len(_LATENESS)), -network.place[name]

    spare = []
    for name in sorted(basis, key=lateness):
        rest = [each for each in basis if each != name]
        could_follow = any(all(used in derivation.known for used in r.inputs) for r in network.makers[name])
        if could_follow and name in network.reach(rest):
            basis = rest
            spare.append(name)
    if not spare:
        return None
    second = Derivation(network, {name: derivation.typed[name] for name in basis}, frozenset(spare))
    return [name for name in derivation.typed if name in spare and name in second.known], second
