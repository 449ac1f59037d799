"""Class features in a fight. They are read from traits, so imported and built creatures play alike."""
