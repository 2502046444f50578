"""Sharing."""


def share_button(board: str) -> None:
    pass
