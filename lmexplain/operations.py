"""What formulas use beyond arithmetic. SymPy leaves each of these as it is written."""

from sympy import Function


class RowSum(Function):
    """The total of its argument over the rows of the data."""


class SlopeSum(Function):
    """The total of its argument over the predictors, which it calls `{i}`."""


class TermSum(Function):
    """The total of its argument over all the terms, which it calls `{t}`."""


class ExtraTermSum(Function):
    """The same, over the terms that the reduced model leaves out."""


class Lookup(Function):
    """A value from a distribution's table: the argument, then the distribution's parameters."""

    letter = ""


class Tail(Lookup):
    """The probability beyond a value."""

    side = ">"


class Quantile(Lookup):
    """The value that has a given probability below it."""


class TAbove(Tail):
    letter = "T"


class TBelow(Tail):
    letter, side = "T", "<"


class FAbove(Tail):
    letter = "F"


class NoncentralFAbove(Tail):
    """Its parameters are the two df and the noncentrality."""

    letter = "F"


class TQuantile(Quantile):
    letter = "t"


class FQuantile(Quantile):
    letter = "F"


class MatrixOperation(Function):
    """Not something to key into a calculator."""


class Dot(MatrixOperation):
    """The product of matrices, in the order written."""


class Transposed(MatrixOperation):
    pass


class Inverted(MatrixOperation):
    pass


class Entry(MatrixOperation):
    """One entry of a matrix or vector, by the numbers of the model's columns."""


class ResidualSum(MatrixOperation):
    """The residual sum of squares of another model on the same rows."""
