"""The exceptions that xlkappa raises. Each knows the cell error that stands for it in a sheet."""


class XlkappaError(ValueError):
    """Input that cannot give a right answer. The message names the cause and what to do."""

    code = "#VALUE!"


class UndefinedError(XlkappaError):
    """The statistic does not exist for these ratings."""

    code = "#DIV/0!"


class LengthError(XlkappaError):
    """Ranges that must line up item by item do not."""

    code = "#N/A"


class OutOfRangeError(XlkappaError):
    """A number outside its range, or input past a limit."""

    code = "#NUM!"


class ErrorCellError(XlkappaError):
    """An input cell holds an error, which becomes the result."""

    def __init__(self, code: str, where: str, remedy: str = "Mend or clear that cell.") -> None:
        super().__init__(f"{where} holds the error {code}. {remedy}")
        self.code = code
