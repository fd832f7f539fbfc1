"""The stories that come with the bot."""
