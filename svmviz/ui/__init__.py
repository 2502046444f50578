"""The Streamlit side: the board, controls, panels and session state."""
