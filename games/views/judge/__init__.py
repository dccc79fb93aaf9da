"""The poker judge and the trick judge."""
