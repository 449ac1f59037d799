"""One attack, from the choice of a weapon to what rides on its hit."""
