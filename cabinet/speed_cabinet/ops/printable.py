def printable(text: str) -> str:
    """Text that a terminal or an XML reader cannot mistake for anything else."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
