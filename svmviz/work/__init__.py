"""What a user is working on: settings, the setup, edits, history and the fit."""
