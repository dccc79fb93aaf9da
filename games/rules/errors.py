class RuleError(ValueError):
    """Something that the rules do not allow. `code` and `details` are for putting it in words."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details
