"""See how a support vector machine works."""
