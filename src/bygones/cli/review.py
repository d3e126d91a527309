def review() -> None:
    raise NotImplementedError
