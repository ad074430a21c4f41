"""The banking example, from training to decisions on the screen."""
