"""How minions decide what to do, and how a bot plans."""
