"""Players' phones and the TV. All that they receive is built here, from lists of what may be shown."""
