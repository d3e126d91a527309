def print_kit() -> None:
    raise NotImplementedError
