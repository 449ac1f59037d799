"""Making the choices that a character leaves open. `characters.random_npc` is the way in."""
