"""Loading a file."""


def upload_button() -> None:
    pass
