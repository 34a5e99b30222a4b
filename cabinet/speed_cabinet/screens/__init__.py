"""One module a screen: presses in, the next screen out. No drawing, and no rules."""
