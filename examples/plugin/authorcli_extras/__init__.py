"""An example of each kind of authorcli plugin."""
