"""Every formula is true wherever it claims to hold, and every quantity has its words."""

from fractions import Fraction

import pytest

import lmexplain as lx
from lmexplain import catalogue
from lmexplain.errors import InputError
from lmexplain.solving.work import work
from lmexplain.typeset.notation import PRESETS
from tests.samples import random_table

AT = {"x": 3, "z": 2, "w": 5, "g": "b"}
PROBLEMS = [
    ("y ~ 1", "", {}),
    ("y ~ x", "x", {"reduced": "y ~ 1"}),
    ("y ~ x", "x", {"null": "b1=1,b0=2", "alternative": "less"}),
    ("y ~ x + z", "xz", {"reduced": "y ~ x", "alternative": "greater"}),
    ("y ~ x + z + w + g", "xzwg", {"reduced": ["y ~ x", "y ~ x + z"]}),
    ("y ~ x * g", "xg", {"ss_type": 3}),
    ("y ~ 0 + x", "x", {}),
    ("y ~ 0 + x + z", "xz", {"reduced": "y ~ 0 + x"}),
    ("y ~ 0 + g + x", "xg", {}),
]


@pytest.mark.parametrize(("model", "variables", "options"), PROBLEMS)
def test_every_route_to_a_quantity_agrees(model, variables, options):
    at = [{name: AT[name] for name in variables}] * bool(variables)
    study = lx.explain(random_table(7), model, at=at, **options).analysis.study
    compared = 0
    for quantity in catalogue.QUANTITIES:
        for name in catalogue.members(quantity, study.shape):
            for equation in catalogue.equations_for(name, study.shape):
                try:
                    value, operands = (study.working[name], {used: study.working[used] for used in equation.inputs})
                except KeyError:
                    continue
                found = work(equation, operands).value
                if isinstance(value, Fraction) and isinstance(found, Fraction):
                    assert float(found) == pytest.approx(float(value), rel=1e-11), (equation.formula.id, name)
                    compared += 1
    assert compared > 30


def test_formula_ids_are_unique():
    assert len(catalogue.FORMULAS) == sum(len(topic.formulas) for topic in catalogue.TOPICS.values())


def test_every_definition_has_a_question():
    definitions = [formula for formula in catalogue.FORMULAS.values() if formula.role == "definition"]
    assert [f.id for f in definitions if not (f.question or catalogue.target_of(f).question)] == []


@pytest.mark.parametrize("notation", PRESETS)
def test_the_glossary_words_every_quantity_in_every_notation(notation):
    glossary = lx.glossary("all", notation=notation)
    assert "{" not in str(glossary)
    assert all(entry["meaning"] and entry["symbol"] for entry in glossary.to_dict()["quantities"])


def test_the_glossary_finds_a_quantity_by_any_name():
    assert "adj_r2_from_mean_squares" in str(lx.glossary("ADJ_R2"))
    assert str(lx.glossary("se_b2")) == str(lx.glossary("se_bj"))
    assert "ms_residual" in str(lx.glossary("MSE"))
    assert "se_fit" in str(lx.glossary("Standard error"))
    with pytest.raises(InputError, match="Did you mean"):
        lx.glossary("adj_r3")
